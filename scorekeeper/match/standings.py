"""From a match's entries to its totals, dealer, end and winners."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from operator import add, sub
from typing import Literal, NamedTuple

from scorekeeper.games.game import AnyGame, Points, Rules
from scorekeeper.match.entries import Adjustment, Entry, FinalTotals, LineUp, Round, score_entry

Ending = Literal["stopped", "abandoned"]
Status = Literal["playing", "finished", "stopped", "abandoned"]


class Scoresheet(NamedTuple):
    """The facts of a match that its standings follow from. `Match` explains each."""

    game: AnyGame
    rules: Rules
    entries: Sequence[Entry]
    seatings: Sequence[Sequence[int]]
    totals_before: Points
    played_before: int
    ending: Ending | None
    dealer: int | None
    winner: int | None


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
    tied_for_first: tuple[int, ...] = ()
    """Those who finished level at the top, whether or not the table has since named one of them the winner."""

    @property
    def can_name_winner(self) -> bool:
        return bool(self.tied_for_first)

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


class _Count:
    """Adds up a sheet from the top, until the entry that ends the match."""

    def __init__(self, sheet: Scoresheet, scores: Sequence[Points]) -> None:
        self._sheet = sheet
        self._seating = sheet.seatings[0]
        self.everyones = list(sheet.totals_before)
        self.totals: Points = tuple(self.everyones[place] for place in self._seating)
        self.played = sheet.played_before
        self.running: list[Points] = []
        self.drops: dict[int, Points] = {}
        self.winners: tuple[int, ...] = ()
        self.contenders: tuple[int, ...] = ()
        line_ups = [index for index, entry in enumerate(sheet.entries) if isinstance(entry, LineUp)]
        self.last_line_up = max(line_ups, default=-1)
        """Nothing ends a match before its last change of line-up."""
        self._is_cut = bool(line_ups) and self._is_played_out_before(self.last_line_up)
        """A series was shortened to the games played before that change."""
        self.reached_end = self._is_cut
        self._add_up(scores)

    def _is_played_out_before(self, index: int) -> bool:
        rounds = sum(1 for entry in self._sheet.entries[:index] if isinstance(entry, Round))
        return self._sheet.game.is_played_out(self._sheet.rules, self.played + rounds)

    def _add_up(self, scores: Sequence[Points]) -> None:
        entries = self._sheet.entries
        stop = self._stop_point()
        for index, entry in enumerate(entries):
            if index >= stop and isinstance(entry, Round) and not self.winners:
                leaders = self.leaders()
                if self._is_cut or len(leaders) > 1:
                    self.winners = leaders
            # Only a tied finish can go on: with a tie-break, or an adjustment on the way to one.
            if self.winners and not (len(self.winners) > 1 and _next_is_tiebreak(entries[index:])):
                break
            if isinstance(entry, Round):
                self._add_round(index, entry, scores[index])
            elif isinstance(entry, LineUp):
                self._note_totals()
                self._seating = entry.lineup
                self.totals = tuple(self.everyones[place] for place in entry.lineup)
            else:
                self.totals = tuple(map(add, self.totals, scores[index]))
            self.running.append(self.totals)
        self._note_totals()

    def _stop_point(self) -> int:
        """Where the match ended without a round to end it. Only tie-breaks can have been played since."""
        entries = self._sheet.entries
        if self._is_cut:
            return self.last_line_up
        if self._sheet.ending != "stopped":
            return len(entries)
        for index in reversed(range(len(entries))):
            entry = entries[index]
            if isinstance(entry, LineUp) or (isinstance(entry, Round) and not entry.tiebreak):
                return index + 1
        return len(entries)

    def _add_round(self, index: int, entry: Round, points: Points) -> None:
        game, rules = self._sheet.game, self._sheet.rules
        self.totals = tuple(map(add, self.totals, points))
        self.played += 1
        self.contenders = self.winners
        if isinstance(entry, FinalTotals):
            ahead = game.leaders(self.totals, self.contenders or range(len(self.totals)))
        else:
            reached = self.totals
            self.totals, ahead = game.settle(rules, reached, self.played, self.contenders, entry.target)
            if self.totals != reached:
                self.drops[index] = tuple(map(sub, self.totals, reached))
        self.winners = ahead if index > self.last_line_up else ()
        if self.winners and not self.contenders:
            self.reached_end = True

    def _note_totals(self) -> None:
        for place, total in zip(self._seating, self.totals, strict=True):
            self.everyones[place] = total

    def leaders(self) -> tuple[int, ...]:
        return self._sheet.game.leaders(self.totals, range(len(self.totals)))


def standings_of(sheet: Scoresheet) -> Standings:
    game, rules = sheet.game, sheet.rules
    scores = tuple([score_entry(game, entry, rules) for entry in sheet.entries])
    count = _Count(sheet, scores)
    counted = len(count.running)
    status = _status(sheet, count)
    first = _first_place(count, status)
    tied = first if len(first) > 1 else ()
    named = tuple(seat for seat in tied if sheet.seatings[counted][seat] == sheet.winner)
    winners = named or first
    dealers = dealers_of(sheet)
    uncounted = sheet.entries[counted:] if tied else ()
    return Standings(
        scores=scores,
        dealers=tuple(dealers[i] if isinstance(entry, Round) else None for i, entry in enumerate(sheet.entries)),
        running=tuple(count.running),
        totals=count.totals,
        everyones=tuple(count.everyones),
        played=count.played,
        status=status,
        winners=winners,
        ranks=ranks_of(sheet.game, count.totals, winners, tied),
        dealer=dealers[counted] if sheet.dealer is None else sheet.dealer,
        contenders=count.contenders,
        pending=len(list(takewhile(lambda entry: isinstance(entry, Adjustment), uncounted))),
        drops=count.drops,
        tied_for_first=tied,
    )


def _status(sheet: Scoresheet, count: _Count) -> Status:
    if sheet.ending == "abandoned":
        return "abandoned"
    if count.reached_end:
        return "finished"
    return sheet.ending or "playing"


def _first_place(count: _Count, status: Status) -> tuple[int, ...]:
    if status in ("playing", "abandoned"):
        return ()
    has_scores = count.played or (count.last_line_up >= 0 and any(count.totals))
    return (count.winners or count.leaders()) if has_scores else ()


def dealers_of(sheet: Scoresheet) -> list[int]:
    """Whose deal it is at each entry, and after the last."""
    dealers = []
    seat = sheet.rules.first_dealer
    for entry, seating in zip(sheet.entries, sheet.seatings, strict=False):
        if isinstance(entry, Round):
            seat = seat if entry.dealer is None else entry.dealer
            dealers.append(seat)
            seat = (seat + 1) % len(seating)
        else:
            dealers.append(seat)
            if isinstance(entry, LineUp):
                seat = dealer_after(seating, seat, entry.lineup)
    return [*dealers, seat]


def dealer_after(before: Sequence[object], dealer: int, after: Sequence[object]) -> int:
    """The dealer's seat in a new line-up. If they have left, the next player who has not deals."""
    in_turn = (*before[dealer:], *before[:dealer])
    return next((after.index(player) for player in in_turn if player in after), 0)


def _next_is_tiebreak(entries: Sequence[Entry]) -> bool:
    return next((entry.tiebreak for entry in entries if isinstance(entry, Round)), False)


def ranks_of(game: AnyGame, totals: Points, winners: Sequence[int] = (), tied: Sequence[int] = ()) -> tuple[int, ...]:
    """Winners come first, then those who had tied with them, then the rest by total. Equals share a rank."""

    def sort_key(seat: int) -> tuple[int, int]:
        if seat in winners:
            return 0, 0
        if seat in tied:
            return 1, 0
        return 2, -totals[seat] if game.highest_wins else totals[seat]

    keys = [sort_key(seat) for seat in range(len(totals))]
    in_order = sorted(keys)
    return tuple(in_order.index(key) + 1 for key in keys)
