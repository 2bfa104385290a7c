"""Moving matches between a phone's own scores and a group's. They go through the same import as a backup does."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from scorekeeper.formats.reading import Reading
from scorekeeper.match.compare import is_earlier_state
from scorekeeper.match.match import Match
from scorekeeper.services.container import Services
from scorekeeper.services.offload import rest
from scorekeeper.store.documents import DamagedMatch, revisions, stored_matches
from scorekeeper.store.drafts import StoredDrafts
from scorekeeper.store.erase import erase_matches
from scorekeeper.store.listing import match_ids, rounds_by_match
from scorekeeper.store.named_rules import all_named
from scorekeeper.store.players import PlayerDirectory, player_records
from scorekeeper.sync.group.bodies import with_known_players

if TYPE_CHECKING:
    from scorekeeper.importing.plan import Report
    from scorekeeper.services.transfer import Progress

READ_TOGETHER = 50


def to_bring(own: Services, group: Services) -> list[str]:
    """The ids of the phone's own matches that the group lacks, or has with fewer rounds."""
    here, there = rounds_by_match(own.live.db), rounds_by_match(group.live.db)
    return [match_id for match_id in match_ids(own.live.db) if here[match_id] > there.get(match_id, -1)]


async def bring(
    own: Services, group: Services, progress: "Progress" = lambda _: None, who: Mapping[str, str] | None = None
) -> "Report":
    """Move the phone's own matches into a group. A player who only shares a name with one there becomes a question."""
    reading = await _reading_of(own, to_bring(own, group))
    report = await group.transfer.take_in(group.live.owner_key, reading, "skip", progress, who=who)
    await absorb(own, group)
    return report


async def keep_as_own(group: Services, own: Services) -> "Report":
    """Copy a group's matches into the phone's own scores, before leaving. Where the two differ, both are kept."""
    reading = await _reading_of(group, match_ids(group.live.db))
    return await own.transfer.take_in(own.live.owner_key, reading, "both")


async def absorb(own: Services, group: Services) -> int:
    """Erase each of the phone's own matches that the group holds whole, as it is or as it became. Returns how many."""
    shared = sorted(rounds_by_match(own.live.db).keys() & rounds_by_match(group.live.db).keys())
    if not shared:
        return 0
    directory = PlayerDirectory(group.live.db)
    our_drafts = StoredDrafts(own.live.db)
    their_drafts = StoredDrafts(group.live.db)
    theirs = {match.id: match for match in await _read(group, shared, directory)}
    seen = revisions(own.live.db, shared)
    held = []
    for match in await _read(own, shared, PlayerDirectory(own.live.db)):
        with suppress(KeyError):  # It seats someone whom the group has never heard of.
            there = theirs[match.id]
            has_own_taps = match.played == there.played and our_drafts.of(match) not in (None, their_drafts.of(there))
            if is_earlier_state(with_known_players(match, directory.seated), there) and not has_own_taps:
                held.append(match.id)
    async with own.live.db.change():
        unchanged = [match_id for match_id, now in revisions(own.live.db, held).items() if now == seen[match_id]]
        erase_matches(own.live.db, unchanged, directory.players.keys())
    own.live.reload()
    return len(unchanged)


async def _read(services: Services, ids: Sequence[str], directory: PlayerDirectory) -> list[Match]:
    """A damaged match stays where it is."""
    matches = []
    for number, stored in enumerate(stored_matches(services.live.db, ids, directory), 1):
        with suppress(DamagedMatch):
            matches.append(stored.read())
        if number % READ_TOGETHER == 0:
            await rest()
    return matches


async def _reading_of(source: Services, ids: Sequence[str]) -> Reading:
    """These matches, with their players and the named rules, as a backup of them would be read."""
    db = source.live.db
    matches = await _read(source, ids, PlayerDirectory(db, as_typed=True))
    stored_drafts = StoredDrafts(db)
    seated_ids = {each for match in matches for player in match.everyone for each in (player.id, player.recorded_id)}
    return Reading(
        "backup",
        matches,
        player_records={key: record for key, record in player_records(db).items() if key in seated_ids},
        named_rules=[named for named in all_named(db) if not named.deleted],
        drafts={match.id: draft for match in matches if (draft := stored_drafts.of(match))},
    )
