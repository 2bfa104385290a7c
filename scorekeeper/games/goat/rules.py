"""Goat: its house rules, which rounds are possible, and what they score."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import product
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import AfterValidator, Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from scorekeeper.games.game import Cards, Length, Points, Rules, Target, check_one_each, check_seat
from scorekeeper.games.models import Mark, Seat
from scorekeeper.refusal import Illegal

HEARTS = 13
RANKS, SUITS = "23456789TJQKA", "CDHS"
MOST_SINGLES = 3
FACES = {"queen": "QS", "jack": "JD"}
"""The single cards that files give a key of their own. The rest go under "extras", by their faces."""
MoonChoice = Literal["add", "subtract"]
MOON_CHOICES: tuple[MoonChoice, ...] = ("add", "subtract")
JackValue = Annotated[int, Field(strict=True, ge=-26, le=0)]
MoonRule = Literal["off", "add", "subtract", "choice"]
Leftovers = Literal["hidden", "blanks"]
Takers = Mapping[str, int | None]
"""Who took each single card, by its key. None if it was set aside."""
V = TypeVar("V")


class _ByCard(dict[str, V]):
    def __hash__(self) -> int:  # type: ignore[override]  # Rules are the keys of caches, and never change.
        return hash(frozenset(self.items()))


def _no_extras() -> dict[str, Any]:
    return _ByCard()


def extra_cards(given: Mapping[str, V]) -> dict[str, V]:
    for face in given:
        if not re.fullmatch(f"[{RANKS}][{SUITS}]", face):
            raise Illegal("goat.no-such-card", value=face)
        if face[1] == "H":
            raise Illegal("goat.extra-is-heart", value=face)
        if face in FACES.values():
            raise Illegal("goat.extra-has-rule", value=face, key=next(key for key in FACES if FACES[key] == face))
    return _ByCard(sorted(given.items(), key=lambda item: (-SUITS.index(item[0][1]), RANKS.index(item[0][0]))))


Worths = Annotated[dict[str, Annotated[int, Field(strict=True, ge=-50, le=50)]], AfterValidator(extra_cards)]


class GoatRules(Rules):
    target: Target | None = 100
    jack: JackValue = -10
    moon: MoonRule = "off"
    leftovers: Leftovers = "hidden"
    rounds: Length | None = None
    exactly: Literal["off", "half", "zero"] = "off"
    queen: Annotated[int, Field(strict=True, ge=1, le=50)] = 13
    extras: Worths = Field(default_factory=_no_extras)
    sun: Mark = False

    @model_validator(mode="before")
    @classmethod
    def _one_ending(cls, given: Any) -> Any:
        if isinstance(given, dict) and given.get("target") is None:
            return given | {"target": 100 if given.get("rounds") is None else None}
        return given

    @model_serializer(mode="wrap")
    def _without_unused(self, write: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """A match with no id in its file is known again by its written rules, so later ones are left out unless set."""
        unused = (("rounds", None), ("exactly", "off"), ("queen", 13), ("extras", dict[str, int]()), ("sun", False))
        return {key: value for key, value in write(self).items() if (key, value) not in unused}


class Single(NamedTuple):
    """A card that scores by itself."""

    key: str
    points: int

    @property
    def face(self) -> str:
        return face_of(self.key)


def face_of(key: str) -> str:
    return FACES.get(key, key)


def singles(rules: GoatRules) -> tuple[Single, ...]:
    """The single cards that these rules ask about, the queen first."""
    return _singles(rules.queen, rules.jack, *rules.extras.items())


@lru_cache(maxsize=256)
def _singles(queen: int, jack: int, *extras: tuple[str, int]) -> tuple[Single, ...]:
    worths = (("queen", queen), ("jack", jack), *extras)
    return tuple(Single(key, points) for key, points in worths if points)


def moon_worth(rules: GoatRules) -> int:
    return HEARTS + sum(card.points for card in singles(rules) if card.points > 0)


class GoatRound(Cards):
    """A single card's taker is a seat, or None when it was set aside. One that nobody asked about is left unset."""

    hearts: tuple[Annotated[int, Field(strict=True, ge=0, le=HEARTS)], ...]
    queen: Seat | None
    jack: Seat | None = None
    extras: Annotated[dict[str, Seat | None], AfterValidator(extra_cards)] = Field(default_factory=_no_extras)
    moon: MoonChoice | None = None
    sun: Mark | None = None
    """Whether the shooter took every trick."""

    @cached_property
    def takers(self) -> Takers:
        if "jack" in self.model_fields_set:
            return {"queen": self.queen, "jack": self.jack, **self.extras}
        return {"queen": self.queen, **self.extras}


def as_fields(takers: Mapping[str, V]) -> dict[str, Any]:
    """Single cards' takers, under the keys that a round has."""
    fields: dict[str, Any] = {key: takers[key] for key in FACES if key in takers}
    if len(fields) < len(takers):
        fields["extras"] = {key: taker for key, taker in takers.items() if key not in FACES}
    return fields


