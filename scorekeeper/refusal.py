"""Errors and warnings, each as a code and its facts. `i18n` turns them into sentences."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Self


class Refusal(Exception):
    """Something was not done, and nothing changed. Catch one by its type: the code only picks its sentence.

    `where` holds any of `match`, `round`, `adjustment`, `position`, `line`, `cell` and `player`.
    """

    def __init__(self, code: str, /, **facts: Any) -> None:
        super().__init__(code, facts)
        self.code = code
        self.facts = facts
        self.where: dict[str, Any] = {}

    def at(self, **where: Any) -> Self:
        """Say more of where it is, keeping whatever a closer caller has said already."""
        self.where = {key: value for key, value in where.items() if value is not None} | self.where
        return self


class Malformed(Refusal):
    """Input that cannot be read."""


class Illegal(Refusal):
    """Input that can be read, but that the rules or the state of the match do not allow."""


class NotFound(Illegal):
    """What was asked for is not here."""


class KeyUnknown(Illegal):
    """The link has been replaced, or never was one."""


class TooManyGuesses(Illegal):
    """A table's code is being guessed at."""


class Stale(Illegal):
    """It was asked of something that has changed since the asker saw it."""


class TableMovedOn(Stale):
    """The table is playing something other than what the asker saw."""


class Unconfirmed(Illegal):
    """It will be done if it is asked for again, by someone who has been told this."""


class WouldDropDraft(Unconfirmed):
    """Something is half entered."""


@dataclass(frozen=True)
class Caution:
    """Something that was accepted, but deserves a second look."""

    code: str
    round: int | None = None
    facts: Mapping[str, Any] = field(default_factory=dict)


@contextmanager
def located(**where: Any) -> Iterator[None]:
    """Say where any refusal raised inside is."""
    try:
        yield
    except Refusal as refusal:
        refusal.at(**where)
        raise


@dataclass(frozen=True)
class Sentence:
    """A code's message, still to be translated. Make one with the functions below, which Babel looks for."""

    one: str
    many: str = ""
    counting: str = ""
    """The fact that chooses the plural."""
    game: str = ""
    """The gettext context, which keeps a game's messages apart from every other's."""


def sentence(text: str) -> Sentence:
    return Sentence(text)


def plural(one: str, many: str, counting: str) -> Sentence:
    return Sentence(one, many, counting)


def game_sentence(game: str, text: str) -> Sentence:
    return Sentence(text, game=game)


def game_plural(game: str, one: str, many: str, counting: str) -> Sentence:
    return Sentence(one, many, counting, game)
