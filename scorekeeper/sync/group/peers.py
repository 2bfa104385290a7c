"""Who this device is in a group, and what it has heard from the group's other devices, its *peers*."""

import secrets
from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime
from typing import Any

from pydantic import Field, model_validator

from scorekeeper.games.models import Frozen
from scorekeeper.store.database import Database
from scorekeeper.store.settings import read_setting, write_setting
from scorekeeper.sync.group.digest import Digest, finished_hash
from scorekeeper.sync.group.message import MOST_GONE, VERSION, Message

DAY = 24 * 3600
MOST_KNOWN = 30
DAYS_EXPECTED = 100
"""After so long unheard, a phone may be lost, and nothing is left on the relay for it until it asks."""
STORED_WITHIN = 600
"""A time is stored again only when it has moved on by so many seconds, since a tap would wait for the write."""
CLOCK_SLACK = 5
"""Seconds by which the times of two messages may seem to be in the wrong order."""


class Peer(Frozen):
    """Times are by this device's clock, and are when the peer sent its message."""

    player: str | None = None
    is_scoreboard: bool = False
    is_lasting: bool | None = None
    """False for a browser tab that may be cleared. None until it has a release that says."""
    heard_at: float = 0
    holds: Digest | None = None
    """Its last digest."""
    confirmed_at: float = 0
    """When it sent that."""
    match_count: int = 0
    other_link: str | None = None
    """The fingerprint of the link that it was last heard on, if that is not this device's."""
    sent_up_to: str = ""
    """The key of the last record left on the relay for it. The next long answer carries on from there."""

    @model_validator(mode="before")
    @classmethod
    def _read_release_2(cls, stored: Any) -> Any:
        """That release stored only the day."""
        if not isinstance(stored, dict) or "day" not in stored:
            return stored
        midnight = datetime.combine(date.fromordinal(max(1, stored["day"])), datetime.min.time(), UTC).timestamp()
        return {"player": stored["player"], "holds": stored["holds"], "heard_at": midnight}


class _Settings(Frozen):
    phone: str
    player: str | None = None
    has_said: bool = False
    is_scoreboard: bool = False
    others: dict[str, Peer] = Field(default_factory=dict)
    gone: dict[str, float] = Field(default_factory=dict)
    """When each phone left, or was forgotten. Nothing that it sent before then brings it back."""
    needs_update_from: int = 0
    """The message version that this device had when it last heard a later one."""


async def enlist(db: Database) -> None:
    """Make a database a group's. From here on it notes which matches change."""
    if not read_setting(db, "member"):
        async with db.change():
            write_setting(db, "member", _Settings(phone=secrets.token_urlsafe(6)).model_dump())


