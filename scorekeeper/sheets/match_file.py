"""The match file and the backup: JSON, in and out."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import islice
from typing import Annotated, Any

from pydantic import Field

from scorekeeper.games import game_named
from scorekeeper.games.models import Frozen, parse
from scorekeeper.match.entries import Entry, check_length, numbered, read_entry, write_entry
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player, inert, known_name, line_up, name_seat
from scorekeeper.match.standings import Status
from scorekeeper.refusal import Caution, Malformed, Refusal, located
from scorekeeper.sheets.identity import with_ids
from scorekeeper.sheets.reading import Form, Reading, as_id, check_matches

VERSION = 1
DEEPEST = 20
MOST_OBJECTS = 1_000_000
MOST_LISTS = 2_500_000
MOST_ITEMS = 7_000_000
"""About what 50 MB of matches hold. The same bytes spent on less would take gigabytes to parse."""
LONGEST_RUN = 1_000_000
_RUN = re.compile(rf"[\[\]{{}}][^\[\]{{}}]{{{LONGEST_RUN}}}")
MOST_VALUES = 100
"""More keys than an object has, and more values than a list in a round. Validation keeps an error for each."""

Text = Annotated[str, Field(strict=True)]


class _Match(Frozen):
    game: Text
    players: Annotated[list[Text], Field(fail_fast=True)]
    rules: dict[str, Any] | None = None
    rounds: list[Any] = Field(default_factory=list)
    id: Text | None = None
    player_ids: Annotated[list[Text], Field(fail_fast=True)] | None = None
    started_at: Text | None = None
    played_at: Text | None = None
    status: Status | None = None
    note: Text = ""


class _Player(Frozen):
    id: Text
    name: Text


class _Backup(Frozen):
    version: Annotated[int, Field(strict=True, ge=1)]
    players: list[Any] = Field(default_factory=list)
    matches: list[Any]


def read_json(text: str, fingerprint: str) -> Reading:
    data = _load(text)
    if isinstance(data, dict) and data.keys() & {"plays", "playerScores", "sourcePlayId"}:
        raise Malformed("bg-stats-file")
    if not (isinstance(data, dict) and ("version" in data or "matches" in data)):
        return read_matches("match-file", data if isinstance(data, list) else [data], fingerprint)
    version = data.get("version")
    if isinstance(version, int | float) and version > VERSION:
        raise Malformed("backup-newer", version=version, known=VERSION)
    backup = parse(_Backup, _cut(data))
    players = []
    for position, listed in enumerate(backup.players, 1):
        with located(position=position):
            player = parse(_Player, _cut(listed))
            players.append(Player(known_name(player.name), as_id(player.id)))
    return replace(read_matches("backup", backup.matches, fingerprint), players=players)


def read_matches(form: Form, records: Iterable[object], fingerprint: str) -> Reading:
    matches, ids = [], set()
    notes: dict[int, Sequence[Caution]] = {}
    for index, data in enumerate(records):
        with located(match=index + 1):
            record = parse(_Match, _cut(data))
            matches.append(match := _read_match(record, as_id(record.id) if record.id else ""))
            if match.id and match.id in ids:
                raise Malformed("id-twice", value=record.id)
            ids.add(match.id)
        if record.status and record.status != match.standings.status:
            notes[index] = [Caution("status-differs", facts={"said": record.status, "found": match.standings.status})]
    return with_ids(Reading(form, matches, notes), fingerprint, [match.started_at for match in matches])


def _read_match(record: _Match, match_id: str) -> Match:
    game = game_named(record.game)
    seats = len(record.players)
    if seats not in game.players:
        line_up(game, [Player("")] * seats)  # Refuses the count, without making a player of each name.
    ids = record.player_ids or [""] * seats
    if len(ids) != seats:
        raise Malformed("not-one-each", key="player_ids", given=len(ids), seats=seats)
    players = line_up(game, [Player(name, key and as_id(key)) for name, key in zip(record.players, ids, strict=True)])
    rules = parse(game.rules_type, _cut(record.rules or {}))
    adjustments = [isinstance(data, dict) and "adjust" in data for data in record.rounds]
    check_length(adjustments.count(False), adjustments.count(True))
    entries: list[Entry] = []
    for data, number in zip(record.rounds, numbered(adjustments), strict=True):
        try:
            _check_lists(data, seats)
            entries.append(read_entry(game, _cut(data)))
        except Refusal as refusal:
            raise name_seat(refusal, record.players).at(**number) from None
    ending = None if record.status in (None, "playing", "finished") else record.status
    started, played = _time("started_at", record.started_at), _time("played_at", record.played_at)
    match = Match(match_id, game, players, rules, tuple(entries), ending, started, played, note=record.note)
    match.check()
    for data, entry, number in zip(record.rounds, entries, match.numbers, strict=True):
        # A choice that these rules would ignore is a slip somewhere, in the round or in the rules.
        ignored = data.keys() - write_entry(game, entry, rules).keys()
        for key in ignored:
            if isinstance(data[key], str):
                raise Malformed("key-unused", key=key).at(**number)
    return match


def _cut(data: object) -> object:
    """An object's first keys, which are enough to find an unknown one."""
    return dict(islice(data.items(), MOST_VALUES)) if isinstance(data, dict) and len(data) > MOST_VALUES else data


