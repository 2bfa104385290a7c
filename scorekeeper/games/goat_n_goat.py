"""Goat 'n' Goat: mountains less penalty cards, and the highest total wins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, get_args

from pydantic import Field

from scorekeeper.games.game import Cards, Game, Length, Points, Rules, Target, check_one_each, check_seat, put
from scorekeeper.games.models import Frozen, parse
from scorekeeper.refusal import Illegal, Sentence, game_sentence

COLOURS = ("R", "B", "G")
NUMBERS = range(3, 10)
HEIGHTS = {f"{colour}{number}": number for colour in COLOURS for number in NUMBERS}
MOST_MOUNTAINS = 40
MOST_PENALTIES = 99

Mountains = Annotated[tuple[Annotated[str, Field(strict=True)], ...], Field(max_length=MOST_MOUNTAINS)]


class SeriesRules(Rules):
    games: Length | None = None
    target: Target | None = None


class MountainRound(Cards):
    mountains: tuple[Mountains, ...]
    penalties: tuple[Annotated[int, Field(strict=True, ge=0, le=MOST_PENALTIES)], ...]


class MountainDraft(Frozen):
    mountains: tuple[tuple[str, ...], ...]
    penalties: tuple[int | None, ...]
    """None until any is entered: nobody's is assumed."""
    counted: tuple[bool, ...]
    """Whose penalties were counted at the finish. A tally kept in play may have missed some."""
    deck_pass: int = 1


@dataclass(frozen=True)
class Claim:
    seat: int
    mountain: str


@dataclass(frozen=True)
class PutBack:
    seat: int
    mountain: str


@dataclass(frozen=True)
class Penalise:
    seat: int
    by: int


@dataclass(frozen=True)
class CountPenalties:
    seat: int
    cards: int


@dataclass(frozen=True)
class TurnDeck:
    deck_pass: int


MountainTap = Claim | PutBack | Penalise | CountPenalties | TurnDeck


def passes(seats: int) -> int:
    """How many times the goat deck is used."""
    return 1 if seats == 2 else 2


def goats_each(seats: int) -> int:
    return 5 if seats == 2 else 3


def height(mountains: Sequence[str]) -> int:
    return sum(HEIGHTS[mountain] for mountain in mountains)


def _check_mountain(seat: int, mountain: str) -> None:
    if mountain not in HEIGHTS:
        raise Illegal("goat-n-goat.no-such-mountain", seat=seat, value=mountain)


