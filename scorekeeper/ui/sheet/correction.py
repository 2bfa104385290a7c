"""Changing or deleting one line of the score sheet."""

from collections.abc import Callable
from functools import partial

import flet as ft

from scorekeeper.i18n.locale import _
from scorekeeper.i18n.matches import entry_name
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.i18n.sentences import say
from scorekeeper.match.entries import MOST_ADJUSTMENT, Adjustment, CardRound, FinalTotals, figures, most_points
from scorekeeper.match.match import Match
from scorekeeper.refusal import NotFound, Stale
from scorekeeper.services.commands import ChangeEntry, DeleteEntry, Written
from scorekeeper.services.protocol import View
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action
from scorekeeper.ui.entry.controllers import CorrectionController, fingerprint
from scorekeeper.ui.entry.numbers import TypedNumbers, numbers_screen
from scorekeeper.ui.entry.saved_round import saved_round_editor
from scorekeeper.ui.shell import requests
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.basics import icon_button
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import empty_state, framed, header, scrolling


class _Correcting(CorrectionController):
    async def finished(self, entry: CardRound) -> None:
        await self._change(figures(self.match.game, entry), self.rework.base if self.rework else None)

    def numbers(self) -> TypedNumbers:
        match = self.match
        entry, points = match.entries[index := match.index_of(self.line)], match.standings.scores[index]
        note, base = entry.note if isinstance(entry, Adjustment) else None, fingerprint(match, self.line)
        most = most_points(match.game, is_final=isinstance(entry, FinalTotals)) if note is None else MOST_ADJUSTMENT
        return self.device.form(TypedNumbers) or TypedNumbers(
            typed=tuple(map(str, points)), limit=most, note=note, base=base
        )

    def change_numbers(self, change: Callable[[TypedNumbers], TypedNumbers]) -> None:
        self.device.fill(change(self.numbers()))

    async def save_numbers(self) -> None:
        if self.device.navigator.address.page == "entry" and (form := self.numbers()).points is not None:
            written = (
                {"points": form.points} if form.note is None else {"adjust": form.points, "note": form.note.strip()}
            )
            await self._change(written, form.base)

    async def _change(self, entry: Written, base: str | None) -> None:
        """Rounds saved meanwhile do not matter. A change to this very line does."""
        device, seen = self.device, self.device.client.view(self.match_id)
        if base not in (None, fingerprint(seen.match, self.line)):
            device.memory.discard(device.navigator.place)
            raise Stale("stale")
        change = ChangeEntry(seen.match.index_of(self.line), entry)
        await requests.confirm_and_send(device, seen, change, partial(device.navigator.to, "sheet"))


@component
def Correction(device: Device, view: View, line: str) -> ft.Control:
    match, to_sheet = view.match, partial(device.navigator.to, "sheet")
    controller = _Correcting(device, match.id, int(line) if line.isdecimal() and len(line) < 9 else 0)
    try:
        index = match.index_of(controller.line)
    except NotFound as refusal:
        return framed(header(_("Score sheet"), "", to_sheet), scrolling([empty_state(_("Not found"), say(refusal))]))

    def deleted() -> None:
        to_sheet()
        undo = partial(requests.undo_saved, device, device.client.view(match.id))
        device.notices.tell(_("{line} deleted.", line=entry_name(match, index)), (_("Undo"), undo))

    delete = partial(requests.submit, device, view, DeleteEntry(index), deleted)
    top = _top(match, index, bool(controller.rework or device.form(TypedNumbers)), to_sheet, delete)
    if isinstance(match.entries[index], CardRound):
        return saved_round_editor(top, controller.entering(), controller)
    save = _("Save change"), partial(device.do, controller.save_numbers)
    return numbers_screen(top, match.before(index), controller.numbers(), "", controller.change_numbers, save)


def _top(match: Match, index: int, is_changed: bool, back: Action, delete: Action) -> ft.Control:
    rounds, number = rounds_of(match.game), match.numbers[index].get("round")
    title = rounds.change(number) if number else entry_name(match, index)
    bin_label = rounds.delete(number) if number else _("Delete the adjustment")
    detail = _("Not saved yet") if is_changed else ""
    return header(title, detail, back, icon_button(ft.Icons.DELETE_OUTLINE, bin_label, delete, theme.RED))
