"""What the screens need from a game: its entry panel, and its own words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import flet as ft

from scorekeeper.ui.device import Size

if TYPE_CHECKING:
    from scorekeeper.ui.desks import Desk


@dataclass(frozen=True)
class Option:
    """A house rule, and the values to offer for it."""

    key: str
    title: str
    choices: Mapping[Any, str]
    other: str = ""
    """The label of a field for any other number."""
    instead_of: str = ""
    """A rule that cannot be set along with this one."""
    hint: str = ""


@dataclass(frozen=True)
class Panel:
    art: str
    blurb: str
    usual_seats: int
    dealer_word: str
    """What the player whose turn it is to begin does: "deals", "starts"."""
    options: Sequence[Option]
    entry: Callable[["Desk", Size], ft.Control]
    summary: Callable[[Any], str]
    """Rules, in a line."""
    how_to_deal: Callable[[Any, int], str]
    """From the rules and the number of players."""
    guide: Callable[[Any, int], Sequence[tuple[str, str]]]
    """How to play, as headings and paragraphs, from the rules and the number of players."""
    scoring_key: Callable[[Any, float], ft.Control]
    """From the rules and a text size."""
    opening: Callable[[Sequence[str], int], str]
    """Who begins a round, from the names and the dealer's seat."""
    pile: Callable[[Any, Any, int], str]
    """The cards behind a score, from a round, the rules and a seat."""
    legend: str
    """What `pile` writes, explained."""
    feat: Callable[[Any, int], str] = lambda cards, seat: ""
    """What the scoreboard says of a seat's last round."""
    claimed: Callable[[Any, int], str] = lambda draft, seat: ""
    """What the scoreboard shows of a seat's round so far."""
