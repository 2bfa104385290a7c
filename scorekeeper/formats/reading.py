"""The options for reading a file, the result of reading it, and the limits on its size."""

import shlex
import uuid
from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, tzinfo
from functools import cached_property
from typing import Any, Literal, TypeVar

from scorekeeper.formats.sheets.dates import Order
from scorekeeper.games.game import AnyGame
from scorekeeper.games.named import NamedRules
from scorekeeper.match.draft import Draft
from scorekeeper.match.match import Match
from scorekeeper.match.people import PlayerRecord
from scorekeeper.refusal import Caution, Malformed

LARGEST_FILE = 50 * 2**20
LARGEST_EXPORT = 150 * 2**20
"""Our own CSV repeats a match's id and date on every row."""
MOST_MATCHES = 100_000
MOST_SHEET_MATCHES = 20_000
MOST_REMARKS = 10_000
MOST_ROWS = 250_000
MOST_CELLS = 2_000_000
Totals = Literal["per-round", "running", "final"]
Form = Literal["match-file", "backup", "export", "bg-stats", "wide", "down", "long"]
Role = Literal["player", "round", "match", "table", "date", "names", "points", "unused"]
T = TypeVar("T")
Steps = Generator[float, None, T]
"""Slow work, which says now and then how far it has come, so that it can be shown or given up."""

_NAMESPACE = uuid.UUID("6c0a70a7-5c0e-4e11-9d3c-601a7601a713")


@dataclass(frozen=True)
class Options:
    """How to read a score sheet. Each only narrows the readings, and None leaves the choice to the reader."""

    game: str | None = None
    rules: Mapping[str, Any] = field(default_factory=dict)
    totals: Totals | None = None
    tabs: tuple[str, ...] = ()
    encoding: str | None = None
    players: tuple[str, ...] = ()
    day: date | None = None
    ended: bool = False
    """Whether a match that stops short of its end was ended there."""
    as_typed: bool = False
    blanks: Literal["zero", "absent"] | None = None
    zeros: Literal["score", "absent"] | None = None
    past_end: Literal["new-match", "count", "ignore"] | None = None
    names: Literal["across", "down"] | None = None
    date_order: Order | None = None
    wins: Mapping[str, str] = field(default_factory=dict)
    """Whether the highest or the lowest wins, by the name of a game."""
    known_wins: Mapping[str, str] = field(default_factory=dict)
    """The same for the games that are stored already. `wins` overrides it."""
    skip: tuple[str, ...] = ()
    """Rows and columns to leave out, each by its `Row.name`, its label or its heading."""
    keep: tuple[str, ...] = ()
    """Rows and columns that count although they are unlike the rest."""
    future_undated: bool = False
    """Whether a match that is dated in the future is read as undated."""
    roles: Mapping[str, Role] = field(default_factory=dict)
    """What columns were said to be on the screen, by `Layout.key`."""
    zone: tzinfo | None = None
    """Where the sheet's dates are meant. None for this machine."""
    now: datetime | None = None
    """The time of the import. None for this machine's clock."""


class SheetQuestion(Malformed):
    """The sheet cannot prove its reading. Each answer is some options to read it again with."""

    def __init__(self, code: str, answers: Sequence[Mapping[str, Any]], /, **facts: Any) -> None:
        super().__init__(code, answers=answers, **facts)
        self.answers = answers


@dataclass(frozen=True)
class Origin:
    """What is known of a match that has no id in its file."""

    slot: str
    """An id made from the file's bytes and the match's position, which is the id that release 1.0 gave it."""
    dated: datetime | None
    """Its date, if that tells it from an equal match. One in a title does not: it may be the day of printing."""
    part_of: str = ""
    """A stored match that holds its rounds, because the same file was once cut into fewer matches."""


