"""A match whose line-up changed: each line-up is a part, which opens with the totals of the one before."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from scorekeeper.games.game import Rules
from scorekeeper.match.entries import CarriedOver
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player, name_key

MOST_PARTS = 100


def last_totals(match: Match) -> dict[Player, int]:
    """Everyone who has played in it, with the total that they have or left on."""
    return {p: total for part in match.parts for p, total in zip(part.players, part.standings.totals, strict=True)}


def edited(match: Match, back: int, edit: Callable[[Match], Match]) -> Match:
    """The match with one part edited, and the difference carried through every part after it."""
    return _rejoined(match, edited(match.earlier, back - 1, edit)) if back and match.earlier else edit(match)


def under(match: Match, rules: Rules) -> Match:
    """The match with every part scored by these rules, which are given as the last part has them."""
    if earlier := match.earlier:
        theirs = match.game.rules_after(rules, -earlier.standings.played)
        match = _rejoined(match, under(earlier, theirs.model_copy(update={"first_dealer": earlier.rules.first_dealer})))
    return replace(match, rules=rules)


def _rejoined(match: Match, earlier: Match) -> Match:
    assert match.earlier
    entries, old, new = match.entries, last_totals(match.earlier), last_totals(earlier)
    if entries and isinstance(opening := entries[0], CarriedOver):
        # Someone who came back may have been given a total that owes nothing to the one they left on.
        totals = (
            total + new[player] - old[player] if player in earlier.players or old.get(player) == total else total
            for player, total in zip(match.players, opening.adjust, strict=True)
        )
        entries = (opening.model_copy(update={"adjust": tuple(totals)}), *entries[1:])
    rules = match.game.rules_after(match.rules, earlier.played - match.earlier.played)
    return replace(match, earlier=earlier, entries=entries, rules=rules)


def joined(matches: Iterable[Match]) -> list[Match]:
    """A file's matches with their parts put together again, since files list each part as a match.

    A part follows the latest one before it that was carried on, in the same game, by any of the same players.
    """
    whole: dict[str, Match] = {}
    waiting: list[Match] = []
    for match in matches:
        if match.entries and isinstance(match.entries[0], CarriedOver):
            names = set(map(name_key, match.names))
            for earlier in reversed(waiting):
                if earlier.game is match.game and names & set(map(name_key, earlier.names)):
                    waiting.remove(earlier)
                    match = replace(match, earlier=whole.pop(earlier.id))
                    break
        if match.ending == "carried-on" and len(match.parts) < MOST_PARTS:
            waiting = [*waiting[-MOST_PARTS:], match]
        whole[match.id] = match
    return list(whole.values())


def apart(match: Match) -> list[Match]:
    """The inverse of `joined`."""
    return [replace(part, earlier=None) if part.earlier else part for part in match.parts]
