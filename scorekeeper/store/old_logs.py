"""Migration 3: rewriting the logs of releases 1.0 and 1.1, in which each line-up had a log of its own.

Each is replayed by the rules of its day, and every step is written again as a change to one whole match. So Undo,
Redo and a round's earlier versions all survive.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import count
from typing import Any, NamedTuple

from scorekeeper.games import game_named
from scorekeeper.games.game import AnyGame
from scorekeeper.games.models import parse
from scorekeeper.games.names import in_order
from scorekeeper.match import events
from scorekeeper.match.edits import dealt_by, moved, spliced, with_dealers
from scorekeeper.match.entries import Entry, Round, read_entry
from scorekeeper.match.match import Match
from scorekeeper.match.parts import (
    CARRIED_ON,
    brought_over,
    games_left,
    joined,
    old_draft,
    old_entry,
    rounds_in,
    totals_of,
)
from scorekeeper.match.players import Player
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import Database
from scorekeeper.store.logs import Rows
from scorekeeper.store.players import all_players

Parts = tuple[Match, ...]
Body = dict[str, Any]
TAKE_BACK = "take back "
_DAMAGE = (LookupError, TypeError, ValueError, AttributeError, RecursionError, Refusal)


class _Event(NamedTuple):
    command: str
    kind: str
    body: str


@dataclass
class _Log:
    players: list[Player] = field(default_factory=list)
    events: list[_Event] = field(default_factory=list)
    follows: str | None = None

    @property
    def is_taken_back(self) -> bool:
        return any(event.kind == "deleted" and event.command.startswith(TAKE_BACK) for event in self.events)


def migrate(db: Database) -> None:
    logs, who, rows = defaultdict[str, _Log](_Log), all_players(db), Rows()
    link = "CASE WHEN json_valid(body) THEN json_extract(body, '$.follows') END"
    for match, follows, *event in db.rows(
        f"SELECT match, {link}, command, kind, body FROM events ORDER BY 1, revision"
    ):
        logs[match].events.append(_Event(*event))
        logs[match].follows = follows if event[1] == "started" else logs[match].follows
    for match, player in db.rows("SELECT match, player FROM seats ORDER BY match, seat"):
        logs[match].players.append(who[player])
    followed, done = {log.follows for log in logs.values()}, dict[str, str]()
    tiebreaks = {row[0] for row in db.rows("SELECT match FROM drafts WHERE tiebreak")}
    for (last,) in db.rows("SELECT id FROM matches ORDER BY status = 'deleted', started"):
        if last in followed or logs[last].is_taken_back:
            continue
        replay = _Replay(logs)
        try:
            replay.whole(last)
        except _DAMAGE:  # It is left as it is, for whoever opens it to be told of.
            continue
        match_id = next(part for part in replay.ids if part not in done)
        done = done if len(replay.ids) == 1 else dict.fromkeys(replay.ids, match_id) | done
        done[match_id] = match_id
        for revision, (command, event) in enumerate(replay.events, 1):
            rows.append(match_id, revision, command or f"migrated {revision}", event)
        rows.summarise(replace(replay.match, id=match_id), tiebreak=last in tiebreaks)
        if last != match_id:
            db.rows("DELETE FROM drafts WHERE match = ?", match_id)
            db.rows("UPDATE drafts SET match = ? WHERE match = ?", match_id, last)
            db.rows("UPDATE OR REPLACE sittings SET match = ? WHERE match = ?", match_id, last)
    former = [(part, whole) for part, whole in done.items() if part != whole]
    for table, column in (("events", "match"), ("seats", "match"), ("matches", "id")):
        db.each(f"DELETE FROM {table} WHERE {column} = ?", ((part,) for part in done))
    for table in ("drafts", "sittings"):
        db.each(f"DELETE FROM {table} WHERE match = ?", ((part,) for part, _ in former))
    db.each("UPDATE tables SET match = ?2 WHERE match = ?1", former)
    db.each("INSERT INTO former_ids VALUES (?, ?)", former)
    for match, body in db.rows("SELECT match, body FROM drafts WHERE json_valid(body)"):
        db.rows("UPDATE drafts SET body = ? WHERE match = ?", json.dumps(old_draft(json.loads(body))), match)
    rows.write(db)


class _Replay:
    def __init__(self, logs: dict[str, _Log]) -> None:
        self.ids: list[str] = []
        self.events: list[tuple[str, events.Event]] = []
        self.match: Match
        self._logs = logs
        self._lines = count(1)

    def whole(self, last: str) -> None:
        parts = self._through(last)
        if parts[-1].ending == CARRIED_ON:
            self._show(_whole(parts, is_carried_on=True))

    def _through(self, part_id: str) -> Parts:
        log = self._logs[part_id]
        earlier = self._through(log.follows) if log.follows in self._logs else ()
        *replaced, latest = (at for at, event in enumerate(log.events) if event.kind == "started")
        for at in () if earlier else replaced:  # An import knows a match again by any of these.
            self._play(part_id, (), log.events[at : at + 1])
        return self._play(part_id, earlier, log.events[latest:])

    def _play(self, part_id: str, earlier: Parts, history: Sequence[_Event]) -> Parts:
        self.ids.append(part_id)
        if not earlier:
            self._lines = count(1)
        parts = (*earlier, self._started(part_id, json.loads(history[0].body)))
        if earlier:
            self._show(_whole(parts), {})
        else:
            self.match, marks = _whole(parts), history[0].command.split()
            source = events.Source.model_validate(dict(zip(("slot", "names"), marks[2:], strict=False)))
            self.events.append(("", events.start_of(self.match, source if marks[0] == "import" else None)))
        past, future = list[tuple[Parts, Parts, bool]](), list[tuple[Parts, Parts, bool]]()
        for command, kind, written in history[1:]:
            if kind in ("undone", "redone"):
                source_stack, target_stack = (past, future) if kind == "undone" else (future, past)
                target_stack.append(step := source_stack.pop())
                parts = step[0] if kind == "undone" else step[1]
                self.match = _whole(parts)
                self.events += [("", events.Undone() if kind == "undone" else events.Redone())] * step[2]
            elif kind == "taken-back":
                self._take_back(command.removeprefix(TAKE_BACK), parts)
                del past[-1 if past and not past[-1][2] else len(past) :], future[:]
                parts = (*parts[:-1], replace(parts[-1], ending=None))
            else:
                before, body = parts, json.loads(written)
                parts, is_round = self._changed(parts, kind, body), "adjust" not in body.get("entry", ())
                entered = old_draft(body.get("entered") or {}, is_counted=True)
                is_shown = self._show(_whole(parts), entered if kind == "entry-added" and is_round else None)
                past, future = [*past, (before, parts, is_shown)], []
        return parts

    def _take_back(self, part_id: str, parts: Parts) -> None:
        """A line-up that was withdrawn, once everything played under it had been undone."""
        history, before = self._logs[part_id].events, self.match
        starts = [at for at, event in enumerate(history) if event.kind == "started"]
        self._play(part_id, parts, history[starts[-2] : starts[-1]])
        self.events.append(("", events.Undone()))
        self.match = before

    def _show(self, match: Match, entered: Body | None = None) -> bool:
        if is_news := match != self.match:
            self.events.append(("", events.change_between(self.match, match, entered)))
        self.match = match
        return is_news

    def _entry(self, game: AnyGame, written: Body, **marks: object) -> Entry:
        entry = read_entry(game, old_entry(written))
        return entry.model_copy(update={key: value for key, value in marks.items() if hasattr(entry, key)})

    def _started(self, part_id: str, body: Body) -> Match:
        game, times = game_named(body["game"]), (body["at"], body.get("played_at") or body["at"])
        entries = tuple(self._entry(game, entry, line=next(self._lines)) for entry in body.get("entries", ()))
        players, rules = tuple(self._logs[part_id].players), parse(game.rules_type, body["rules"])
        started, played = map(datetime.fromisoformat, times)
        note = in_order(body.get("note", ""))
        return with_dealers(
            Match(part_id, game, players, rules, entries, body.get("ending"), started, played, note=note)
        )

    def _changed(self, parts: Parts, kind: str, body: Body) -> Parts:
        where = len(parts) - 1 - body.get("back", 0)
        part, index, when = parts[where], body.get("index", 0), datetime.fromisoformat(body.get("at", "2000-01-01"))
        match kind:
            case "entry-added":
                dealer = (part.rules.first_dealer + rounds_in(part.before(index))) % part.seats
                entry = self._entry(part.game, body["entry"], line=next(self._lines), dealer=dealer, at=when)
                part = replace(spliced(part, index, index, entry), played_at=when)
            case "entry-changed":
                marks = {key: getattr(part.entries[index], key, None) for key in ("line", "dealer", "at")}
                part = spliced(part, index, index + 1, self._entry(part.game, body["entry"], **marks))
            case "entry-deleted":
                part = spliced(part, index, index + 1)
            case "rules-changed":
                rules, before = parse(part.game.rules_type, body["rules"]), parts

                def ruled(at: int, each: Match) -> Match:
                    theirs = games_left(rules, -rounds_in(*before[at:-1]))
                    theirs = theirs.model_copy(update={"first_dealer": each.rules.first_dealer})
                    return replace(
                        each, rules=rules if at == where else theirs if body.get("throughout") else each.rules
                    )

                parts = _rebuilt(parts, ruled)
                for repair in body.get("repairs", ()):
                    parts = self._changed(parts, "entry-changed", repair)
                return parts
            case "redated":
                by = datetime.fromisoformat(body["began"]) - (parts[0].started_at or when)
                return tuple(moved(each, (each.started_at or when) + by) for each in parts)
            case "dealer-set":
                part = replace(part, rules=part.rules.model_copy(update=body))
            case "ended":
                is_seen = body["ending"] != CARRIED_ON
                part = replace(part, ending=body["ending"], played_at=when if is_seen else part.played_at)
            case _:
                facts: dict[str, Body] = {"noted": body, "reopened": {"ending": None}, "deleted": {"deleted": True}}
                part = replace(part, **facts[kind])
        return _rebuilt(parts, lambda at, each: part if at == where else each)


def _whole(parts: Parts, *, is_carried_on: bool = False) -> Match:
    last = parts[-1]
    last = replace(last, ending=last.ending if last.ending in ("stopped", "abandoned") else None)
    match = joined((*parts[:-1], last), is_carried_on=is_carried_on)
    if match is last and any(isinstance(entry, Round) for entry in last.entries):
        return dealt_by(match, (last.rules.first_dealer + last.played) % last.seats)
    return match


def _last_totals(parts: Sequence[Match]) -> dict[Player, int]:
    return {player: total for part in parts for player, total in zip(part.players, totals_of(part), strict=True)}


def _rebuilt(parts: Parts, change: Callable[[int, Match], Match]) -> Parts:
    """Each part changed, with the difference carried into the totals that later ones opened with."""
    rebuilt: list[Match] = []
    for at, part in enumerate(parts):
        if at and (opening := brought_over(part)):
            old, new = _last_totals(parts[:at]), _last_totals(rebuilt)
            # Someone who came back may have been given a total that owes nothing to the one they left on.
            totals = (
                total + new[player] - old[player]
                if player in parts[at - 1].players or old.get(player) == total
                else total
                for player, total in zip(part.players, opening.adjust, strict=True)
            )
            part = spliced(part, 0, 1, opening.model_copy(update={"adjust": tuple(totals)}))
        rules = games_left(part.rules, rounds_in(*rebuilt) - rounds_in(*parts[:at]))
        rebuilt.append(change(at, replace(part, rules=rules)))
    return tuple(rebuilt)
