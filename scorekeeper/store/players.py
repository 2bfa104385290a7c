"""The people who have played."""

from collections.abc import Iterable

from scorekeeper.match.players import Player, name_key
from scorekeeper.store.database import Database

_LIVING = "SELECT name, id FROM players WHERE merged_into IS NULL"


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
    return dict(db.rows("SELECT id, merged_into FROM players WHERE merged_into IS NOT NULL"))


def add_players(db: Database, players: Iterable[Player]) -> None:
    rows = ((player.id, player.name, name_key(player.name)) for player in players)
    db.each("INSERT INTO players (id, name, name_key) VALUES (?, ?, ?)", rows)


def rename_player(db: Database, player_id: str, name: str) -> None:
    db.rows("UPDATE players SET name = ?, name_key = ? WHERE id = ?", name, name_key(name), player_id)


def have_met(db: Database, one: str, other: str) -> bool:
    shared = "SELECT 1 FROM seats a JOIN seats b USING (match) WHERE a.player = ? AND b.player = ? LIMIT 1"
    return bool(db.value(shared, one, other))


def merge_players(db: Database, gone: str, kept: str) -> None:
    db.rows("UPDATE seats SET player = ? WHERE player = ?", kept, gone)
    db.rows("UPDATE players SET merged_into = ?1 WHERE id = ?2 OR merged_into = ?2", kept, gone)
    latest = "SELECT max(last_played) FROM players WHERE id IN (?1, ?2)"
    db.rows(f"UPDATE players SET last_played = ({latest}) WHERE id = ?1", kept, gone)
