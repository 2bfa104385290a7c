"""Who may do what: the owner's key, each table's scorer and watch keys, and its short code."""

import secrets
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from scorekeeper.refusal import Illegal, KeyUnknown, NotFound, TooManyGuesses
from scorekeeper.services.live import LiveState, new_key
from scorekeeper.services.protocol import ChangeNotice, Grant, Invitation, Role
from scorekeeper.store.tables import Table, write_owner_key, write_table

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # Nothing that reads as another: no I, L, O, 0 or 1.
CODE_LENGTH = 6
GUESS_WINDOW = 60
GUESSES_EACH = 5
GUESSES_IN_ALL = 30


def new_table(number: int, match_id: str) -> Table:
    return Table(number, match_id, new_key(), new_key(), _new_code())


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def _same(one: str, other: str) -> bool:
    return one.isascii() and secrets.compare_digest(one, other)


class Keys:
    def __init__(self, live: LiveState, clock: Callable[[], float] = time.monotonic) -> None:
        self._live = live
        self._clock = clock
        self._misses: deque[tuple[float, str]] = deque()

    def grant(self, key: str) -> Grant | None:
        self._live.catch_up()
        if _same(key, self._live.owner_key):
            return Grant(Role.OWNER)
        for table in self._live.tables.values():
            if _same(key, table.scorer_key):
                return Grant(Role.SCORER, table.number)
            if _same(key, table.watch_key):
                return Grant(Role.WATCHER, table.number)
        return None

    def require(self, key: str, role: Role, *, table: int | None = None, match_id: str | None = None) -> Grant:
        """The key's grant, if it has `role` at that table or in that match. Every command starts here."""
        grant = self.grant(key)
        if grant is None:
            raise KeyUnknown("key-unknown")
        grant.require(role)
        if grant.table is not None:
            if table not in (None, grant.table):
                raise Illegal("other-table")
            if match_id not in (None, self._live.tables[grant.table].match_id):
                raise Illegal("other-match")
        return grant

    def table(self, key: str, role: Role, number: int) -> Table:
        self.require(key, role, table=number)
        if number not in self._live.tables:
            raise NotFound("no-such-table", number=number)
        return self._live.tables[number]

    def invitation(self, key: str, number: int) -> Invitation:
        table = self.table(key, Role.WATCHER, number)
        may_score = self.require(key, Role.WATCHER).role >= Role.SCORER
        return Invitation(table.watch_key, table.code, table.scorer_key if may_score else None)

    def key_for_code(self, typed: str, guesser: str) -> str:
        """The watch key for a short code. Too many misses shut out right guesses too, or they would tell."""
        now = self._clock()
        while self._misses and self._misses[0][0] <= now - GUESS_WINDOW:
            self._misses.popleft()
        if len(self._misses) >= GUESSES_IN_ALL or sum(who == guesser for _, who in self._misses) >= GUESSES_EACH:
            raise TooManyGuesses("too-many-guesses")
        code = "".join(typed.upper().replace("-", " ").split())
        for table in self._live.tables.values():
            if _same(code, table.code):
                return table.watch_key
        self._misses.append((now, guesser))
        raise Illegal("code-unknown")

    async def keep_owner_key(self) -> str:
        """Store the owner's key, so that its link outlives a restart."""
        async with self._live.db.change():
            write_owner_key(self._live.db, self._live.owner_key)
        return self._live.owner_key

    async def replace_owner_key(self, key: str) -> str:
        fresh = new_key()
        async with self._live.db.change():
            self.require(key, Role.OWNER)
            write_owner_key(self._live.db, fresh)
        self._live.owner_key = fresh
        self._live.tell(ChangeNotice())
        return fresh

    async def replace_table_key(self, key: str, number: int, role: Role) -> None:
        async with self._live.db.change():
            table = self.table(key, Role.OWNER, number)
            if role == Role.SCORER:
                table = replace(table, scorer_key=new_key())
            else:
                table = replace(table, watch_key=new_key(), code=_new_code())
            write_table(self._live.db, table)
        self._live.tables[number] = table
        self._live.tell(ChangeNotice())
