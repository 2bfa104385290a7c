"""The static site's database, over a stand-in for the browser's storage."""

import asyncio
import sqlite3
from contextlib import closing, suppress
from itertools import count
from random import Random

import pytest

from scorekeeper.games.goat.draft import Give
from scorekeeper.refusal import Refusal
from scorekeeper.store.blocks import BLOCK, BlockDatabase
from scorekeeper.store.migrations import VERSION
from tests.support.seasons import season
from tests.support.table import DATA, R, Scorer, refused


class Storage:
    def __init__(self, folder):
        self.files = (folder / str(number) for number in count())
        self.blocks, self.sent, self.failure, self.stores_anyway = {}, [], None, False

    @property
    def image(self):
        return b"".join(self.blocks[number] for number in range(len(self.blocks)))

    @image.setter
    def image(self, image):
        self.blocks = {at // BLOCK: image[at : at + BLOCK] for at in range(0, len(image), BLOCK)}

    async def keep(self, blocks, count):
        self.sent.append(len(blocks))
        if not self.failure or self.stores_anyway:
            self.blocks = {number: block for number, block in (self.blocks | blocks).items() if number < count}
        if self.failure:
            raise self.failure

    def open(self):
        file = next(self.files)
        file.write_bytes(self.image)
        return BlockDatabase(file, self.keep, "(IndexedDB)")

    def dump(self):
        (file := next(self.files)).write_bytes(self.image)
        with closing(sqlite3.connect(file)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            return list(connection.iterdump())


@pytest.fixture
def storage(tmp_path):
    return Storage(tmp_path)


def test_each_change_is_in_the_storage_when_it_returns_and_opening_writes_nothing(storage):
    for restarts in range(1, 4):
        storage.sent.clear()
        with closing(Scorer.over(db := storage.open())) as scorer:
            assert (storage.sent, db.is_migrated) == ([], False)
            scorer.table = 1 if storage.blocks else scorer.start().table
            assert scorer.play(R).standings.played == restarts
            assert storage.dump() == list(db.connection.iterdump())


def test_a_tap_sends_a_few_blocks_of_a_long_history_and_no_change_sends_none(storage):
    with closing(Scorer.over(storage.open())) as scorer:
        scorer.take_in(season(300))
        scorer.start().play(R)
        storage.sent.clear()
        scorer.tap(Give("queen", 0))
        scorer.run(scorer.services.seating.resume(scorer.key, scorer.match_id))
        assert storage.sent in ([1], [2]) and len(storage.blocks) > 20


def test_a_change_that_the_browser_will_not_keep_is_rolled_back(storage):
    with closing(Scorer.over(db := storage.open())) as scorer:
        scorer.start()
        storage.failure = Refusal("browser-storage", detail="QuotaExceededError")
        with refused("browser-storage", "QuotaExceededError"):
            scorer.play((4, 4, 4, 4))
        assert storage.dump() == list(db.connection.iterdump())
        storage.failure = None
        assert scorer.play(R).standings.scores == ((17, 6, -7, 0),)


def test_the_storage_follows_any_run_of_batches_triggers_failures_and_cancellations(storage):
    async def run(db, rng):
        async with db.change():
            db.rows("CREATE TABLE bulk (n INTEGER PRIMARY KEY, body)")
            db.rows("CREATE TABLE seen (n)")
            db.rows("CREATE TEMP TRIGGER note AFTER INSERT ON bulk BEGIN INSERT INTO seen VALUES (new.n); END")
        db.rows("PRAGMA cache_size = 10")
        model, seen = {}, 0
        for _ in range(60):
            storage.failure = rng.choice([None, None, None, Refusal("browser-full"), asyncio.CancelledError()])
            storage.stores_anyway = isinstance(storage.failure, asyncio.CancelledError)
            added = {rng.randrange(60): rng.randbytes(rng.choice([9, 900, 40_000])) for _ in range(rng.randrange(1, 9))}
            gone = rng.sample([*model | added], rng.randrange(len(model | added)))
            with suppress(Refusal, asyncio.CancelledError):
                async with db.change():
                    db.each("INSERT OR REPLACE INTO bulk VALUES (?, ?)", added.items())
                    db.each("DELETE FROM bulk WHERE n = ?", zip(gone))
                    if rng.random() < 0.15:
                        raise Refusal("stale")
                model, seen = {n: body for n, body in (model | added).items() if n not in gone}, seen + len(added)
                assert storage.dump() == list(db.connection.iterdump())
            assert (dict(db.rows("SELECT * FROM bulk")), db.value("SELECT count(*) FROM seen")) == (model, seen)

    with closing(storage.open()) as db:
        asyncio.run(run(db, Random(1)))


@pytest.mark.parametrize("version", [1, 2])
def test_a_migration_that_cannot_be_stored_goes_with_the_first_change_that_can(storage, version):
    image = (DATA / f"v{version}" / "scores.sqlite3").read_bytes()
    storage.image = image = image[:18] + b"\1\1" + image[20:]
    storage.failure = Refusal("browser-full")
    with closing(Scorer.over(db := storage.open())) as scorer:
        assert db.is_migrated
        for attempt in (lambda: scorer.run(db.keep_migration(storage.keep)), scorer.start):
            with refused("browser-full"):
                attempt()
        assert storage.image == image and db.value("PRAGMA user_version") == VERSION
        storage.failure = None
        scorer.start()
        assert storage.dump() == list(db.connection.iterdump())


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda image: image[:1], "database-damaged"),
        (lambda image: image[:BLOCK], "database-damaged"),
        (lambda image: image[:8192] + b"\xff" * 8192 + image[16384:], "database-damaged"),
        (lambda image: image[:63] + b"\x63" + image[64:], "database-newer"),
    ],
)
def test_a_store_that_cannot_be_used_is_refused_untouched(storage, spoil, code):
    Scorer.over(storage.open()).start().close()
    storage.image, storage.sent = spoil(storage.image), []
    with refused(code, "(IndexedDB)"):
        storage.open()
    assert storage.sent == []