@dataclass(frozen=True)
class Reading:
    """A file's matches, and how they were read."""

    form: Form
    matches: Sequence[Match]
    notes: Mapping[int, Sequence[Caution]] = field(default_factory=dict)
    """Cautions about the file, by the index of the match."""
    player_records: Mapping[str, PlayerRecord] = field(default_factory=dict)
    """By id, a backup's own list, which can hold people with no match."""
    deleted: Sequence[Match] = ()
    named_rules: Sequence[NamedRules] = ()
    group: Sequence[Mapping[str, str]] = ()
    """A group's records, which only that group reads."""
    drafts: Mapping[str, Draft] = field(default_factory=dict)
    """Half-entered rounds, by match."""
    origins: Mapping[str, Origin] = field(default_factory=dict)
    """By the id that a match was given."""
    totals: Totals | None = None
    day: date | None = None
    """The date that was given as an option."""
    left_out: Sequence[str] = ()
    """Players with no scores."""
    question: SheetQuestion | None = None
    """One that leaves the scores as they are, but must be answered before they are stored."""
    assumed: SheetQuestion | None = None
    """One about the game, which the default has answered although nothing in the sheet bears it out."""

    @property
    def is_sheet(self) -> bool:
        return self.form in ("wide", "down", "long")

    def with_notes(self, notes: Sequence[Caution]) -> "Reading":
        """Add cautions about the whole file, which go with its first match."""
        return replace(self, notes={**self.notes, 0: [*self.notes.get(0, ()), *notes]})

    @cached_property
    def all_cautions(self) -> list[list[Caution]]:
        return [self.cautions(index) for index in range(len(self.matches))]

    def cautions(self, index: int) -> list[Caution]:
        return [*self.matches[index].cautions(), *self.notes.get(index, ())]


def with_answer(options: Options, answer: Mapping[str, Any]) -> dict[str, Any]:
    """The options that an answer sets, merged with the earlier answers that it does not contradict."""
    ((key, value),) = answer.items()
    if key in ("wins", "rules"):
        return {key: {**getattr(options, key), **value}}
    if key in ("skip", "keep"):
        rest = {side: tuple(name for name in getattr(options, side) if name not in value) for side in ("skip", "keep")}
        roles = {heading: role for heading, role in options.roles.items() if heading not in value}
        return rest | {key: (*rest[key], *value), "roles": roles}
    return {key: value}


def without_answers(options: Options, question: SheetQuestion) -> dict[str, Any]:
    """The options that take back what earlier answers to a question skipped or kept, for a change of mind."""
    named = {name for answer in question.answers for side in ("skip", "keep") for name in answer.get(side, ())}
    return {side: tuple(name for name in getattr(options, side) if name not in named) for side in ("skip", "keep")}


def wins_of(games: Iterable[AnyGame]) -> dict[str, str]:
    """Whether the highest or the lowest wins each of some games, by its name, for `Options.known_wins`."""
    return {game.title: "highest" if game.highest_wins else "lowest" for game in games}


def check_size(size: int, limit: int = LARGEST_FILE) -> None:
    if size > limit:
        raise Malformed("file-too-large", limit=limit // 2**20)


def check_matches(count: int, limit: int | None = None) -> None:
    limit = limit or MOST_MATCHES
    if count > limit:
        raise Malformed("too-many-matches", limit=limit)


def finished(steps: Steps[T]) -> T:
    """Run slow work to its end, and return its result."""
    try:
        while True:
            next(steps)
    except StopIteration as stop:
        return stop.value  # type: ignore[no-any-return]


def derived_id(*parts: object) -> str:
    """The same id from the same parts, on every machine and in every release."""
    return str(uuid.uuid5(_NAMESPACE, "\n".join(map(ascii, parts))))


def as_id(given: str) -> str:
    """An id from a file, as a UUID even if it was written as something else."""
    try:
        return str(uuid.UUID(given))
    except ValueError:
        return derived_id(given)


def read_rule(setting: str) -> tuple[str, Any]:
    """A house rule written as KEY=VALUE. The extras are written as KS:10,AS:7."""
    key, equals, value = (part.strip() for part in setting.partition("="))
    key = key.lower()
    if not key or not equals:
        raise Malformed("rule-form", value=setting)
    if key == "extras":
        pairs = [part.partition(":") for part in value.split(",") if part.strip()]
        extras = {card.strip().upper(): _rule_value(points) for card, _, points in pairs}
        if len(extras) < len(pairs) or not all(colon for _, colon, _ in pairs):
            raise Malformed("extras-form", value=value)
        return key, extras
    return key, value if key == "name" else _rule_value(value)


def _rule_value(text: str) -> int | str:
    try:
        return int(text.replace("−", "-"))
    except ValueError:
        truths: dict[str, int | str] = {"true": True, "false": False}
        return truths.get(text.lower(), text.lower())


def write_rules(rules: Mapping[str, Any]) -> str:
    """Settings that `read_rule` takes, quoted as for a shell."""

    def written(value: object) -> str:
        if isinstance(value, dict):
            return ",".join(f"{card}:{points}" for card, points in value.items())
        return shlex.quote(value) if isinstance(value, str) else str(value).lower()

    return " ".join(f"{key}={written(value)}" for key, value in rules.items())


def read_rules(settings: str) -> dict[str, Any]:
    try:
        return dict(map(read_rule, shlex.split(settings)))
    except ValueError:
        raise Malformed("rule-form", value=settings) from None
