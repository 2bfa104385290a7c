"""Reading the match file and the backup."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import accumulate
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from scorekeeper.formats import places
from scorekeeper.formats.backup import VERSION
from scorekeeper.formats.identity import with_ids
from scorekeeper.formats.json_text import MOST_VALUES, cut
from scorekeeper.formats.reading import Form, Reading, as_id
from scorekeeper.games import game_named
from scorekeeper.games.game import AnyGame, check_one_each
from scorekeeper.games.models import Frozen, Mark, Seat, parse
from scorekeeper.games.named import read_named
from scorekeeper.games.names import in_order, known_name
from scorekeeper.match.draft import Draft, read_draft
from scorekeeper.match.edits import with_lines
from scorekeeper.match.entries import (
    Entry,
    LineUp,
    check_length,
    figures,
    kind_of,
    numbered,
    read_entry,
    write_entry,
)
from scorekeeper.match.match import EarlierVersion, Match
from scorekeeper.match.parts import CARRIED_ON, chains, joined
from scorekeeper.match.players import COLOURS, MOST_IN_A_MATCH, Player, check_count, check_names, naming
from scorekeeper.refusal import Caution, Illegal, Malformed, located

Text = Annotated[str, Field(strict=True)]
Texts = Annotated[list[Text], Field(fail_fast=True)]


class _Match(Frozen):
    game: Text
    players: Texts
    rules: dict[str, Any] | None = None
    rounds: list[Any] = Field(default_factory=list)
    id: Text | None = None
    player_ids: Texts | None = None
    started_at: Text | None = None
    played_at: Text | None = None
    status: Literal["playing", "finished", "stopped", "abandoned", "carried-on"] | None = None
    order: Annotated[int, Field(strict=True, ge=0, le=10**9)] = 0
    note: Text = ""
    dealer: Seat | None = None
    entering: dict[str, Any] | None = None
    tiebreak: Mark = False
    earlier: list[Any] = Field(default_factory=list)


class _Version(Frozen):
    players: Texts
    player_ids: Texts | None = None
    entry: dict[str, Any]
    points: Annotated[tuple[Annotated[int, Field(strict=True)], ...], Field(fail_fast=True)]
    index: Seat
    number: Seat


class _Player(Frozen):
    id: Text
    name: Text
    colour: Annotated[int, Field(strict=True, ge=0, le=COLOURS - 1)] | None = None
    guest: Mark = False


class _Parcel(Frozen):
    id: Text
    records: Text


class _Backup(Frozen):
    version: Annotated[int, Field(strict=True, ge=1)]
    players: list[Any] = Field(default_factory=list)
    matches: list[Any]
    deleted: list[Any] = Field(default_factory=list)
    named_rules: list[Any] = Field(default_factory=list)
    group: list[Any] = Field(default_factory=list)


class ReadMatch(NamedTuple):
    match: Match
    status: str | None
    """As the file has it."""
    draft: Draft | None


def read_json(data: Any, fingerprint: str) -> Reading:
    if not (isinstance(data, dict) and ("version" in data or "matches" in data)):
        return reading_of("match-file", read_records(data if isinstance(data, list) else [data]), fingerprint)
    version = data.get("version")
    if isinstance(version, int | float) and version > VERSION:
        raise Malformed("backup-newer", version=version, known=VERSION)
    backup, players = parse(_Backup, cut(data)), []
    for position, listed in enumerate(backup.players, 1):
        with located(position=position):
            player = parse(_Player, cut(listed))
            players.append(Player(known_name(player.name), as_id(player.id), 0, player.colour, player.guest))
    records, kept = read_records([*backup.matches, *backup.deleted]), len(backup.matches)
    reading, deleted = (reading_of("backup", part, fingerprint) for part in (records[:kept], records[kept:]))
    gone = [replace(match, deleted=True) for match in deleted.matches]
    named, drafts = [read_named(cut(each)) for each in backup.named_rules], {**reading.drafts, **deleted.drafts}
    group = [parse(_Parcel, cut(each)).model_dump() for each in backup.group]
    return replace(reading, players=players, deleted=gone, drafts=drafts, named_rules=named, group=group)


def read_records(written: Iterable[object]) -> list[ReadMatch]:
    records, ids = [], set()
    for number, data in enumerate(written, 1):
        with located(match=number):
            record = parse(_Match, cut(data))
            match = _read_match(record)
            if match.id and match.id in ids:
                raise Malformed("id-twice", value=record.id)
            ids.add(match.id)
            entered = record.entering or (record.tiebreak and match.game.new_draft(match.seats))
            with naming(match.names):
                draft = read_draft(match, cut(entered), record.tiebreak) if entered else None
            records.append(ReadMatch(match, record.status, draft))
    return records


def reading_of(form: Form, records: Sequence[ReadMatch], fingerprint: str) -> Reading:
    """Releases 1.0 and 1.1 wrote a match for each line-up, and those are joined here."""
    matches, drafts, notes = list[Match](), list[Draft | None](), dict[int, Sequence[Caution]]()
    for chain in chains([(record.match, record.status == CARRIED_ON) for record in records]):
        match, status, draft = records[chain[-1]]
        if len(chain) > 1 or status == CARRIED_ON:
            match = with_lines(joined([records[at].match for at in chain], is_carried_on=status == CARRIED_ON))
        if status and status != match.standings.status:
            notes[len(matches)] = [Caution("status-differs", facts={"said": status, "found": match.standings.status})]
        matches.append(match)
        drafts.append(draft)
    reading = with_ids(Reading(form, matches, notes), fingerprint, [match.started_at for match in matches])
    return replace(reading, drafts={m.id: draft for m, draft in zip(reading.matches, drafts, strict=True) if draft})


def _players(names: Sequence[str], ids: Sequence[str] | None) -> list[Player]:
    if ids and len(ids) != len(names):
        raise Malformed("not-one-each", key="player_ids", given=len(ids), seats=len(names))
    return [Player(name, key and as_id(key)) for name, key in zip(names, ids or [""] * len(names), strict=True)]


def _read_match(record: _Match) -> Match:
    game, names, rounds = game_named(record.game), record.players, record.rounds
    kinds = Counter(map(kind_of, rounds))
    if not kinds["lineup"] or len(names) > MOST_IN_A_MATCH:
        check_count(game, len(names))
    # Two people of one name may each have had a turn at the table.
    players = _players(names, record.player_ids)
    everyone = (
        tuple(check_names([p])[0] for p in players) if kinds["lineup"] and record.player_ids else check_names(players)
    )
    rules, opening = parse(game.rules_type, cut(record.rules or {})), tuple[int, ...]()
    if kinds["lineup"] and isinstance(rounds[0], dict):
        is_given = "lineup" in rounds[0]
        with located(lineup=1):
            first = cut(rounds[0]) if is_given else {"lineup": places.first_seating(rounds, len(names))}
            opening, rounds = places.read_seating(game, first, len(names)), rounds[is_given:]
    check_length(0, *Counter(map(kind_of, rounds)).values())
    entries, seating = list[Entry](), opening or tuple(range(len(names)))
    lines = accumulate(kind_of(data) != "lineup" for data in rounds)
    for line, data, number in zip(lines, rounds, numbered(rounds), strict=True):
        with located(**number), naming([names[place] for place in seating]):
            _check_lists(data := cut(data), len(names))
            if "lineup" in number:
                seating = places.read_seating(game, data, len(names))
            elif opening and isinstance(data, dict):
                data = places.by_seat(game, data, seating, names)
            entries.append(_read_entry(game, data, int(line)))
    match = Match(
        *(as_id(record.id) if record.id else "", game, everyone, rules, tuple(entries)),
        ending="stopped" if record.status == "stopped" else "abandoned" if record.status == "abandoned" else None,
        started_at=_time("started_at", record.started_at),
        played_at=_time("played_at", record.played_at),
        order=record.order,
        note=in_order(record.note),
        opening=opening,
        dealer=places.by_seat(game, {"dealer": record.dealer}, seating, names)["dealer"],
        earlier=tuple(_read_version(game, parse(_Version, cut(each))) for each in record.earlier),
    )
    match.check()
    for place in set(range(len(names))).difference(*set(match.seatings)):
        raise Illegal("never-seated", name=names[place])
    for data, entry, number in zip(rounds, entries, match.numbers, strict=True):
        # A choice that these rules would ignore is a slip somewhere, in the round or in the rules. A backup keeps it.
        for key in () if "line" in data else _unused(data, figures(game, entry, rules)):
            raise Malformed("key-unused", key=key).at(**number)
    return with_lines(match)


def _unused(given: dict[str, Any], used: dict[str, Any]) -> Iterator[str]:
    for key, value in given.items():
        if isinstance(value, dict) and key != "cards":
            yield from value.keys() - used.get(key, {}).keys()
        elif key not in used and key != "at" and (isinstance(value, str) or value is True):
            yield key


def _read_entry(game: AnyGame, data: Any, line: int = 0) -> Entry:
    if isinstance(data, dict) and data.get("at") is not None:
        data = data | {"at": _time("at", str(data["at"]))}
    return read_entry(game, data, line)


def _read_version(game: AnyGame, version: _Version) -> EarlierVersion:
    check_count(game, len(version.players))
    _check_lists(version.entry, len(version.players))
    # Each alone: two who sat in an earlier version, and in nothing that counts, may since have been merged.
    players = tuple(check_names([player])[0] for player in _players(version.players, version.player_ids))
    entry = _read_entry(game, cut(version.entry))
    if isinstance(entry, LineUp):
        raise Illegal("entry-kind")
    check_one_each("points", version.points, len(players))
    places.by_seat(game, write_entry(game, entry), range(len(players)), version.players)  # Refuses what does not fit.
    return EarlierVersion(entry, players, version.points, version.index, version.number)


def _check_lists(entry: object, seats: int) -> None:
    for key, value in entry.items() if isinstance(entry, dict) else ():
        if isinstance(value, list) and len(value) > MOST_VALUES:
            raise Malformed("not-one-each", key=key[:60], given=len(value), seats=seats)
        if key == "cards":
            _check_lists(value, seats)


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
