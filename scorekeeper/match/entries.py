"""The lines of a score sheet: rounds, and adjustments."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from scorekeeper.games.game import AnyGame, Points, Rules, check_one_each
from scorekeeper.games.models import Frozen, parse
from scorekeeper.match.players import is_one_line
from scorekeeper.refusal import Illegal, Malformed

MOST_ROUNDS = 1000
MOST_POINTS = 999
MOST_ADJUSTMENT = 999_999
LONGEST_NOTE = 200
CARRIED_NOTE = "Carried over"
"""How every release's files mark totals brought over. The log has a flag instead."""
Note = Annotated[str, Field(strict=True, max_length=LONGEST_NOTE)]
Mark = Annotated[bool, Field(strict=True)]


class CardRound(Frozen):
    """A round entered as the cards that each player took."""

    cards: Any
    tiebreak: Mark = False


class PointsRound(Frozen):
    """A round given as bare points, as on a paper sheet."""

    points: tuple[Annotated[int, Field(strict=True, ge=-MOST_POINTS, le=MOST_POINTS)], ...]
    tiebreak: Mark = False


class FinalTotals(PointsRound):
    """All that is known of a match: it ends it, and is in no round statistics."""

    final: Literal[True] = True


class Adjustment(Frozen):
    """An agreed penalty or handicap. It changes totals and nothing else."""

    adjust: tuple[Annotated[int, Field(strict=True, ge=-MOST_ADJUSTMENT, le=MOST_ADJUSTMENT)], ...]
    note: Note = ""


class CarriedOver(Adjustment):
    """The totals that a new line-up opens with."""


Entry = CardRound | PointsRound | Adjustment


def read_entry(game: AnyGame, data: object, *, logged: bool = False) -> Entry:
    """An entry from the shape that it has in a match file, or in the log."""
    if not isinstance(data, Mapping):
        raise Malformed("not-a-record", value=data)
    if "adjust" in data:
        if logged and "carried" in data:
            return parse(CarriedOver, {"adjust": data["adjust"]})
        adjustment = parse(Adjustment, data)
        return CarriedOver(adjust=adjustment.adjust) if adjustment.note == CARRIED_NOTE else adjustment
    if "points" in data:
        return parse(FinalTotals if "final" in data else PointsRound, data)
    cards = parse(game.cards_type, {key: value for key, value in data.items() if key != "tiebreak"})
    return parse(CardRound, {"cards": cards, "tiebreak": data.get("tiebreak", False)})


def write_entry(game: AnyGame, entry: Entry, rules: Rules | None = None) -> dict[str, Any]:
    """The inverse of `read_entry`. Given rules, it is for a file, and leaves out whatever they do not ask for."""
    if isinstance(entry, CarriedOver):
        return {"adjust": list(entry.adjust), **({"note": CARRIED_NOTE} if rules else {"carried": True})}
    if isinstance(entry, Adjustment):
        return {"adjust": list(entry.adjust), "note": entry.note}
    fields: dict[str, Any]
    if isinstance(entry, PointsRound):
        fields = {"points": list(entry.points), **({"final": True} if isinstance(entry, FinalTotals) else {})}
    elif rules:
        fields = game.written(entry.cards, rules)
    else:
        fields = entry.cards.model_dump(mode="json", exclude_unset=True)
    return fields | {"tiebreak": True} if entry.tiebreak else fields


def check_entry(game: AnyGame, entry: Entry, rules: Rules, seats: int) -> None:
    if isinstance(entry, CardRound):
        game.check(entry.cards, rules, seats)
    elif isinstance(entry, PointsRound):
        check_one_each("points", entry.points, seats)
    else:
        check_one_each("adjust", entry.adjust, seats)
        check_note(entry.note)


def check_note(note: str) -> None:
    if len(note) > LONGEST_NOTE:
        raise Malformed("note-too-long", limit=LONGEST_NOTE)
    if not is_one_line(note):
        raise Malformed("note-unprintable")


def written_note(entry: Adjustment) -> str:
    """An adjustment's note as files have it."""
    return CARRIED_NOTE if isinstance(entry, CarriedOver) else entry.note


def check_length(rounds: int, adjustments: int = 0) -> None:
    if max(rounds, adjustments) > MOST_ROUNDS:
        raise Illegal("too-many-rounds", limit=MOST_ROUNDS)


def score_entry(game: AnyGame, entry: Entry, rules: Rules) -> Points:
    if isinstance(entry, CardRound):
        return game.score(entry.cards, rules)
    return entry.points if isinstance(entry, PointsRound) else entry.adjust


def numbered(adjustments: Iterable[bool], rounds_before: int = 0) -> Iterator[dict[str, int]]:
    """Each entry's number, given which ones are adjustments: the two kinds are numbered apart."""
    seen = {"round": rounds_before, "adjustment": 0}
    for is_adjustment in adjustments:
        kind = "adjustment" if is_adjustment else "round"
        seen[kind] += 1
        yield {kind: seen[kind]}
