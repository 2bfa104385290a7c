"""The lines of a score sheet: rounds, adjustments, and changes of line-up.

An entry's figures are by seat, in the line-up that was at the table then.
"""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from scorekeeper.games.game import MOST_POINTS, AnyGame, Points, Rules, Target, check_one_each, check_seat
from scorekeeper.games.models import Frozen, Mark, Seat, parse, parse_shared
from scorekeeper.games.names import in_order, is_one_line
from scorekeeper.refusal import Illegal, Malformed

MOST_ROUNDS = 1000
MOST_ADJUSTMENT = 999_999
LONGEST_NOTE = 200
Note = Annotated[str, Field(strict=True, max_length=LONGEST_NOTE)]
_NO_FIELDS: set[str] = set()


class Scored(Frozen):
    line: Seat = 0
    """Its name within the match, which it keeps through corrections and whatever is deleted above it."""

    def model_post_init(self, _: object, /) -> None:
        # Nothing asks which of an entry's fields were given, and that set would be a third of a history's memory.
        object.__setattr__(self, "__pydantic_fields_set__", _NO_FIELDS)


class Round(Scored):
    tiebreak: Mark = False
    dealer: Seat | None = None
    """With None, it is whoever's turn it was."""
    at: datetime | None = None
    target: Target | None = None
    """The target that it was played under, if the table has since played on to a higher one."""


class CardRound(Round):
    """A round entered as the cards that each player took."""

    cards: Any


class PointsRound(Round):
    """A round given as bare points, as on a paper sheet."""

    points: tuple[Annotated[int, Field(strict=True, ge=-MOST_POINTS, le=MOST_POINTS)], ...]
    cards: Any = None
    """What was entered, where the rules have changed and cannot score it. It counts again once they can."""


class FinalTotals(PointsRound):
    """All that is known of a match: it ends it, and is in no round statistics."""

    final: Literal[True] = True


class Adjustment(Scored):
    """An agreed penalty or handicap, or a newcomer's opening total. It changes totals and nothing else."""

    adjust: tuple[Annotated[int, Field(strict=True, ge=-MOST_ADJUSTMENT, le=MOST_ADJUSTMENT)], ...]
    note: Note = ""


class LineUp(Frozen):
    """Who is at the table from here on, in seat order, as places among everyone who took part."""

    lineup: tuple[Seat, ...]
    line: ClassVar[int] = 0


Entry = CardRound | PointsRound | Adjustment | LineUp
_OF_ANY_ROUND = frozenset(Round.model_fields)
_KINDS: dict[type, str] = {LineUp: "lineup", Adjustment: "adjustment"}


def read_entry(game: AnyGame, data: object, line: int = 0) -> Entry:
    """An entry from the shape that it has in a document, by seat. `line` is for one that does not name its own."""
    if not isinstance(data, (dict, Mapping)):
        raise Malformed("not-a-record", value=data)
    if "lineup" in data:
        return parse(LineUp, data)
    if "adjust" in data:
        adjustment = parse(Adjustment, {"line": line, **data})
        return adjustment.model_copy(update={"note": in_order(adjustment.note)})
    if "points" in data:
        kept = {"cards": parse(game.cards_type, data["cards"])} if "cards" in data else {}
        return parse(FinalTotals if "final" in data else PointsRound, {"line": line, **data, **kept})
    of_round: dict[str, Any] = {"line": line}
    cards = {}
    for key, value in data.items():
        if key in _OF_ANY_ROUND:
            of_round[key] = value
        else:
            cards[key] = value
    of_round["cards"] = parse_shared(game.cards_type, cards)
    return parse(CardRound, of_round)


