"""One transaction on a group's database, which keeps its records and its ordinary tables saying the same.

The tables are what the records give, plus whatever has been done on this phone since. So that is recorded before
anything from elsewhere is merged, and the tables are then written from the records.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace

from scorekeeper.match.draft import empty_draft
from scorekeeper.match.events import Started, start_of
from scorekeeper.match.players import Player
from scorekeeper.store import records as stored
from scorekeeper.store.database import Database
from scorekeeper.store.drafts import drop_drafts, read_draft, write_draft
from scorekeeper.store.logs import Rows, cleared, stored_logs
from scorekeeper.store.named_rules import write_named
from scorekeeper.store.players import all_players, merge_players, player_rows, write_player_row
from scorekeeper.sync.group import digest
from scorekeeper.sync.group.bodies import Played, body_of, mentioned, read_body, seated
from scorekeeper.sync.group.digest import MATCH, PLAYER, RULES
from scorekeeper.sync.group.named_rules import recorded, unrecorded_rules
from scorekeeper.sync.group.people import Person, birth, people_of
from scorekeeper.sync.group.records import Body, Record, Version, hash_of, merged, written
from scorekeeper.sync.group.resolve import is_open, resolve

People = dict[str, Person]
Read = Mapping[tuple[str, str], Played]
"""Versions that have been read already, by key and name."""


def record_at(db: Database, key: str) -> Record:
    return tuple(Version(*version) for version in stored.read_record(db, key))


def player_records(db: Database) -> dict[str, Record]:
    return {key.removeprefix(PLAYER): record_at(db, key) for key in stored.keys_from(db, PLAYER)}


def who_is(people: People) -> dict[str, str]:
    return {player: person.into or player for player, person in people.items()}


def as_shown(played: Played, players: Mapping[str, Player], who: Mapping[str, str]) -> Played:
    """One that `read_body` gave, with this phone's players."""
    return played._replace(match=seated(played.match, lambda p: players[who[p.name]], lambda p: players[p.name]))


