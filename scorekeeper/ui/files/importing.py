"""A file on its way in: the choices made about it, and what storing it would do."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import flet as ft

from scorekeeper.formats.files import Seen, reading_steps
from scorekeeper.formats.reading import LARGEST_EXPORT, LARGEST_FILE, Options, Reading, Role, SheetQuestion, check_size
from scorekeeper.formats.sheets.dates import Order, typed_day
from scorekeeper.games import DEFAULT_GAME, GAMES
from scorekeeper.games.game import AnyGame
from scorekeeper.i18n.locale import _, current
from scorekeeper.importing.plan import OnConflict, Report
from scorekeeper.refusal import Malformed, Refusal
from scorekeeper.services.offload import in_slices
from scorekeeper.ui.setup.rule_choices import RuleChoices
from scorekeeper.ui.shell.device import Device

T = TypeVar("T")
_MONTH_FIRST = {"US", "PH"}
_YEAR_FIRST = {"JP", "CN", "KR", "TW", "HU", "LT", "SE"}


@dataclass(eq=False)
class Incoming:
    """The file being looked over."""

    name: str
    options: Options
    data: bytes = field(default=b"", repr=False)
    game: AnyGame = DEFAULT_GAME
    rules: RuleChoices = field(default_factory=lambda: RuleChoices.of(DEFAULT_GAME))
    typed_date: str = ""
    on_conflict: OnConflict = "skip"
    who: dict[str, str] = field(default_factory=dict)
    asked: dict[str, SheetQuestion] = field(default_factory=dict)
    """By what it said. A question stays on the screen once answered, so that the answer can be changed."""
    proposed: SheetQuestion | None = None
    """One that the device has answered, and that nobody has looked at yet."""
    seen: Seen | None = field(default=None, repr=False)
    reading: Reading | None = field(default=None, repr=False)
    refusal: Refusal | None = None
    trial: Report | None = field(default=None, repr=False)
    busy: str = ""
    progress: float | None = None
    is_storing: bool = False

    @property
    def is_date_unreadable(self) -> bool:
        return bool(self.typed_date.strip()) and self.options.day is None


class Importing:
    def __init__(self, device: Device) -> None:
        self._device = device
        self._work: asyncio.Task[None] | None = None
        self.picker = ft.FilePicker(on_result=self._picked)
        self.incoming: Incoming | None = None
        self.stored: tuple[Report, OnConflict] | None = None

    def stop(self) -> None:
        if self._work:
            self._work.cancel()

    def cancel(self) -> None:
        """Nothing is stored, unless the writing has begun: then that is finished, and can be undone."""
        self.stop()
        self.incoming = None
        self._device.drawing.refresh()

    def _begin(self, work: Coroutine[Any, Any, object]) -> None:
        self.stop()  # A later choice overtakes an earlier one.
        self._work = self._device.session.spawn(work)

    def _picked(self, event: ft.FilePickerResultEvent) -> None:
        if event.files:
            self._device.notices.dismiss()
            self._begin(self._open(event.files[0]))

    async def _open(self, file: ft.FilePickerFile) -> None:
        check_size(file.size, LARGEST_EXPORT if file.name.lower().endswith(".csv") else LARGEST_FILE)
        host = self._device.host
        self.incoming, self.stored = (incoming := Incoming(file.name, Options(zone=host.zone))), None

        async def receive() -> bytes | None:
            await host.load_readers()
            return await host.upload(self.picker, file) if host.upload else file.bytes

        try:
            if (data := await self._working(incoming, _("Receiving the file…"), receive())) is None:
                raise Malformed("upload-failed")
        except Refusal:
            self.incoming = None
            raise
        incoming.data = data
        await self._working(incoming, _("Reading the file…"), self._read(incoming))

    def choose(self, **options: Any) -> None:
        if (incoming := self.incoming) and not incoming.is_storing:
            if "tab" in options:
                incoming.asked, incoming.options = {}, Options(zone=incoming.options.zone, day=incoming.options.day)
            incoming.options = replace(incoming.options, **options)
            self._begin(self._again(incoming))

    async def _again(self, incoming: Incoming) -> None:
        await self._working(incoming, _("Reading the file…"), self._read(incoming))

    def answer(self, question: SheetQuestion, answer: Mapping[str, Any]) -> None:
        if incoming := self.incoming:
            incoming.proposed = None if question is incoming.proposed else incoming.proposed
            if "game" in answer:
                self.choose_game(GAMES[answer["game"]])
            elif "wins" in answer:
                self.choose(wins={**incoming.options.wins, **answer["wins"]})
            else:
                self.choose(**answer)

    def choose_role(self, column: int, role: Role) -> None:
        """Every other column stays what it is on the screen."""
        if self.incoming and (seen := self.incoming.seen) and seen.layout:
            names = {"wide": "across", "down": "down"}.get(seen.layout.form)
            self.choose(roles=seen.roles | {column: role}, names=names, players=())

    def choose_game(self, game: AnyGame) -> None:
        if incoming := self.incoming:
            incoming.game, incoming.rules = game, RuleChoices.of(game)
            self.choose(game=game.id, rules={})

    def change_rules(self, change: Callable[[RuleChoices], RuleChoices]) -> None:
        """Only the rules that were touched are told to the reader, which goes on finding the rest."""
        if incoming := self.incoming:
            old = dict(incoming.rules.rules_so_far(incoming.game))
            incoming.rules = change(incoming.rules)
            new = dict(incoming.rules.rules_so_far(incoming.game))
            if new != old:
                told = (key for key in new if new[key] != old[key] or key in incoming.options.rules)
                self.choose(game=incoming.game.id, rules={key: new[key] for key in told if new[key] is not None})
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
        def progress(done: float) -> None:
            incoming.progress = done / 2

        seen, reading, refusal, offload = Seen(), None, None, self._device.services.offload
        try:
            reading = await in_slices(offload, reading_steps(incoming.data, incoming.options, seen), progress)
            if question := reading.question:
                order = await self._date_order()
                if {"date_order": order} not in question.answers:
                    raise question
                incoming.asked[question.code] = incoming.proposed = question
                incoming.options = replace(incoming.options, date_order=order)
                await self._read(incoming)
                return
            await offload(lambda: reading and reading.all_cautions)  # Slow the first time, and every drawing asks.
            incoming.trial = await self._take_in(incoming, reading, "skip", trial=True)
        except Refusal as caught:
            refusal = caught
        incoming.seen, incoming.reading, incoming.refusal = seen, reading, refusal
        if isinstance(refusal, SheetQuestion):
            incoming.asked[refusal.code + refusal.facts.get("name", "")] = refusal
        if reading and reading.is_sheet and not incoming.options.rules:
            first, is_unfolded = reading.matches[0], incoming.rules.is_unfolded
            incoming.game = GAMES[first.game.id]
            incoming.rules = RuleChoices.of(incoming.game, first.rules).model_copy(update={"is_unfolded": is_unfolded})

    async def _date_order(self) -> Order:
        """The device's own. Flet's services can fall silent, and the language is then the best that is known."""
        country = {"ja": "JP"}.get(current().language)
        with suppress(Exception):
            about = await asyncio.wait_for(self._device.session.page.get_device_info(), 1)
            country = (about and about.locales[0].country_code) or country
        return "mdy" if country in _MONTH_FIRST else "ymd" if country in _YEAR_FIRST else "dmy"

    async def _take_in(self, incoming: Incoming, reading: Reading, on_conflict: OnConflict, trial: bool) -> Report:
        def progress(done: float) -> None:
            incoming.progress = (1 + done) / 2 if trial else done
            if done == 1 and not trial:
                self._work = None  # The writing begins, and is seen through.

        device = self._device
        return await device.services.transfer.take_in(
            device.key, reading, on_conflict, progress, who=incoming.who, trial=trial
        )

    def store(self) -> None:
        if (incoming := self.incoming) and incoming.reading and not (incoming.busy or incoming.is_storing):
            incoming.is_storing = True
            self._begin(self._store(incoming, incoming.reading, incoming.on_conflict))

    async def _store(self, incoming: Incoming, reading: Reading, choice: OnConflict) -> None:
        try:
            storing = self._take_in(incoming, reading, choice, trial=False)
            self.stored = await self._working(incoming, _("Importing…"), storing), choice
        finally:
            incoming.is_storing = False
        self.incoming = None if self.incoming is incoming else self.incoming
        self._device.drawing.refresh()

    def put_back(self) -> None:
        async def undo() -> None:
            if self.stored:
                await self._device.services.transfer.put_back(self._device.key, self.stored[0])
                self.stored = None
                self._device.notices.tell(_("What was here before the import is back as it was."))

        self._device.do(undo)

    async def _working(self, incoming: Incoming, doing: str, work: Awaitable[T]) -> T:
        async def show_progress() -> None:
            while True:
                await asyncio.sleep(0.5)
                self._device.drawing.refresh()

        incoming.busy, incoming.progress = doing, 0
        self._device.drawing.refresh()
        showing = self._device.session.spawn(show_progress())
        try:
            return await work
        finally:
            showing.cancel()
            if self._work in (None, asyncio.current_task()):
                incoming.busy = ""
            self._device.drawing.refresh()
