"""Writing a change into a match's record, with the facts that it replaced, and taking one back."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile
from typing import Any

from pydantic import AwareDatetime

from scorekeeper.games import game_named
from scorekeeper.games.models import Frozen, Mark, Seat, parse
from scorekeeper.match import edits
from scorekeeper.match.changes import Change, Facts, in_force
from scorekeeper.match.earlier import succeeded
from scorekeeper.match.entries import CardRound, LineUp, Round, figures, read_entry, write_entry
from scorekeeper.match.match import AgreedEnd, Match
from scorekeeper.match.players import FindPlayers
from scorekeeper.match.standings import Ending
from scorekeeper.match.summary import summarise
from scorekeeper.refusal import Illegal

SHEET = "sheet"
"""The key for a sheet that was replaced whole. Before, it holds that sheet; after, the new one's last line."""
LINES = "lines"
"""The key for the figures of the entries that changed, by line. None is for one that is not on the sheet."""
CAME_BY = "came_by"
"""The key for the imports that had already added a match to the backup that it now comes from."""


class _Sheet(Frozen):
    game: str
    opening: tuple[Seat, ...]
    entries: tuple[dict[str, Any], ...]
    dealer: Seat | None
    played_at: AwareDatetime | None


class _Facts(Frozen):
    """What `Change.before` may hold."""

    rules: dict[str, Any] | None = None
    agreed: tuple[str, int | None] | None = None
    targets: dict[int, int] | None = None
    players: tuple[str, ...] = ()
    started_at: AwareDatetime | None = None
    ending: Ending | None = None
    tiebreak: Mark = False
    winner: Seat | None = None
    note: str = ""
    deleted: Mark = False
    distinct_from: tuple[str, ...] = ()
    lines: dict[int, dict[str, Any] | None] | None = None
    sheet: _Sheet | None = None


def facts_of(match: Match) -> Facts:
    """What a change can alter, apart from the entries."""
    rounds = (entry for entry in match.entries if isinstance(entry, Round))
    return {
        "rules": match.rules.model_dump(mode="json", exclude_none=True),
        "agreed": match.agreed and list(match.agreed),
        "targets": {str(entry.line): entry.target for entry in rounds if entry.target},
        "players": [player.recorded_id for player in match.everyone],
        "started_at": match.started_at and match.started_at.isoformat(),
        "ending": match.ending,
        "tiebreak": match.tiebreak,
        "winner": match.winner,
        "note": match.note,
        "deleted": match.deleted,
        "distinct_from": list(match.distinct_from),
    }


def whole_state(match: Match) -> Facts:
    """Enough for `with_facts` to turn any other state of the match into this one."""
    sheet = {
        "game": match.game.id,
        "opening": list(match.opening),
        "entries": [write_entry(match.game, entry) for entry in match.entries],
        "dealer": match.dealer,
        "played_at": match.played_at and match.played_at.isoformat(),
    }
    return facts_of(match) | {SHEET: sheet}


def recorded(old: Match, new: Match, change: Change, *, is_whole: bool = False) -> Match:
    """`new`, with this change in its list and with whatever left the sheet among its earlier versions."""
    was, now = facts_of(old), facts_of(new)
    if is_whole or old.game.id != new.game.id or _line_ups(old) != _line_ups(new):
        new = succeeded(old, new) if old.game.id == new.game.id else replace(new, earlier=())
        facts: Facts = {"before": whole_state(old), "after": now | {SHEET: new.last_line}}
    else:
        new = succeeded(old, new)
        before = {key: value for key, value in was.items() if value != now[key]}
        after = {key: now[key] for key in before}
        if old.entries is not new.entries:
            _add_lines(old, new, before, after)
        facts = {"before": before, "after": after, **_entry_facts(old, new)}
    alters_result = result_of(old) != result_of(new)
    change = change.model_copy(update={**facts, "alters_result": alters_result})
    return replace(new, changes=(*new.changes, change))


