"""Saying no, and saying "are you sure that is right?", as codes and facts. `words` makes the sentences."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Self


class Refusal(Exception):
    """Something was not done, and nothing changed.

    `place` says where: any of `match`, `round`, `adjustment`, `cell` and `player`.
    """

    def __init__(self, code: str, /, **facts: Any) -> None:
        super().__init__(code, facts)
        self.code = code
        self.facts = facts
        self.place: dict[str, Any] = {}

    def at(self, **place: Any) -> Self:
        """Add to the place, keeping whatever a closer caller has said already."""
        self.place = {key: value for key, value in place.items() if value is not None} | self.place
        return self


class Malformed(Refusal):
    """Input that cannot be read."""


class Illegal(Refusal):
    """Input that can be read, but that the rules or the state of the match do not allow."""


@dataclass(frozen=True)
class Caution:
    """Something that was accepted, but deserves a second look."""

    code: str
    round: int | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)


@contextmanager
def placed(**place: Any) -> Iterator[None]:
    """Give a place to any refusal raised inside."""
    try:
        yield
    except Refusal as refusal:
        refusal.at(**place)
        raise
