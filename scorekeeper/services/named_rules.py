"""The rules that a table has saved under names of its own."""

from dataclasses import replace

from scorekeeper.games.named import NamedRules, read_named
from scorekeeper.services.keys import Keys
from scorekeeper.services.live import LiveState
from scorekeeper.services.protocol import ChangeNotice, Role
from scorekeeper.store.named_rules import all_named, write_named


class NamedRulesService:
    def __init__(self, live: LiveState, keys: Keys) -> None:
        self._live = live
        self._keys = keys

    def named(self, key: str) -> list[NamedRules]:
        """The last saved first."""
        self._keys.require(key, Role.SCORER)
        return [each for each in all_named(self._live.db) if not each.deleted]

    async def keep(self, key: str, named: NamedRules) -> None:
        """In place of any rules of that game and name. Only the owner may: they are every table's."""
        async with self._live.db.change():
            self._keys.require(key, Role.OWNER)
            history = next((old.changes for old in all_named(self._live.db) if old.key == named.key), ())
            write_named(self._live.db, [replace(read_named(named.written()), changes=history)])
        self._live.tell(ChangeNotice())
