"""A database whose lasting copy is kept elsewhere, in blocks, and is sent only the blocks that a change wrote.

SQLite works on a scratch file. A commit leaves its pages in the write-ahead log, and they pass into the file only once
the lasting copy has them. Until then the file is the database as it was, to go back to.
"""

import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path

from scorekeeper.store.database import Database, check_length, inspect, plain_faults

BLOCK = 32 * 1024
Keep = Callable[[dict[int, bytearray], int], Awaitable[None]]
"""Stores these blocks, by number, of a file that now has so many: all of them, or none and it raises."""

# From SQLite's file format.
_LOG_HEADER, _FRAME_HEADER = 32, 24


class BlockDatabase(Database):
    def __init__(self, file: Path, keep: Keep, path: str, *, is_intact: bool = False) -> None:
        """`file` holds the blocks as they were kept. If they are known to be intact, its pages are not all read."""
        self._file, self._keep = file, keep
        self._unkept: set[int] = set()
        """Blocks that may differ in the lasting copy: a migration's, or those of a save that failed."""
        with plain_faults(path):
            size = file.stat().st_size
            connection = sqlite3.connect(file, isolation_level=None)
            try:
                connection.execute("PRAGMA locking_mode = EXCLUSIVE")  # So the log needs no shared memory.
                if size:
                    check_length(size, path)
                    inspect(connection, path, every_page=not is_intact)
                # The log then holds whole commits, and keeps them until it is told.
                for setting in ("journal_mode = WAL", "cache_spill = OFF", "wal_autocheckpoint = 0"):
                    connection.execute(f"PRAGMA {setting}")
                super().__init__(connection, path)
                self.is_migrated = bool(self._note_log() and size)
                self._empty_log()
            except BaseException:
                connection.close()
                raise

    async def keep_migration(self, keep: Keep) -> None:
        """If this fails, the migration goes with the first change that can be kept."""
        async with self._lock:
            await self._send({}, keep)

    async def _commit(self) -> None:
        self.rows("COMMIT")
        if pages := self._note_log():
            try:
                await self._send(pages, self._keep)
            except BaseException:
                with closing(sqlite3.connect(f"{self._file.as_uri()}?immutable=1", uri=True)) as before:
                    before.backup(self.connection)
                raise
            finally:
                self._empty_log()

    def _size(self) -> int:
        return int(self.value("PRAGMA page_count") * self.value("PRAGMA page_size"))

    def _note_log(self) -> dict[int, memoryview]:
        """The pages in the log, by their place in the file. Their blocks are from now on unkept."""
        log, page = memoryview(Path(f"{self._file}-wal").read_bytes()), self.value("PRAGMA page_size")
        frames = (log[at : at + _FRAME_HEADER + page] for at in range(_LOG_HEADER, len(log), _FRAME_HEADER + page))
        pages = {(int.from_bytes(frame[:4]) - 1) * page: frame[_FRAME_HEADER:] for frame in frames}
        added = range(self._file.stat().st_size, self._size(), page)  # A page that was freed at once has no frame.
        self._unkept.update(at // BLOCK for at in (*pages, *added))
        return pages

    def _empty_log(self) -> None:
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _send(self, pages: dict[int, memoryview], keep: Keep) -> None:
        size = self._size()
        blocks = {n: bytearray(min(BLOCK, size - n * BLOCK)) for n in sorted(self._unkept) if n * BLOCK < size}
        with self._file.open("rb", buffering=0) as file:
            for number, block in blocks.items():
                file.seek(number * BLOCK)
                file.readinto(block)
        for at, page in pages.items():
            if at < size:
                blocks[at // BLOCK][at % BLOCK : at % BLOCK + len(page)] = page
        await keep(blocks, -(-size // BLOCK))
        self._unkept.clear()
