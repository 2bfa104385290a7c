"""The table's own named rules, one row for each game and name."""

import json
from collections.abc import Iterable

from scorekeeper.games.models import parse
from scorekeeper.games.named import NamedRules, read_named
from scorekeeper.match.changes import Change
from scorekeeper.store.changes import ChangeRows
from scorekeeper.store.database import Database


def all_named(db: Database) -> list[NamedRules]:
    """Deleted ones too, the last saved first."""
    named = []
    for game, name, rules, deleted, changes in db.rows(
        "SELECT game, name, rules, deleted, changes FROM named_rules ORDER BY rowid DESC"
    ):
        facts = {"rules": json.loads(rules), "deleted": bool(deleted), "changes": json.loads(changes)}
        named.append(read_named({"game": game, "name": name, **facts}))
    return named


def record_key(named: NamedRules) -> str:
    return " ".join(named.key)


def changes_to(named: NamedRules) -> list[Change]:
    return [parse(Change, change) for change in named.changes]


def write_named(db: Database, named: Iterable[NamedRules]) -> None:
    changes = ChangeRows()
    for each in named:
        rules = json.dumps(each.written()["rules"])
        row = *each.key, each.name, rules, each.deleted, json.dumps(each.changes)
        db.rows("INSERT OR REPLACE INTO named_rules VALUES (?, ?, ?, ?, ?, ?)", *row)
        changes.add("rules", record_key(each), changes_to(each))
    changes.write(db)
