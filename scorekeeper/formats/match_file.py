"""Reading the match file and the backup."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from scorekeeper.formats.backup import VERSION
from scorekeeper.formats.document import Document, ReadPlayers, Seated, Text, read_document
from scorekeeper.formats.identity import with_ids
from scorekeeper.formats.parts import CARRIED_ON, chains, joined
from scorekeeper.formats.reading import Form, Reading, Steps, as_id
from scorekeeper.games.models import Frozen, first_keys, parse
from scorekeeper.games.named import read_named
from scorekeeper.games.names import known_name
from scorekeeper.match.draft import Draft, read_draft
from scorekeeper.match.edits import with_lines, without_stale_tie
from scorekeeper.match.entries import figures
from scorekeeper.match.match import Match
from scorekeeper.match.people import PlayerRecord
from scorekeeper.match.players import COLOURS, Player, check_names, naming
from scorekeeper.match.recording import check_changes
from scorekeeper.refusal import Caution, Illegal, Malformed, located


class _Id(Frozen):
    id: Text


class _Parcel(Frozen):
    id: Text
    records: Text


class _Backup(Frozen):
    version: Annotated[int, Field(strict=True, ge=1)]
    players: list[Any] = Field(default_factory=list)
    former_players: list[Any] = Field(default_factory=list)
    matches: list[Any]
    deleted: list[Any] = Field(default_factory=list)
    named_rules: list[Any] = Field(default_factory=list)
    group: list[Any] = Field(default_factory=list)


class ReadMatch(NamedTuple):
    match: Match
    status: str | None
    """As the file has it."""
    draft: Draft | None


def read_json(data: Any, fingerprint: str) -> Steps[Reading]:
    """This uses `data` up, so that a large file is never held both as it was parsed and as matches."""
    if not (isinstance(data, dict) and ("version" in data or "matches" in data)):
        records = yield from _read_records(data if isinstance(data, list) else [data])
        return (yield from reading_of("match-file", records, fingerprint))
    version = data.get("version")
    if isinstance(version, int | float) and version > VERSION:
        raise Malformed("backup-newer", version=version, known=VERSION)
    backup = parse(_Backup, data)
    players = _read_player_list([*backup.players, *backup.former_players])
    records = yield from _read_records([*backup.matches, *backup.deleted])
    kept = yield from reading_of("backup", records[: len(backup.matches)], fingerprint)
    deleted = yield from reading_of("backup", records[len(backup.matches) :], fingerprint)
    return replace(
        kept,
        player_records=players,
        deleted=[replace(match, deleted=True) for match in deleted.matches],
        drafts={**kept.drafts, **deleted.drafts},
        named_rules=[read_named(each) for each in backup.named_rules],
        group=[parse(_Parcel, each).model_dump() for each in backup.group],
    )


def _read_player_list(listed: Sequence[Any]) -> dict[str, PlayerRecord]:
    records = {}
    for index, data in enumerate(listed):
        with located(position=index + 1):
            if not isinstance(data, dict):
                raise Malformed("not-a-record", value=data)
            facts = {key: value for key, value in first_keys(data).items() if value is not None}
            given = parse(_Id, {"id": facts.pop("id")} if "id" in facts else {})
            record = parse(PlayerRecord, {"colour": index % COLOURS} | facts)
            record.check_changes()
            records[as_id(given.id)] = record.model_copy(update={"name": known_name(record.name)})
    return records


def _read_records(written: Sequence[Any]) -> Steps[list[ReadMatch]]:
    records = []
    ids: set[str] = set()
    for number, data in enumerate(written, 1):
        with located(match=number):
            records.append(read_record(data, ids))
        ids.add(records[-1].match.id)
        data.clear()
        yield number / len(written)
    return records


def read_record(data: object, ids_taken: Container[str] = ()) -> ReadMatch:
    document = parse(Document, data)
    if document.players is None:
        raise Malformed("missing-key", key="players")
    match = read_checked(as_id(document.id) if document.id else "", document, _named_players)
    if match.id and match.id in ids_taken:
        raise Malformed("id-twice", value=document.id)
    draft = None
    if document.entering:
        with naming(match.names):
            draft = read_draft(match, document.entering)
    return ReadMatch(replace(match, deleted=False) if match.deleted else match, document.status, draft)


def reading_of(form: Form, records: Sequence[ReadMatch], fingerprint: str) -> Steps[Reading]:
    """Releases 1.0 and 1.1 wrote a match for each line-up, and those are joined here."""
    matches: list[Match] = []
    drafts: list[Draft | None] = []
    notes: dict[int, Sequence[Caution]] = {}
    for chain in chains([(record.match, record.status == CARRIED_ON) for record in records]):
        match, status, draft = records[chain[-1]]
        if len(chain) > 1 or status == CARRIED_ON:
            match = with_lines(joined([records[at].match for at in chain], is_carried_on=status == CARRIED_ON))
        if status and status != match.standings.status:
            notes[len(matches)] = [Caution("status-differs", facts={"said": status, "found": match.standings.status})]
        matches.append(match)
        drafts.append(draft)
        yield 1
    reading = yield from with_ids(Reading(form, matches, notes), fingerprint, [match.started_at for match in matches])
    return replace(reading, drafts={m.id: draft for m, draft in zip(reading.matches, drafts, strict=True) if draft})


def _named_players(seated: Seated) -> tuple[Player, ...]:
    """Players with ids may share a name, as two do after a rename. Without ids, only their names tell them apart."""
    names = seated.players or []
    for key, ids in (("player_ids", seated.player_ids), ("seated_as", seated.seated_as)):
        if ids and len(ids) != len(names):
            raise Malformed("not-one-each", key=key, given=len(ids), seats=len(names))
    ids = [key and as_id(key) for key in seated.player_ids or [""] * len(names)]
    recorded = [as_id(key) for key in seated.seated_as] if seated.seated_as else ids
    players = [
        Player(name, key, seated_as="" if recorded_id == key else recorded_id)
        for name, key, recorded_id in zip(names, ids, recorded, strict=True)
    ]
    if not all(ids):
        return check_names(players)
    for position, player in enumerate(players):
        with located(position=position + 1):
            players[position] = player.named(known_name(player.name))
    return tuple(players)


def read_checked(match_id: str, document: Document, read_players: ReadPlayers) -> Match:
    """A match from a file or from another phone, refused unless the rules allow all of it."""
    match = read_document(match_id, document, read_players)
    match.check()
    check_changes(match)
    for place in set(range(len(match.everyone))).difference(*set(match.seatings)):
        raise Illegal("never-seated", name=match.everyone[place].name)
    written = document.rounds[len(document.rounds) - len(match.entries) :]
    for index, data in enumerate(written):
        # A choice that these rules would ignore is a slip somewhere, in the round or in the rules. A backup keeps it.
        if "line" not in data and (choices := _choices(data)):
            for key in _unused(choices, figures(match.game, match.entries[index], match.rules)):
                raise Malformed("key-unused", key=key).at(**match.numbers[index])
    return without_stale_tie(match)


def _choices(given: Mapping[str, Any]) -> dict[str, Any]:
    """The parts of a written entry that rules might not ask for."""
    return {
        key: value
        for key, value in given.items()
        if (value is True or isinstance(value, (str, dict))) and key not in ("at", "cards")
    }


def _unused(choices: Mapping[str, Any], used: Mapping[str, Any]) -> Iterator[str]:
    for key, value in choices.items():
        if isinstance(value, dict):
            yield from value.keys() - used.get(key, {}).keys()
        elif key not in used:
            yield key
