"""Finding the totals that have no label. Which rows they are depends on how the sheet is read."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from scorekeeper.games.game import Points
from scorekeeper.refusal import Caution
from scorekeeper.sheets.columns import Rounds, added_up, counter_in, numbering, steps
from scorekeeper.sheets.fit import Possible


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    points: Points
    label: str
    """What stands in the column of rounds."""

    @property
    def round(self) -> int | None:
        return counter_in(self.label) if self.label else None


def as_per_round(lines: Sequence[Line], said: Points | None, possible: Possible) -> Rounds:
    """Take each row as a round's points, unless it is the sum of the others."""
    first, *rest = lines = _without_start(lines)
    is_sum = len(rest) > 1 and first.points == added_up([line.points for line in rest])
    if is_sum and first.round is None and not possible(first.points):
        return _rounds(rest, [line.points for line in rest], first.points)
    kept, so_far, notes, has_subtotals = [first], first.points, [], False
    alternates = _alternates(lines)
    for line in rest:
        is_last = line is lines[-1]
        apart = is_last and _ends_apart(lines)
        agreeing = sum(a == b for a, b in zip(line.points, so_far, strict=True)) if line.round is None else -1
        if agreeing == len(so_far):
            if len(kept) > 1 or apart or alternates:
                if len(kept) > 1 and not (apart or alternates) and possible(line.points):
                    notes.append(Caution("row-is-total", facts={"line": line.number}))
                said, has_subtotals = said or (line.points if is_last else None), True
                continue
            if is_last and not said:
                notes.append(Caution("row-may-be-total", facts={"line": line.number}))
        elif is_last and line.round is None and not said and not possible(line.points):
            # Totals with a slip in them: most are right, or half are and the row stands apart.
            nearly = len(kept) > 2 and agreeing == len(so_far) - 1
            if nearly or (apart and (first.round is not None or (len(kept) > 1 and agreeing * 2 >= len(so_far)))):
                said = line.points
                continue
        kept.append(line)
        so_far = added_up([so_far, line.points])
    rounds = _rounds(kept, [line.points for line in kept], said)
    rounds.notes += notes
    rounds.confirmed |= has_subtotals
    return rounds


def as_running(lines: Sequence[Line], said: Points | None, possible: Possible) -> Rounds:
    """Take each row as the totals so far, unless it is the last and only repeats them."""
    lines = _without_start(lines)
    last, apart = lines[-1], _ends_apart(lines)
    if last.round is None and (len(lines) > 2 or apart) and last.points == lines[-2].points:
        lines = lines[:-1]
        # A possible round may simply have been scored twice, so it is no evidence.
        said = said or (last.points if apart or not possible(last.points) else None)
    return _rounds(lines, steps([line.points for line in lines]), said)


def _rounds(lines: Sequence[Line], rounds: list[Points], said: Points | None) -> Rounds:
    notes = numbering([line.round for line in lines])
    return Rounds(rounds, said, said == added_up(rounds), notes, [line.number for line in lines])


def _without_start(lines: Sequence[Line]) -> Sequence[Line]:
    """Many sheets open with a row of zeros."""
    return lines[1:] if len(lines) > 1 and not any(lines[0].points) and not lines[0].round else lines


def _ends_apart(lines: Sequence[Line]) -> bool:
    """Whether the last row alone has no label, or has a wider gap above it than the others."""
    gaps = [b.number - a.number for a, b in pairwise(lines)]
    return bool(gaps) and ((bool(lines[0].label) and not lines[-1].label) or gaps[-1] > max(gaps[:-1], default=1))


def _alternates(lines: Sequence[Line]) -> bool:
    """Whether every round has the totals written under it, from the first on."""
    rows = [line.points for line in lines]
    return len(rows) >= 4 and rows[1::2] == list(accumulate(rows[::2], lambda a, b: added_up([a, b])))
