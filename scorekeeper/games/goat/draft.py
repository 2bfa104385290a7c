"""A half-entered round of Goat: what people tapped, and what follows from it."""

from dataclasses import dataclass
from typing import Any, Literal

from scorekeeper.games.game import check_one_each, check_seat, put
from scorekeeper.games.goat.rules import (
    HEARTS,
    Court,
    GoatRound,
    GoatRules,
    MoonChoice,
    check,
    points_for,
    set_aside,
    shooter,
)
from scorekeeper.games.models import Frozen
from scorekeeper.refusal import Illegal

Taker = int | Literal["aside"] | None


class GoatDraft(Frozen):
    hearts: tuple[int | None, ...]
    queen: Taker = None
    jack: Taker = None
    moon: MoonChoice | None = None
    heart_cards: tuple[int | None, ...] = (None,) * HEARTS
    """Who has each heart from the two up, where they were entered card by card."""


@dataclass(frozen=True)
class Give:
    card: Court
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


GoatTap = Give | Count | GiveHeart | ChooseMoon


def draft_of(cards: GoatRound) -> GoatDraft:
    jack: Taker = "aside" if cards.jack is None and cards.jack_recorded else cards.jack
    queen: Taker = "aside" if cards.queen is None else cards.queen
    return GoatDraft(hearts=cards.hearts, queen=queen, jack=jack, moon=cards.moon)


def check_draft(draft: GoatDraft, seats: int) -> None:
    check_one_each("hearts", draft.hearts, seats)
    check_one_each("heart_cards", draft.heart_cards, HEARTS)
    for count in draft.hearts:
        check_seat("hearts", count or 0, HEARTS + 1)
    for taker in (draft.queen, draft.jack, *draft.heart_cards):
        check_seat("seat", _seat(taker) or 0, seats)


def tapped(draft: GoatDraft, tap: GoatTap) -> GoatDraft:
    change: dict[str, Any]
    match tap:
        case Give(card, to):
            if isinstance(to, int):
                check_seat(card, to, len(draft.hearts))
            # How a moon is paid is the shooter's choice, and there is no moon without the queen.
            change = {card: to} | ({"moon": None} if card == "queen" and to != draft.queen else {})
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
    return draft.model_copy(update=change)


@dataclass(frozen=True)
class Piles:
    """A draft read under a match's rules."""

    tapped: tuple[int | None, ...]
    hearts: tuple[int | None, ...]
    """The tapped counts, and those that can have only one value."""
    queen: Taker
    jack: Taker
    slack: int
    """How many hearts could be among the cards set aside."""

    @property
    def left(self) -> int:
        """Hearts in nobody's pile; negative when the counts clash."""
        return HEARTS - sum(count or 0 for count in self.hearts)

    @property
    def shooter(self) -> int | None:
        return shooter([count or 0 for count in self.hearts], _seat(self.queen))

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
    queen = None if draft.queen == "aside" and not aside else draft.queen
    jack = None if (draft.jack == "aside" and not aside) or not rules.jack else draft.jack
    slack = max(0, aside - (queen, jack).count("aside"))
    left = HEARTS - sum(count or 0 for count in draft.hearts)
    hearts = draft.hearts
    if left == 0 or (left > 0 and slack == 0 and hearts.count(None) == 1):
        hearts = tuple(left if count is None else count for count in hearts)
    return Piles(draft.hearts, hearts, queen, jack, slack)


def preview(draft: GoatDraft, rules: GoatRules) -> tuple[int | None, ...]:
    piles = read(draft, rules)
    counts = [count or 0 for count in piles.hearts]
    points = points_for(counts, _seat(piles.queen), _seat(piles.jack), draft.moon, rules)
    return tuple(
        None if count is None and seat not in (piles.queen, piles.jack) else points[seat]
        for seat, count in enumerate(piles.hearts)
    )


def finish(draft: GoatDraft, rules: GoatRules) -> GoatRound:
    piles = read(draft, rules)
    if piles.left < 0:
        raise Illegal("goat.hearts-clash", counted=HEARTS - piles.left)
    if piles.queen is None:
        raise Illegal("goat.queen-wanted")
    if piles.jack is None and rules.jack:
        raise Illegal("goat.jack-wanted")
    if (piles.queen, piles.jack).count("aside") > set_aside(rules, len(piles.hearts)):
        raise Illegal("goat.one-card-aside")
    if piles.left > piles.slack:
        if None in piles.hearts:
            raise Illegal("goat.hearts-to-place", left=piles.left)
        raise Illegal("goat.hearts-short", counted=HEARTS - piles.left)
    if None in piles.hearts:
        raise Illegal("goat.count-wanted", seat=piles.hearts.index(None))
    if rules.moon == "choice" and piles.shooter is not None and draft.moon is None:
        raise Illegal("goat.moon-wanted")
    # A jack or a choice that these rules do not ask about is kept, for when they do again.
    fields: dict[str, Any] = {"hearts": piles.hearts, "queen": _seat(piles.queen)}
    if draft.jack is not None:
        fields["jack"] = _seat(draft.jack)
    if draft.moon and piles.shooter is not None:
        fields["moon"] = draft.moon
    cards = GoatRound(**fields)
    check(cards, rules, len(piles.hearts))
    return cards


def _seat(taker: Taker) -> int | None:
    return taker if isinstance(taker, int) else None
