"""The people who have played."""

import json
from collections.abc import Iterable

from scorekeeper.games.names import name_key
from scorekeeper.match.players import Player
from scorekeeper.store.database import Database

PLAYER = "name, players.id, players.rowid, colour, guest"
"""The columns that make a `Player`."""
_ALL = f"SELECT {PLAYER} FROM players"
_LIVING = f"{_ALL} WHERE merged_into IS NULL AND NOT removed"


def all_players(db: Database) -> dict[str, Player]:
    """By id, with those removed or merged, whom a deleted match or an earlier version may still name."""
    return {row[1]: Player(*row) for row in db.rows(_ALL)}


def players_with_ids(db: Database, ids: Iterable[str]) -> dict[str, Player]:
    found = db.rows(f"{_ALL} WHERE id IN (SELECT value FROM json_each(?))", json.dumps(list(ids)))
    return {row[1]: Player(*row) for row in found}


def recent_players(db: Database, limit: int = -1) -> list[Player]:
    return [Player(*row) for row in db.rows(f"{_LIVING} ORDER BY last_played DESC, rowid LIMIT ?", limit)]


def players_named(db: Database, name: str) -> list[Player]:
    """Whoever played last comes first: two people can share a name, though never a match."""
    return [Player(*row) for row in db.rows(f"{_LIVING} AND name_key = ? ORDER BY last_played DESC", name_key(name))]


def player_with_id(db: Database, player_id: str) -> Player | None:
    """The player with this id, or the one that they were merged into."""
    found = db.rows(f"{_LIVING} AND id = (SELECT coalesce(merged_into, id) FROM players WHERE id = ?)", player_id)
    return Player(*found[0]) if found else None


def merged_ids(db: Database) -> dict[str, str]:
    merged = "SELECT gone.id, kept.id FROM players gone JOIN players kept ON kept.id = gone.merged_into"
    return dict(db.rows(f"{merged} WHERE NOT kept.removed"))


def add_players(db: Database, players: Iterable[Player], *, removed: bool = False) -> None:
    rows = ((p.id, p.name, name_key(p.name), p.given_colour, p.guest, removed) for p in players)
    again = "NOTHING" if removed else "UPDATE SET removed = 0, merged_into = NULL"
    columns = "id, name, name_key, colour, guest, removed"
    db.each(f"INSERT INTO players ({columns}) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO {again}", rows)


def remove_player(db: Database, player_id: str) -> None:
    """The row stays, for any deleted match of theirs: restoring that brings them back."""
    db.rows("UPDATE players SET removed = 1 WHERE id = ?", player_id)


def appearances(db: Database, player_id: str) -> dict[str, tuple[int, float]]:
    """By game, how many matches a player has sat down to, and when the last was played."""
    found = db.rows(
        """SELECT game, count(*), max(m.played) FROM seats JOIN matches m ON m.id = match
           WHERE player = ? AND status != 'deleted' GROUP BY game""",
        player_id,
    )
    return {game: (count, last) for game, count, last in found}


def rename_player(db: Database, player_id: str, name: str) -> None:
    db.rows("UPDATE players SET name = ?, name_key = ? WHERE id = ?", name, name_key(name), player_id)


def set_guest(db: Database, player_id: str, guest: bool) -> None:
    db.rows("UPDATE players SET guest = ? WHERE id = ?", guest, player_id)


def have_met(db: Database, one: str, other: str) -> bool:
    shared = """SELECT 1 FROM seats a JOIN seats b USING (match) JOIN matches m ON m.id = a.match
                WHERE a.player = ? AND b.player = ? AND status != 'deleted' LIMIT 1"""
    return bool(db.value(shared, one, other))


def merge_players(db: Database, gone: str, kept: str) -> None:
    """A deleted match that seats them both keeps them apart, in case it is restored."""
    unshared = "match NOT IN (SELECT match FROM seats WHERE player = ?1)"
    theirs = "match IN (SELECT match FROM seats WHERE player = ?2)"
    renamed = """replace(body, '"' || ?2 || '"', '"' || ?1 || '"')"""
    db.rows(f"UPDATE events SET body = {renamed} WHERE {theirs} AND {unshared}", kept, gone)
    db.rows(f"UPDATE seats SET player = ?1 WHERE player = ?2 AND {unshared}", kept, gone)
    db.rows("UPDATE players SET merged_into = ?1 WHERE id = ?2 OR merged_into = ?2", kept, gone)
    latest = "SELECT max(last_played) FROM players WHERE id IN (?1, ?2)"
    db.rows(f"UPDATE players SET last_played = ({latest}) WHERE id = ?1", kept, gone)


def player_rows(db: Database) -> dict[str, tuple[str, int, bool, bool, str | None]]:
    """By id, each one's name, colour, whether a guest, whether removed, and whom they were merged into."""
    rows = db.rows(f"SELECT removed, merged_into, {PLAYER} FROM players")
    found = ((Player(*player), bool(removed), into) for removed, into, *player in rows)
    return {p.id: (p.name, p.colour, bool(p.guest), removed, into) for p, removed, into in found}


def write_player_row(db: Database, player_id: str, row: tuple[str, int, bool, bool, str | None]) -> None:
    add_players(db, [Player(row[0], player_id)], removed=True)
    columns = "name, colour, guest, removed, merged_into, name_key"
    db.rows(f"UPDATE players SET ({columns}) = (?, ?, ?, ?, ?, ?) WHERE id = ?", *row, name_key(row[0]), player_id)
