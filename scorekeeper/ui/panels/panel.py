"""What the screens need from a game: its entry panel, and its own words."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

import flet as ft

from scorekeeper.games.game import MOST_LENGTH
from scorekeeper.i18n.figures import dotted
from scorekeeper.i18n.locale import _
from scorekeeper.match.draft import Edit
from scorekeeper.match.match import Match
from scorekeeper.ui.display import Call, Size
from scorekeeper.ui.panels.entering import Cursor, Entering, EntryController
from scorekeeper.ui.panels.lessons import Lesson, Point


@dataclass(frozen=True)
class Option:
    """A house rule, and the values to offer for it."""

    key: str
    title: str
    choices: Mapping[Any, str]
    other: str = ""
    """The label of a field for any other number."""
    allowed: range = range(0)
    instead_of: str = ""
    """A rule that cannot be set along with this one."""
    hint: str = ""
    applies: Callable[[Any], object] = lambda rules: True
    """Whether it means anything under the given rules. If not, it is neither offered nor set."""
    kind: Literal["choice", "name", "cards"] = "choice"
    """For "cards", the choices are the faces that can be given a number of points."""


@dataclass(frozen=True)
class Holdings:
    """What a seat holds in a live game: in words, and a call that draws it in the `Size` that it is given."""

    words: str
    draw: Call


def length_option() -> Option:
    lengths = {number: str(number) for number in (4, 8, 12)}
    return Option("rounds", _("Or a number of rounds"), lengths, _("Other length"), range(1, MOST_LENGTH + 1), "target")


class Panel(ABC):
    """One game on screen. In its methods, `rules`, `cards` and `entered` are that game's rules, round and draft."""

    art: ClassVar[str]
    usual_seats: ClassVar[int]
    is_live: ClassVar[bool] = False
    """Whether it is entered as it is played, so that the scoreboard counts what has been entered."""
    has_cards: ClassVar[bool] = True
    """Whether a round records cards. Otherwise it is bare points."""

    @abstractmethod
    def blurb(self) -> str: ...

    @abstractmethod
    def options(self) -> Sequence[Option]: ...

    def presets(self) -> Mapping[str, Mapping[str, Any]]:
        """Well-known rules by name, as they differ from the defaults."""
        return {}

    @abstractmethod
    def summary(self, rules: Any) -> str:
        """The rules, in a line."""

    @abstractmethod
    def how_to_deal(self, rules: Any, seats: int) -> str: ...

    def first_deal(self) -> str:
        """How the table finds who begins, where there is a rule for it."""
        return ""

    def lessons(self, rules: Any, seats: int) -> Sequence[Lesson]:
        """The picture cards that teach the game, in order."""
        return ()

    def turn(self) -> Sequence[Point]:
        """The steps of a turn, which a tablet's scoreboard shows until someone scores."""
        return ()

    @abstractmethod
    def guide(self, rules: Any, seats: int) -> Sequence[tuple[str, str]]:
        """The full rules, as headings and paragraphs."""

    @abstractmethod
    def who_begins(self, *, first: bool) -> str:
        """The question of who deals, or starts: first, or now."""

    @abstractmethod
    def begins(self, name: str) -> str:
        """A sentence that says this player deals, or starts."""

    @abstractmethod
    def badge(self) -> str:
        """The word beside the name of whoever deals, or starts."""

    def cue(self, match: Match, names: Sequence[str]) -> str:
        """What happens once this round is dealt."""
        return ""

    def opening(self, match: Match, names: Sequence[str]) -> str:
        """How this round begins."""
        return dotted(self.begins(names[match.standings.dealer]), self.cue(match, names))

    def passing(self, match: Match) -> tuple[str, str] | None:
        """Where cards are passed before this round: "left", "right", "across" or "hold", and that in words."""
        return None

    @abstractmethod
    def entry(self, now: Entering, controller: EntryController, size: Size) -> ft.Control: ...

    def first_cursor(self, entered: Any, rules: Any) -> Cursor:
        """The cursor of a device that comes in on a half-entered round."""
        return Cursor()

    @abstractmethod
    def scoring_key(self, rules: Any, size: float, width: float) -> ft.Control: ...

    @abstractmethod
    def pile(self, cards: Any, rules: Any, seat: int) -> str:
        """The cards behind a score, for the sheet."""

    @abstractmethod
    def legend(self, rules: Any) -> str:
        """What `pile` writes, explained."""

    @abstractmethod
    def describe(self, edit: Edit, names: Sequence[str]) -> str:
        """A change to a round, as an item of a list; or nothing, if it is not worth saying."""

    def overwrites(self, edit: Edit) -> bool:
        """Whether an edit replaces what someone entered, rather than adding to it."""
        return edit.old is not None

    @abstractmethod
    def tally_names(self) -> Mapping[str, str]:
        """The words for the game's `tallies`."""

    def feat(self, cards: Any, rules: Any, seat: int) -> str:
        """What the scoreboard says of a seat's last round."""
        return ""

    def is_stung(self, cards: Any, rules: Any, seat: int) -> bool:
        """Whether the sheet marks a seat's round as the one that hurt."""
        return False

    @abstractmethod
    def story(self, tallies: Sequence[Mapping[str, int]], names: Sequence[str]) -> str:
        """A line about a match, from each player's tallies."""

    def holdings(self, entered: Any, seat: int) -> Holdings | None:
        """What a seat holds, for a live game's scoreboard."""
        return None

    def stage(self, entered: Any) -> str:
        """How far a live game has come, for its scoreboard."""
        return ""
