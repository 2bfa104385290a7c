"""From a match's entries to its totals, dealer, end and winners."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from operator import add, sub
from typing import TYPE_CHECKING, Literal

from scorekeeper.games.game import AnyGame, Points
from scorekeeper.match.entries import Adjustment, Entry, FinalTotals, LineUp, Round, score_entry

if TYPE_CHECKING:
    from scorekeeper.match.match import Match

Ending = Literal["stopped", "abandoned"]
Status = Literal["playing", "finished", "stopped", "abandoned"]


@dataclass(frozen=True)
class Standings:
    """Figures are by seat: an entry's in its own line-up, and the rest in the last."""

    scores: tuple[Points, ...]
    """One row for every entry, counted or not."""
    dealers: tuple[int | None, ...]
    """Likewise."""
    running: tuple[Points, ...]
    """The totals after each counted entry."""
    totals: Points
    everyones: Points
    """By place, the total that each player has, or left on."""
    played: int
    """Counted rounds."""
    status: Status
    winners: tuple[int, ...]
    ranks: tuple[int, ...]
    dealer: int
    """Who deals the next round, if there is one."""
    contenders: tuple[int, ...] = ()
    """The tied players who could win the last tie-break, if one was played."""
    pending: int = 0
    """Adjustments made since a tied finish, which count only once its tie-break is played."""
    drops: Mapping[int, Points] = field(default_factory=dict)
    """By index, what the rules then did to the totals that a round left, where they did anything."""

    @property
    def counted(self) -> int:
        return len(self.running)

    @property
    def over(self) -> bool:
        return self.status != "playing"

    @property
    def tied(self) -> bool:
        return len(self.winners) > 1

    @property
    def order(self) -> list[int]:
        """Seats from first place to last."""
        return sorted(range(len(self.ranks)), key=self.ranks.__getitem__)


def standings_of(match: "Match") -> Standings:
    game, rules, entries, ending = match.game, match.rules, match.entries, match.ending
    scores = tuple(score_entry(game, entry, rules) for entry in entries)
    # Nothing ends a match before its last change of line-up.
    settled = max((index for index, entry in enumerate(entries) if isinstance(entry, LineUp)), default=-1)
    seating, everyones, played = (
        match.seatings[0],
        [*match.totals_before] or [0] * len(match.everyone),
        match.played_before,
    )
    totals: Points = tuple(everyones[place] for place in seating)
    running: list[Points] = []
    drops: dict[int, Points] = {}
    winners: tuple[int, ...] = ()
    contenders: tuple[int, ...] = ()
    # Where it ends with no round to end it: it was stopped, or a series was cut to the games before that change.
    stop = _stop_point(entries) if ending == "stopped" else len(entries)
    is_cut = settled >= 0 and game.is_played_out(rules, played + sum(isinstance(e, Round) for e in entries[:settled]))
    stop, reached_end = settled if is_cut else stop, is_cut
    for index, entry in enumerate(entries):
        if not winners and index >= stop and isinstance(entry, Round):
            first = game.leaders(totals, range(len(totals)))
            winners = first if is_cut or len(first) > 1 else ()
        # Only a tied finish can go on: with a tie-break, or an adjustment on the way to one.
        if winners and not (len(winners) > 1 and _next_is_tiebreak(entries[index:])):
            break
        if isinstance(entry, LineUp):
            _note_totals(everyones, seating, totals)
            seating, totals = entry.lineup, tuple(everyones[place] for place in entry.lineup)
        totals = tuple(map(add, totals, scores[index]))
        if isinstance(entry, Round):
            played, contenders = played + 1, winners
            if isinstance(entry, FinalTotals):
                ahead = game.leaders(totals, contenders or range(len(totals)))
            else:
                reached, (totals, ahead) = totals, game.settle(rules, totals, played, contenders)
                if reached != totals:
                    drops[index] = tuple(map(sub, totals, reached))
            winners = ahead if index > settled else ()
            reached_end |= bool(winners and not contenders)
        running.append(totals)
    _note_totals(everyones, seating, totals)
    status: Status = "abandoned" if ending == "abandoned" else "finished" if reached_end else ending or "playing"
    if status == "abandoned":
        winners = ()
    elif status != "playing" and (played or (settled >= 0 and any(totals))):
        winners = winners or game.leaders(totals, range(len(totals)))
    *dealers, _ = turns = _dealers(match)
    later = entries[len(running) :] if len(winners) > 1 else ()
    return Standings(
        scores,
        tuple(turn if isinstance(entry, Round) else None for entry, turn in zip(entries, dealers, strict=True)),
        tuple(running),
        totals,
        tuple(everyones),
        played,
        status,
        winners,
        ranks_of(game, totals, winners),
        turns[len(running)] if match.dealer is None else match.dealer,
        contenders,
        sum(1 for _ in takewhile(lambda entry: isinstance(entry, Adjustment), later)),
        drops,
    )


def _note_totals(everyones: list[int], seating: Sequence[int], totals: Points) -> None:
    for place, total in zip(seating, totals, strict=True):
        everyones[place] = total


def _dealers(match: "Match") -> list[int]:
    """Whose deal it is at each entry, and after the last."""
    turns, seat = [], match.rules.first_dealer
    for entry, seating in zip(match.entries, match.seatings, strict=False):
        if isinstance(entry, Round) and entry.dealer is not None:
            seat = entry.dealer
        turns.append(seat)
        if isinstance(entry, Round):
            seat = (seat + 1) % len(seating)
        elif isinstance(entry, LineUp):
            seat = dealer_after(seating, seat, entry.lineup)
    return [*turns, seat]


def dealer_after(before: Sequence[object], dealer: int, after: Sequence[object]) -> int:
    """The dealer's seat in a new line-up. If they have left, the next player who has not deals."""
    return next((after.index(player) for player in (*before[dealer:], *before[:dealer]) if player in after), 0)


def _next_is_tiebreak(entries: Sequence[Entry]) -> bool:
    return next((entry.tiebreak for entry in entries if isinstance(entry, Round)), False)


def _stop_point(entries: Sequence[Entry]) -> int:
    """Where a stopped match was stopped: only tie-breaks can have been played since."""
    ordinary = (i for i, e in enumerate(entries) if isinstance(e, LineUp) or (isinstance(e, Round) and not e.tiebreak))
    return max(ordinary, default=len(entries)) + 1


def ranks_of(game: AnyGame, totals: Points, winners: tuple[int, ...] = ()) -> tuple[int, ...]:
    sign = -1 if game.highest_wins else 1
    keys = [(0, 0) if seat in winners else (1, sign * total) for seat, total in enumerate(totals)]
    return tuple(1 + sum(other < key for other in keys) for key in keys)
