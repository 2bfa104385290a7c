"""Any other game, by bare points. Each name is a game of its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import AfterValidator, Field

from scorekeeper.games.game import MOST_POINTS, Cards, Game, Length, Points, Rules, Target, check_one_each, put
from scorekeeper.games.models import Frozen, parse
from scorekeeper.games.names import clean_name, name_key
from scorekeeper.refusal import Illegal, Sentence, game_sentence

Score = Annotated[int, Field(strict=True, ge=-MOST_POINTS, le=MOST_POINTS)]


class OtherRules(Rules):
    name: Annotated[str, Field(strict=True), AfterValidator(clean_name)] | None = None
    """With None, it is "Other game", in the reader's language."""
    wins: Literal["highest", "lowest"] = "highest"
    target: Target | None = None
    rounds: Length | None = None


class Scores(Cards):
    """It is written, and so read back, as any points-only round."""

    points: tuple[Score, ...]


class ScoresDraft(Frozen):
    points: tuple[Score | None, ...]


@dataclass(frozen=True)
class Enter:
    seat: int
    points: int | None


@dataclass(frozen=True)
class EnterAll:
    """For everyone who has no points yet."""

    points: int


OtherTap = Enter | EnterAll


class Other(Game[OtherRules, Scores, ScoresDraft, OtherTap]):
    id = "other"
    players = range(2, 9)
    most_points = MOST_POINTS
    columns = ()
    taps = get_args(OtherTap)
    rules_type = OtherRules
    cards_type = Scores
    draft_type = ScoresDraft
    sentences: ClassVar[Mapping[str, Sentence]] = {
        "other.points-wanted": game_sentence("other", "{player}’s points to enter"),
    }

    def __init__(self, name: str | None = None, wins: str = "highest") -> None:
        self.title = name or "Other game"
        self.known_as = None if name else game_sentence("other", "Other game")
        self.highest_wins = wins == "highest"
        self.naming = {"name": name, "wins": wins}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Other) and other.naming == self.naming

    def __hash__(self) -> int:
        return hash(tuple(self.naming.values()))

    @property
    def league(self) -> str:
        return f"{self.id}:{name_key(name)}" if (name := self.naming["name"]) else self.id

    def under(self, rules: OtherRules) -> "Other":
        return _named(rules.name, rules.wins)

    def check_rules(self, rules: OtherRules, seats: int) -> None:
        super().check_rules(rules, seats)
        if rules.rounds and rules.target:
            raise Illegal("rounds-and-target")

    def target(self, rules: OtherRules) -> int | None:
        return rules.target

    def length(self, rules: OtherRules) -> int | None:
        return rules.rounds

    def check(self, cards: Scores, rules: OtherRules, seats: int) -> None:
        check_one_each("points", cards.points, seats)

    def score(self, cards: Scores, rules: OtherRules) -> Points:
        return cards.points

    def pile_range(self, rules: OtherRules) -> range:
        return range(-MOST_POINTS, MOST_POINTS + 1)

    def cells(self, cards: Scores, rules: OtherRules) -> Sequence[Mapping[str, int | str]]:
        return [{} for _ in cards.points]

    def from_cells(self, cells: Sequence[Mapping[str, int | str]]) -> dict[str, Any]:
        return {}

    def new_draft(self, seats: int, cards: Scores | None = None) -> ScoresDraft:
        return ScoresDraft(points=cards.points if cards else (None,) * seats)

    def check_draft(self, draft: ScoresDraft, seats: int) -> None:
        check_one_each("points", draft.points, seats)

    def tap(self, draft: ScoresDraft, tap: OtherTap) -> ScoresDraft:
        if isinstance(tap, EnterAll):
            return parse(ScoresDraft, {"points": [tap.points if had is None else had for had in draft.points]})
        return parse(ScoresDraft, {"points": put(draft.points, tap.seat, tap.points)})

    def with_pile(self, draft: ScoresDraft, source: ScoresDraft, seat: int) -> ScoresDraft:
        return self.tap(draft, Enter(seat, source.points[seat]))

    def preview(self, draft: ScoresDraft, rules: OtherRules) -> tuple[int | None, ...]:
        return draft.points

    def finish(self, draft: ScoresDraft, rules: OtherRules) -> Scores:
        if None in draft.points:
            raise Illegal("other.points-wanted", seat=draft.points.index(None))
        return parse(Scores, {"points": draft.points})


_named = lru_cache(maxsize=256)(Other)
