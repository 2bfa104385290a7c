"""A device's groups: starting, joining and leaving them, replacing their links, and passing each its messages."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any

from pydantic import Field

from scorekeeper.games.game import AnyGame
from scorekeeper.games.models import Frozen
from scorekeeper.games.names import clean_name
from scorekeeper.refusal import Illegal, Refusal
from scorekeeper.services.container import Services
from scorekeeper.store.database import Damaged, Database
from scorekeeper.store.listing import match_ids
from scorekeeper.store.settings import read_setting, write_setting
from scorekeeper.sync.group import message as wire
from scorekeeper.sync.group.copies import count_matches
from scorekeeper.sync.group.digest import MATCH, NAME
from scorekeeper.sync.group.link import Link, fingerprint
from scorekeeper.sync.group.member import Callbacks, Member
from scorekeeper.sync.group.peers import Peer, enlist
from scorekeeper.sync.group.piles import PileProblem
from scorekeeper.sync.group.records import foremost
from scorekeeper.sync.relay.client import RelayClient
from scorekeeper.sync.relay.clock import LONG_AGO

if TYPE_CHECKING:
    from scorekeeper.services.transfer import Transfer

MOST_GROUPS = 10
FIRST_RESTART = date(2020, 1, 1)
OLD_LINKS_HEARD = 3
NOTICE_GAP = 3600
"""The least seconds between two notices on one old link, while the app stays open."""


class Joined(Frozen):
    link: Link
    retired: tuple[str, ...] = ()
    """The secrets of the links that this device used before, the latest last."""
    is_replaced: bool = False
    """Someone has replaced the link, and this device is cut off until it opens the new one."""
    is_restarted: bool = False
    """This device made the link from a backup, without knowing the group's last one."""


class _Restored(Frozen):
    """A group whose backup was imported into the device's own scores."""

    name: str
    a_match: str
    """The id of one of its matches, by which to tell that the import has not been undone."""


class _Settings(Frozen):
    joined: dict[str, Joined] = Field(default_factory=dict)
    shown: str | None = None
    restored: dict[str, _Restored] = Field(default_factory=dict)
    leaving: dict[str, str] = Field(default_factory=dict)
    """The groups that have yet to be told that this device left: each link's secret, and the phone id it had there."""


@dataclass
class Stores:
    """Where a host keeps each group's database, by the group's id."""

    open: Callable[[str], Awaitable[Database]]
    drop: Callable[[str], Awaitable[None]]


def _without(mapping: Mapping[str, Any], key: str) -> dict[str, Any]:
    return {other: value for other, value in mapping.items() if other != key}


def _transfer(group: str, member: Member) -> "Transfer":
    from scorekeeper.sync.group.backup import GroupTransfer  # On first use: the file formats lengthen a start.

    return GroupTransfer(member.services, group, member.record_store)


