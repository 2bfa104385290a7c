"""A group's named rules as records. Of two changes to one name, every phone takes the same."""

from scorekeeper.games.named import NamedRules, read_named
from scorekeeper.store.database import Database
from scorekeeper.store.named_rules import all_named
from scorekeeper.store.records import read_record
from scorekeeper.sync.group.digest import RULES
from scorekeeper.sync.group.records import Body, Version, foremost


def key_of(named: NamedRules) -> str:
    return RULES + " ".join(named.key)


def recorded(db: Database, key: str) -> NamedRules | None:
    record = [Version(*version) for version in read_record(db, key)]
    return read_named(foremost(record).body) if record else None


def unrecorded_rules(db: Database) -> dict[str, Body]:
    here = {key_of(named): named.written() for named in all_named(db)}
    return {key: body for key, body in here.items() if not (was := recorded(db, key)) or was.written() != body}
