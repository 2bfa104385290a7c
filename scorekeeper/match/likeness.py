"""Whether two matches look like one match that was entered twice. That is only ever a question for a person."""

from collections import Counter

from scorekeeper.match.entries import Round
from scorekeeper.match.match import Match

FEWEST_SHARED = 2


def look_alike(one: Match, other: Match) -> bool:
    """For matches of one game, evening and set of players: whether the totals, or most of the rounds, are the same."""
    if other.id in one.distinct_from or one.id in other.distinct_from:
        return False
    if not (one.standings.over or other.standings.over) or not (one.played and other.played):
        return False
    if _totals(one) == _totals(other) or _is_one_row_mended(one, other):
        return True
    return share_most_rounds(rounds_by_player(one), rounds_by_player(other))


def _is_one_row_mended(one: Match, other: Match) -> bool:
    """Whether two sheets' results differ only in one total, or in a swapped pair.

    Two phones that import different editions apart have no import in which to compare them.
    """
    if not all(match.source and match.source.is_sheet for match in (one, other)):
        return False
    ours, theirs = _totals(one), _totals(other)
    shared = len(ours.items() & theirs.items())
    is_corrected = shared >= max(FEWEST_SHARED, len(ours) - 1)
    is_swapped = shared >= max(1, len(ours) - 2) and sorted(ours.values()) == sorted(theirs.values())
    return is_corrected or is_swapped


def _totals(match: Match) -> dict[str, int]:
    return {player.key: total for player, total in zip(match.everyone, match.standings.everyones, strict=True)}


def rounds_by_player(match: Match) -> list[frozenset[tuple[str, int]]]:
    """Each round as its players with their points, so that the order of the seats does not matter."""
    rounds = []
    for index, entry in enumerate(match.entries):
        if isinstance(entry, Round):
            players = [player.key for player in match.at_table(index)]
            rounds.append(frozenset(zip(players, match.standings.scores[index], strict=True)))
    return rounds


def share_most_rounds(one: list[frozenset[tuple[str, int]]], other: list[frozenset[tuple[str, int]]]) -> bool:
    shared = (Counter(one) & Counter(other)).total()
    return shared >= FEWEST_SHARED and 2 * shared > max(len(one), len(other))
