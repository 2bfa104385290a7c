"""Goat: its house rules, which rounds are possible, and what they score."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Annotated, Literal

from pydantic import Field

from scorekeeper.games.game import Points, Rules, check_one_each, check_seat
from scorekeeper.games.models import Frozen, Seat
from scorekeeper.refusal import Illegal

HEARTS = 13
QUEEN = 13
MOON = HEARTS + QUEEN
MoonChoice = Literal["add", "subtract"]
Court = Literal["queen", "jack"]
JackValue = Annotated[int, Field(strict=True, ge=-26, le=0)]
MoonRule = Literal["off", "add", "subtract", "choice"]
Leftovers = Literal["hidden", "blanks"]


class GoatRules(Rules):
    target: Annotated[int, Field(strict=True, ge=1, le=9999)] = 100
    jack: JackValue = -10
    moon: MoonRule = "off"
    leftovers: Leftovers = "hidden"


class GoatRound(Frozen):
    """`queen` and `jack` are seats, or None when set aside. A jack nobody asked about is left unset."""

    hearts: tuple[Annotated[int, Field(strict=True, ge=0, le=HEARTS)], ...]
    queen: Seat | None
    jack: Seat | None = None
    moon: MoonChoice | None = None

    @property
    def jack_recorded(self) -> bool:
        return "jack" in self.model_fields_set


def cards_each(seats: int) -> int:
    return 52 // seats


def left_over(seats: int) -> int:
    return 52 % seats


def set_aside(rules: GoatRules, seats: int) -> int:
    """How many scoring cards can be out of play."""
    return left_over(seats) if rules.leftovers == "hidden" else 0


def courts(rules: GoatRules) -> tuple[Court, ...]:
    """The picture cards that these rules ask about."""
    return ("queen", "jack") if rules.jack else ("queen",)


def shooter(hearts: Sequence[int], queen: int | None) -> int | None:
    """Who took all the hearts and the queen, if anyone did."""
    return queen if queen is not None and hearts[queen] == HEARTS else None


def check(cards: GoatRound, rules: GoatRules, seats: int) -> None:
    check_one_each("hearts", cards.hearts, seats)
    for key, seat in (("queen", cards.queen), ("jack", cards.jack)):
        if seat is not None:
            check_seat(key, seat, seats)
    if rules.jack and not cards.jack_recorded:
        raise Illegal("goat.jack-not-recorded")
    taken = sum(cards.hearts)
    if taken > HEARTS:
        raise Illegal("goat.too-many-hearts", taken=taken)
    out = [card for card in courts(rules) if getattr(cards, card) is None]
    aside = set_aside(rules, seats)
    if len(out) > aside:
        if aside:
            raise Illegal("goat.one-card-aside")
        raise Illegal("goat.queen-not-taken") if cards.queen is None else Illegal("goat.jack-not-taken")
    if HEARTS - taken + len(out) > aside:
        raise Illegal("goat.too-few-hearts", taken=taken, least=HEARTS - aside + len(out), aside=aside)
    if rules.moon == "choice" and cards.moon is None and shooter(cards.hearts, cards.queen) is not None:
        raise Illegal("goat.moon-not-chosen", seat=cards.queen)


def points_for(
    hearts: Sequence[int], queen: int | None, jack: int | None, choice: MoonChoice | None, rules: GoatRules
) -> Points:
    moon = choice if rules.moon == "choice" else rules.moon
    if moon in ("add", "subtract") and shooter(hearts, queen) is not None:
        mine, theirs = (0, MOON) if moon == "add" else (-MOON, 0)
        points = [mine if seat == queen else theirs for seat in range(len(hearts))]
    else:
        points = list(hearts)
        if queen is not None:
            points[queen] += QUEEN
    if jack is not None:
        points[jack] += rules.jack
    return tuple(points)


@lru_cache(maxsize=4096)
def could_score(points: Points, rules: GoatRules) -> bool:
    aside = set_aside(rules, len(points))
    for hearts, queen, jack in _piles_worth(points, rules):
        missing = HEARTS - sum(hearts) + (queen is None) + (bool(rules.jack) and jack is None)
        if min(hearts) < 0 or sum(hearts) > HEARTS or missing > aside:
            continue
        choices: tuple[MoonChoice, ...] = ("add", "subtract")
        if any(points_for(hearts, queen, jack, choice, rules) == points for choice in choices):
            return True
    return False


def _piles_worth(points: Points, rules: GoatRules) -> Iterator[tuple[list[int], int | None, int | None]]:
    """Every way to place the queen and jack, with the hearts that would then explain the points."""
    seats = range(len(points))
    for queen, jack in product([*seats, None], [*seats, None] if rules.jack else [None]):
        yield [points[s] - QUEEN * (s == queen) - rules.jack * (s == jack) for s in seats], queen, jack
        if rules.moon != "off" and queen is not None:
            yield [HEARTS * (s == queen) for s in seats], queen, jack