def cards_each(seats: int) -> int:
    return 52 // seats


def left_over(seats: int) -> int:
    return 52 % seats


def set_aside(rules: GoatRules, seats: int) -> int:
    """How many scoring cards can be out of play."""
    return left_over(seats) if rules.leftovers == "hidden" else 0


def shooter(hearts: Sequence[int], takers: Takers, rules: GoatRules) -> int | None:
    """Who took all the hearts and every single card that hurts, if anyone did and these rules reward it."""
    if HEARTS not in hearts or rules.moon == "off":
        return None
    seat = hearts.index(HEARTS)
    return seat if all(takers.get(card.key) == seat for card in singles(rules) if card.points > 0) else None


def could_be_sun(hearts: Sequence[int], takers: Takers, rules: GoatRules) -> bool:
    """Nobody took every trick if another player has a scoring card."""
    seat = shooter(hearts, takers, rules) if rules.sun else None
    return seat is not None and all(takers.get(card.key) in (seat, None) for card in singles(rules))


def check_rules(rules: GoatRules) -> None:
    if rules.rounds and rules.target:
        raise Illegal("rounds-and-target")
    if len(singles(rules)) > MOST_SINGLES:
        raise Illegal("goat.too-many-singles", given=len(singles(rules)), limit=MOST_SINGLES)


def check(cards: GoatRound, rules: GoatRules, seats: int) -> None:
    check_one_each("hearts", cards.hearts, seats)
    takers = cards.takers
    for key, seat in takers.items():
        check_seat(key, seat or 0, seats)
    out = []
    for key, _ in singles(rules):
        if key not in takers:
            raise Illegal("goat.card-not-recorded", card=key)
        if takers[key] is None:
            out.append(key)
    taken = sum(cards.hearts)
    if taken > HEARTS:
        raise Illegal("goat.too-many-hearts", taken=taken)
    aside = set_aside(rules, seats)
    if len(out) > aside:
        raise Illegal("goat.too-many-aside", aside=aside) if aside else Illegal("goat.card-not-taken", card=out[0])
    if HEARTS - taken + len(out) > aside:
        raise Illegal("goat.too-few-hearts", taken=taken, least=HEARTS - aside + len(out), aside=aside)
    if (seat := shooter(cards.hearts, takers, rules)) is None:
        return
    if rules.moon == "choice" and cards.moon is None:
        raise Illegal("goat.moon-not-chosen", seat=seat)
    if rules.sun and cards.sun and not could_be_sun(cards.hearts, takers, rules):
        raise Illegal("goat.sun-impossible", seat=seat)


def points_for(
    hearts: Sequence[int], takers: Takers, rules: GoatRules, choice: MoonChoice | None = None, sun: bool | None = None
) -> Points:
    points = list(hearts)
    counted = singles(rules)
    moon = choice if rules.moon == "choice" else rules.moon
    shot_by = shooter(hearts, takers, rules)
    if moon and shot_by is not None:
        worth = moon_worth(rules) * (2 if sun and could_be_sun(hearts, takers, rules) else 1)
        mine, theirs = (0, worth) if moon == "add" else (-worth, 0)
        points = [mine if seat == shot_by else theirs for seat in range(len(hearts))]
        counted = tuple(card for card in counted if card.points < 0)
    for key, worth in counted:
        if (seat := takers.get(key)) is not None:
            points[seat] += worth
    return tuple(points)


def pile_range(rules: GoatRules) -> range:
    moon = moon_worth(rules) * (2 if rules.sun and rules.moon != "off" else 1)
    best = sum(card.points for card in singles(rules) if card.points < 0)
    most = moon if rules.moon in ("add", "choice") else moon_worth(rules)
    least = best - moon if rules.moon in ("subtract", "choice") else best
    return range(least, most + 1)


@lru_cache(maxsize=4096)
def could_score(points: Points, rules: GoatRules) -> bool:
    aside = set_aside(rules, len(points))
    for hearts, takers in _piles_worth(points, rules):
        missing = HEARTS - sum(hearts) + [*takers.values()].count(None)
        if min(hearts) < 0 or sum(hearts) > HEARTS or missing > aside:
            continue
        if any(points_for(hearts, takers, rules, *moon) == points for moon in product(MOON_CHOICES, (False, True))):
            return True
    return False


def _piles_worth(points: Points, rules: GoatRules) -> Iterator[tuple[list[int], Takers]]:
    """Every way to place the single cards, with the hearts that would then explain the points."""
    seats = range(len(points))
    cards = singles(rules)
    for placed in product([*seats, None] if set_aside(rules, len(points)) else seats, repeat=len(cards)):
        hearts = list(points)
        takers: dict[str, int | None] = {}
        for card, seat in zip(cards, placed, strict=True):
            takers[card.key] = seat
            if seat is not None:
                hearts[seat] -= card.points
        yield hearts, takers
        if rules.moon != "off" and placed[0] is not None:
            yield [HEARTS if seat == placed[0] else 0 for seat in seats], takers
