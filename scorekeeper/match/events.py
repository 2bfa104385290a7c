"""What can happen to a match, as it is stored for good: add fields with defaults, and never rename one.

Players are named by id, so renaming one touches no event.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from scorekeeper.games import game_named
from scorekeeper.games.game import AnyGame
from scorekeeper.games.models import Frozen, parse
from scorekeeper.games.names import in_order
from scorekeeper.match.entries import Entry, read_entry, write_entry
from scorekeeper.match.match import EarlierVersion, Match
from scorekeeper.match.players import Player
from scorekeeper.match.source import Source

Written = dict[str, Any]
Who = Mapping[str, Player]


class Started(Frozen):
    """The match begins, or an import replaces it. Nothing before this can be undone."""

    game: str
    facts: Written
    entries: tuple[Written, ...] = ()
    earlier: tuple[Written, ...] = ()
    source: Source | None = None


def _facts(match: Match) -> Written:
    """All but its game, its entries and its shelf."""
    return {
        "everyone": [player.id for player in match.everyone],
        "rules": match.rules.model_dump(mode="json"),
        "opening": list(match.opening),
        "totals_before": list(match.totals_before),
        **{key: (time := getattr(match, key)) and time.isoformat() for key in ("started_at", "played_at")},
        **{
            key: getattr(match, key)
            for key in ("ending", "deleted", "note", "dealer", "winner", "played_before", "order")
        },
    }


def _with_facts(match: Match, facts: Written, who: Who) -> Match:
    readers: dict[str, Callable[[Any], Any]] = {
        "everyone": lambda ids: tuple(who[each] for each in ids),
        "rules": lambda rules: parse(match.game.rules_type, rules),
        "opening": tuple,
        "totals_before": tuple,
        "note": in_order,
        **dict.fromkeys(("started_at", "played_at"), lambda time: time and datetime.fromisoformat(time)),
    }
    return replace(match, **{key: readers[key](value) if key in readers else value for key, value in facts.items()})


def _written(match: Match, stretch: range) -> tuple[Written, ...]:
    return tuple(write_entry(match.game, match.entries[index], index + 1) for index in stretch)


def _read(game: AnyGame, entries: tuple[Written, ...], start: int = 0) -> tuple[Entry, ...]:
    return tuple(read_entry(game, entry, line) for line, entry in enumerate(entries, start + 1))


def start_of(match: Match, source: Source | None = None) -> Started:
    """The one event that brings a whole match into being."""
    earlier = (
        vars(each) | {"entry": write_entry(match.game, each.entry), "players": [player.id for player in each.players]}
        for each in match.earlier
    )
    return Started(
        game=match.game.id,
        facts={
            key: value for key, value in _facts(match).items() if value or (key in ("dealer", "winner") and value == 0)
        },
        entries=_written(match, range(len(match.entries))),
        earlier=tuple(earlier),
        source=source,
    )


def started(match_id: str, start: Started, who: Who) -> Match:
    game = game_named(start.game)
    earlier = (
        EarlierVersion(
            read_entry(game, each["entry"]),
            tuple(who[player] for player in each["players"]),
            tuple(each["points"]),
            each["index"],
            each["number"],
        )
        for each in start.earlier
    )
    match = Match(match_id, game, (), game.rules_type(), _read(game, start.entries), earlier=tuple(earlier))
    return _with_facts(match, start.facts, who)