def figures(game: AnyGame, entry: Entry, rules: Rules | None = None) -> dict[str, Any]:
    """What an entry says of the score. Given rules, it leaves out whatever they do not ask for."""
    fields: dict[str, Any]
    if isinstance(entry, CardRound):
        fields = game.written(entry.cards, rules) if rules else dict(entry.cards.given)
    elif isinstance(entry, PointsRound):
        fields = {"points": list(entry.points)}
        if isinstance(entry, FinalTotals):
            fields["final"] = True
        if entry.cards and not rules:
            fields["cards"] = dict(entry.cards.given)
    elif isinstance(entry, Adjustment):
        return {"adjust": list(entry.adjust), "note": entry.note}
    else:
        return {"lineup": list(entry.lineup)}
    if entry.tiebreak:
        fields["tiebreak"] = True
    return fields


def marks(entry: Entry, line: int = 0) -> dict[str, Any]:
    """What is written of an entry beside its figures. Its line is left out if it is this one."""
    fields: dict[str, Any] = {}
    if isinstance(entry, Round):
        if entry.dealer is not None:
            fields["dealer"] = entry.dealer
        if entry.at:
            fields["at"] = entry.at.isoformat()
        if entry.target:
            fields["target"] = entry.target
    if entry.line not in (0, line):
        fields["line"] = entry.line
    return fields


def write_entry(game: AnyGame, entry: Entry, line: int = 0) -> dict[str, Any]:
    """The inverse of `read_entry`."""
    return figures(game, entry) | marks(entry, line)


def round_of(game: AnyGame, cards: Frozen) -> CardRound | PointsRound:
    """What a game's finished draft is on the sheet."""
    entry = read_entry(game, cards.model_dump(mode="json", exclude_unset=True))
    assert isinstance(entry, CardRound | PointsRound)
    return entry


def most_points(game: AnyGame, *, is_final: bool = False) -> int:
    return MOST_POINTS if is_final else game.most_points


def check_entry(game: AnyGame, entry: Entry, rules: Rules, seats: int) -> None:
    if isinstance(entry, CardRound):
        game.check(entry.cards, rules, seats)
    elif isinstance(entry, PointsRound):
        check_one_each("points", entry.points, seats)
        most = most_points(game, is_final=isinstance(entry, FinalTotals))
        for seat, points in enumerate(entry.points):
            if points > most:
                raise Malformed("too-large", key="points", value=points, seat=seat, le=most)
            if points < -most:
                raise Malformed("too-small", key="points", value=points, seat=seat, ge=-most)
    elif isinstance(entry, Adjustment):
        check_one_each("adjust", entry.adjust, seats)
        check_note(entry.note)
    if isinstance(entry, Round) and entry.dealer is not None:
        check_seat("dealer", entry.dealer, seats)


def check_note(note: str) -> None:
    if len(note) > LONGEST_NOTE:
        raise Malformed("note-too-long", limit=LONGEST_NOTE)
    if not is_one_line(note):
        raise Malformed("note-unprintable")


def check_length(*counts: int) -> None:
    """Refuse a match with too many entries of one kind."""
    if max(counts) > MOST_ROUNDS:
        raise Illegal("too-many-rounds", limit=MOST_ROUNDS)


def score_entry(game: AnyGame, entry: Entry, rules: Rules) -> Points:
    if isinstance(entry, CardRound):
        return game.score(entry.cards, rules)
    if isinstance(entry, LineUp):
        return (0,) * len(entry.lineup)
    return entry.points if isinstance(entry, PointsRound) else entry.adjust


def kind_of(entry: object) -> str:
    """Whether an entry, read or still as written, is a line-up, an adjustment or a round."""
    if isinstance(entry, dict):
        if "lineup" in entry:
            return "lineup"
        return "adjustment" if "adjust" in entry else "round"
    return _KINDS.get(type(entry), "round")


def numbered(entries: Iterable[object], rounds_before: int = 0) -> Iterator[dict[str, int]]:
    """Each entry's number, as `{"round": 3}`: each kind is numbered apart."""
    seen = {"round": rounds_before, "adjustment": 0, "lineup": 0}
    for kind in map(kind_of, entries):
        seen[kind] += 1
        yield {kind: seen[kind]}
