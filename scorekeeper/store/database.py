"""Opening the database safely, and changing it all or not at all."""

import asyncio
import errno
import os
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path
from typing import Any

from scorekeeper.refusal import Refusal
from scorekeeper.store.schema import APPLICATION_ID, MIGRATIONS

FILE_NAME = "scores.sqlite3"
Persist = Callable[[bytes], Awaitable[None]]

_FAULTS = {
    sqlite3.SQLITE_FULL: "disk-full",
    sqlite3.SQLITE_IOERR: "disk-failed",
    sqlite3.SQLITE_READONLY: "read-only",
    sqlite3.SQLITE_CANTOPEN: "read-only",
    sqlite3.SQLITE_PERM: "read-only",
    sqlite3.SQLITE_BUSY: "database-busy",
    sqlite3.SQLITE_CONSTRAINT: "database-busy",
    sqlite3.SQLITE_CORRUPT: "database-damaged",
    sqlite3.SQLITE_NOTADB: "database-damaged",
}


@contextmanager
def _plain_faults(path: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "database-failed")
        raise Refusal(code, path=path, detail=str(error)) from error
    except OSError as error:
        known = {errno.ENOSPC: "disk-full", errno.EEXIST: "not-a-folder", errno.ENOTDIR: "not-a-folder"}
        raise Refusal(known.get(error.errno or 0, "read-only"), path=path, detail=error.strerror) from error


class Database:
    def __init__(self, connection: sqlite3.Connection, path: str, persist: Persist | None = None) -> None:
        self.connection = connection
        self.path = path
        self._persist = persist
        self._turn = asyncio.Lock()
        self._seen_version = self.value("PRAGMA data_version")

    @classmethod
    def in_folder(cls, folder: Path) -> "Database":
        """Open or create the folder's database. One that is damaged, newer or not ours is left untouched."""
        path = folder / FILE_NAME
        with _plain_faults(str(path)):
            folder.mkdir(parents=True, exist_ok=True)
            if not os.access(folder, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
                raise Refusal("read-only", path=str(path))
            if path.exists():
                _inspect_file(path)
            else:
                path.touch(0o600)  # It holds the keys.
            connection = sqlite3.connect(path, isolation_level=None)
            connection.execute("PRAGMA journal_mode = WAL")
            _migrate(connection)
            return cls(connection, str(path))

    @classmethod
    def in_memory(cls, image: bytes = b"", persist: Persist | None = None, path: str = "memory") -> "Database":
        """A database loaded from `image`. A change is committed only once `persist` has kept the new image."""
        with _plain_faults(path):
            connection = sqlite3.connect(":memory:", isolation_level=None)
            if image:
                # Copied across, because a deserialised database would serialise without its uncommitted pages.
                with closing(sqlite3.connect(":memory:")) as loaded:
                    loaded.deserialize(image)
                    _inspect(loaded, path)
                    loaded.backup(connection)
            _migrate(connection)
            return cls(connection, path, persist)

    def close(self) -> None:
        self.connection.close()

    def rows(self, sql: str, *values: Any) -> list[Any]:
        with _plain_faults(self.path):
            return self.connection.execute(sql, values).fetchall()

    def value(self, sql: str, *values: Any) -> Any:
        """The first column of the first row, or None."""
        found = self.rows(sql, *values)
        return found[0][0] if found else None

    def each(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        with _plain_faults(self.path):
            self.connection.executemany(sql, rows)

    def changed_elsewhere(self) -> bool:
        """Whether another program, such as `scorekeeper import`, has written since the last call."""
        seen, self._seen_version = self._seen_version, self.value("PRAGMA data_version")
        return bool(seen != self._seen_version)

    @asynccontextmanager
    async def change(self, *, flush: bool = True) -> AsyncIterator[None]:
        """One transaction, and one at a time. Without `flush` it survives a kill, but maybe not a power cut."""
        async with self._turn:
            self.rows(f"PRAGMA synchronous = {'FULL' if flush else 'NORMAL'}")
            self.rows("BEGIN IMMEDIATE")
            try:
                yield
                if self._persist:
                    await self._persist(self.connection.serialize())
                self.rows("COMMIT")
            finally:
                if self.connection.in_transaction:
                    self.rows("ROLLBACK")


def _inspect_file(path: Path) -> None:
    # With no journal to replay, `immutable` keeps SQLite from leaving side files behind.
    has_journal = any(Path(f"{path}-{side}").exists() for side in ("wal", "journal"))
    mode = "mode=ro" if has_journal else "immutable=1"
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True)) as connection:
            _inspect(connection, str(path))
    except sqlite3.OperationalError as error:
        # A kill during the very first start leaves a journal that only a writer can roll back.
        if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
            raise


def _inspect(connection: sqlite3.Connection, path: str) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    if version > len(MIGRATIONS):
        raise Refusal("database-newer", path=path, version=version, known=len(MIGRATIONS))
    is_empty = connection.execute("SELECT 1 FROM sqlite_master").fetchone() is None
    if not is_empty and (application != APPLICATION_ID or version < 1):
        raise Refusal("database-foreign", path=path)
    if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise Refusal("database-damaged", path=path)


def _migrate(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA fullfsync = ON")  # A plain fsync does not reach the disk on macOS.
    if connection.execute("PRAGMA user_version").fetchone() == (len(MIGRATIONS),):
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        for migration in MIGRATIONS[version:]:
            for statement in migration:
                connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
