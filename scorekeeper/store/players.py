"""The people who have played: each one's record, and who they turn out to be."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache

from scorekeeper.games.names import name_key
from scorekeeper.match.people import Person, PlayerRecord, who_is_who
from scorekeeper.match.players import COLOURS, Player
from scorekeeper.store.database import Database

PLAYER = "name, players.id, players.rowid, colour, guest"
"""The columns that make a `Player`."""
_ALL = f"SELECT {PLAYER} FROM players"
_LIVING = f"{_ALL} WHERE merged_into IS NULL AND NOT removed"


class PlayerDirectory:
    """Everyone by id, with those removed or merged, whom a match may still name. It needs no connection once made."""

    def __init__(self, db: Database, *, as_typed: bool = False) -> None:
        """Namesakes have a number after their names, unless those are wanted `as_typed`."""
        name = "json_extract(document, '$.name')" if as_typed else "name"
        rows = db.rows(f"SELECT merged_into, {name}, id, rowid, colour, guest FROM players")
        self.players = {row[2]: Player(*row[1:]) for row in rows}
        self._as_seated = dict(self.players)
        for merged_into, _, player_id, *_ in rows:
            if merged_into:
                self._as_seated[player_id] = replace(self.players[merged_into], seated_as=player_id)

    def get(self, player_id: str) -> Player | None:
        """The player with this id, or the one whom they were merged into."""
        return self._as_seated.get(player_id)

    def seated(self, ids: Sequence[str]) -> tuple[Player, ...]:
        """The players of one match. A deleted match that seats two who have since been merged keeps them apart."""
        players = tuple(self._as_seated[player_id] for player_id in ids)
        if len({player.id for player in players}) < len(players):
            return tuple(self.players[player_id] for player_id in ids)
        return players


def players_with_ids(db: Database, ids: Iterable[str]) -> dict[str, Player]:
    found = db.rows(f"{_ALL} WHERE id IN (SELECT value FROM json_each(?))", json.dumps(list(ids)))
    return {row[1]: Player(*row) for row in found}


def recent_players(db: Database, limit: int = -1) -> list[Player]:
    return [Player(*row) for row in db.rows(f"{_LIVING} ORDER BY last_played DESC, rowid LIMIT ?", limit)]


def player_named(db: Database, name: str) -> Player | None:
    """By the name that the screens show, which no two players share."""
    found = db.rows(f"{_LIVING} AND name_key = ?", name_key(name))
    return Player(*found[0]) if found else None


def player_with_id(db: Database, player_id: str) -> Player | None:
    """The player with this id, or the one that they were merged into."""
    found = db.rows(f"{_LIVING} AND id = (SELECT coalesce(merged_into, id) FROM players WHERE id = ?)", player_id)
    return Player(*found[0]) if found else None


def namesakes(db: Database) -> list[str]:
    """The ids of everyone who is listed, if any two of them share a name; and otherwise none."""
    living = "FROM players WHERE merged_into IS NULL AND NOT removed"
    if not db.value(f"SELECT 1 {living} AND name != json_extract(document, '$.name')"):
        return []
    return [player_id for (player_id,) in db.rows(f"SELECT id {living}")]


def next_colour(db: Database) -> int:
    return int(db.value("SELECT count(*) FROM players")) % COLOURS


def appearances(db: Database, player_id: str) -> dict[str, tuple[int, float]]:
    """By game, how many matches a player has sat down to, and when the last was played."""
    found = db.rows(
        """SELECT game, count(*), max(m.played) FROM seats JOIN matches m ON m.id = match
           WHERE player = ? AND status != 'deleted' GROUP BY game""",
        player_id,
    )
    return {game: (count, last) for game, count, last in found}


def last_played(db: Database, player_id: str) -> float:
    """Deleted matches count too."""
    return float(db.value("SELECT max(played) FROM seats WHERE player = ?", player_id) or 0)


def have_met(db: Database, one: str, other: str) -> bool:
    shared = """SELECT 1 FROM seats a JOIN seats b USING (match) JOIN matches m ON m.id = a.match
                WHERE a.player = ? AND b.player = ? AND status != 'deleted' LIMIT 1"""
    return bool(db.value(shared, one, other))


def player_records(db: Database) -> dict[str, PlayerRecord]:
    """Everyone's, in the order in which they came."""
    rows = db.rows("SELECT id, document FROM players ORDER BY rowid")
    return {player_id: PlayerRecord.model_validate_json(document) for player_id, document in rows}


def player_record(db: Database, player_id: str) -> PlayerRecord:
    return PlayerRecord.model_validate_json(db.value("SELECT document FROM players WHERE id = ?", player_id))


def player_documents(db: Database) -> dict[str, str]:
    """Everyone's record as it is stored, for seeing quickly whether any has changed."""
    return dict(db.rows("SELECT id, document FROM players"))


def people(db: Database) -> dict[str, Person]:
    rows = db.rows("SELECT id, name, merged_into, removed FROM players")
    return {player_id: Person(name, merged_into, bool(removed)) for player_id, name, merged_into, removed in rows}


def write_player_records(db: Database, records: Mapping[str, PlayerRecord]) -> None:
    """Follow it with `work_out_who_is_who`."""
    rows = (
        (player_id, record.name, name_key(record.name), record.colour, record.guest, json.dumps(record.written()))
        for player_id, record in records.items()
    )
    db.each(
        """INSERT INTO players (id, name, name_key, colour, guest, document) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
           ON CONFLICT (id) DO UPDATE SET colour = ?4, guest = ?5, document = ?6""",
        rows,
    )


def work_out_who_is_who(db: Database) -> tuple[bool, set[str]]:
    """Derive everyone's name and merge afresh. Returns whether any changed, and the matches whose seats moved."""
    before = people(db)

    @cache
    def matches_of(player_id: str) -> set[str]:
        sql = """SELECT match FROM seats JOIN matches m ON m.id = match
                 WHERE player IN (?1, ?2) AND seated_as = ?1 AND status != 'deleted'"""
        return {match for (match,) in db.rows(sql, player_id, before[player_id].merged_into)}

    after = who_is_who(player_records(db), matches_of)
    reseated: set[str] = set()
    for player_id, person in after.items():
        if person != before[player_id]:
            columns = "(name, merged_into, removed, name_key) = (?, ?, ?, ?)"
            db.rows(f"UPDATE players SET {columns} WHERE id = ?", *person, name_key(person.name), player_id)
        if person.merged_into != before[player_id].merged_into:
            reseated |= _reseat(db, player_id, before[player_id].merged_into, person.merged_into or player_id)
    return after != before, reseated


def _reseat(db: Database, player_id: str, was: str | None, now: str) -> set[str]:
    theirs = "player IN (?1, ?2) AND seated_as = ?1"
    matches = {match for (match,) in db.rows(f"SELECT match FROM seats WHERE {theirs}", player_id, was)}
    db.rows(f"UPDATE seats SET player = ?3 WHERE {theirs}", player_id, was, now)
    latest = "SELECT ifnull(max(played), 0) FROM seats WHERE player = players.id"
    db.rows(f"UPDATE players SET last_played = ({latest}) WHERE id IN (?, ?)", was, now)
    return matches
