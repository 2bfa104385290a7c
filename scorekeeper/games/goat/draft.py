"""A half-entered round of Goat: what people tapped, and what follows from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from scorekeeper.games.game import check_one_each, check_seat, put
from scorekeeper.games.goat.rules import (
    FACES,
    HEARTS,
    GoatRound,
    GoatRules,
    MoonChoice,
    Takers,
    as_fields,
    check,
    could_be_sun,
    extra_cards,
    points_for,
    set_aside,
    shooter,
    singles,
)
from scorekeeper.games.models import Frozen
from scorekeeper.refusal import Illegal

Taker = int | Literal["aside"] | None
"""None while nobody has said."""


def _placed(extras: Mapping[str, Taker]) -> dict[str, Taker]:
    return extra_cards({card: taker for card, taker in extras.items() if taker is not None})


class GoatDraft(Frozen):
    hearts: tuple[int | None, ...]
    queen: Taker = None
    jack: Taker = None
    extras: Annotated[dict[str, Taker], AfterValidator(_placed)] = Field(default_factory=lambda: _placed({}))
    moon: MoonChoice | None = None
    sun: bool | None = None
    heart_cards: tuple[int | None, ...] = (None,) * HEARTS
    """Who has each heart from the two up, where they were entered card by card."""

    @property
    def takers(self) -> dict[str, Taker]:
        """Of the single cards that have been placed."""
        return {key: taker for key in FACES if (taker := getattr(self, key)) is not None} | self.extras


@dataclass(frozen=True)
class Give:
    card: str
    """A single card's key."""
    to: Taker


@dataclass(frozen=True)
class Count:
    seat: int
    hearts: int


@dataclass(frozen=True)
class GiveHeart:
    rank: int
    to: int | None


@dataclass(frozen=True)
class ChooseMoon:
    choice: MoonChoice


@dataclass(frozen=True)
class CallSun:
    every_trick: bool


GoatTap = Give | Count | GiveHeart | ChooseMoon | CallSun


def draft_of(cards: GoatRound) -> GoatDraft:
    takers = {key: "aside" if seat is None else seat for key, seat in cards.takers.items()}
    return GoatDraft(hearts=cards.hearts, moon=cards.moon, sun=cards.sun, **as_fields(takers))


def check_draft(draft: GoatDraft, seats: int) -> None:
    check_one_each("hearts", draft.hearts, seats)
    check_one_each("heart_cards", draft.heart_cards, HEARTS)
    for count in draft.hearts:
        check_seat("hearts", count or 0, HEARTS + 1)
    for taker in (*draft.takers.values(), *draft.heart_cards):
        check_seat("seat", _seat(taker) or 0, seats)


def tapped(draft: GoatDraft, tap: GoatTap) -> GoatDraft:
    change: dict[str, Any]
    match tap:
        case Give(card, to):
            check_seat(card, _seat(to) or 0, len(draft.hearts))
            change = {card: to} if card in FACES else {"extras": _placed(draft.extras | {card: to})}
            # What is said of a moon is said by its shooter, and there is no moon without the queen.
            change |= {"moon": None, "sun": None} if card == "queen" and to != draft.queen else {}
        case Count(seat, hearts):
            check_seat("hearts", hearts, HEARTS + 1)
            cards = draft.heart_cards
            if cards.count(seat) != hearts:
                cards = tuple(None if holder == seat else holder for holder in cards)
            change = {"hearts": put(draft.hearts, seat, hearts), "heart_cards": cards}
        case GiveHeart(rank, to):
            cards, counts = put(draft.heart_cards, rank, to), draft.hearts
            for holder in (draft.heart_cards[rank], to):
                if holder is not None:
                    counts = put(counts, holder, cards.count(holder) or None)
            change = {"hearts": counts, "heart_cards": cards}
        case ChooseMoon(choice):
            change = {"moon": choice}
        case CallSun(every_trick):
            change = {"sun": every_trick}
    return draft.model_copy(update=change)


def with_pile(draft: GoatDraft, source: GoatDraft, seat: int) -> GoatDraft:
    def moved(had: Any, said: Any) -> Any:
        if said == seat:
            return seat
        return None if had == seat else had

    for rank, said in enumerate(source.heart_cards):
        if said == seat:
            draft = tapped(draft, GiveHeart(rank, seat))
    for card in draft.takers | source.takers:
        draft = tapped(draft, Give(card, moved(draft.takers.get(card), source.takers.get(card))))
    change: dict[str, Any] = {
        "hearts": put(draft.hearts, seat, source.hearts[seat]),
        "heart_cards": tuple(map(moved, draft.heart_cards, source.heart_cards)),
    }
    said_of_moon = {"moon": source.moon, "sun": source.sun} if source.queen == seat else {}
    return draft.model_copy(update=change | {key: said for key, said in said_of_moon.items() if said is not None})


