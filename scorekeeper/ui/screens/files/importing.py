"""A file on its way in: how it is being read, and what storing it would do."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, TypeVar

import flet as ft

from scorekeeper.games import DEFAULT_GAME
from scorekeeper.games.game import AnyGame
from scorekeeper.refusal import Caution, Malformed, Refusal
from scorekeeper.sheets.files import read_file
from scorekeeper.sheets.reading import Options, Reading, check_size
from scorekeeper.table.transfer import OnConflict, Report
from scorekeeper.ui.device import Device
from scorekeeper.ui.views.house_rules import RuleChoices

T = TypeVar("T")


class Importing:
    def __init__(self, device: Device) -> None:
        self.device = device
        self.picker = ft.FilePicker(on_result=self._picked)
        self.name = ""
        self.stored: Report | None = None
        self._readings = 0
        self._clear()

    def _clear(self) -> None:
        self.data: bytes | None = None
        self.options = Options()
        self.game, self.rules = DEFAULT_GAME, RuleChoices.of(DEFAULT_GAME)
        self.on_conflict: OnConflict = "skip"
        self.reading: Reading | None = None
        self.cautions: list[tuple[int, Caution]] = []
        self.trial: Report | None = None
        self.refusal: Refusal | None = None
        self.tabs: tuple[str, ...] = ()
        self.busy = ""
        self.progress: float | None = None
        self._readings += 1

    def cancel(self) -> None:
        self._clear()
        self.name, self.stored = "", None
        self.device.drawing.refresh()

    def _picked(self, event: ft.FilePickerResultEvent) -> None:
        if event.files:
            self.device.session.spawn(self._open(event.files[0]))

    async def _open(self, file: ft.FilePickerFile) -> None:
        self.cancel()
        check_size(file.size)
        self.name = file.name
        upload = self.device.host.upload
        try:
            self.data = await self._working("Receiving the file", upload(self.picker, file)) if upload else file.bytes
            if self.data is None:
                raise Malformed("upload-failed")
        except Refusal:
            self.cancel()
            raise
        await self._read()

    def choose(self, **choices: Any) -> None:
        self.options = replace(self.options, **choices)
        self.device.session.spawn(self._read())

    def choose_game(self, game: AnyGame) -> None:
        self.game, self.rules = game, RuleChoices.of(game)
        self.choose(game=game.id, rules={})

    def choose_on_conflict(self, on_conflict: OnConflict) -> None:
        self.on_conflict = on_conflict
        self.device.drawing.refresh()

    def change_rules(self, change: Callable[[RuleChoices], RuleChoices]) -> None:
        self.rules = change(self.rules)
        if (rules := self.rules.rules_so_far(self.game).model_dump(exclude_defaults=True)) != self.options.rules:
            self.choose(rules=rules)
        self.device.drawing.refresh()

    async def _read(self) -> None:
        club, data, options = self.device.club, self.data or b"", self.options
        self._readings += 1
        mine = self._readings

        def read() -> tuple[Reading, list[tuple[int, Caution]]]:
            found = read_file(data, options)
            return found, [(index, caution) for index in range(len(found.matches)) for caution in found.cautions(index)]

        cautions: list[tuple[int, Caution]] = []
        reading = trial = refusal = None
        try:
            reading, cautions = await self._working("Reading the file", club.offload(read))
            trying = club.transfer.take_in(self.device.key, reading, progress=self._report, trial=True)
            trial = await self._working("Comparing with what is here", trying)
        except Refusal as refused:
            refusal = refused
        if mine == self._readings:  # A later choice has not overtaken this one.
            self.reading, self.cautions, self.trial, self.refusal = reading, cautions, trial, refusal
            self.tabs = self.tabs or tuple(
                reading.tabs if reading else refusal.facts.get("tabs", ()) if refusal else ()
            )
            self.device.drawing.refresh()

    def store(self) -> None:
        self.device.do(self._store)

    async def _store(self) -> None:
        if self.reading and not self.busy:
            storing = self.device.club.transfer.take_in(self.device.key, self.reading, self.on_conflict, self._report)
            report = await self._working("Importing", storing)
            on_conflict = self.on_conflict
            self.cancel()
            self.stored, self.on_conflict = report, on_conflict

    def _report(self, progress: float) -> None:
        self.progress = progress  # Perhaps from a thread, so the screen is left to `_working`.

    async def _working(self, doing: str, work: Awaitable[T]) -> T:
        async def show_progress() -> None:
            while True:
                self.device.drawing.refresh()
                await asyncio.sleep(0.25)

        self.busy, self.progress = doing, None
        self.device.drawing.refresh()
        showing = self.device.session.spawn(show_progress())
        try:
            return await work
        finally:
            showing.cancel()
            self.busy = ""
            self.device.drawing.refresh()
