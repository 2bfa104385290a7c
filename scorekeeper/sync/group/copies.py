"""Which devices are known to have a group's scores. Every sentence about safety is made from this."""

from dataclasses import dataclass
from typing import Literal

from scorekeeper.store import records as stored
from scorekeeper.store.database import Database
from scorekeeper.store.listing import match_ids
from scorekeeper.sync.group.digest import MATCH, PLAYING
from scorekeeper.sync.group.peers import DAY, Peer, Peers
from scorekeeper.sync.group.record_store import RecordStore

DAYS_TRUSTED = 60

Standing = Literal["lasting", "other link", "silent", "superseded", "old release", "tab"]
"""Why a device's copy does not count, unless it is `lasting`. `superseded`: its owner has a newer device."""


@dataclass(frozen=True)
class DeviceCopy:
    phone: str
    peer: Peer
    standing: Standing
    lacks: frozenset[str]
    """The finished matches that it has not confirmed."""
    lacks_in_play: bool
    """Whether there is a match in play that it has not confirmed, and that no other phone is scoring."""

    @property
    def counts(self) -> bool:
        has_confirmed = self.peer.confirmed_at > 0
        return self.standing == "lasting" and has_confirmed and not self.lacks


@dataclass(frozen=True)
class Copies:
    matches: int
    """The finished ones on this device."""
    missing: int
    """How many more another device has said that it has."""
    devices: tuple[DeviceCopy, ...]
    unconfirmed: int
    """How many of this device's no other is known to have had lately."""

    @property
    def counted(self) -> list[DeviceCopy]:
        """The other devices that can be relied on for every finished match."""
        return [device for device in self.devices if device.counts]

    @property
    def whole_copy(self) -> DeviceCopy | None:
        """The last heard of those, if it has whatever is in play too. Without one, leaving may lose scores."""
        whole = [device for device in self.counted if not device.lacks_in_play]
        return max(whole, key=lambda device: device.peer.confirmed_at, default=None)


def count_matches(db: Database) -> int:
    """Return how many matches have records. Deleted ones count, so that the figure never falls."""
    return int(db.value("SELECT count(*) FROM records WHERE key >= ?1 AND key < ?1 || char(1114111)", MATCH))


def count_missing(db: Database, peers: Peers) -> int:
    most = max((peer.match_count for peer in peers.others.values()), default=0)
    return max(0, most - count_matches(db))


def copies_of(db: Database, record_store: RecordStore, peers: Peers, now: float) -> Copies:
    in_play = {key.removeprefix(MATCH) for key, _hash in stored.hashes_in(db, PLAYING)}
    finished = frozenset(match_ids(db)) - in_play
    scored_here = {match_id for match_id in in_play if record_store.scorer_of(match_id) not in peers.others}
    just_changed = set(stored.unrecorded(db))
    owners = {record_store.who(peers.player)} if peers.player and not peers.is_scoreboard else set()
    devices = []
    for phone, peer in sorted(peers.others.items(), key=lambda each: -each[1].heard_at):
        lacked = {key.removeprefix(MATCH) for key, _hash in record_store.lacked_by(peer.holds or {})} | just_changed
        owner = "scoreboard" if peer.is_scoreboard else record_store.who(peer.player or phone)
        standing = _standing(peer, now, is_superseded=owner in owners)
        if standing == "lasting":
            owners.add(owner)
        devices.append(DeviceCopy(phone, peer, standing, finished & lacked, bool(scored_here & lacked)))
    unconfirmed = finished.intersection(*(device.lacks for device in devices if device.standing != "silent"))
    return Copies(len(finished), count_missing(db, peers), tuple(devices), len(unconfirmed))


def _standing(peer: Peer, now: float, *, is_superseded: bool) -> Standing:
    if peer.other_link:
        return "other link"
    if now - (peer.confirmed_at or peer.heard_at) > DAYS_TRUSTED * DAY:
        return "silent"
    if peer.is_lasting is None:
        return "old release"
    if not peer.is_lasting:
        return "tab"
    return "superseded" if is_superseded else "lasting"
