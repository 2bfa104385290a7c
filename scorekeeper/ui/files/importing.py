"""A file on its way in: the choices made about it, and what storing it would do."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import flet as ft

from scorekeeper.formats.files import SheetView, reading_steps
from scorekeeper.formats.reading import (
    LARGEST_EXPORT,
    LARGEST_FILE,
    Options,
    Reading,
    Role,
    SheetQuestion,
    check_size,
    wins_of,
    with_answer,
    without_answers,
)
from scorekeeper.formats.sheets.dates import Order, typed_day
from scorekeeper.games import DEFAULT_GAME, GAMES
from scorekeeper.games.game import AnyGame
from scorekeeper.games.models import parse
from scorekeeper.games.names import in_order
from scorekeeper.i18n.locale import _, current
from scorekeeper.importing.plan import OnConflict, Report
from scorekeeper.refusal import Malformed, Refusal
from scorekeeper.services.offload import in_slices
from scorekeeper.ui.group.status import note_group_backup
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
    """By `subject_of`. A question stays on the screen once answered, so that the answer can be changed."""
    proposed: SheetQuestion | None = None
    """One that the device has answered, and that nobody has looked at yet."""
    seen: SheetView | None = field(default=None, repr=False)
    reading: Reading | None = field(default=None, repr=False)
    refusal: Refusal | None = None
    trial: Report | None = field(default=None, repr=False)
    busy: str = ""
    progress: float | None = None
    is_storing: bool = False

    @property
    def question(self) -> SheetQuestion | None:
        """The one to answer now: what stops the reading, or else what was answered on the player's behalf."""
        if isinstance(self.refusal, SheetQuestion) and self.refusal.answers:
            return self.asked.get(subject_of(self.refusal), self.refusal)
        if self.refusal:
            return None
        return (self.reading and self.reading.assumed) or self.proposed

    @property
    def is_date_unreadable(self) -> bool:
        return bool(self.typed_date.strip()) and self.options.day is None


def subject_of(question: SheetQuestion) -> str:
    """What tells a question from the others about one file."""
    if question.code == "short-table":
        return " ".join([question.code, *question.facts["zeros"]])
    return f"{question.code} {question.facts['value']}" if question.code.startswith("odd-") else question.code


def _remember(incoming: Incoming, question: SheetQuestion) -> None:
    """Keep a question. One about several games stays whole while it is answered game by game."""
    earlier = incoming.asked.get(subject_of(question))
    is_rest = earlier and question.code == "who-wins" and {*question.facts["names"]} <= {*earlier.facts["names"]}
    if not is_rest:
        incoming.asked[subject_of(question)] = question


