"""Keeping whatever leaves a sheet, so that nothing once saved is ever out of reach."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from scorekeeper.match.entries import Entry, LineUp, figures, score_entry
from scorekeeper.match.match import EarlierVersion, Match


def differing(old: Sequence[Entry], new: Sequence[Entry]) -> tuple[range, range]:
    """The stretch of each that the other lacks."""
    start, end, most = 0, 0, min(len(old), len(new))
    while start < most and (old[start] is new[start] or old[start] == new[start]):
        start += 1
    while end < most - start and (old[-1 - end] is new[-1 - end] or old[-1 - end] == new[-1 - end]):
        end += 1
    return range(start, len(old) - end), range(start, len(new) - end)


def succeeded(old: Match, new: Match) -> Match:
    """`new`, with the shelf of `old` and whatever `old` has that it lacks."""
    game, earlier = old.game, old.earlier
    if len(old.everyone) == len(new.everyone) and old.everyone != new.everyone:  # It was someone else all along.
        really = dict(zip(old.everyone, new.everyone, strict=True))
        earlier = tuple(replace(each, players=tuple(really.get(p, p) for p in each.players)) for each in earlier)
    gone, come = differing(old.entries, new.entries)
    stayed = {new.entries[index].line: new.entries[index] for index in come}
    for index in gone:
        entry = old.entries[index]
        kept = (stayed.get(entry.line), *(each.entry for each in earlier if each.entry.line == entry.line))
        if not isinstance(entry, LineUp) and all(figures(game, entry) != figures(game, e) for e in kept if e):
            (number,) = old.numbers[index].values()
            earlier += (EarlierVersion(entry, old.at_table(index), score_entry(game, entry, old.rules), index, number),)
    return replace(new, earlier=earlier)


def beside(match: Match, others: Iterable[Match]) -> Match:
    """With whatever these other accounts of it have, and it lacks, on its shelf."""
    for other in others:
        lacked = succeeded(other, replace(match, everyone=other.everyone)).earlier
        held = [(version.index, figures(match.game, version.entry)) for version in match.earlier]
        more = (version for version in lacked if (version.index, figures(other.game, version.entry)) not in held)
        match = replace(match, earlier=(*match.earlier, *more))
    return match


def differing_figures(match: Match, other: Match) -> list[int]:
    """The indexes of the rounds and adjustments that another account of it lacks, or has otherwise."""
    theirs = [figures(other.game, entry) for entry in other.entries]
    scored = ((index, entry) for index, entry in enumerate(match.entries) if not isinstance(entry, LineUp))
    return [index for index, entry in scored if theirs[index : index + 1] != [figures(match.game, entry)]]


def earlier_versions(match: Match) -> list[int]:
    """Where on the shelf are the versions that the sheet lacks, the latest first."""
    lines = {entry.line: entry for entry in match.entries}

    def is_on_sheet(version: EarlierVersion) -> bool:
        # A round that was undone and saved again as it was has a new line, in the old place.
        rivals = (lines.get(version.entry.line), *match.entries[version.index : version.index + 1])
        return any(figures(match.game, rival) == figures(match.game, version.entry) for rival in rivals if rival)

    return [at for at in reversed(range(len(match.earlier))) if not is_on_sheet(match.earlier[at])]


def first_version(match: Match, index: int) -> EarlierVersion | None:
    """What was first saved on a line that has been corrected."""
    entry = match.entries[index]
    first = next((version for version in match.earlier if version.entry.line == entry.line), None)
    return first if first and figures(match.game, first.entry) != figures(match.game, entry) else None
