"""A phone's groups: starting, joining and leaving them, and their one line to the relay."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from pydantic import Field

from scorekeeper.games.game import AnyGame
from scorekeeper.games.models import Frozen
from scorekeeper.refusal import Illegal, Refusal
from scorekeeper.services.container import Services
from scorekeeper.store.database import Damaged, Database
from scorekeeper.store.settings import read_setting, write_setting
from scorekeeper.sync.group.link import Link
from scorekeeper.sync.group.member import Callbacks, Member
from scorekeeper.sync.group.message import is_notice
from scorekeeper.sync.group.peers import enlist
from scorekeeper.sync.group.piles import Own
from scorekeeper.sync.relay.client import LineState, RelayClient, RelayTransport, now
from scorekeeper.sync.relay.pace import NEVER

if TYPE_CHECKING:
    from scorekeeper.services.transfer import Transfer

MOST_GROUPS = 10
OLD_LINKS_HEARD = 3
REMIND_EVERY = 3600
PATIENCE = 3
"""Seconds that leaving waits for the relay."""


class Joined(Frozen):
    link: Link
    retired: tuple[str, ...] = ()
    """The secrets of its earlier links, the latest last."""
    is_replaced: bool = False
    """Someone has replaced the link, and this phone has yet to be shown the new one."""


class _Kept(Frozen):
    joined: dict[str, Joined] = Field(default_factory=dict)
    shown: str | None = None


@dataclass
class Stores:
    """Where a host keeps each group's database, by the group's id."""

    open: Callable[[str], Awaitable[Database]]
    drop: Callable[[str], Awaitable[None]]


def _transfer(group: str, member: Member) -> "Transfer":
    from scorekeeper.sync.group.backup import GroupTransfer  # On first use, as the club's own is.

    return GroupTransfer(member.services, group, member.record_store)


@dataclass
class Groups:
    own: Services
    """The phone's own scores, which also list its groups."""
    stores: Stores
    transport: RelayTransport | None
    is_live: Callable[[AnyGame], bool]
    random: Random = field(default_factory=Random)
    on_change: Callable[[], None] = lambda: None
    on_missed: Callable[[Member, Own], None] = lambda member, own: None

    def __post_init__(self) -> None:
        self.members: dict[str, Member] = {}
        self.relay = RelayClient(self.transport, lambda: self.on_change()) if self.transport else None
        self._kept = _Kept.model_validate(read_setting(self.own.live.db, "groups"))
        self._lock = asyncio.Lock()
        self._heard: list[str] = []
        self._reminded: dict[str, float] = {}
        self._reminding: set[asyncio.Task[None]] = set()

    @property
    def joined(self) -> dict[str, Joined]:
        return self._kept.joined

    @property
    def shown(self) -> str | None:
        """The group whose scores are on screen, or None for the phone's own."""
        return self._kept.shown

    def name_of(self, group: str) -> str:
        return (group in self.members and self.members[group].record_store.name) or self.joined[group].link.name

    def link_of(self, group: str) -> Link:
        return replace(self.joined[group].link, name=self.name_of(group))

    async def open(self, group: str) -> Member:
        async with self._lock:
            if group not in self.members:
                await enlist(db := await self.stores.open(group))
                callbacks = Callbacks(
                    lambda: self.on_change(),
                    partial(self._was_replaced, group),
                    lambda own: self.on_missed(self.members[group], own),
                )
                services = Services(db, self.own.offload, self.own.now)
                self.members[group] = Member(services, self.relay, callbacks, self.is_live, self.random)
                services.other_transfer = partial(_transfer, group, self.members[group])
        self._listen()
        return self.members[group]

    async def open_all(self) -> None:
        """One that cannot be opened says why when it is asked for."""
        for group in list(self.joined):
            with suppress(Refusal):
                await self.open(group)

    async def show(self, group: str | None) -> None:
        if group:
            await self.open(group)
        with suppress(Refusal):  # Reading needs no write.
            await self._keep(shown=group)
        self._kept = self._kept.model_copy(update={"shown": group})

    async def start(self, name: str) -> str:
        await self.join(link := Link.new(name))
        await self.members[link.group].record_store.rename(link.name)
        return link.group

    async def join(self, link: Link) -> None:
        """Or take up a group's new link. Nothing that this phone has is lost."""
        self.check(link)
        was = self.joined.get(link.group)
        try:
            member = await self.open(link.group)
        except Damaged:  # As with a lost phone, joining again fetches what the others have.
            await self.stores.drop(link.group)
            member = await self.open(link.group)
        if not was or was.link.secret != link.secret:
            await self._set(Joined(link=link, retired=(*was.retired, was.link.secret) if was else ()))
            await member.peers.forget_others()

    def check(self, link: Link) -> None:
        if held := self.joined.get(link.group):
            old = (*held.retired, *[held.link.secret] * held.is_replaced)
            if link.secret in old or link.generation < held.link.generation:
                raise Illegal("group-link-old")
        elif len(self.joined) >= MOST_GROUPS:
            raise Illegal("too-many-groups", limit=MOST_GROUPS)

    async def replace_link(self, group: str) -> None:
        old = self.link_of(group)
        await self.join(old.replaced())
        self._remind(group, old.secret)

    async def leave(self, group: str) -> None:
        member, secret = self.members.pop(group, None), self.joined[group].link.secret
        await self._keep(joined={other: each for other, each in self.joined.items() if other != group}, shown=None)
        if member:
            member.close()
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE):
                    await member.say("left", secret)
        self._listen()
        await self.stores.drop(group)

    def close(self) -> None:
        for member in self.members.values():
            member.close()
        for task in self._reminding:
            task.cancel()

    async def _was_replaced(self, group: str) -> None:
        """Nothing more is sent, since whoever was put out may be listening."""
        await self._set(self.joined[group].model_copy(update={"is_replaced": True}))

    async def _set(self, joined: Joined) -> None:
        await self._keep(joined=self.joined | {joined.link.group: joined})
        self._listen()
        self.on_change()

    async def _keep(self, **changes: object) -> None:
        async with self.own.live.db.change():
            kept = self._kept.model_copy(update=changes)
            write_setting(self.own.live.db, "groups", kept.model_dump(mode="json"))
        self._kept = kept

    def _listen(self) -> None:
        wanted = []
        for group in sorted(self.members.keys() & self.joined.keys()):
            joined = self.joined[group]
            self.members[group].use(None if joined.is_replaced else joined.link.secret)
            wanted += [] if joined.is_replaced else [joined.link.secret, *joined.retired[-OLD_LINKS_HEARD:]]
        if self.transport and wanted != self._heard:
            self._heard = wanted
            self.transport.listen(wanted, self._hear, self._hear_line)

    def _hear(self, secret: str, piece: bytes) -> None:
        for group, member in self.members.items():
            if secret == member.secret:
                member.hear(piece)
            elif group in self.joined and secret in self.joined[group].retired and not is_notice(piece):
                self._remind(group, secret)

    def _hear_line(self, line: LineState) -> None:
        for member in self.members.values():
            member.hear_line(line)

    def _remind(self, group: str, secret: str) -> None:
        """A phone that still uses an old link is told so. What it says there is not taken in."""
        if now() >= self._reminded.get(secret, -NEVER) + REMIND_EVERY:
            self._reminded[secret] = now()
            self._reminding.add(task := asyncio.create_task(self.members[group].say("replaced", secret)))
            task.add_done_callback(self._reminding.discard)
