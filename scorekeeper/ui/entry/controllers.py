"""Where an entry panel's taps go: to the table's shared draft, or to one device's own copy of a saved round."""

from abc import abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any

from scorekeeper.i18n.figures import series, shortened
from scorekeeper.i18n.locale import _
from scorekeeper.match.draft import DraftTap, is_blank
from scorekeeper.match.entries import CardRound, figures
from scorekeeper.match.match import Match
from scorekeeper.match.players import naming
from scorekeeper.refusal import Illegal, NotFound, Stale
from scorekeeper.services.commands import ClearDraft, SaveRound, Tap, Undo, UndoTap, Written
from scorekeeper.services.protocol import ChangeNotice, View
from scorekeeper.ui.display import Call
from scorekeeper.ui.entry.local_draft import LocalDraftController
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.panels.entering import Cursor, Entering, Press
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.phone_owner import PhoneOwner, own_seat
from scorekeeper.ui.shell.requests import give_a_table, send
from scorekeeper.ui.widgets.remembered import Remembered


@dataclass(frozen=True)
class SharedDraftController:
    """Sends an entry panel's taps to the draft that the whole table shares, for the round that it was drawn for."""

    device: Device = field(repr=False)
    match_id: str
    round_id: int

    @property
    def _round(self) -> str:
        return f"{self.match_id} {self.round_id}"

    def entering(self, view: View) -> Entering:
        memory = self.device.memory
        said = self.device.notices.in_prompt
        return Entering(
            view.match,
            view.draft.entered,
            view.totals,
            memory.recall(Cursor, self._round) or Cursor(),
            own_seat(memory, view.match),
            view.match.tiebreak,
            remark=said.text,
            is_problem=said.is_problem,
        )

    def arrive(self, view: View) -> None:
        """Put the cursor where the round has got to, on a device that comes in halfway."""
        cursor = panel_for(view.match.game).first_cursor(view.draft.entered, view.match.rules)
        if cursor != Cursor() and not self.device.memory.recall(Cursor, self._round):
            self.device.memory.keep(cursor, self._round, is_tap=True)

    def pass_over(self, view: View, seat: int) -> None:
        """Move the cursor on, if it is on this seat."""
        now = self.entering(view)
        if now.seat == seat:
            following = panel_for(view.match.game).first_cursor(view.draft.entered, view.match.rules).seat
            self.device.memory.keep(now.with_cursor(seat=following), self._round, is_tap=True)

    def press(self, press: Press) -> None:
        device = self.device

        async def apply() -> None:
            view = device.client.view(self.match_id)
            now = self.entering(view)
            with naming(view.match.names):
                tap, cursor = press(now)
            if tap is not None:
                if now.own is not None and device.late_taps.was_left_out:
                    raise Stale("pile-too-late")
                await send(device, replace(view, round_id=self.round_id), Tap.of(tap))
                device.late_taps.has_tapped = True
            device.memory.keep(cursor, self._round, is_tap=True)

        device.do(apply)

    def save(self) -> None:
        async def save() -> None:
            view = self.device.client.view(self.match_id)
            # With nothing left to save, it was a second tap, here or on another phone, and the screen says "saved".
            if view.round_id == self.round_id and view.entering and not self.entering(view).missing:
                await send(self.device, view, SaveRound(view.draft.entered.model_dump(mode="json")))

        self.device.do(save)

    def clear(self) -> None:
        """Empty the round. It counts as a tap, so Undo brings the round back."""
        device = self.device
        device.navigator.close()

        async def clear() -> None:
            await send(device, self._view_of_this_round(), ClearDraft())
            device.memory.forget(Cursor)
            device.notices.mention(_("Cleared. Undo brings it back."))

        device.do(clear)

    def undo_action(self, view: View) -> Call | None:
        """What Undo does: take back this device's last tap, or else the last saved change, but not on an own phone."""
        if self._last_tap(view):
            return Call(SharedDraftController._undo, self, None)
        if view.can_undo and not self.device.memory.recall(PhoneOwner):
            return Call(SharedDraftController._undo, self, view.revision)
        return None

    def _undo(self, revision: int | None) -> None:
        """`revision` is the one that the button offered to take back, or None if it offered a tap."""
        device = self.device

        async def undo() -> None:
            view = self._view_of_this_round()
            if tap := self._last_tap(view):
                await self._undo_tap(view, tap)
            elif revision is None or device.late_taps.is_undoing_taps:
                device.late_taps.note_tap_undone()  # However long the run of taps, it stops here.
                device.notices.mention(_("You have no more taps to take back."))
            elif view.entering and view.draft.taps and not is_blank(view.draft, view.match):
                raise Illegal("undo-in-round")
            else:
                await send(device, replace(view, revision=revision), Undo())
                give_a_table(device, self.match_id)

        device.do(undo)

    async def _undo_tap(self, view: View, tap: DraftTap) -> None:
        device = self.device
        device.late_taps.note_tap_undone()
        await send(device, view, UndoTap())
        for edit in tap.edits:
            # The highlight goes back to whoever the tap was for.
            if isinstance(edit.at, int) and len(getattr(view.draft.entered, edit.field)) == view.match.seats:
                device.memory.keep(self.entering(view).with_cursor(seat=edit.at), self._round)
        device.notices.mention(_("Took back your last tap."))

    def _last_tap(self, view: View) -> DraftTap | None:
        index = view.draft.last_tap(self.device.memory.device_id) if view.entering else None
        return None if index is None else view.draft.taps[index]

    def _view_of_this_round(self) -> View:
        """The match as it is now. A request made with it is refused once this controller's round is over."""
        return replace(self.device.client.view(self.match_id), round_id=self.round_id)


