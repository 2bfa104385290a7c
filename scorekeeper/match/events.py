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
from scorekeeper.match.earlier import differing
from scorekeeper.match.edits import spliced
from scorekeeper.match.entries import Entry, read_entry, write_entry
from scorekeeper.match.match import EarlierVersion, Match
from scorekeeper.match.players import Player

Written = dict[str, Any]
Who = Mapping[str, Player]


class Source(Frozen):
    """The import that brought a match. One with no id in its file is known again by these."""

    slot: str = ""
    """Made from the file's bytes and the match's position."""
    names: str = ""
    """Made from its players' names, as the file had them."""
    is_sheet: bool = False
    """The file did not state its rules, so they are no guide to the table's own."""


class Started(Frozen):
    """The match begins, or an import replaces it. Nothing before this can be undone."""

    game: str
    facts: Written
    entries: tuple[Written, ...] = ()
    earlier: tuple[Written, ...] = ()
    source: Source | None = None


class Changed(Frozen):
    """Some facts are now these, and these entries stand in place of those from `start` to `end`."""

    facts: Written
    start: int = 0
    end: int = 0
    entries: tuple[Written, ...] = ()
    entered: Written | None = None
    """If it ended the round being entered, the draft, which an undo hands back."""


class Undone(Frozen):
    pass


class Redone(Frozen):
    pass


Event = Started | Changed | Undone | Redone
KINDS: dict[str, type[Event]] = {"started": Started, "changed": Changed, "undone": Undone, "redone": Redone}
KIND_OF = {event_type: kind for kind, event_type in KINDS.items()}


def _facts(match: Match) -> Written:
    """All but its game, its entries and its shelf."""
    return {
        "everyone": [player.id for player in match.everyone],
        "rules": match.rules.model_dump(mode="json"),
        "opening": list(match.opening),
        "totals_before": list(match.totals_before),
        **{key: (time := getattr(match, key)) and time.isoformat() for key in ("started_at", "played_at")},
        **{key: getattr(match, key) for key in ("ending", "deleted", "note", "dealer", "played_before", "order")},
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
        facts={key: value for key, value in _facts(match).items() if value or (key == "dealer" and value == 0)},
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


def change_between(before: Match, after: Match, entered: Written | None = None) -> Changed:
    old, (gone, come) = _facts(before), differing(before.entries, after.entries)
    facts = {key: value for key, value in _facts(after).items() if value != old[key]}
    return Changed(facts=facts, start=gone.start, end=gone.stop, entries=_written(after, come), entered=entered)


def changed(match: Match, change: Changed, who: Who) -> Match:
    entries = _read(match.game, change.entries, change.start)
    return _with_facts(spliced(match, change.start, change.end, *entries), change.facts, who)
