"""The table's own named rules, one row for each game and name."""

import json
from collections.abc import Iterable

from scorekeeper.games.named import NamedRules, read_named
from scorekeeper.store.database import Database


def all_named(db: Database) -> list[NamedRules]:
    """Deleted ones too, the last saved first."""
    found = db.rows("SELECT game, name, rules, deleted FROM named_rules ORDER BY rowid DESC")
    return [
        read_named({"game": game, "name": name, "rules": json.loads(rules), "deleted": bool(deleted)})
        for game, name, rules, deleted in found
    ]


def write_named(db: Database, named: Iterable[NamedRules]) -> None:
    rows = ((*each.key, each.name, json.dumps(each.written()["rules"]), each.deleted) for each in named)
    db.each("INSERT OR REPLACE INTO named_rules VALUES (?, ?, ?, ?, ?)", rows)
