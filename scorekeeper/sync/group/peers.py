"""This phone's place in a group, and what it knows of the other phones."""

import secrets
from collections.abc import Callable
from datetime import datetime

from pydantic import Field

from scorekeeper.games.models import Frozen
from scorekeeper.store.database import Database
from scorekeeper.store.settings import read_setting, write_setting
from scorekeeper.sync.group.digest import Digest, settled
from scorekeeper.sync.group.message import Message

MOST_KNOWN = 30
DAYS_EXPECTED = 100
"""After so long unheard, a phone may be lost, and nothing is left out for it until it asks."""


class Peer(Frozen):
    player: str | None = None
    holds: Digest | None = None
    """Its last digest."""
    day: int = 0
    """When it was last heard, by this phone's clock."""


class _Kept(Frozen):
    phone: str
    player: str | None = None
    has_said: bool = False
    """Whether its owner has said which player they are, or that they are none."""
    others: dict[str, Peer] = Field(default_factory=dict)


async def enlist(db: Database) -> None:
    """Make a database a group's. From here on it notes which matches change."""
    if not read_setting(db, "member"):
        async with db.change():
            write_setting(db, "member", _Kept(phone=secrets.token_urlsafe(6)).model_dump())


class Peers:
    def __init__(self, db: Database, now: Callable[[], datetime]) -> None:
        self._db, self._now = db, now
        self._kept = _Kept.model_validate(read_setting(db, "member"))
        self.phone = self._kept.phone

    @property
    def player(self) -> str | None:
        return self._kept.player

    @property
    def has_said(self) -> bool:
        return self._kept.has_said

    @property
    def others(self) -> dict[str, Peer]:
        return self._kept.others

    def holding(self, digest: Digest) -> int:
        """How many phones, with this one, are known to hold that. A player's new phone stands for their lost one."""
        total = settled(digest)
        alike = (phone for phone, other in self.others.items() if other.holds and settled(other.holds) == total)
        return 1 + len({self.others[phone].player or phone for phone in alike})

    def expected(self) -> dict[str, Digest]:
        """What each phone that may open the app soon last said that it held."""
        since = self._now().toordinal() - DAYS_EXPECTED
        return {phone: other.holds for phone, other in self.others.items() if other.holds and other.day >= since}

    async def be(self, player: str | None) -> None:
        await self._keep(player=player, has_said=True)

    async def forget_others(self) -> None:
        await self._keep(others={})

    async def heard(self, message: Message) -> bool:
        """Returns whether it was news."""
        others, was = dict(self.others), self.others.get(message.phone, Peer())
        others.pop(message.phone, None)
        if message.says != "left":
            holds = was.holds if message.digest is None else message.digest
            others[message.phone] = Peer(player=message.player, holds=holds, day=self._now().toordinal())
        if is_news := others != self.others:
            await self._keep(others=dict([*others.items()][-MOST_KNOWN:]))
        return is_news

    async def _keep(self, **changes: object) -> None:
        async with self._db.change():
            kept = self._kept.model_copy(update=changes)
            write_setting(self._db, "member", kept.model_dump())
        self._kept = kept