class Peers:
    def __init__(self, db: Database, now: Callable[[], datetime]) -> None:
        self._db = db
        self._now = now
        self._settings = _Settings.model_validate(read_setting(db, "member"))
        self.phone = self._settings.phone

    @property
    def player(self) -> str | None:
        """Whose device this is."""
        return self._settings.player

    @property
    def has_said(self) -> bool:
        """Whether its owner has said which player they are, or that they are none."""
        return self._settings.has_said

    @property
    def is_scoreboard(self) -> bool:
        return self._settings.is_scoreboard

    @property
    def needs_update(self) -> bool:
        return self._settings.needs_update_from == VERSION

    @property
    def others(self) -> dict[str, Peer]:
        """By phone id."""
        return self._settings.others

    @property
    def on_this_link(self) -> dict[str, Peer]:
        return {phone: peer for phone, peer in self.others.items() if peer.other_link is None}

    def count_holding(self, digest: Digest) -> int:
        """Return how many peers last said that they hold the same finished matches as this."""
        return sum(
            finished_hash(peer.holds) == finished_hash(digest) for peer in self.on_this_link.values() if peer.holds
        )

    def expected(self) -> dict[str, Digest]:
        """Return the last digest of each phone that may open the app soon."""
        since = self._now().timestamp() - DAYS_EXPECTED * DAY
        return {phone: peer.holds for phone, peer in self.on_this_link.items() if peer.holds and peer.heard_at >= since}

    def gone_ago(self) -> dict[str, int]:
        """Return how many seconds ago each phone went, for a message."""
        return {phone: max(0, int(self._now().timestamp() - when)) for phone, when in self._settings.gone.items()}

    async def be(self, player: str | None) -> None:
        await self._change(lambda: {"player": player, "has_said": True, "is_scoreboard": False})

    async def be_scoreboard(self) -> None:
        await self._change(lambda: {"has_said": True, "is_scoreboard": True})

    async def note_later_release(self) -> None:
        await self._change(lambda: {"needs_update_from": VERSION})

    async def note_sent(self, phone: str, key: str) -> None:
        await self._change(lambda: self._with(phone, sent_up_to=key) if phone in self.others else {})

    async def forget(self, phone: str) -> None:
        await self._change(lambda: self._without({phone: self._now().timestamp()}))

    async def change_link(self, old: str, new: str) -> None:
        """This device has moved from one link to another. Its peers stay where they were until they are heard."""

        def moved(peer: Peer) -> Peer:
            link = peer.other_link or old
            return peer.model_copy(update={"other_link": None if link == new else link})

        await self._change(lambda: {"others": {phone: moved(peer) for phone, peer in self.others.items()}})

    async def heard_elsewhere(self, phone: str, link: str, age: float) -> bool:
        """A peer has said that it uses another link. Return whether that was news."""
        sent_at = self._now().timestamp() - age
        known = self.others.get(phone, Peer())
        if phone in self._settings.gone or (known.other_link is None and sent_at < known.heard_at):
            return False
        return await self._change(lambda: self._with(phone, other_link=link, heard_at=max(sent_at, known.heard_at)))

    async def heard(self, message: Message, age: float) -> bool:
        """Take in a peer's message that was sent `age` seconds ago, and return whether it was news."""
        phone = message.phone
        sent_at = self._now().timestamp() - age
        if message.says == "left":
            return await self._change(lambda: self._without({phone: self._now().timestamp()}))
        if phone in self._settings.gone and sent_at <= self._settings.gone[phone] + CLOCK_SLACK:
            return False
        is_news = await self._change(lambda: self._with(phone, **self._facts_in(message, sent_at)))
        went = {other: sent_at - ago for other, ago in message.gone.items() if other in self.others}
        gone = {other: when for other, when in went.items() if self.others[other].heard_at <= when + CLOCK_SLACK}
        return await self._change(lambda: self._without(gone)) or is_news

    def _facts_in(self, message: Message, sent_at: float) -> dict[str, object]:
        """Return what a message says of its sender, but for whatever a later one has said already."""
        known = self.others.get(message.phone, Peer())

        def is_latest(stored: float) -> bool:
            return sent_at >= min(stored, self._now().timestamp()) - CLOCK_SLACK

        def moved_on(stored: float) -> float:
            return stored if 0 <= sent_at - stored < STORED_WITHIN else sent_at

        facts: dict[str, object] = {"match_count": max(known.match_count, message.match_count)}
        if is_latest(known.heard_at):
            facts |= message.model_dump(include={"player", "is_scoreboard", "is_lasting"})
            facts |= {"other_link": None, "heard_at": sent_at if known.other_link else moved_on(known.heard_at)}
        if message.digest is not None and is_latest(known.confirmed_at):
            is_same = message.digest == known.holds
            facts |= {"holds": message.digest, "confirmed_at": moved_on(known.confirmed_at) if is_same else sent_at}
        return facts

    def _with(self, phone: str, **facts: object) -> dict[str, object]:
        others = self.others | {phone: self.others.get(phone, Peer()).model_copy(update=facts)}
        if len(others) > MOST_KNOWN:
            del others[min(others, key=lambda other: others[other].heard_at)]
        return {"others": others, "gone": {other: at for other, at in self._settings.gone.items() if other != phone}}

    def _without(self, gone: Mapping[str, float]) -> dict[str, object]:
        others = {phone: peer for phone, peer in self.others.items() if phone not in gone}
        every_gone = [*(self._settings.gone | dict(gone)).items()]
        return {"others": others, "gone": dict(every_gone[-MOST_GONE:])}

    async def _change(self, changes: Callable[[], Mapping[str, object]]) -> bool:
        """Store the changes, and return whether there were any. They are worked out again once it is their turn."""
        if self._settings.model_copy(update=changes()) == self._settings:
            return False
        async with self._db.change():
            settings = self._settings.model_copy(update=changes())
            write_setting(self._db, "member", settings.model_dump())
        self._settings = settings
        return True
