"""Where an entry panel's taps go: to the table's shared draft, or to one device's own copy of a saved round."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any

from scorekeeper.games.models import Frozen
from scorekeeper.match.entries import CardRound, write_entry
from scorekeeper.match.match import Match
from scorekeeper.match.players import naming
from scorekeeper.refusal import NotFound
from scorekeeper.table.commands import SaveRound
from scorekeeper.table.live import News, Snapshot
from scorekeeper.ui.device import Device
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.panels.entering import Entering, Hand, Press
from scorekeeper.ui.wiring.orders import send, undo_saved
from scorekeeper.ui.wiring.visit import Visit, lines_of, visit_to
from scorekeeper.words.figures import series, shortened
from scorekeeper.words.locale import _


def _round(snapshot: Snapshot) -> str:
    return f"{snapshot.match.id} {snapshot.log.turn}"


@dataclass(frozen=True)
class SharedDesk:
    device: Device = field(repr=False)
    match_id: str

    def entering(self, visit: Visit) -> Entering:
        snapshot, match, draft = visit.snapshot, visit.match, visit.snapshot.draft
        hand = self.device.memory.recall(Hand, _round(snapshot)) or Hand()
        return Entering(
            match, draft.entered, snapshot.totals, hand, visit.own, draft.tiebreak, remark=self.device.notices.remark
        )

    def arrive(self, snapshot: Snapshot) -> None:
        """Coming in mid-round, start where the round has got to. After that, only its own taps move the highlight."""
        hand = panel_for(snapshot.match.game).first_hand(snapshot.draft.entered, snapshot.match.rules)
        if hand != Hand() and not self.device.memory.recall(Hand, _round(snapshot)):
            self.device.memory.keep(hand, _round(snapshot), is_tap=True)

    def press(self, press: Press) -> None:
        device = self.device

        async def apply() -> None:
            device.lag.check()
            visit = visit_to(device, self.match_id)
            with naming(visit.match.names):
                tap, hand = press(self.entering(visit))
            if tap is not None:
                await device.club.scoring.tap(
                    device.key, self.match_id, visit.snapshot.log.turn, tap, device.memory.device_id
                )
            device.memory.keep(hand, _round(visit.snapshot), is_tap=True)

        device.do(apply)

    def save(self) -> None:
        device = self.device

        async def save() -> None:
            visit = visit_to(device, self.match_id)
            # With nothing left to save, it was a second tap, here or on another phone, and the screen says "saved".
            if visit.snapshot.entering and not self.entering(visit).missing:
                device.lag.check()
                await send(device, visit.snapshot, SaveRound(visit.snapshot.draft.entered))

        device.do(save)

    def has_tap(self, snapshot: Snapshot) -> bool:
        return snapshot.entering and snapshot.draft.last_tap(self.device.memory.device_id) is not None

    def undo(self) -> None:
        """This device's last tap, if it stands; and otherwise the match's last saved change."""
        device, me = self.device, self.device.memory.device_id

        async def undo() -> None:
            visit = visit_to(device, self.match_id)
            snapshot, draft = visit.snapshot, visit.snapshot.draft
            if not snapshot.entering or (index := draft.last_tap(me)) is None:
                await undo_saved(device, self.match_id)
                return
            await device.club.scoring.take_back_tap(device.key, self.match_id, snapshot.log.turn, me)
            for edit in draft.taps[index].edits:  # The highlight goes back to whoever the tap was for.
                if edit.at is not None and len(getattr(draft.entered, edit.field)) == visit.match.seats:
                    device.memory.keep(self.entering(visit).with_hand(seat=edit.at), _round(snapshot))
            device.notices.mention(_("Took back your last tap."))

        device.do(undo)


def mention_overwrites(device: Device, news: News) -> None:
    """When one device changes what another entered, both are told."""
    me = device.memory.device_id
    edits = [edit for edit, author in news.overwritten if me in (author, news.device)]
    if not edits or news.match_id is None or news.match_id != device.where.match_id:
        return
    match = device.club.live.snapshot(news.match_id).match
    panel, names = panel_for(match.game), shortened(match.names, 10)

    def mention() -> None:
        if changes := series(filter(None, (panel.describe(edit, names) for edit in edits if panel.overwrites(edit)))):
            mine = _("You changed another phone’s entry: {changes}", changes=changes)
            device.notices.mention(mine if news.device == me else _("Another phone changed {changes}", changes=changes))

    device.session.within(mention)


class Rework(Frozen):
    """A saved round, half changed."""

    base: str
    """The round as it was when this was begun, to tell whether someone else got there first."""
    entered: dict[str, Any]
    hand: Hand


def line_of(match: Match, line: int) -> tuple[Match, int, int]:
    """A line of the sheet, from 0: its part of the match, how many line-ups ago that was, and its index there."""
    lines = lines_of(match)
    if not 0 <= line < len(lines):
        raise NotFound("no-such-entry")
    return match.part(lines[line][0]), *lines[line]


def fingerprint(part: Match, index: int) -> str:
    return repr(write_entry(part.game, part.entries[index]))


@dataclass(frozen=True)
class ReworkDesk(ABC):
    device: Device = field(repr=False)
    match_id: str
    line: int

    @abstractmethod
    def match(self) -> Match:
        """The match, under the rules that the round must fit."""

    @abstractmethod
    async def finished(self, entry: CardRound) -> None: ...

    @property
    def rework(self) -> Rework | None:
        return self.device.memory.recall(Rework, f"{self.match_id} {self.line}")

    def entering(self) -> Entering:
        part, _back, index = line_of(self.match(), self.line)
        entry, rework, game = part.entries[index], self.rework, part.game
        if not isinstance(entry, CardRound):
            raise NotFound("no-such-entry")
        entered = game.draft_type.model_validate(rework.entered) if rework else game.new_draft(part.seats, entry.cards)
        before = part.standings.running[:index] or [(0,) * part.seats]
        return Entering(part, entered, before[-1], rework.hand if rework else Hand(), is_correction=True)

    def press(self, press: Press) -> None:
        async def apply() -> None:
            now, rework = self.entering(), self.rework
            with naming(now.match.names):
                tap, hand = press(now)
                entered = now.entered if tap is None else now.match.game.tap(now.entered, tap)
            base = rework.base if rework else fingerprint(now.match, line_of(self.match(), self.line)[2])
            self.device.memory.keep(
                Rework(base=base, entered=entered.model_dump(mode="json"), hand=hand), f"{self.match_id} {self.line}"
            )

        self.device.do(apply)

    def save(self) -> None:
        route = self.device.where.route

        async def save() -> None:
            if self.device.where.route == route and not (now := self.entering()).missing:
                await self.finished(CardRound(cards=now.match.game.finish(now.entered, now.match.rules)))

        self.device.do(save)
