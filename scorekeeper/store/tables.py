"""Tables, which outlast their matches, and the keys that open them."""

from dataclasses import astuple, dataclass

from scorekeeper.store.database import Database


@dataclass(frozen=True)
class Table:
    number: int
    match_id: str
    scorer_key: str
    watch_key: str
    code: str
    show_odds: bool = True
    used: float = 0


def read_tables(db: Database) -> dict[int, Table]:
    rows = db.rows("SELECT number, match, scorer_key, watch_key, code, show_odds, used FROM tables")
    return {row[0]: Table(row[0], row[1], row[2], row[3], row[4], bool(row[5]), row[6]) for row in rows}


def write_table(db: Database, table: Table) -> None:
    db.rows("INSERT OR REPLACE INTO tables VALUES (?, ?, ?, ?, ?, ?, ?)", *astuple(table))
    db.rows("INSERT OR REPLACE INTO sittings VALUES (?, ?)", table.match_id, table.number)


def read_owner_key(db: Database) -> str:
    return str(db.value("SELECT value FROM settings WHERE name = 'owner_key'") or "")


def write_owner_key(db: Database, key: str) -> None:
    db.rows("INSERT OR REPLACE INTO settings VALUES ('owner_key', ?)", key)
