"""What a reader is told, and what it returns."""

import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from scorekeeper.match.match import Match
from scorekeeper.match.players import Player
from scorekeeper.refusal import Caution, Malformed

LARGEST_FILE = 50 * 1024 * 1024
Totals = Literal["per-round", "running"]
Layout = Literal["match-file", "backup", "export", "wide", "long"]

_NAMESPACE = uuid.UUID("6c0a70a7-5c0e-4e11-9d3c-601a7601a713")


@dataclass(frozen=True)
class Options:
    """How to read a score sheet. None leaves the choice to the reader."""

    game: str | None = None
    rules: Mapping[str, Any] = field(default_factory=dict)
    totals: Totals | None = None
    tab: str | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class Reading:
    """A file's matches, and how they were read."""

    layout: Layout
    matches: Sequence[Match]
    notes: Mapping[int, Sequence[Caution]] = field(default_factory=dict)
    """Cautions about the file, by the index of the match."""
    players: Sequence[Player] = ()
    """A backup's own list, which can hold people with no match."""
    totals: Totals | None = None
    tab: str | None = None
    tabs: Sequence[str] = ()
    encoding: str | None = None
    left_out: Sequence[str] = ()
    """Headings of columns with no scores in them."""

    @property
    def is_sheet(self) -> bool:
        return self.layout in ("wide", "long")

    def cautions(self, index: int) -> list[Caution]:
        return [*self.matches[index].cautions(), *self.notes.get(index, ())]


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Malformed("file-too-large", limit=LARGEST_FILE // 2**20)


def derived_id(*parts: object) -> str:
    """The same id from the same parts, on every machine and in every release."""
    return str(uuid.uuid5(_NAMESPACE, "\n".join(map(ascii, parts))))


def as_id(given: str) -> str:
    """An id from a file, as a UUID even if it was written as something else."""
    try:
        return str(uuid.UUID(given))
    except ValueError:
        return derived_id(given)


def read_rule(setting: str) -> tuple[str, int | str]:
    """A house rule written as KEY=VALUE."""
    key, equals, value = (part.strip() for part in setting.replace("−", "-").partition("="))
    if not key or not equals:
        raise Malformed("rule-form", value=setting)
    try:
        return key, int(value)
    except ValueError:
        return key, value