def brought_in(match: Match, change: Change) -> Match:
    """A match that an import adds. Undoing that deletes it."""
    after: Facts = {"deleted": False, SHEET: match.last_line}
    if earlier := _imports_that_keep(match):
        after[CAME_BY] = [arrival.id for arrival in earlier]
    change = change.model_copy(update={"before": {"deleted": True}, "after": after})
    return replace(match, changes=(*match.changes, change))


def is_arrival(change: Change) -> bool:
    """Whether an import added the match, or brought it back."""
    return change.kind in ("import", "backup") and change.before.get("deleted") is True


def changes_of(match: Match) -> tuple[Change, ...]:
    """Its changes, and its deletion if an earlier release made that without noting it."""
    if not match.deleted or any(change.after.get("deleted") for change in match.changes):
        return match.changes
    deletion = Change(id=f"deleted {match.id}", kind="deleted", before={"deleted": False}, after={"deleted": True})
    return (deletion, *match.changes)


def result_of(match: Match) -> set[str]:
    """The ids of its winners, while it counts."""
    if match.deleted:
        return set()
    return {match.players[seat].key for seat in match.standings.winners}


def _line_ups(match: Match) -> list[object]:
    return [len(match.everyone), *(entry for entry in match.entries if isinstance(entry, LineUp))]


def _add_lines(old: Match, new: Match, before: Facts, after: Facts) -> None:
    was = {str(entry.line): figures(old.game, entry) for entry in old.entries if entry.line}
    now = {str(entry.line): figures(new.game, entry) for entry in new.entries if entry.line}
    if changed := [line for line in was | now if was.get(line) != now.get(line)]:
        before[LINES] = {line: was.get(line) for line in changed}
        after[LINES] = {line: now.get(line) for line in changed}


def _entry_facts(old: Match, new: Match) -> Facts:
    """For saying which entry changed, and whose points."""
    if old.entries is new.entries:
        return {}
    summary = summarise(old, new)
    if not summary.line:
        return {}
    was, now = _points_on(old, summary.line), _points_on(new, summary.line)
    points = [(player, was.get(player, 0), now.get(player, 0)) for player in was | now]
    return {"number": summary.number, "points": tuple(each for each in points if each[1] != each[2])}


def _points_on(match: Match, line: int) -> dict[str, int]:
    for index, entry in enumerate(match.entries):
        if entry.line == line:
            ids = [player.recorded_id for player in match.at_table(index)]
            return dict(zip(ids, match.standings.scores[index], strict=True))
    return {}


def with_facts(match: Match, written: Facts, find_players: FindPlayers) -> Match:
    """The match with the facts that a change replaced put back. It is unchecked, and nothing is recorded."""
    facts = parse(_Facts, written)
    plain = {key: getattr(facts, key) for key in ("ending", "tiebreak", "winner", "note", "deleted", "distinct_from")}
    after = replace(match, **{key: value for key, value in plain.items() if key in written})
    if "agreed" in written:
        after = replace(after, agreed=facts.agreed and AgreedEnd(*facts.agreed))
    if facts.sheet:
        return _with_sheet(after, facts, facts.sheet, find_players)
    if facts.players:
        seated = [player.recorded_id for player in match.everyone]
        after = replace(after, everyone=find_players([*facts.players, *seated[len(facts.players) :]]))
    if "started_at" in written:
        after = edits.moved(after, facts.started_at) if facts.started_at else _undated(after)
    if facts.rules is not None:
        after = _with_rules(after, facts.rules)
    after = _with_lines(after, facts.lines or {})
    return after if facts.targets is None else edits.with_targets(after, facts.targets)


def _with_sheet(match: Match, facts: _Facts, sheet: _Sheet, find_players: FindPlayers) -> Match:
    game = game_named(sheet.game)
    return replace(
        match,
        game=game,
        rules=parse(game.rules_type, facts.rules),
        everyone=find_players(facts.players),
        opening=sheet.opening,
        entries=tuple(read_entry(game, entry) for entry in sheet.entries),
        dealer=sheet.dealer,
        started_at=facts.started_at,
        played_at=sheet.played_at,
    )


def _undated(match: Match) -> Match:
    entries = (entry.model_copy(update={"at": None}) if isinstance(entry, Round) else entry for entry in match.entries)
    return replace(match, started_at=None, played_at=None, entries=tuple(entries))


