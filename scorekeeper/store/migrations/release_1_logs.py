"""Replaying the logs of releases 1.0 and 1.1, in which each line-up had a log of its own.

Every step is replayed as a change to one whole match, so Undo, Redo and a round's earlier versions all survive.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import count
from typing import NamedTuple

from scorekeeper.store.migrations.old_rules import Entry, State, count_rounds, dealers, kind_of
from scorekeeper.store.migrations.release_1_parts import BROUGHT_OVER, carried_forward, games_left, joined, rounds_in
from scorekeeper.store.migrations.release_2_logs import EMPTY, Event, since_last_start
from scorekeeper.store.migrations.replay import Replay, Written

CARRIED_ON = "carried-on"
TAKE_BACK = "take back "
Parts = list[State]


@dataclass
class Log:
    events: list[Event] = field(default_factory=list)
    players: list[str] = field(default_factory=list)

    @property
    def follows(self) -> str | None:
        """The id of the part that this one carries on."""
        return since_last_start(self.events)[0].body.get("follows")

    @property
    def is_withdrawn(self) -> bool:
        """Whether it is of a line-up that was undone. Nothing that counts was played under one."""
        return self.events[-1].kind == "deleted" and self.events[-1].command.startswith(TAKE_BACK)


class _Step(NamedTuple):
    before: Parts
    after: Parts
    is_shown: bool
    """Whether it made any difference to the whole match."""


def draft_of(written: Written, *, is_counted: bool = False) -> Written:
    """A half-entered round of Goat 'n' Goat did not say whose penalties had been counted."""
    if "penalties" not in written or "counted" in written:
        return written
    return written | {"counted": [is_counted and cards is not None for cards in written["penalties"]]}


class JoinedReplay:
    """Replays a match from the log of its last part."""

    def __init__(self, logs: Mapping[str, Log], last: str) -> None:
        self.ids: list[str] = []
        """Of its parts, the first first."""
        self.replay: Replay
        self._logs = logs
        self._lines = count(1)
        parts = self._through(last)
        if parts[-1]["ending"] == CARRIED_ON:
            self._show(joined(parts, is_carried_on=True))

    def _through(self, part_id: str) -> Parts:
        log = self._logs[part_id]
        earlier = self._through(log.follows) if log.follows and log.follows in self._logs else []
        self.ids.append(part_id)
        return self._play(part_id, earlier, since_last_start(log.events))

    def _play(self, part_id: str, earlier: Parts, events: list[Event]) -> Parts:
        parts = [*earlier, self._started(part_id, events[0].body)]
        if earlier:
            self._show(joined(parts), {})
        else:
            marks = events[0].command.split()
            source = dict(zip(("slot", "names"), marks[2:], strict=False)) if marks[0] == "import" else None
            self.replay = Replay(joined(parts), source, [])
        past: list[_Step] = []
        future: list[_Step] = []
        for command, kind, body in events[1:]:
            if kind == "undone":
                future.append(past.pop())
                parts = future[-1].before
                if future[-1].is_shown:
                    self.replay.undo()
            elif kind == "redone":
                past.append(future.pop())
                parts = past[-1].after
                if past[-1].is_shown:
                    self.replay.redo()
            elif kind == "taken-back":
                self._take_back(command.removeprefix(TAKE_BACK), parts)
                past = past[:-1] if past and not past[-1].is_shown else past
                future = []
                parts = [*parts[:-1], parts[-1] | {"ending": None}]
            else:
                after = self._changed(parts, kind, body)
                ends_round = kind == "entry-added" and "adjust" not in body["entry"]
                entered = draft_of(body.get("entered") or {}, is_counted=True) if ends_round else None
                past.append(_Step(parts, after, self._show(joined(after), entered)))
                future = []
                parts = after
        return parts

    def _take_back(self, part_id: str, parts: Parts) -> None:
        """A line-up of release 1.1 that was withdrawn, once everything played under it had been undone."""
        events = self._logs[part_id].events
        starts = [at for at, event in enumerate(events) if event.kind == "started"]
        self._play(part_id, parts, events[starts[0] : starts[1]])
        self.replay.undo()

    def _show(self, state: State, entered: Written | None = None) -> bool:
        is_news = state != self.replay.state
        if is_news:
            self.replay.change(state, entered)
        return is_news

    def _started(self, part_id: str, body: Written) -> State:
        part: State = EMPTY | {
            "game": body["game"],
            "everyone": self._logs[part_id].players,
            "rules": body["rules"],
            "entries": [_entry(entry, line=next(self._lines)) for entry in body.get("entries", ())],
            "ending": body.get("ending"),
            "started_at": body["at"],
            "played_at": body.get("played_at") or body["at"],
            "note": body.get("note", ""),
        }
        dealt = zip(part["entries"], dealers(part), strict=False)
        return part | {"entries": [_entry(entry, dealer=dealer) for entry, dealer in dealt]}

    def _changed(self, parts: Parts, kind: str, body: Written) -> Parts:
        if kind == "rules-changed":
            parts = carried_forward(parts, _under(parts, body))
            for repair in body.get("repairs", ()):
                parts = self._changed(parts, "entry-changed", repair)
            return parts
        if kind == "redated":
            by = datetime.fromisoformat(body["began"]) - datetime.fromisoformat(parts[0]["started_at"])
            return [_moved(part, by) for part in parts]
        at = len(parts) - 1 - body.get("back", 0)
        changed = parts[at] | self._new_facts(parts[at], kind, body)
        return carried_forward(parts, [*parts[:at], changed, *parts[at + 1 :]])

    def _new_facts(self, part: State, kind: str, body: Written) -> Written:
        entries = list(part["entries"])
        index = body.get("index", 0)
        if kind == "entry-added":
            dealer = (part["rules"]["first_dealer"] + count_rounds(entries[:index])) % len(part["everyone"])
            entries.insert(index, _entry(body["entry"], line=next(self._lines), dealer=dealer, at=body["at"]))
            return {"entries": entries, "played_at": body["at"]}
        if kind == "entry-changed":
            marks = {key: entries[index][key] for key in ("line", "dealer", "at") if key in entries[index]}
            entries[index] = _entry(body["entry"], **marks)
            return {"entries": entries}
        if kind == "entry-deleted":
            del entries[index]
            return {"entries": entries}
        if kind == "dealer-set":
            return {"rules": part["rules"] | body}
        if kind == "ended" and body["ending"] == CARRIED_ON:
            return {"ending": CARRIED_ON}
        if kind == "ended":
            return {"ending": body["ending"], "played_at": body["at"]}
        facts: dict[str, Written] = {"noted": body, "reopened": {"ending": None}, "deleted": {"deleted": True}}
        return facts[kind]


def _entry(written: Entry, **marks: object) -> Entry:
    entry = {key: value for key, value in written.items() if value is not False and key != "carried"}
    if kind_of(entry) == "round":
        return entry | marks
    note = BROUGHT_OVER if written.get("carried") else entry.get("note", "")
    return entry | {"note": note, "line": marks.get("line", entry.get("line"))}


def _under(parts: Parts, body: Written) -> Parts:
    """With new rules for the last part, and for the earlier ones too if the change was `throughout`."""
    changed = [*parts[:-1], parts[-1] | {"rules": body["rules"]}]
    if body.get("throughout"):
        for at, part in enumerate(parts[:-1]):
            rules = games_left(body["rules"], -rounds_in(parts[at:-1]))
            changed[at] = part | {"rules": rules | {"first_dealer": part["rules"]["first_dealer"]}}
    return changed


def _moved(part: State, by: timedelta) -> State:
    def later(time: str) -> str:
        return (datetime.fromisoformat(time) + by).isoformat()

    entries = [entry | {"at": later(entry["at"])} if "at" in entry else entry for entry in part["entries"]]
    return part | {"started_at": later(part["started_at"]), "played_at": later(part["played_at"]), "entries": entries}
