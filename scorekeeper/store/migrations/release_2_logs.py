"""Replaying a log of release 2.0, whose events are `started`, `changed`, `undone` and `redone`."""

from typing import Any, NamedTuple

from scorekeeper.store.migrations.old_rules import Entry, State
from scorekeeper.store.migrations.replay import Replay, Written

EMPTY: State = {
    "opening": [],
    "ending": None,
    "deleted": False,
    "note": "",
    "dealer": None,
    "started_at": None,
    "played_at": None,
    "order": 0,
}


class Event(NamedTuple):
    command: str
    kind: str
    body: dict[str, Any]


def since_last_start(events: list[Event]) -> list[Event]:
    """An import that replaced a match started its log again."""
    starts = [index for index, event in enumerate(events) if event.kind == "started"]
    return events[starts[-1] :]


def replayed(events: list[Event]) -> Replay:
    first, *later = since_last_start(events)
    start = first.body
    state = EMPTY | start["facts"] | {"game": start["game"], "entries": _with_lines(start["entries"], 0)}
    replay = Replay(state, start.get("source"), [_earlier_version(each) for each in start["shelf"]])
    for _, kind, body in later:
        if kind == "changed":
            old = replay.state["entries"]
            entries = [*old[: body["start"]], *_with_lines(body["entries"], body["start"]), *old[body["end"] :]]
            replay.change(replay.state | body["facts"] | {"entries": entries}, body["entered"])
        else:
            {"undone": replay.undo, "redone": replay.redo}[kind]()
    return replay


def _with_lines(entries: list[Entry], start: int) -> list[Entry]:
    """An entry that does not name its line has the one of its position."""
    return [entry if "lineup" in entry else {"line": line} | entry for line, entry in enumerate(entries, start + 1)]


def _earlier_version(stored: Written) -> Written:
    return {key: stored[key] for key in ("entry", "points", "index", "number")} | {"player_ids": stored["players"]}
