"""The one interface that every game implements."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence, Sized
from functools import cached_property
from random import Random
from typing import Annotated, Any, ClassVar, Generic, NamedTuple, TypeVar

from pydantic import Field

from scorekeeper.games.models import Frozen, Seat
from scorekeeper.refusal import Illegal, Sentence

Points = tuple[int, ...]
MOST_POINTS = 99_999
MOST_TARGET, MOST_LENGTH = 9999, 99
Target = Annotated[int, Field(strict=True, ge=1, le=MOST_TARGET)]
Length = Annotated[int, Field(strict=True, ge=1, le=MOST_LENGTH)]


class Rules(Frozen):
    first_dealer: Seat = 0


class Cards(Frozen):
    """What was entered for a round. Rounds that were dealt alike share one, and so share whatever is cached on it."""

    @cached_property
    def given(self) -> Mapping[str, Any]:
        """All that was entered, as a match file holds it. Nothing in it may be changed."""
        return self.model_dump(mode="json", exclude_unset=True)

    @cached_property
    def text(self) -> str:
        return as_line(self.given)


def as_line(written: Mapping[str, Any]) -> str:
    """A written entry as text, whatever the order of its keys. Ids are derived from this, so it must never change."""
    return json.dumps(dict(sorted(written.items())))


class Outcome(NamedTuple):
    """Where a round leaves a match."""

    totals: Points
    winners: tuple[int, ...]
    """Nobody, while it goes on."""


R = TypeVar("R", bound=Rules)
C = TypeVar("C", bound=Cards)
D = TypeVar("D", bound=Frozen)
T = TypeVar("T")


class Game(ABC, Generic[R, C, D, T]):
    """A game's rules (R), a round's cards (C), a half-entered round (D) and a tap on it (T).

    Every method is pure. `seats` is the number of players.
    """

    id: ClassVar[str]
    title: str
    """As files have it. Screens use `title_of`."""
    known_as: Sentence | None = None
    """The title as a message, if the game has other names in other languages."""
    players: ClassVar[range]
    highest_wins: bool
    naming: Mapping[str, Any] = {}
    """The rules that say which game this is, where one module serves many. `under` gives it back from them."""
    length_key: ClassVar[str] = "rounds"
    """The rule that `length` reads."""
    most_points: ClassVar[int] = 999
    """Either way, in a round that is given as bare points."""
    round_is_a_game: ClassVar[bool] = False
    """One round is a whole play of the cards, and its players call it a game."""
    has_odds: ClassVar[bool] = False
    columns: ClassVar[tuple[str, ...]]
    """The CSV columns that hold a player's cards."""
    seat_keys: ClassVar[tuple[str, ...]] = ()
    """The keys of a written round that name a seat. Each of its lists has a value for every seat."""
    taps: ClassVar[tuple[type, ...]]
    sentences: ClassVar[Mapping[str, Sentence]]
    """For the refusals that only this game raises. Each code begins with the game's id and a dot."""
    rules_type: type[R]
    cards_type: type[C]
    draft_type: type[D]

    @property
    def league(self) -> str:
        """What matches share when they are of one game."""
        return self.id

    def under(self, rules: R) -> "Game[R, C, D, T]":
        """The game that these rules make of it, with its own title, league and direction."""
        return self

    def check_rules(self, rules: R, seats: int) -> None:
        check_seat("first_dealer", rules.first_dealer, seats)

    @abstractmethod
    def target(self, rules: R) -> int | None:
        """The total that ends the match, if one does."""

    def length(self, rules: R) -> int | None:
        """The number of rounds that ends the match, if one does."""
        return None

    def is_played_out(self, rules: R, played: int) -> bool:
        length = self.length(rules)
        return length is not None and played >= length

    def after_round(self, rules: R, totals: Points) -> Points:
        """What becomes of the totals that a round leaves, before the end is looked for."""
        return totals

    def settle(
        self, rules: R, totals: Points, played: int, tied: Sequence[int] = (), earlier_target: int | None = None
    ) -> Outcome:
        """Round number `played` has brought the totals to these. In a tie-break, only the `tied` can win.

        `earlier_target` is the one that the round was played under, if the table has since played on.
        """
        if tied:
            return Outcome(totals, self.leaders(totals, tied))
        rules_then = rules.model_copy(update={"target": earlier_target}) if earlier_target else rules
        totals = self.after_round(rules_then, totals)
        target = self.target(rules)
        is_over = self.is_played_out(rules, played) or (target is not None and max(totals) >= target)
        return Outcome(totals, self.leaders(totals, range(len(totals))) if is_over else ())

    def leaders(self, totals: Sequence[int], among: Iterable[int]) -> tuple[int, ...]:
        seats = tuple(among)
        best = (max if self.highest_wins else min)(totals[seat] for seat in seats)
        return tuple(seat for seat in seats if totals[seat] == best)

    @abstractmethod
    def check(self, cards: C, rules: R, seats: int) -> None:
        """Refuse a round that could not have happened, or lacks something that these rules need."""

    @abstractmethod
    def score(self, cards: C, rules: R) -> Points:
        """Each player's points for a round that has passed `check`."""

    def leaves_open(self, cards: C, rules: R) -> bool:
        """Whether a round that passes `check` was never asked something that these rules ask."""
        return False

    @abstractmethod
    def pile_range(self, rules: R) -> range:
        """From the least to the most that one player could score in a round."""

    def could_score(self, points: Points, rules: R) -> bool:
        """Whether any possible round scores exactly these points."""
        return all(score in self.pile_range(rules) for score in points)

    def written(self, cards: C, rules: R) -> dict[str, Any]:
        """The round as a match file holds it under these rules."""
        return dict(cards.given)

    def tallies(self, rounds: Sequence[C], rules: R) -> Sequence[Mapping[str, int]]:
        """By seat, what statistics count of the cards in some rounds, if anything. The panel has words for each key."""
        return ()

    @abstractmethod
    def cells(self, cards: C, rules: R) -> Sequence[Mapping[str, int | str]]:
        """Each player's cards, under those of `columns` that are not empty."""

    @abstractmethod
    def from_cells(self, cells: Sequence[Mapping[str, int | str]]) -> dict[str, Any]:
        """The inverse of `cells`: the round as a match file holds it."""

    @abstractmethod
    def new_draft(self, seats: int, cards: C | None = None) -> D:
        """An empty draft, or one that holds a saved round for correction."""

    @abstractmethod
    def check_draft(self, draft: D, seats: int) -> None:
        """Refuse one from a file that no taps could have made."""

    @abstractmethod
    def tap(self, draft: D, tap: T) -> D:
        """The draft after one tap. Clashes are allowed here, and stop `finish`."""

    @abstractmethod
    def with_pile(self, draft: D, source: D, seat: int) -> D:
        """The draft with what one seat captured as `source` has it. A repeat changes nothing."""

    def claims(self, draft: D, seat: int) -> tuple[str, ...]:
        """The cards of a seat's pile that are claimed one at a time, so that two phones' claims add up."""
        return ()

    def with_claims(self, draft: D, seat: int, cards: Sequence[str]) -> D:
        """The draft with exactly these as the seat's `claims`."""
        return draft

    @abstractmethod
    def preview(self, draft: D, rules: R) -> tuple[int | None, ...]:
        """Each player's points so far; None for a player with nothing entered."""

    @abstractmethod
    def finish(self, draft: D, rules: R) -> C:
        """The round that the draft holds, or a refusal that says what is missing."""

    def play(self, rng: Random, rules: R, seats: int) -> Points:
        """The points of a round between equals. Only called where `has_odds`."""
        raise NotImplementedError


AnyGame = Game[Any, Any, Any, Any]


def check_seat(key: str, seat: int, seats: int) -> None:
    if not 0 <= seat < seats:
        raise Illegal("no-such-seat", key=key, value=seat, last=seats - 1)


def check_one_each(key: str, values: Sized, seats: int) -> None:
    if len(values) != seats:
        raise Illegal("not-one-each", key=key, given=len(values), seats=seats)


V = TypeVar("V")


def put(values: tuple[V, ...], index: int, value: V) -> tuple[V, ...]:
    """A copy of `values` with one replaced."""
    check_seat("seat", index, len(values))
    return (*values[:index], value, *values[index + 1 :])
