"""A file on its way in: the choices made about it, and what storing it would do."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import flet as ft

from scorekeeper.games import DEFAULT_GAME
from scorekeeper.games.game import AnyGame
from scorekeeper.refusal import Malformed, Refusal
from scorekeeper.sheets.dates import typed_day
from scorekeeper.sheets.picture import ChosenCells
from scorekeeper.sheets.reading import LARGEST_EXPORT, LARGEST_FILE, Options, check_size
from scorekeeper.table.intake import OnConflict, Report
from scorekeeper.ui.device import Device
from scorekeeper.ui.screens.files.attempt import Attempt, attempt
from scorekeeper.ui.views.house_rules import RuleChoices
from scorekeeper.words.locale import _

T = TypeVar("T")


@dataclass(eq=False)
class Incoming:
    """The file being looked over."""

    name: str
    options: Options
    data: bytes = field(default=b"", repr=False)
    game: AnyGame = DEFAULT_GAME
    rules: RuleChoices = field(default_factory=lambda: RuleChoices.of(DEFAULT_GAME))
    players: ChosenCells | None = None
    typed_date: str = ""
    on_conflict: OnConflict = "skip"
    who: dict[str, str] = field(default_factory=dict)
    found: Attempt | None = field(default=None, repr=False)
    trial: Report | None = field(default=None, repr=False)
    busy: str = ""
    progress: float | None = None
    turn: int = 0
    """Rises with each piece of work, so that one which a later choice has overtaken is dropped."""

    @property
    def is_date_unreadable(self) -> bool:
        return bool(self.typed_date.strip()) and self.options.day is None


class Importing:
    def __init__(self, device: Device) -> None:
        self._device = device
        self.picker = ft.FilePicker(on_result=self._picked)
        self.incoming: Incoming | None = None
        self.stored: tuple[Report, OnConflict] | None = None

    def cancel(self) -> None:
        self.incoming = None
        self._device.drawing.refresh()

    def _picked(self, event: ft.FilePickerResultEvent) -> None:
        if event.files:
            self._device.notices.dismiss()
            self._device.session.spawn(self._open(event.files[0]))

    async def _open(self, file: ft.FilePickerFile) -> None:
        check_size(file.size, LARGEST_EXPORT if file.name.lower().endswith(".csv") else LARGEST_FILE)
        upload, incoming = self._device.host.upload, Incoming(file.name, Options(zone=self._device.host.zone))
        self.incoming, self.stored = incoming, None
        try:
            receiving = upload and self._working(incoming, _("Receiving the file…"), upload(self.picker, file))
            if (data := await receiving if receiving else file.bytes) is None:
                raise Malformed("upload-failed")
        except Refusal:
            self.cancel()
            raise
        incoming.data = data
        await self._read(incoming)

    def choose(self, **options: Any) -> None:
        if incoming := self.incoming:
            if "tab" in options:
                incoming.players = None
            incoming.options = replace(incoming.options, **options)
            self._device.session.spawn(self._read(incoming))

    def choose_players(self, players: ChosenCells) -> None:
        if self.incoming:
            self.incoming.players = players
            self.choose()

    def choose_game(self, game: AnyGame) -> None:
        if incoming := self.incoming:
            incoming.game, incoming.rules = game, RuleChoices.of(game)
            self.choose(game=game.id, rules={})

    def change_rules(self, change: Callable[[RuleChoices], RuleChoices]) -> None:
        if incoming := self.incoming:
            incoming.rules = change(incoming.rules)
            rules = incoming.rules.rules_so_far(incoming.game).model_dump(exclude_defaults=True)
            if rules != incoming.options.rules:
                self.choose(game=incoming.game.id, rules=rules)
            self._device.drawing.refresh()

    def type_date(self, words: str) -> None:
        if incoming := self.incoming:
            incoming.typed_date = words
            if (day := typed_day(words)) != incoming.options.day:
                self.choose(day=day)
            self._device.drawing.refresh()

    def choose_who(self, key: str, player_id: str) -> None:
        if self.incoming:
            self.incoming.who = self.incoming.who | {key: player_id}
            self.choose()

    def choose_on_conflict(self, on_conflict: OnConflict) -> None:
        if self.incoming:
            self.incoming.on_conflict = on_conflict
            self._device.drawing.refresh()

    async def _read(self, incoming: Incoming) -> None:
        club, options, players = self._device.club, incoming.options, incoming.players

        async def reading() -> tuple[Attempt, Report | None]:
            found = await club.offload(lambda: attempt(incoming.data, options, players))
            try:
                return found, await self._take_in(incoming, found, "skip", trial=True)
            except Refusal as refusal:
                return replace(found, refusal=refusal), incoming.trial

        turn = incoming.turn + 1
        found, trial = await self._working(incoming, _("Reading the file…"), reading())
        if turn == incoming.turn:
            incoming.found, incoming.trial = found, trial
            if found.game is not incoming.game:
                incoming.game, incoming.rules = found.game, RuleChoices.of(found.game)
            self._device.drawing.refresh()

    async def _take_in(self, incoming: Incoming, found: Attempt, on_conflict: OnConflict, trial: bool) -> Report | None:
        def progress(done: float) -> None:
            incoming.progress = done  # Perhaps from a thread, so the screen is left to `_working`.

        if found.reading is None:
            return None
        device = self._device
        return await device.club.transfer.take_in(
            device.key, found.reading, on_conflict, progress, who=incoming.who, trial=trial
        )

    def store(self) -> None:
        self._device.do(self._store)

    async def _store(self) -> None:
        if (incoming := self.incoming) and incoming.found and not incoming.busy:
            choice = incoming.on_conflict
            storing = self._take_in(incoming, incoming.found, choice, trial=False)
            if report := await self._working(incoming, _("Importing…"), storing):
                self.stored = report, choice
                self.cancel()

    def put_back(self) -> None:
        async def undo() -> None:
            if self.stored:
                await self._device.club.transfer.put_back(self._device.key, self.stored[0])
                self.stored = None
                self._device.notices.tell(_("What was here before the import is back as it was."))

        self._device.do(undo)

    async def _working(self, incoming: Incoming, doing: str, work: Awaitable[T]) -> T:
        async def show_progress() -> None:
            while True:
                await asyncio.sleep(0.25)
                self._device.drawing.refresh()

        incoming.busy, incoming.progress = doing, None
        turn = incoming.turn = incoming.turn + 1
        self._device.drawing.refresh()
        showing = self._device.session.spawn(show_progress())
        try:
            return await work
        finally:
            showing.cancel()
            if turn == incoming.turn:
                incoming.busy = ""
            self._device.drawing.refresh()