@dataclass
class Groups:
    own: Services
    """The device's own scores, whose settings also list its groups."""
    stores: Stores
    relay: RelayClient | None
    is_live: Callable[[AnyGame], bool]
    is_lasting: Callable[[], bool] = lambda: True
    random: Random = field(default_factory=Random)
    on_change: Callable[[], None] = lambda: None
    """Called when a group's link or peers, or the relay's state, may have changed."""
    on_pile_problem: Callable[[str, str, PileProblem], None] = lambda group, match_id, problem: None
    on_match_begun: Callable[[str, str], None] = lambda group, match_id: None

    def __post_init__(self) -> None:
        self.members: dict[str, Member] = {}
        self._settings = _Settings.model_validate(read_setting(self.own.live.db, "groups"))
        self.version = 0
        """It rises with each call of `on_change`, and when another group is shown."""
        self._lock = asyncio.Lock()
        self._noticed_at: dict[str, float] = {}
        self.being_left: set[str] = set()
        """The groups whose matches are being copied into the own scores, which must not absorb them again."""
        self._absorbed_at: dict[str, int] = {}
        self._saying_left: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        if self.relay:
            self.relay.watchers.add(self._changed)

    @property
    def joined(self) -> dict[str, Joined]:
        return self._settings.joined

    @property
    def shown(self) -> str | None:
        """The group whose scores are on screen, or None for the device's own."""
        return self._settings.shown

    def name_of(self, group: str) -> str:
        recorded = self.members[group].record_store.name if group in self.members else None
        return recorded or self.joined[group].link.name

    def link_of(self, group: str) -> Link:
        return replace(self.joined[group].link, name=self.name_of(group))

    def not_moved(self, group: str) -> dict[str, Peer]:
        """Return the peers that were last heard on a link which this device has left."""
        retired = {fingerprint(secret) for secret in self.joined[group].retired}
        return {phone: peer for phone, peer in self.members[group].peers.others.items() if peer.other_link in retired}

    def split_off(self, group: str) -> dict[str, Peer]:
        """Return the peers that have replaced the link with another, which this device has not seen."""
        not_moved = self.not_moved(group)
        others = self.members[group].peers.others
        return {phone: peer for phone, peer in others.items() if peer.other_link and phone not in not_moved}

    async def open(self, group: str) -> Member:
        async with self._lock:
            if group not in self.members:
                self.members[group] = await self._new_member(group)
        self._subscribe()
        return self.members[group]

    async def _new_member(self, group: str) -> Member:
        db = await self.stores.open(group)
        await enlist(db)
        callbacks = Callbacks(
            is_live=self.is_live,
            is_lasting=self.is_lasting,
            peers_changed=self._changed,
            link_replaced=partial(self._link_replaced, group),
            pile_problem=lambda match_id, problem: self.on_pile_problem(group, match_id, problem),
            match_begun=lambda match_id: self.on_match_begun(group, match_id),
            received_all=partial(self._absorb, group),
        )
        services = Services(db, self.own.offload, self.own.now)
        member = Member(services, self.relay, callbacks, self.random)
        services.other_transfer = partial(_transfer, group, member)
        return member

    async def open_all(self) -> None:
        """Open every group, so that all keep up. One that cannot be opened says why when it is asked for."""
        for group in list(self.joined):
            with suppress(Refusal):
                await self.open(group)
        self._say_leaving()

    async def show(self, group: str | None) -> None:
        if group:
            await self.open(group)
        with suppress(Refusal):  # Reading needs no write.
            await self._store(lambda: {"shown": group})
        self._settings = self._settings.model_copy(update={"shown": group})
        self.version += 1

    async def start(self, name: str) -> str:
        link = Link.new(name)
        await self.join(link)
        await self.members[link.group].record_store.rename(link.name)
        return link.group

    async def join(self, link: Link, *, is_restart: bool = False) -> None:
        """Join a group, or move to its new link. Nothing that this device has is lost."""
        self.check(link)
        try:
            await self.open(link.group)
        except Damaged:  # As with a lost phone, joining again fetches what the others have.
            await self.stores.drop(link.group)
            await self.open(link.group)
        was = self.joined.get(link.group)
        if was is None:
            await self._set(Joined(link=link, is_restarted=is_restart))
        elif was.link.secret != link.secret:
            await self._move(link)
        await self._merge_backup(link.group)

    async def _move(self, link: Link) -> None:
        was = self.joined[link.group]
        retired = tuple(secret for secret in (*was.retired, was.link.secret) if secret != link.secret)
        await self._set(Joined(link=link, retired=retired))
        await self.members[link.group].peers.change_link(fingerprint(was.link.secret), fingerprint(link.secret))
        self._post_notice(link.group, was.link.secret)
        self._changed()

    def check(self, link: Link) -> None:
        """Refuse a link that cannot be joined."""
        if link.group not in self.joined and len(self.joined) >= MOST_GROUPS:
            raise Illegal("too-many-groups", limit=MOST_GROUPS)
        if self.is_old(link):
            raise Illegal("group-link-old")

    def is_old(self, link: Link) -> bool:
        """Return whether this device knows that a link has been replaced."""
        joined = self.joined.get(link.group)
        if joined is None:
            return False
        if link.secret == joined.link.secret:
            return joined.is_replaced
        if link.secret in joined.retired:
            return True
        split_off = self.split_off(link.group).values() if link.group in self.members else ()
        is_in_use = any(peer.other_link == fingerprint(link.secret) for peer in split_off)
        return link.generation < joined.link.generation and not is_in_use and not joined.is_restarted

    async def replace_link(self, group: str) -> None:
        if self.joined[group].is_replaced:  # That would split the group.
            raise Illegal("group-link-old")
        await self.join(self.link_of(group).replaced())

    async def leave(self, group: str) -> None:
        """Remove a group from this device. The others are told as soon as the relay can be reached."""
        member = self.members.get(group)
        leaving = {self.joined[group].link.secret: member.peers.phone} if member and self.relay else {}
        await self._store(
            lambda: {
                "joined": _without(self.joined, group),
                "shown": None if self.shown == group else self.shown,
                "leaving": self._settings.leaving | leaving,
            }
        )
        if member:
            self.members.pop(group).close()
        self._absorbed_at.pop(group, None)
        self._subscribe()
        self._say_leaving()
        await self.stores.drop(group)

    def close(self) -> None:
        for member in self.members.values():
            member.close()
        for task in self._tasks:
            task.cancel()

    # What the relay's client calls

    def receive(self, secret: str, piece: bytes, age: float) -> None:
        for group, member in self.members.items():
            if secret == member.secret:
                member.receive(piece, age)
            elif group in self.joined and secret in self.joined[group].retired:
                self._receive_on_old_link(group, secret, piece, age)

    def wants_attachments(self, secret: str) -> bool:
        return any(secret == member.secret for member in self.members.values())

    def replayed(self, *, is_anew: bool) -> None:
        for group, member in self.members.items():
            member.replayed(is_anew=is_anew)
            if member.secret:
                self._remind_those_left_behind(group)

    # Old links

    def _receive_on_old_link(self, group: str, secret: str, piece: bytes, age: float) -> None:
        """Take in no scores from it, since a removed member still has it."""
        notice = wire.notice_in(piece)
        if notice is None:
            self._post_notice(group, secret)
        elif notice.phone != self.members[group].peers.phone:
            self._spawn(self._take_notice(group, notice, age))

    async def _take_notice(self, group: str, notice: wire.Message, age: float) -> None:
        joined, peers = self.joined[group], self.members[group].peers
        known = {fingerprint(secret) for secret in (*joined.retired, joined.link.secret)}
        if notice.says == "left" and notice.phone in self.not_moved(group):
            await peers.forget(notice.phone)
        elif notice.new_link and notice.new_link not in known:
            await peers.heard_elsewhere(notice.phone, notice.new_link, age)
        self._changed()

    async def _link_replaced(self, group: str, new_link: str | None) -> None:
        joined = self.joined[group]
        left_before = next((secret for secret in joined.retired if fingerprint(secret) == new_link), None)
        if left_before is None:  # Nothing more is sent, since whoever was put out may be listening.
            await self._set(joined.model_copy(update={"is_replaced": True}))
        elif left_before < joined.link.secret:  # Two members have each opened the other's link. Both take the lower.
            await self._move(replace(joined.link, secret=left_before))

    def _remind_those_left_behind(self, group: str) -> None:
        retired = self.joined[group].retired
        links = {peer.other_link for peer in self.not_moved(group).values()}
        for secret in retired[-OLD_LINKS_HEARD:]:
            if fingerprint(secret) in links or self.split_off(group):
                self._post_notice(group, secret)

    def _post_notice(self, group: str, secret: str) -> None:
        """Say on an old link that it has been replaced."""
        if self.relay is None or self.relay.clock.now() < self._noticed_at.get(secret, LONG_AGO) + NOTICE_GAP:
            return
        self._noticed_at[secret] = self.relay.clock.now()
        new_link = fingerprint(self.joined[group].link.secret)
        (piece,) = wire.pieces(wire.packed(phone=self.members[group].peers.phone, says="replaced", new_link=new_link))
        self._spawn(self.relay.send_until_taken(secret, piece))

    def _say_leaving(self) -> None:
        for secret in self._settings.leaving.keys() - self._saying_left:
            self._saying_left.add(secret)
            self._spawn(self._say_left(secret))

    async def _say_left(self, secret: str) -> None:
        if self.relay:
            (piece,) = wire.pieces(wire.packed(phone=self._settings.leaving[secret], says="left"))
            await self.relay.send_until_taken(secret, piece)
        await self._store(lambda: {"leaving": _without(self._settings.leaving, secret)})
        self._saying_left.discard(secret)

    # A group's matches among the device's own scores

    def restored(self) -> dict[str, str]:
        """Return the names, by id, of the groups whose backups are in the device's own scores, unless undone since."""
        restored = self._settings.restored
        here = match_ids(self.own.live.db) if restored else []
        return {group: each.name for group, each in restored.items() if each.a_match in here}

    async def keep_backup(self, parcels: Sequence[Mapping[str, str]]) -> None:
        """Keep the records of a group's backup that was imported into the own scores, for when that group is joined."""
        from scorekeeper.sync.group.backup import records_in

        group = parcels[0]["id"]
        written = [parcel["records"] for parcel in parcels if parcel["id"] == group]
        name, a_match = "", ""
        for each in written:
            records = records_in(each)
            name = name or (str(foremost(records[NAME]).body.get("name")) if NAME in records else "")
            kept = (key for key in records if key.startswith(MATCH) and not foremost(records[key]).body.get("deleted"))
            a_match = a_match or next(kept, "").removeprefix(MATCH)
            if name and a_match:
                break
        db = self.own.live.db
        async with db.change():
            write_setting(db, "group backups", read_setting(db, "group backups") | {group: written})
        restored = _Restored(name=clean_name(name or "?"), a_match=a_match)
        await self._store(lambda: {"restored": self._settings.restored | {group: restored}})
        if group in self.joined:
            await self.open(group)
            await self._merge_backup(group)

    async def start_again(self, group: str) -> None:
        """Give a restored group a new link. Its generation is the day, which is above any that a member may have."""
        if group not in self.joined:
            day = (self.own.now().date() - FIRST_RESTART).days
            link = Link.new(self._settings.restored[group].name)
            await self.join(replace(link, group=group, generation=max(1, day)), is_restart=True)

    async def _merge_backup(self, group: str) -> None:
        if group in self._settings.restored:
            from scorekeeper.sync.group.backup import records_in

            db = self.own.live.db
            for written in read_setting(db, "group backups").get(group, ()):
                # As shared, so that they are sent only to a phone whose digest asks for them.
                await self.members[group].record_store.merge(records_in(written), is_shared=True)
            await self._store(lambda: {"restored": _without(self._settings.restored, group)})
            async with db.change():
                write_setting(db, "group backups", _without(read_setting(db, "group backups"), group))
        await self._absorb(group)

    async def _absorb(self, group: str) -> None:
        """Erase the own matches that the group now holds. They are looked for only when it has gained some."""
        services = self.members[group].services
        count = count_matches(services.live.db)
        if group in self.being_left or count == self._absorbed_at.get(group, 0):
            return
        self._absorbed_at[group] = count
        if match_ids(self.own.live.db):
            from scorekeeper.sync.group.copy_matches import absorb

            await absorb(self.own, services)

    def _changed(self) -> None:
        self.version += 1
        self.on_change()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work, context=Context())  # It belongs to no screen.
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _set(self, joined: Joined) -> None:
        await self._store(lambda: {"joined": self.joined | {joined.link.group: joined}})
        self._subscribe()
        self._changed()

    async def _store(self, changes: Callable[[], dict[str, object]]) -> None:
        """Store the changes, which are worked out once it is their turn to write."""
        async with self.own.live.db.change():
            settings = self._settings.model_copy(update=changes())
            write_setting(self.own.live.db, "groups", settings.model_dump(mode="json"))
        self._settings = settings

    def _subscribe(self) -> None:
        secrets: list[str] = []
        for group in sorted(self.members.keys() & self.joined.keys()):
            joined = self.joined[group]
            if joined.is_replaced:
                self.members[group].use_link(None)
            else:
                self.members[group].use_link(joined.link.secret)
                secrets += [joined.link.secret, *joined.retired[-OLD_LINKS_HEARD:]]
        if self.relay:
            self.relay.subscribe(secrets, self)