@dataclass(frozen=True)
class Piles:
    """A draft read under a match's rules."""

    tapped: tuple[int | None, ...]
    hearts: tuple[int | None, ...]
    """The tapped counts, and those that can have only one value."""
    takers: Mapping[str, Taker]
    """Of every single card in force."""
    slack: int
    """How many hearts could be among the cards set aside."""
    rules: GoatRules

    @property
    def left(self) -> int:
        """Hearts in nobody's pile; negative when the counts clash."""
        return HEARTS - sum(count or 0 for count in self.hearts)

    @property
    def shooter(self) -> int | None:
        return shooter(self.counts, _seats(self.takers), self.rules)

    @property
    def could_be_sun(self) -> bool:
        return could_be_sun(self.counts, _seats(self.takers), self.rules)

    @property
    def counts(self) -> list[int]:
        return [count or 0 for count in self.hearts]

    @property
    def loose(self) -> list[str]:
        """The single cards that are still to place."""
        return [card for card, taker in self.takers.items() if taker is None]

    def fitting(self, seat: int) -> range:
        """The counts that fit with what the others have called. Any other can be tapped too: they may be wrong."""
        others = [count for other, count in enumerate(self.tapped) if other != seat]
        left = HEARTS - sum(count or 0 for count in others)
        return range(0 if None in others else max(0, left - self.slack), left + 1)

    def follow(self, highlighted: int, tap: GoatTap) -> int:
        """Whom the keypad asks about once this tap has been made: the highlight follows the hand."""
        if isinstance(tap, Give) and isinstance(tap.to, int) and self.tapped[tap.to] is None:
            return tap.to
        return self.first_uncounted(tap.seat) if isinstance(tap, Count) else highlighted

    def first_uncounted(self, start: int) -> int:
        """The next player clockwise who has no count, or else one that only filled itself in."""
        order = [(start + step) % len(self.hearts) for step in range(len(self.hearts))]
        return next((seat for counts in (self.hearts, self.tapped) for seat in order if counts[seat] is None), start)


def read(draft: GoatDraft, rules: GoatRules) -> Piles:
    aside = set_aside(rules, len(draft.hearts))
    # The rules may have changed since these were tapped.
    placed = {card: taker for card, taker in draft.takers.items() if aside or taker != "aside"}
    takers = {card.key: placed.get(card.key) for card in singles(rules)}
    slack = max(0, aside - [*takers.values()].count("aside"))
    left = HEARTS - sum(count or 0 for count in draft.hearts)
    hearts = draft.hearts
    if left == 0 or (left > 0 and slack == 0 and hearts.count(None) == 1):
        hearts = tuple(left if count is None else count for count in hearts)
    return Piles(draft.hearts, hearts, takers, slack, rules)


def preview(draft: GoatDraft, rules: GoatRules) -> tuple[int | None, ...]:
    piles = read(draft, rules)
    points = points_for(piles.counts, _seats(piles.takers), rules, draft.moon, draft.sun)
    return tuple(
        None if count is None and seat not in piles.takers.values() else points[seat]
        for seat, count in enumerate(piles.hearts)
    )


def finish(draft: GoatDraft, rules: GoatRules) -> GoatRound:
    piles, aside = read(draft, rules), set_aside(rules, len(draft.hearts))
    if piles.left < 0:
        raise Illegal("goat.hearts-clash", counted=HEARTS - piles.left)
    if piles.loose:
        raise Illegal("goat.card-wanted", card=piles.loose[0])
    if [*piles.takers.values()].count("aside") > aside:
        raise Illegal("goat.too-many-aside", aside=aside)
    if piles.left > piles.slack:
        if None in piles.hearts:
            raise Illegal("goat.hearts-to-place", left=piles.left)
        raise Illegal("goat.hearts-short", counted=HEARTS - piles.left)
    if None in piles.hearts:
        raise Illegal("goat.count-wanted", seat=piles.hearts.index(None))
    if rules.moon == "choice" and piles.shooter is not None and draft.moon is None:
        raise Illegal("goat.moon-wanted")
    if piles.could_be_sun and draft.sun is None:
        raise Illegal("goat.sun-wanted")
    # A card or a choice that these rules do not ask about is kept, for when they do again.
    takers = _seats(draft.takers)
    fields = {"hearts": piles.hearts, **as_fields(takers)}
    if (seat := takers["queen"]) is not None and piles.hearts[seat] == HEARTS:
        fields |= {"moon": draft.moon} if draft.moon else {}
        fields |= {"sun": draft.sun} if draft.sun is not None and (piles.could_be_sun or not rules.sun) else {}
    cards = GoatRound(**fields)
    check(cards, rules, len(piles.hearts))
    return cards


def _seats(takers: Mapping[str, Taker]) -> Takers:
    return {card: _seat(taker) for card, taker in takers.items()}


def _seat(taker: Taker) -> int | None:
    return taker if isinstance(taker, int) else None
