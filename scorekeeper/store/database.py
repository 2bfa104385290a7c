"""Opening the database safely, and changing it all or not at all."""

import asyncio
import errno
import os
import sqlite3
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from scorekeeper.refusal import Refusal
from scorekeeper.store.migrations import APPLICATION_ID, VERSION, migrate

FILE_NAME = "scores.sqlite3"
SIGNATURE = b"SQLite format 3\0"
SMALLEST = 512
"""One page. SQLite takes some shorter files for new databases."""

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


class NoDatabase(Refusal):
    """The folder holds none."""


class Damaged(Refusal):
    """The file is no whole database."""


@contextmanager
def plain_faults(path: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, "database-failed")
        raise (Damaged if code == "database-damaged" else Refusal)(code, path=path, detail=str(error)) from error
    except OSError as error:
        known = {errno.ENOSPC: "disk-full", errno.EEXIST: "not-a-folder", errno.ENOTDIR: "not-a-folder"}
        raise Refusal(known.get(error.errno or 0, "read-only"), path=path, detail=error.strerror) from error


class Database:
    def __init__(self, connection: sqlite3.Connection, path: str) -> None:
        self.connection = connection
        self.path = path
        self._lock = asyncio.Lock()
        _migrate(self)
        self._seen_version = self.value("PRAGMA data_version")
        self._files: dict[Path, os.stat_result] = {}

    @classmethod
    def in_folder(cls, folder: Path) -> "Database":
        """Open or create the folder's database. One that is damaged, newer or not ours is left untouched."""
        path = folder / FILE_NAME
        with plain_faults(str(path)):
            folder.mkdir(parents=True, exist_ok=True)
            if not os.access(folder, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
                raise Refusal("read-only", path=str(path))
            if path.exists():
                _inspect_file(path)
            else:
                path.touch(0o600)  # It holds the keys.
            connection = sqlite3.connect(path, isolation_level=None)
            connection.execute("PRAGMA journal_mode = WAL")
            db = cls(connection, str(path))
            db._files = {file: file.stat() for file in (path.absolute(), _beside(path, "wal")) if file.exists()}
            return db

    @classmethod
    def copy_of(cls, folder: Path) -> "Database":
        """The folder's database, in memory. It needs no room in the folder, nor leave to write there."""
        path, connection = folder / FILE_NAME, sqlite3.connect(":memory:", isolation_level=None)
        with plain_faults(str(path)):
            if not path.exists():
                raise NoDatabase("database-missing", folder=folder)
            _inspect_file(path, connection)
            return cls(connection, str(path))

    @classmethod
    def in_memory(cls) -> "Database":
        return cls(sqlite3.connect(":memory:", isolation_level=None), "memory")

    def close(self) -> None:
        self.connection.close()

    def rows(self, sql: str, *values: Any) -> list[Any]:
        with plain_faults(self.path):
            return self.connection.execute(sql, values).fetchall()

    def value(self, sql: str, *values: Any) -> Any:
        """The first column of the first row, or None."""
        found = self.rows(sql, *values)
        return found[0][0] if found else None

    def each(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        with plain_faults(self.path):
            self.connection.executemany(sql, rows)

    def changed_elsewhere(self) -> bool:
        """Whether another program, such as `scorekeeper import`, has written since the last call."""
        seen, self._seen_version = self._seen_version, self.value("PRAGMA data_version")
        return bool(seen != self._seen_version)

    @asynccontextmanager
    async def change(self, *, flush: bool = True) -> AsyncIterator[None]:
        """One transaction, and one at a time. Without `flush` it survives a kill, but maybe not a power cut."""
        async with self._lock:
            self.rows(f"PRAGMA synchronous = {'FULL' if flush else 'NORMAL'}")
            self.rows("BEGIN IMMEDIATE")
            try:
                yield
                await self._commit()
            finally:
                if self.connection.in_transaction:
                    self.rows("ROLLBACK")

    async def _commit(self) -> None:
        if not self._is_in_place():
            self.rows("ROLLBACK")
            with suppress(sqlite3.Error):  # A file that was moved gets the rounds that were still in the log.
                self.connection.execute("PRAGMA wal_checkpoint")
            raise Refusal("database-gone", path=self.path)
        self.rows("COMMIT")

    def _is_in_place(self) -> bool:
        """SQLite goes on writing to an open file that nobody will find again."""
        try:
            return all(os.path.samestat(file.stat(), opened) for file, opened in self._files.items())
        except OSError:
            return False


def _beside(path: Path, suffix: str) -> Path:
    return Path(f"{path.resolve()}-{suffix}")


def check_length(size: int, path: str) -> None:
    if size < SMALLEST:
        raise Damaged("database-damaged", path=path)


def _inspect_file(path: Path, copy: sqlite3.Connection | None = None) -> None:
    def look(mode: str, locking: str = "NORMAL") -> None:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True)) as connection:
            connection.execute(f"PRAGMA locking_mode = {locking}")
            inspect(connection, str(path))
            if copy:
                connection.backup(copy)

    log = _beside(path, "wal")
    if path.stat().st_size or (log.exists() and log.stat().st_size):  # An empty one is from a first start cut short.
        check_length(path.stat().st_size, str(path))
    try:
        # With no journal to replay, `immutable` keeps SQLite from leaving side files behind.
        look("mode=ro" if log.exists() or _beside(path, "journal").exists() else "immutable=1")
    except sqlite3.OperationalError as error:
        # A kill during the very first start leaves a journal that only a writer can roll back.
        if error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK:
            return
        if not copy or error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise
        # The log's index cannot be written to this folder, so it is built in memory.
        look(f"mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none", "EXCLUSIVE")


def inspect(connection: sqlite3.Connection, path: str, *, every_page: bool = True) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    if version > VERSION:
        raise Refusal("database-newer", path=path, version=version, known=VERSION)
    is_empty = connection.execute("SELECT 1 FROM sqlite_master").fetchone() is None
    if not is_empty and (application != APPLICATION_ID or version < 1):
        raise Refusal("database-foreign", path=path)
    if every_page and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise Damaged("database-damaged", path=path)


def _migrate(db: Database) -> None:
    connection = db.connection
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA temp_store = MEMORY")  # Each row that fires a trigger keeps a journal of its own.
    connection.execute("PRAGMA fullfsync = ON")  # A plain fsync does not reach the disk on macOS.
    if connection.execute("PRAGMA user_version").fetchone() == (VERSION,):
        return
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        migrate(connection)
        from scorekeeper.store.writer import rebuild_summaries  # It imports this module.

        rebuild_summaries(db)