def _check_lists(entry: object, seats: int) -> None:
    for key, value in entry.items() if isinstance(entry, dict) else ():
        if isinstance(value, list) and len(value) > MOST_VALUES:
            raise Malformed("not-one-each", key=key[:60], given=len(value), seats=seats)


def _time(key: str, written: str | None) -> datetime | None:
    if not written:
        return None
    try:
        time = datetime.fromisoformat(written)
    except ValueError:
        time = None
    if time is None or time.tzinfo is None or not 1900 <= time.year <= 2999:
        raise Malformed("bad-time", key=key, value=written)
    return time


def check_bulk(text: str) -> None:
    """The limits that are tested before parsing, since parsing is what would take the time and the memory."""
    if text.startswith("[" * (DEEPEST + 1)):
        raise Malformed("json-too-deep", limit=DEEPEST)
    if text.count("{") > MOST_OBJECTS or text.count("[") > MOST_LISTS or text.count(",") > MOST_ITEMS:
        raise Malformed("json-too-busy", objects=MOST_OBJECTS, lists=MOST_LISTS, items=MOST_ITEMS)
    check_matches(text.count('"game"'))
    if len(text) > LONGEST_RUN and _RUN.search(text):
        raise Malformed("json-long-run", limit=LONGEST_RUN)


def _load(text: str) -> Any:
    check_bulk(text)
    try:
        data = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise Malformed("json-broken", detail=error.msg, line=error.lineno, column=error.colno) from None
    except RecursionError:
        raise Malformed("json-too-deep", limit=DEEPEST) from None
    except ValueError:
        raise Malformed("json-huge-number") from None
    level = [data] if isinstance(data, list | dict) else []
    for _ in range(DEEPEST):
        inside = (item for box in level for item in (box.values() if isinstance(box, dict) else box))
        level = [item for item in inside if isinstance(item, (list, dict))]
    if level:
        raise Malformed("json-too-deep", limit=DEEPEST)
    return data


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        unseen = set(record)
        for key, _ in pairs:
            if key not in unseen:
                raise Malformed("key-twice", key=key)
            unseen.remove(key)
    return record


def contents(match: Match) -> dict[str, Any]:
    """What an import compares, apart from who played and when."""
    return {
        "game": match.game.id,
        "rules": match.rules.model_dump(exclude_none=True),
        "status": match.standings.status,
        "rounds": [write_entry(match.game, entry, match.rules) for entry in match.entries],
        **({"note": match.note} if match.note else {}),
    }


def write_backup(players: Iterable[Player], matches: Iterable[Match]) -> str:
    """One player or match to a line, which stays readable at any size."""

    def lines(records: Iterable[dict[str, Any]]) -> str:
        return ",".join(f"\n{inert(json.dumps(record, ensure_ascii=False))}" for record in records)

    people = lines({"id": player.id, "name": player.name} for player in sorted(players, key=lambda p: p.id))
    return f'{{"version": {VERSION},\n"players": [{people}],\n"matches": [{lines(map(_record, matches))}]}}\n'


def _record(match: Match) -> dict[str, Any]:
    times = {"started_at": match.started_at, "played_at": match.played_at}
    return {
        "id": match.id,
        "players": match.names,
        "player_ids": [player.id for player in match.players],
        **{key: time.isoformat() for key, time in times.items() if time},
        **contents(match),
    }