class GoatNGoat(Game[SeriesRules, MountainRound, MountainDraft, MountainTap]):
    id = "goat-n-goat"
    title = "Goat ’n’ Goat"
    players = range(2, 6)
    highest_wins = True
    round_is_a_game = True
    length_key = "games"
    columns = ("mountains", "penalties")
    taps = get_args(MountainTap)
    rules_type = SeriesRules
    cards_type = MountainRound
    draft_type = MountainDraft
    sentences: ClassVar[Mapping[str, Sentence]] = {
        "goat-n-goat.games-and-target": game_sentence("goat-n-goat", 'Set "games" or "target", not both.'),
        "goat-n-goat.no-such-mountain": game_sentence(
            "goat-n-goat", '{value:json} is not a mountain. Write R, B or G and 3 to 9, as in "R5".'
        ),
        "goat-n-goat.mountain-limit": game_sentence("goat-n-goat", "The limit is {limit} mountains in a game."),
        "goat-n-goat.penalty-limit": game_sentence("goat-n-goat", "The limit is {limit} penalty cards in a game."),
        "goat-n-goat.count-wanted": game_sentence("goat-n-goat", "{player}’s penalty cards to count"),
    }

    def check_rules(self, rules: SeriesRules, seats: int) -> None:
        super().check_rules(rules, seats)
        if rules.games and rules.target:
            raise Illegal("goat-n-goat.games-and-target")

    def target(self, rules: SeriesRules) -> int | None:
        return rules.target

    def length(self, rules: SeriesRules) -> int | None:
        return None if rules.target else rules.games or 1

    def check(self, cards: MountainRound, rules: SeriesRules, seats: int) -> None:
        check_one_each("mountains", cards.mountains, seats)
        check_one_each("penalties", cards.penalties, seats)
        for seat, mountains in enumerate(cards.mountains):
            for mountain in mountains:
                _check_mountain(seat, mountain)

    def score(self, cards: MountainRound, rules: SeriesRules) -> Points:
        return tuple(height(held) - lost for held, lost in zip(cards.mountains, cards.penalties, strict=True))

    def pile_range(self, rules: SeriesRules) -> range:
        return range(-MOST_PENALTIES, MOST_MOUNTAINS * NUMBERS[-1] + 1)

    def tallies(self, rounds: Sequence[MountainRound], rules: SeriesRules) -> Sequence[Mapping[str, int]]:
        mountains = zip(*[cards.mountains for cards in rounds], strict=True)
        penalties = zip(*[cards.penalties for cards in rounds], strict=True)
        piles = zip(mountains, penalties, strict=True)
        return [{"mountains": sum(map(len, held)), "penalties": sum(lost)} for held, lost in piles]

    def cells(self, cards: MountainRound, rules: SeriesRules) -> Sequence[Mapping[str, int | str]]:
        piles = zip(cards.mountains, cards.penalties, strict=True)
        return [{"mountains": " ".join(held), "penalties": lost} for held, lost in piles]

    def from_cells(self, cells: Sequence[Mapping[str, int | str]]) -> dict[str, Any]:
        return {
            "mountains": [str(pile["mountains"]).upper().split() for pile in cells],
            "penalties": [pile["penalties"] for pile in cells],
        }

    def new_draft(self, seats: int, cards: MountainRound | None = None) -> MountainDraft:
        if cards:
            return MountainDraft(mountains=cards.mountains, penalties=cards.penalties, counted=(True,) * seats)
        return MountainDraft(mountains=((),) * seats, penalties=(None,) * seats, counted=(False,) * seats)

    def check_draft(self, draft: MountainDraft, seats: int) -> None:
        check_one_each("counted", draft.counted, seats)
        piles = {"mountains": draft.mountains, "penalties": [cards or 0 for cards in draft.penalties]}
        self.check(parse(MountainRound, piles), SeriesRules(), seats)

    def tap(self, draft: MountainDraft, tap: MountainTap) -> MountainDraft:
        if isinstance(tap, TurnDeck):
            return draft.model_copy(update={"deck_pass": min(tap.deck_pass, passes(len(draft.penalties)))})
        check_seat("seat", tap.seat, len(draft.penalties))
        held, lost = list(draft.mountains[tap.seat]), draft.penalties[tap.seat]
        match tap:
            case Claim(seat, mountain):
                _check_mountain(seat, mountain)
                held.append(mountain)
            case PutBack(_, mountain) if mountain in held:
                held.remove(mountain)
            case Penalise(_, by):
                lost = max(0, (lost or 0) + by)
            case CountPenalties(_, cards):
                lost = max(0, cards)
        if len(held) > MOST_MOUNTAINS:
            raise Illegal("goat-n-goat.mountain-limit", seat=tap.seat, limit=MOST_MOUNTAINS)
        if lost and lost > MOST_PENALTIES:
            raise Illegal("goat-n-goat.penalty-limit", seat=tap.seat, limit=MOST_PENALTIES)
        return MountainDraft(
            mountains=put(draft.mountains, tap.seat, tuple(held)),
            penalties=put(draft.penalties, tap.seat, lost),
            counted=put(draft.counted, tap.seat, True) if isinstance(tap, CountPenalties) else draft.counted,
            deck_pass=draft.deck_pass,
        )

    def with_pile(self, draft: MountainDraft, source: MountainDraft, seat: int) -> MountainDraft:
        keys = ("mountains", "penalties", "counted")
        return draft.model_copy(
            update={key: put(getattr(draft, key), seat, getattr(source, key)[seat]) for key in keys}
        )

    def claims(self, draft: MountainDraft, seat: int) -> tuple[str, ...]:
        return draft.mountains[seat]

    def with_claims(self, draft: MountainDraft, seat: int, cards: Sequence[str]) -> MountainDraft:
        return draft.model_copy(update={"mountains": put(draft.mountains, seat, tuple(cards))})

    def preview(self, draft: MountainDraft, rules: SeriesRules) -> tuple[int | None, ...]:
        piles = zip(draft.mountains, draft.penalties, strict=True)
        return tuple(height(held) - (lost or 0) if held or lost is not None else None for held, lost in piles)

    def finish(self, draft: MountainDraft, rules: SeriesRules) -> MountainRound:
        if False in draft.counted:
            raise Illegal("goat-n-goat.count-wanted", seat=draft.counted.index(False))
        return MountainRound(mountains=draft.mountains, penalties=tuple(n or 0 for n in draft.penalties))
