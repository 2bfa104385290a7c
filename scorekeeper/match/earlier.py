"""Keeping whatever leaves a sheet as an earlier version, so that nothing once saved is ever out of reach."""

from collections.abc import Iterable
from dataclasses import replace

from scorekeeper.match.edits import saved_later
from scorekeeper.match.entries import Entry, LineUp, figures
from scorekeeper.match.match import EarlierVersion, Match


def is_same_version(match: Match, one: Entry, other: Entry) -> bool:
    """Whether two entries are the same line with the same figures."""
    return one is other or (one.line == other.line and figures(match.game, one) == figures(match.game, other))


def succeeded(old: Match, new: Match) -> Match:
    """`new`, with the earlier versions of `old` and with every entry of `old` that it lacks."""
    earlier = old.earlier
    if len(old.everyone) == len(new.everyone) and set(old.everyone) != set(new.everyone):
        really = dict(zip(old.everyone, new.everyone, strict=True))  # A seat was someone else's all along.
        earlier = tuple(replace(each, players=tuple(really.get(p, p) for p in each.players)) for each in earlier)
        old = replace(old, everyone=new.everyone)
    if old.started_at and new.started_at and old.started_at != new.started_at:  # They move with the match.
        earlier = tuple(
            replace(each, entry=saved_later(each.entry, new.started_at - old.started_at)) for each in earlier
        )
    return _keeping(replace(new, earlier=earlier), _as_versions(old, new))


def beside(match: Match, others: Iterable[Match]) -> Match:
    """With whatever these other accounts of it have, and it lacks, among its earlier versions."""
    for other in others:
        if other.game.id == match.game.id:
            match = _keeping(match, (*other.earlier, *_as_versions(other, match)))
    return match


def _as_versions(old: Match, new: Match) -> list[EarlierVersion]:
    """The rounds and adjustments of `old` that are not on the sheet of `new`."""
    on_sheet = {entry.line: entry for entry in new.entries}
    scored = [index for index, entry in enumerate(old.entries) if not isinstance(entry, LineUp)]
    lines = [0, *(old.entries[index].line for index in scored), 0]
    versions = []
    for position, index in enumerate(scored):
        entry = old.entries[index]
        if entry.line in on_sheet and is_same_version(old, entry, on_sheet[entry.line]):
            continue
        (number,) = old.numbers[index].values()
        between = lines[position], lines[position + 2]
        versions.append(EarlierVersion(entry, old.at_table(index), old.standings.scores[index], index, number, between))
    return versions


def _keeping(match: Match, versions: Iterable[EarlierVersion]) -> Match:
    kept = list(match.earlier)
    for version in versions:
        if not any(is_same_version(match, other.entry, version.entry) for other in kept):
            kept.append(version)
    return match if len(kept) == len(match.earlier) else replace(match, earlier=tuple(kept))


def differing_figures(match: Match, other: Match) -> list[int]:
    """The indexes of the rounds and adjustments that another account of it lacks, or has otherwise."""
    theirs = {index: figures(other.game, entry) for index, entry in enumerate(other.entries)}
    return [
        index
        for index, entry in enumerate(match.entries)
        if not isinstance(entry, LineUp) and theirs.get(index) != figures(match.game, entry)
    ]


def earlier_versions(match: Match) -> list[int]:
    """The indexes in `match.earlier` of the versions that the sheet lacks, the latest first."""
    on_sheet = {entry.line: entry for entry in match.entries}

    def is_on_sheet(entry: Entry) -> bool:
        return entry.line in on_sheet and is_same_version(match, entry, on_sheet[entry.line])

    return [at for at in reversed(range(len(match.earlier))) if not is_on_sheet(match.earlier[at].entry)]


def first_version(match: Match, index: int) -> EarlierVersion | None:
    """What was first saved on a line that has been corrected."""
    entry = match.entries[index]
    for version in match.earlier:
        if version.entry.line == entry.line:
            return None if is_same_version(match, version.entry, entry) else version
    return None