def _with_rules(match: Match, written: Facts) -> Match:
    """A round that was saved since, and that these rules cannot score, keeps its points."""
    rules = parse(match.game.rules_type, written | {"first_dealer": match.rules.first_dealer})
    after = replace(match, rules=rules)
    entries = list(match.entries)
    for index, entry in enumerate(entries):
        if isinstance(entry, CardRound):
            entries[index] = edits.refitted(after, entry, match.standings.scores[index])
    return replace(after, entries=tuple(entries))


def _with_lines(match: Match, lines: Mapping[int, Facts | None]) -> Match:
    for line, wanted in lines.items():
        index = next((index for index, entry in enumerate(match.entries) if entry.line == line), None)
        if wanted is None:
            match = match if index is None else edits.spliced(edits.with_dealers(match), index, index + 1)
        elif index is None or figures(match.game, match.entries[index]) != wanted:
            versions = (version for version in match.earlier if version.entry.line == line)
            version = next((version for version in versions if figures(match.game, version.entry) == wanted), None)
            if version is None:
                raise Illegal("no-such-entry")
            match = edits.put_back(match, version)
    return match


def kept_by_import(match: Match) -> Match:
    """A match that two people imported apart stays when one of them undoes their import."""
    return replace(match, deleted=False) if match.deleted and _imports_that_keep(match) else match


def _imports_that_keep(match: Match) -> list[Change]:
    """The imports that have added the match since it was last deleted, and have not been undone."""
    deciding = [change for change in in_force(match.changes) if change.kind != "undo" and "deleted" in change.after]
    return list(takewhile(is_arrival, reversed(deciding)))


def _with_same_arrival(match: Match, ids: set[str]) -> set[str]:
    """An import, and the restoring of a backup that holds it, added the match only once. They are undone together."""
    for arrival in _imports_that_keep(match):
        came_by = arrival.after.get(CAME_BY)
        together = {arrival.id, *map(str, came_by if isinstance(came_by, list) else ())}
        if together & ids:
            ids = ids | together
    return ids


def undone(match: Match, ids: set[str], undo: Change, find_players: FindPlayers) -> Match:
    """The match with these of its changes taken back, the latest first, and with that recorded as `undo`."""
    match = replace(match, changes=changes_of(match))
    ids = _with_same_arrival(match, ids)
    taken_back = [change for change in match.changes if change.id in ids]
    undo = undo.model_copy(update={"undoes": tuple(change.id for change in taken_back)})
    after = match
    for change in reversed(taken_back):
        after = with_facts(after, change.before, find_players)
    is_kept = not kept_by_import(replace(after, changes=(*match.changes, undo))).deleted
    after = replace(after, deleted=not is_kept)
    if any(change.before.keys() != {"deleted"} for change in taken_back):
        after = edits.without_stale_tie(after)
        after.check()
    return recorded(match, after, undo, is_whole=any(SHEET in change.before for change in taken_back))


def built_on(match: Match, ids: set[str]) -> tuple[list[Change], int]:
    """What undoing these changes would also take away: later changes of the same facts, and rounds saved since."""
    later: list[Change] = []
    touched: list[Change] = []
    for change in in_force(changes_of(match)):
        if change.id in ids:
            touched.append(change)
        elif not is_arrival(change) and not change.undoes and any(_overlap(each, change) for each in touched):
            later.append(change)
    last_lines = [change.after[SHEET] for change in touched if isinstance(change.after.get(SHEET), int)]
    if not last_lines:
        return later, 0
    return later, sum(1 for entry in match.entries if isinstance(entry, Round) and entry.line > min(last_lines))


def _overlap(earlier: Change, later: Change) -> bool:
    if SHEET in earlier.after or SHEET in later.after:
        return True
    shared = earlier.before.keys() & later.before.keys()
    return bool(shared - {LINES}) or (LINES in shared and bool({*earlier.before[LINES]} & {*later.before[LINES]}))


def check_changes(match: Match) -> None:
    """Refuse a change from outside whose facts have the wrong shape."""
    for change in match.changes:
        parse(_Facts, change.before)
