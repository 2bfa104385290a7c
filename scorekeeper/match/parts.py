"""Reading what releases 1.0 and 1.1 wrote, in which each line-up was a match of its own: a *part*.

A part opened with the totals brought over, and had only the games that were left of a series.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from scorekeeper.games.game import Points, Rules
from scorekeeper.games.names import name_key
from scorekeeper.match.edits import admitted, by_points, dealt_by, fits, with_dealers
from scorekeeper.match.entries import Adjustment, CardRound, Entry, LineUp, Round, score_entry
from scorekeeper.match.match import Match

BROUGHT_OVER = "Carried over"
"""The note on those totals."""
CARRIED_ON = "carried-on"
"""The status of every part but the last."""
SPARE_LINES = 100_000
MOST_PARTS = 100


def old_entry(written: Mapping[str, Any]) -> Mapping[str, Any]:
    """A log or a tablet's message had a flag where files have the note."""
    return {"adjust": written["adjust"], "note": BROUGHT_OVER} if "carried" in written else written


def old_draft(written: Mapping[str, Any], *, is_counted: bool = False) -> dict[str, Any]:
    """A draft of Goat 'n' Goat did not say whose penalties had been counted."""
    counted = [is_counted and cards is not None for cards in written.get("penalties", ())]
    return {**written, "counted": counted} if counted else dict(written)


def brought_over(part: Match) -> Adjustment | None:
    first = part.entries[0] if part.entries else None
    return first if isinstance(first, Adjustment) and first.note == BROUGHT_OVER else None


def rounds_in(*parts: Match) -> int:
    return sum(part.played_before + sum(isinstance(entry, Round) for entry in part.entries) for part in parts)


def totals_of(part: Match) -> Points:
    """Of one that was carried on, in which everything counted."""
    scores = (score_entry(part.game, entry, part.rules) for entry in part.entries)
    return tuple(map(sum, zip((0,) * part.seats, *scores, strict=True)))


def games_left(rules: Rules, played: int) -> Rules:
    games = getattr(rules, "games", None)
    return rules.model_copy(update={"games": max(1, games - played)}) if games else rules


def joined(parts: Sequence[Match], *, is_carried_on: bool = False) -> Match:
    """One match, with the same totals, winners and dealers. It has the first part's id.

    One that `is_carried_on`, by a part that is lost, had no result, and is left in play.
    """
    first, last = parts[0], parts[-1]
    rules = games_left(last.rules, -rounds_in(*parts[:-1]) - last.played_before)
    if len(parts) == 1 and not (brought_over(first) or is_carried_on):
        return first
    rules = rules.model_copy(update={"first_dealer": first.rules.first_dealer})
    kept = {key: getattr(first, key) for key in ("id", "everyone", "started_at", "played_before")}
    match, entries, had = replace(last, rules=rules, entries=(), **kept), list[Entry](), dict[int, int]()
    for number, part in enumerate(parts):
        match, places = admitted(match, part.everyone)
        opening, lines = brought_over(part), with_dealers(part).entries
        if number or opening:
            totals = opening.adjust if opening else (0,) * len(places)
            more = tuple(total - had.get(place, 0) for place, total in zip(places, totals, strict=True))
            line = opening.line if opening else SPARE_LINES + number
            entries += [LineUp(lineup=places), *[Adjustment.model_construct(adjust=more, line=line)] * any(more)]
        for entry in lines[bool(opening) :]:
            # In release 1.0, each part had rules of its own.
            if isinstance(entry, CardRound) and part is not last:
                points = score_entry(part.game, entry, part.rules)
                if not fits(match, entry, len(places)) or score_entry(match.game, entry, rules) != points:
                    entry = by_points(entry, points)
            entries.append(entry)
        had |= zip(places, totals_of(part), strict=True)
    match = replace(match, entries=(*entries, *[LineUp(lineup=places)] * is_carried_on))
    played = match.played - rounds_in(*parts[:-1]) - last.played_before
    return dealt_by(match, (last.rules.first_dealer + played) % last.seats)


def chains(listed: Sequence[tuple[Match, bool]]) -> list[list[int]]:
    """Which of a file's matches are the parts of one, given whether each was carried on.

    A part follows the latest one before it that was carried on, in the same game, by any of the same players.
    """
    found: list[list[int]] = []
    waiting: list[list[int]] = []
    for index, (match, is_carried_on) in enumerate(listed):
        names = set(map(name_key, match.names)) if waiting and brought_over(match) else set()
        ends = ((chain, listed[chain[-1]][0]) for chain in reversed(waiting) if names)
        chain = next((c for c, end in ends if end.game is match.game and names & set(map(name_key, end.names))), [])
        waiting.remove(chain) if chain else found.append(chain)
        chain.append(index)
        if is_carried_on and len(chain) < MOST_PARTS:
            waiting = [*waiting[-MOST_PARTS:], chain]
    return found