class MergeTransaction:
    def __init__(self, db: Database, people: People, phone: str, writer: str, read: Read) -> None:
        self.people = people
        self.buckets: set[str] = set()
        """Those whose sums have changed."""
        self.rewritten: list[str] = []
        """Matches whose sheets have changed."""
        self.touched: set[str] = set()
        """Matches of which something else has: the scorer, the rivals, or how safe they are."""
        self.has_news_of_all = False
        self._db, self._phone, self._writer = db, phone, writer
        self._who = who_is(people)
        self._shown: dict[str, Body | None] = {}
        """For each match whose record has changed, what the tables hold of it."""
        self._read = read
        self._may_differ = False
        """Whether who is who may have changed."""

    def record_players(self) -> None:
        rows = {player: Person(*row) for player, row in player_rows(self._db).items()}
        gone = {player: person._replace(removed=True) for player, person in self.people.items() if player not in rows}
        changed = {player: person for player, person in (rows | gone).items() if person != self.people.get(player)}
        records = player_records(self._db) if changed else {}
        for player, person in changed.items():
            record = records.get(player, ())
            born = record[0].body["born"] if record else player if person.into else birth(person.name, records.values())
            lead = max(version.lead for held in records.values() for version in held) + 1 if record else 0
            records[player] = written(record, record, self._writer, person._asdict() | {"born": born}, lead)
            self._file(PLAYER + player, records[player], is_shared=False)

    def record_rules(self) -> None:
        for key, body in unrecorded_rules(self._db).items():
            self.write(key, body)

    def record_match(self, match_id: str) -> None:
        stored.set_recorded(self._db, [match_id])
        record, here = record_at(self._db, MATCH + match_id), self._here(match_id)
        counted = resolve(record, self._who).counted.body if record else None
        if here is None:
            if counted:  # A record cannot be taken back, so an import that is undone leaves deleted matches.
                self.write_match(match_id, counted | {"deleted": True})
                self._shown[match_id] = None
        elif not (counted and self._is_shown(match_id, counted, body := body_of(here))):
            self.write_match(match_id, body := body_of(here))
            self._shown[match_id] = body

    def write_match(self, match_id: str, body: Body, *, settles: bool = False) -> None:
        """A version of this phone's, which counts. Unless it `settles` them, any rivals stay."""
        record = record_at(self._db, MATCH + match_id)
        seen, lead, scorer = record, 0, ""
        if record:
            counted, rivals, scorer = resolve(record, self._who)
            seen = tuple(version for version in record if settles or version not in rivals)
            lead = max(version.lead for version in record) + bool(rivals or (is_open(body) and scorer != self._phone))
            self._shown.setdefault(match_id, counted.body)
        scorer = (settles and scorer) or self._phone  # To choose a version is not to take over.
        after = written(record, seen, self._writer, body, lead, scorer if is_open(body) else "")
        self._file(MATCH + match_id, after, is_shared=False)

    def write(self, key: str, body: Body) -> None:
        """Of anything but a match or a player."""
        record = record_at(self._db, key)
        lead = max((version.lead + 1 for version in record), default=0)
        self._file(key, written(record, record, self._writer, body, lead), is_shared=False)

    def merge(self, key: str, theirs: Record, *, is_shared: bool) -> None:
        match_id = key.removeprefix(MATCH)
        if key.startswith(MATCH) and stored.is_unrecorded(self._db, match_id):
            self.record_match(match_id)
        after = merged(ours := record_at(self._db, key), theirs)
        is_shared = is_shared and hash_of(key, after) == hash_of(key, theirs)
        if after != ours:
            if key.startswith(MATCH):
                self._shown.setdefault(match_id, resolve(ours, self._who).counted.body if ours else None)
            self._file(key, after, is_shared=is_shared)
            if key.startswith(RULES) and (named := recorded(self._db, key)):
                write_named(self._db, [named])
        elif is_shared:
            stored.set_shared(self._db, "key", [key])

    def show(self) -> None:
        """Bring the ordinary tables up to the records."""
        if self._may_differ:
            self._show_players()
        rows, players = Rows(), all_players(self._db) if self._shown else {}
        for match_id, shown in self._shown.items():
            record = record_at(self._db, key := MATCH + match_id)
            counted = resolve(record, self._who).counted
            if counted.body != shown:
                played = self._read.get((key, counted.name)) or read_body(match_id, counted.body)
                self._show_match(as_shown(played, players, self._who), rows)
        if self.rewritten:
            rows.write(self._db)
            stored.set_recorded(self._db, self.rewritten)

    def _file(self, key: str, record: Record, *, is_shared: bool) -> None:
        old = stored.filed_as(self._db, key)
        new = stored.RecordRow(key, digest.bucket_of(key, record), hash_of(key, record), is_shared)
        if key.startswith(MATCH):
            _, rivals, scorer = resolve(record, self._who)
            tables = sorted(sorted(version.body["player_ids"]) for version in record if not version.body.get("deleted"))
            new = new._replace(scorer=scorer, rivals=len(rivals), tables=json.dumps(tables))
            if (old[4:6] if old else (self._phone if scorer else "", 0)) != (scorer, len(rivals)):
                self.touched.add(key.removeprefix(MATCH))
        else:
            self.has_news_of_all |= not key.startswith(PLAYER)
        self._may_differ |= key.startswith(PLAYER) or new.tables != (old.tables if old else "[]")
        self.buckets |= {new.bucket, (old or new).bucket}
        stored.write_record(self._db, new, record)

    def _here(self, match_id: str) -> Played | None:
        for log in stored_logs(self._db, [match_id]):
            start = Started.model_validate_json(next(body for kind, body in reversed(log.events) if kind == "started"))
            match = log.fold().match
            return Played(match, read_draft(self._db, match).tiebreak, start.source)
        return None

    def _is_shown(self, match_id: str, counted: Body, here: Body) -> bool:
        """A merge of players, or a later release, may spell the same match another way."""
        if len(counted["rounds"]) != len(here["rounds"]) or not all_players(self._db).keys() >= {*mentioned(counted)}:
            return False
        return here in (counted, body_of(as_shown(read_body(match_id, counted), all_players(self._db), self._who)))

    def _show_players(self) -> None:
        before, rows = self._who, {player: Person(*row) for player, row in player_rows(self._db).items()}
        self.people = people_of(player_records(self._db), stored.every_table(self._db))
        self._who = who = who_is(self.people)
        moved = {player: was for player, was in who_is(rows).items() if who[player] != was}
        changed = {player: person for player, person in self.people.items() if person != rows.get(player)}
        for player, person in changed.items():
            write_player_row(self._db, player, person)
        for player in {was for player, was in moved.items() if who[was] == who[player]}:
            merge_players(self._db, player, who[player])
        parted = {player for player, was in moved.items() if who[was] != who[player]}
        self.has_news_of_all |= bool(changed)
        if moved or any(now != before.get(player, player) for player, now in who.items()):
            self._judge_again(stored.keys_from(self._db, MATCH) if parted else stored.with_rivals(self._db), parted)

    def _judge_again(self, keys: Iterable[str], parted: set[str]) -> None:
        """Versions that differed only in their players may now be the same, or the other way about."""
        for key in keys:
            filed, record = stored.filed_as(self._db, key), record_at(self._db, key)
            is_affected = filed and (filed.rivals or any(parted & {*mentioned(version.body)} for version in record))
            if filed and is_affected and not stored.is_unrecorded(self._db, match_id := key.removeprefix(MATCH)):
                self._file(key, record, is_shared=filed.is_shared)
                self._shown[match_id] = None

    def _show_match(self, played: Played, rows: Rows) -> None:
        match, draft = played.match, empty_draft(played.match)
        if self._db.value("SELECT 1 FROM drafts WHERE match = ?", match.id) and (old := self._here(match.id)):
            is_same_round = (old.match.seatings[-1], old.match.played) == (match.seatings[-1], match.played)
            draft = read_draft(self._db, old.match) if is_same_round else draft
        if (draft := replace(draft, tiebreak=played.tiebreak)) == empty_draft(match):
            drop_drafts(self._db, [match.id])
        else:
            write_draft(self._db, match.id, draft)
        revision = cleared(self._db, match.id) + 1
        rows.append(match.id, revision, f"group {revision}", start_of(match, played.source))
        rows.summarise(match, tiebreak=played.tiebreak)
        self.rewritten.append(match.id)
