"""From a match's entries to its totals, dealer, end and winners."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from operator import add
from typing import Literal

from scorekeeper.games.game import AnyGame, Points, Rules
from scorekeeper.match.entries import Adjustment, CarriedOver, Entry, FinalTotals, score_entry

Ending = Literal["stopped", "abandoned", "carried-on"]
Status = Literal["playing", "finished", "stopped", "abandoned", "carried-on"]


@dataclass(frozen=True)
class Standings:
    scores: tuple[Points, ...]
    """One row for every entry, counted or not."""
    running: tuple[Points, ...]
    """The totals after each counted entry."""
    totals: Points
    played: int
    """Counted rounds, without adjustments."""
    status: Status
    winners: tuple[int, ...]
    ranks: tuple[int, ...]
    dealer: int
    """Who deals the next round, if there is one."""
    contenders: tuple[int, ...] = ()
    """The tied players who could win the last tie-break, if one was played."""
    pending: int = 0
    """Adjustments made since a tied finish, which count only once its tie-break is played."""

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


def leaders(game: AnyGame, totals: Sequence[int], among: Iterable[int]) -> tuple[int, ...]:
    seats = tuple(among)
    best = (max if game.highest_wins else min)(totals[seat] for seat in seats)
    return tuple(seat for seat in seats if totals[seat] == best)


def standings_of(game: AnyGame, rules: Rules, seats: int, entries: Sequence[Entry], ending: Ending | None) -> Standings:
    scores = tuple(score_entry(game, entry, rules) for entry in entries)
    # A match that was carried on ends, if at all, under its last line-up.
    target, length = (None, None) if ending == "carried-on" else (game.target(rules), game.length(rules))
    stop = _stop_point(entries) if ending == "stopped" else len(entries)
    everyone = range(seats)
    totals: Points = (0,) * seats
    running: list[Points] = []
    winners: tuple[int, ...] = ()
    contenders: tuple[int, ...] = ()
    played, reached_end = 0, False
    for index, entry in enumerate(entries):
        is_round = not isinstance(entry, Adjustment)
        if not winners and index >= stop and is_round and len(first := leaders(game, totals, everyone)) > 1:
            winners = first
        # Only a tied finish can go on: with a tie-break, or an adjustment on the way to one.
        if winners and not (len(winners) > 1 and _next_is_tiebreak(entries[index:])):
            break
        totals = tuple(map(add, totals, scores[index]))
        running.append(totals)
        if not is_round:
            continue
        played += 1
        if winners:
            contenders, winners = winners, leaders(game, totals, winners)
        elif isinstance(entry, FinalTotals) or played == length or (target is not None and max(totals) >= target):
            winners, reached_end = leaders(game, totals, everyone), True
    status: Status
    if ending in ("abandoned", "carried-on"):
        status, winners = ending, ()
    elif reached_end:
        status = "finished"
    elif ending:
        is_scored = played or (_opens_carried(entries) and any(scores[0]))
        status, winners = ending, winners or (leaders(game, totals, everyone) if is_scored else ())
    else:
        status = "playing"
    ranks = ranks_of(game, totals, winners)
    dealer = (rules.first_dealer + played) % seats
    later = entries[len(running) :] if len(winners) > 1 else ()
    pending = sum(1 for _ in takewhile(lambda entry: isinstance(entry, Adjustment), later))
    return Standings(scores, tuple(running), totals, played, status, winners, ranks, dealer, contenders, pending)


def _next_is_tiebreak(entries: Sequence[Entry]) -> bool:
    return next((entry.tiebreak for entry in entries if not isinstance(entry, Adjustment)), False)


def _opens_carried(entries: Sequence[Entry]) -> bool:
    return bool(entries) and isinstance(entries[0], CarriedOver)


def _stop_point(entries: Sequence[Entry]) -> int:
    """Where a stopped match was stopped: only tie-breaks can have been played since."""
    ordinary = (i for i, entry in enumerate(entries) if not isinstance(entry, Adjustment) and not entry.tiebreak)
    return max(ordinary, default=0 if _opens_carried(entries) else len(entries)) + 1


def ranks_of(game: AnyGame, totals: Points, winners: tuple[int, ...] = ()) -> tuple[int, ...]:
    sign = -1 if game.highest_wins else 1
    keys = [(0, 0) if seat in winners else (1, sign * total) for seat, total in enumerate(totals)]
    return tuple(1 + sum(other < key for other in keys) for key in keys)
