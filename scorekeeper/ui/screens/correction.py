"""Changing or deleting one line of the score sheet."""

from collections.abc import Callable
from functools import partial

import flet as ft

from scorekeeper.games.models import parse
from scorekeeper.match.entries import Adjustment, CardRound, CarriedOver, Entry, PointsRound
from scorekeeper.match.match import Match
from scorekeeper.match.players import naming
from scorekeeper.refusal import NotFound, Stale
from scorekeeper.table.commands import ChangeEntry, DeleteEntry, adjustment
from scorekeeper.ui import theme
from scorekeeper.ui.device import Device
from scorekeeper.ui.display import Action
from scorekeeper.ui.views.numbers import Numbers, numbers_screen
from scorekeeper.ui.views.reworking import reworking
from scorekeeper.ui.widgets.basics import icon_button
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import empty_state, framed, header, scrolling
from scorekeeper.ui.wiring import orders
from scorekeeper.ui.wiring.desks import Rework, ReworkDesk, fingerprint, line_of
from scorekeeper.ui.wiring.visit import Visit
from scorekeeper.words.locale import _
from scorekeeper.words.matches import entry_name
from scorekeeper.words.rounds import rounds_of
from scorekeeper.words.sentences import say


class _Desk(ReworkDesk):
    def match(self) -> Match:
        return self.device.club.scoring.view(self.device.key, self.match_id).match

    async def finished(self, entry: CardRound) -> None:
        await self._change(entry, self.rework.base if self.rework else None)

    @property
    def _scope(self) -> str:
        return f"{self.match_id} {self.line}"

    @property
    def kept_numbers(self) -> Numbers | None:
        return self.device.memory.recall(Numbers, self._scope)

    def numbers(self) -> Numbers:
        part, _back, index = line_of(self.match(), self.line)
        entry, typed = part.entries[index], tuple(map(str, part.standings.scores[index]))
        note = entry.note if type(entry) is Adjustment else None
        return self.kept_numbers or Numbers(typed=typed, note=note, base=fingerprint(part, index))

    def change_numbers(self, change: Callable[[Numbers], Numbers]) -> None:
        self.device.memory.keep(change(self.numbers()), self._scope)

    async def save_numbers(self) -> None:
        form, (part, _back, index) = self.numbers(), line_of(self.match(), self.line)
        if form.points is None or self.device.where.address.page != "entry":
            return
        entry: Entry
        with naming(part.names):
            if form.note is not None:
                entry = adjustment(part, form.points, form.note)
            elif isinstance(part.entries[index], CarriedOver):
                entry = parse(CarriedOver, {"adjust": form.points})
            else:
                entry = parse(PointsRound, {"points": form.points})
        await self._change(entry, form.base)

    async def _change(self, entry: Entry, base: str | None) -> None:
        """Rounds saved meanwhile do not matter. A change to this very line does."""
        seen = self.device.club.scoring.view(self.device.key, self.match_id)
        part, back, index = line_of(seen.match, self.line)
        if base not in (None, fingerprint(part, index)):
            self._forget()
            raise Stale("stale")
        if entry == part.entries[index]:
            self.leave()
        else:
            await orders.confirm_and_send(self.device, seen, ChangeEntry(index, entry, back), self.leave)

    def _forget(self) -> None:
        self.device.memory.forget(Rework)
        self.device.memory.forget(Numbers)

    def leave(self) -> None:
        self._forget()
        self.device.where.to("sheet")


@component
def Correction(device: Device, visit: Visit, position: str) -> ft.Control:
    desk = _Desk(device, visit.match.id, int(position) - 1 if position.isdecimal() and len(position) < 7 else -1)
    to_sheet = partial(device.where.to, "sheet")
    try:
        part, back, index = line_of(visit.match, desk.line)
    except NotFound as refusal:
        return framed(header(_("Score sheet"), "", to_sheet), scrolling([empty_state(_("Not found"), say(refusal))]))

    def deleted() -> None:
        desk.leave()
        device.notices.tell(
            _("{line} deleted.", line=entry_name(part, index)), (_("Undo"), partial(orders.undo, device, desk.match_id))
        )

    delete = partial(orders.order, device, visit.snapshot, DeleteEntry(index, back), deleted)
    top = _top(part, index, bool(desk.rework or desk.kept_numbers), to_sheet, desk.leave, delete)
    if isinstance(part.entries[index], CardRound):
        return reworking(top, desk.entering(), desk)
    return numbers_screen(
        top, part, desk.numbers(), "", desk.change_numbers, (_("Save change"), partial(device.do, desk.save_numbers))
    )


def _top(part: Match, index: int, is_changed: bool, back: Action, discard: Action, delete: Action) -> ft.Control:
    rounds, number = rounds_of(part.game), part.numbers[index].get("round")
    title = rounds.change(number) if number else entry_name(part, index)
    bin_label = rounds.delete(number) if number else _("Delete the adjustment")
    return header(
        title,
        _("Not saved yet") if is_changed else "",
        back,
        icon_button(ft.Icons.RESTORE, _("Discard these changes"), discard if is_changed else None),
        None
        if isinstance(part.entries[index], CarriedOver)
        else icon_button(ft.Icons.DELETE_OUTLINE, bin_label, delete, theme.RED),
    )
