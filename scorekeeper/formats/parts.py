"""Reading the files of releases 1.0 and 1.1, in which each line-up was a match of its own: a *part*.

A part opened with the totals brought over, and had only the games that were left of a series.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from scorekeeper.games.game import Points, Rules
from scorekeeper.games.names import name_key
from scorekeeper.match.edits import admitted, by_points, dealt_by, fits, with_dealers
from scorekeeper.match.entries import Adjustment, CardRound, Entry, LineUp, Round, score_entry
from scorekeeper.match.match import Match

BROUGHT_OVER = "Carried over"
"""The note on those totals."""
CARRIED_ON = "carried-on"
"""The status of every part but the last."""
MOST_PARTS = 100
SAME_MOMENT = 1
"""Seconds. Release 1.0 read the clock once for each of the two parts."""


def brought_over(part: Match) -> Adjustment | None:
    first = part.entries[0] if part.entries else None
    return first if isinstance(first, Adjustment) and first.note == BROUGHT_OVER else None


def rounds_in(*parts: Match) -> int:
    return sum(1 for part in parts for entry in part.entries if isinstance(entry, Round))


def totals_of(part: Match) -> Points:
    """Of one that was carried on, in which everything counted."""
    scores = (score_entry(part.game, entry, part.rules) for entry in part.entries)
    return tuple(map(sum, zip((0,) * part.seats, *scores, strict=True)))


def _with_more_games(rules: Rules, played: int) -> Rules:
    games = getattr(rules, "games", None)
    return rules.model_copy(update={"games": games + played}) if games else rules


def joined(parts: Sequence[Match], *, is_carried_on: bool = False) -> Match:
    """One match, with the same totals, winners and dealers. It has the first part's id.

    One that `is_carried_on`, by a part that is lost, had no result, and is left in play.
    """
    first, last = parts[0], parts[-1]
    if len(parts) == 1 and not (brought_over(first) or is_carried_on):
        return first
    played_earlier = rounds_in(*parts[:-1])
    rules = _with_more_games(last.rules, played_earlier).model_copy(update={"first_dealer": first.rules.first_dealer})
    match = replace(last, id=first.id, everyone=first.everyone, started_at=first.started_at, rules=rules, entries=())
    entries: list[Entry] = []
    left_on: dict[int, int] = {}
    for number, part in enumerate(parts):
        match, places = admitted(match, part.everyone)
        opening = brought_over(part)
        scored = with_dealers(part).entries[1 if opening else 0 :]
        if number or opening:
            totals = opening.adjust if opening else (0,) * len(places)
            more = tuple(total - left_on.get(place, 0) for place, total in zip(places, totals, strict=True))
            entries.append(LineUp(lineup=places))
            if any(more):
                entries.append(Adjustment.model_construct(adjust=more, line=opening.line if opening else 0))
        entries += scored if part is last else [_as_scored(entry, part, match) for entry in scored]
        left_on |= zip(places, totals_of(part), strict=True)
    if is_carried_on:
        entries.append(LineUp(lineup=places))
    match = replace(match, entries=tuple(entries))
    return dealt_by(match, (last.rules.first_dealer + match.played - played_earlier) % last.seats)


def _as_scored(entry: Entry, part: Match, whole: Match) -> Entry:
    """In release 1.0 each part had rules of its own, so a round keeps its points where the last part's differ."""
    if not isinstance(entry, CardRound):
        return entry
    points = score_entry(part.game, entry, part.rules)
    if fits(whole, entry, part.seats) and score_entry(whole.game, entry, whole.rules) == points:
        return entry
    return by_points(entry, points)


def chains(listed: Sequence[tuple[Match, bool]]) -> list[list[int]]:
    """Which of a file's matches are the parts of one, given whether each was carried on.

    A part follows one of the same game that was carried on at the moment that it began. Where the file does not give
    those times, it follows the latest that has any of the same players.
    """
    found: list[list[int]] = []
    waiting: list[list[int]] = []
    for index, (match, is_carried_on) in enumerate(listed):
        chain = _carried_on_by(match, waiting, listed) if waiting and brought_over(match) else []
        if chain:
            waiting.remove(chain)
        else:
            found.append(chain)
        chain.append(index)
        if is_carried_on and len(chain) < MOST_PARTS:
            waiting = [*waiting[-MOST_PARTS:], chain]
    return found


def _carried_on_by(match: Match, waiting: Sequence[list[int]], listed: Sequence[tuple[Match, bool]]) -> list[int]:
    lasts = [(listed[chain[-1]][0], chain) for chain in reversed(waiting)]
    lasts = [(last, chain) for last, chain in lasts if last.game is match.game]
    gap, nearest = min(((_seconds_between(last, match), chain) for last, chain in lasts), default=(inf, []))
    if gap < SAME_MOMENT:
        return nearest
    names = set(map(name_key, match.names))
    return next((chain for last, chain in lasts if names & set(map(name_key, last.names))), [])


def _seconds_between(part: Match, following: Match) -> float:
    if not (part.played_at and following.started_at):
        return inf
    return abs((following.started_at - part.played_at).total_seconds())