def pass_over_pile(device: Device, news: ChangeNotice) -> None:
    """Stop asking about a player who has sent their pile, since the next tap would overwrite it."""
    if news.pile_of is None or news.overwritten:
        return
    if news.match_id is None or news.match_id != device.navigator.match_id:
        return
    view = device.client.view(news.match_id)
    if not view.remote_scorer and not panel_for(view.match.game).is_live:
        SharedDraftController(device, view.match.id, view.round_id).pass_over(view, news.pile_of)


def mention_overwrites(device: Device, news: ChangeNotice) -> None:
    """Tell this device if it has changed what another entered, or another has changed what it entered."""
    me = device.memory.device_id
    edits = [edit for edit, author in news.overwritten if me in (author, news.device)]
    if not edits or news.match_id is None or news.match_id != device.navigator.match_id:
        return
    view = device.client.view(news.match_id)
    if view.remote_scorer:
        return
    panel = panel_for(view.match.game)
    names = shortened(view.match.names, 10)

    def mention() -> None:
        changes = series(filter(None, (panel.describe(edit, names) for edit in edits if panel.overwrites(edit))))
        if changes and news.device == me:
            device.notices.mention(_("You changed another phone’s entry: {changes}", changes=changes))
        elif changes:
            device.notices.mention(_("Another phone changed {changes}", changes=changes))

    device.session.within(mention)


class CorrectionDraft(Remembered):
    """A saved round, half changed."""

    stored_as = "Rework"

    line: int
    base: str
    """The round as it was when this was begun, to tell whether someone else got there first."""
    entered: dict[str, Any]
    cursor: Cursor


def fingerprint(match: Match, line: int) -> str:
    return repr(figures(match.game, match.entries[match.index_of(line)]))


@dataclass(frozen=True)
class CorrectionController(LocalDraftController):
    """Changes a saved round on this device, and hands it to `finished` on Save."""

    line: int
    place: str = field(init=False)
    """The screen that it was drawn on."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "place", self.device.navigator.place)

    @property
    def match(self) -> Match:
        return self.device.client.view(self.match_id).match

    def rules(self) -> Any:
        """The rules that the round must fit."""
        return self.match.rules

    @abstractmethod
    async def finished(self, entry: CardRound) -> None: ...

    @property
    def rework(self) -> CorrectionDraft | None:
        """The changes made so far, if there are any."""
        form = self.device.form(CorrectionDraft)
        return form if form and form.line == self.line else None

    def is_open(self) -> bool:
        return self.device.navigator.place == self.place

    def entering(self) -> Entering:
        match = self.match
        index = match.index_of(self.line)
        entry = match.entries[index]
        if not isinstance(entry, CardRound):
            raise NotFound("no-such-entry")
        before = match.before(index)
        if changed := self.rework:
            entered = match.game.draft_type.model_validate(changed.entered)
            cursor = changed.cursor
        else:
            entered = match.game.new_draft(before.seats, entry.cards)
            cursor = Cursor()
        running = match.standings.running[:index]
        totals = running[-1] if running and len(running[-1]) == before.seats else (0,) * before.seats
        is_tiebreak = entry.tiebreak and before.standings.tied
        then = replace(before, rules=self.rules())
        return Entering(then, entered, totals, cursor, tiebreak=is_tiebreak, is_correction=True)

    def keep(self, entered: Written, cursor: Cursor) -> None:
        base = self.rework.base if self.rework else fingerprint(self.match, self.line)
        self.device.fill(CorrectionDraft(line=self.line, base=base, entered=entered, cursor=cursor))

    def save(self) -> None:
        async def save() -> None:
            if not self.is_open():
                return
            now = self.entering()
            if not now.missing:
                await self.finished(CardRound(cards=now.match.game.finish(now.entered, now.match.rules)))

        self.device.do(save)