class Importing:
    """The steps of the import screen: receiving a file, reading it again after each choice, and storing it."""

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
        """Drop the file. If the writing has begun, that is finished, and can be undone."""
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
        incoming = Incoming(file.name, Options(zone=host.zone))
        self.incoming = incoming
        self.stored = None

        async def receive() -> bytes | None:
            await host.load_readers()
            return await host.upload(self.picker, file) if host.upload else file.bytes

        try:
            data = await self._working(incoming, _("Receiving the file…"), receive())
            if data is None:
                raise Malformed("upload-failed")
        except Refusal:
            self.incoming = None
            raise
        incoming.data = data
        await self._working(incoming, _("Reading the file…"), self._read(incoming))

    def choose(self, **options: Any) -> None:
        """Read the file again with some options changed. Another choice of tabs forgets the earlier answers."""
        incoming = self.incoming
        if incoming and not incoming.is_storing:
            if "tabs" in options:
                incoming.asked = {}
                incoming.proposed = None
                incoming.options = Options(zone=incoming.options.zone, day=incoming.options.day)
            incoming.options = replace(incoming.options, **options)
            self._begin(self._again(incoming))

    async def _again(self, incoming: Incoming) -> None:
        await self._working(incoming, _("Reading the file…"), self._read(incoming))

    def answer(self, question: SheetQuestion, answer: Mapping[str, Any]) -> None:
        incoming = self.incoming
        if not incoming:
            return
        if question is incoming.proposed:
            incoming.proposed = None
        if "game" in answer:
            self.choose_game(GAMES[answer["game"]])
            return
        withdrawn = without_answers(incoming.options, question)
        options = withdrawn | with_answer(replace(incoming.options, **withdrawn), answer)
        if "rules" in options:
            incoming.rules = incoming.rules.switched(incoming.game, parse(incoming.game.rules_type, options["rules"]))
        self.choose(**options)

    def choose_role(self, column: int, role: Role) -> None:
        """Give a column a role. Every other column stays what it is on the screen."""
        if not (self.incoming and self.incoming.seen and self.incoming.seen.layout):
            return
        layout = self.incoming.seen.layout
        options = self.incoming.options
        changed = {at: shown for at, shown in self.incoming.seen.roles.items() if shown != layout.roles[at]}
        roles = {**options.roles, **{layout.key(at): each for at, each in (changed | {column: role}).items()}}
        skip = tuple(name for name in options.skip if name != layout.header[column])
        self.choose(roles=roles, skip=skip, names={"wide": "across", "down": "down"}.get(layout.form, options.names))

    def choose_game(self, game: AnyGame) -> None:
        if incoming := self.incoming:
            incoming.game = game
            incoming.rules = RuleChoices.of(game)
            self.choose(game=game.id, rules={})

    def change_rules(self, change: Callable[[RuleChoices], RuleChoices]) -> None:
        """Tell the reader only the rules that were touched, so that it goes on finding the rest."""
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
            day = typed_day(words)
            if day != incoming.options.day:
                self.choose(day=day)
            self._device.drawing.refresh()

    def choose_who(self, who: Mapping[str, str]) -> None:
        if self.incoming:
            self.incoming.who = {**self.incoming.who, **who}
            self.choose()

    def choose_on_conflict(self, on_conflict: OnConflict) -> None:
        if self.incoming:
            self.incoming.on_conflict = on_conflict
            self._device.drawing.refresh()

    async def _read(self, incoming: Incoming) -> None:
        def progress(done: float) -> None:
            incoming.progress = done / 2

        services = self._device.services
        known_wins = wins_of(services.history.games(self._device.key))
        options = replace(incoming.options, known_wins=known_wins, now=services.now())
        seen = SheetView()
        reading = refusal = None
        try:
            reading = await in_slices(services.offload, reading_steps(incoming.data, options, seen), progress)
            if reading.question:
                await self._propose_date_order(incoming, reading.question)
                await self._read(incoming)
                return
            # They are slow to work out the first time, and every drawing asks for them.
            await services.offload(lambda: reading and reading.all_cautions)
            incoming.trial = await self._take_in(incoming, reading, "skip", trial=True)
        except Refusal as caught:
            refusal = caught
        incoming.seen = seen
        incoming.reading = reading
        incoming.refusal = refusal
        if isinstance(refusal, SheetQuestion):
            _remember(incoming, refusal)
        if reading and reading.is_sheet and not incoming.options.rules:
            first = reading.matches[0]
            incoming.game = GAMES[first.game.id]
            incoming.rules = RuleChoices.of(incoming.game, first.rules).but(is_unfolded=incoming.rules.is_unfolded)

    async def _propose_date_order(self, incoming: Incoming, question: SheetQuestion) -> None:
        """Answer the question with the device's own order, or raise it if that is none of its answers."""
        order = await self._date_order()
        if {"date_order": order} not in question.answers:
            raise question
        incoming.asked[subject_of(question)] = question
        incoming.proposed = question
        incoming.options = replace(incoming.options, date_order=order)

    async def _date_order(self) -> Order:
        """The device's order of dates. Flet's services can fall silent, and then the language decides."""
        country = {"ja": "JP"}.get(current().language)
        with suppress(Exception):
            about = await asyncio.wait_for(self._device.session.page.get_device_info(), 1)
            country = (about and about.locales[0].country_code) or country
        if country in _MONTH_FIRST:
            return "mdy"
        return "ymd" if country in _YEAR_FIRST else "dmy"

    async def _take_in(self, incoming: Incoming, reading: Reading, on_conflict: OnConflict, trial: bool) -> Report:
        def progress(done: float) -> None:
            incoming.progress = (1 + done) / 2 if trial else done
            if done == 1 and not trial:
                self._work = None  # The writing begins, and is seen through.

        device = self._device
        return await device.services.transfer.take_in(
            device.key, reading, on_conflict, progress, who=incoming.who, trial=trial, file_name=in_order(incoming.name)
        )

    def store(self) -> None:
        incoming = self.incoming
        if incoming and incoming.reading and not (incoming.busy or incoming.is_storing):
            incoming.is_storing = True
            self._begin(self._store(incoming, incoming.reading, incoming.on_conflict))

    async def _store(self, incoming: Incoming, reading: Reading, choice: OnConflict) -> None:
        try:
            storing = self._take_in(incoming, reading, choice, trial=False)
            self.stored = await self._working(incoming, _("Importing…"), storing), choice
            await note_group_backup(self._device, reading.group)
        finally:
            incoming.is_storing = False
        if self.incoming is incoming:
            self.incoming = None
        self._device.drawing.refresh()

    def put_back(self) -> None:
        async def undo() -> None:
            if self.stored:
                await self._device.services.changes.undo(self._device.key, [self.stored[0].change_id])
                self.stored = None
                self._device.notices.tell(_("What was here before the import is back as it was."))

        self._device.do(undo)

    async def _working(self, incoming: Incoming, doing: str, work: Awaitable[T]) -> T:
        async def show_progress() -> None:
            while True:
                await asyncio.sleep(0.5)
                self._device.drawing.refresh()

        incoming.busy = doing
        incoming.progress = 0
        self._device.drawing.refresh()
        showing = self._device.session.spawn(show_progress())
        try:
            return await work
        finally:
            showing.cancel()
            if self._work in (None, asyncio.current_task()):
                incoming.busy = ""
            self._device.drawing.refresh()
