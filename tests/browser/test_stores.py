"""The browser's stores of scores: block_store.js on real IndexedDB, and storage.py over it."""

import json

import pytest

from scorekeeper.hosts.site.build import HERE, build_site
from tests.support.static import StaticHost

# Adds a setting to each of three stores at once, prints what each then holds, and drops one.
PROGRAM = """
import asyncio, json
import flet as ft
import js
from scorekeeper.hosts.site.storage import drop_database, open_database
from scorekeeper.refusal import Refusal
from scorekeeper.ui.host import Install

async def add(store):
    try:
        db = await open_database(store, Install(print))
    except Refusal as refusal:
        return refusal.code
    async with db.change():
        db.rows("INSERT INTO settings SELECT count(*), ? FROM settings", store)
    return db.value("SELECT count(*) FROM settings WHERE value = ?", store)

async def show(page):
    main = await js.goat.ask("store")
    held = await asyncio.gather(*map(add, (main, f"{main} group a", f"{main} group b")))
    await drop_database(f"{main} group b")
    print("held", json.dumps([*held, json.loads(await js.goat.ask("state"))["otherStores"]]))

ft.run(show)
"""


@pytest.fixture
def host(tmp_path):
    running = StaticHost(tmp_path)
    yield running
    running.stop()


@pytest.fixture
def store_page(device, host):
    (host.folder / "blank.html").touch()
    page = device().page
    page.goto(f"{host.address}blank.html")
    page.add_script_tag(path=HERE / "block_store.js")
    return page


@pytest.mark.long
def test_each_group_has_a_store_of_its_own_which_can_be_dropped_and_whose_damage_is_its_own(device, host):
    def start():
        with page.expect_console_message(lambda line: line.text.startswith("held "), timeout=60_000) as said:
            page.goto(host.address)
        return json.loads(said.value.text[5:])

    build_site(host.folder, None, print, PROGRAM)
    page = device().page
    assert start() == [1, 1, 1, []]
    assert start() == [2, 2, 1, []]
    page.evaluate("""async () => {
        const database = await resultOf(indexedDB.open("goat /goat/ group a"));
        const transaction = database.transaction("blocks", "readwrite");
        transaction.objectStore("blocks").put(new Uint8Array(BLOCK).fill(255), 1);
        await finished(transaction);
    }""")
    assert start() == [3, "database-damaged", 1, []]


def test_the_block_store_has_one_writer_even_unclaimed_and_is_found_where_stores_cannot_be_listed(store_page):
    assert store_page.evaluate("""async () => {
        const [one, other] = [new BlockStore("goat /old/"), new BlockStore("goat /old/")];
        const save = (blockStore, byte) =>
            blockStore.save(1, [0], new Uint8Array(4).fill(byte)).then(() => "", (error) => error.name);
        await one.claim();
        await Promise.all([one.load(), other.load()]);
        const outcomes = [await save(one, 1), await save(other, 2), (await other.load()).image[0]];
        await other.claim();
        outcomes.push(await save(one, 3));
        delete IDBFactory.prototype.databases;
        localStorage["goat /old/"] = localStorage["goat /old/ place"] = "null";
        return [...outcomes, await storesInUse(["goat /goat/"])];
    }""") == ["", "other-tab", 1, "other-tab", ["goat /old/"]]


def test_an_image_is_intact_only_as_the_last_save_left_it(store_page):
    assert store_page.evaluate("""async () => {
        const blockStore = new BlockStore("goat /"), found = [];
        const look = async () => found.push((await new BlockStore("goat /").load()).isIntact);
        const meddle = async (act) => {
            const transaction = (await resultOf(indexedDB.open("goat /"))).transaction("blocks", "readwrite");
            act(transaction.objectStore("blocks"));
            await finished(transaction).then(look);
        };
        const [first, second] = [1, 2].map((byte) => new Uint8Array(BLOCK).fill(byte));
        await blockStore.load();
        await blockStore.save(3, [0, 1, 2], new Uint8Array(3 * BLOCK).fill(1)).then(look);
        await blockStore.save(2, [1], second).then(look);
        await meddle((blocks) => blocks.put(second.with(999, 3), 1));
        await meddle((blocks) => [second, first].forEach((block, number) => blocks.put(block, number)));
        await meddle((blocks) => [first, second].forEach((block, number) => blocks.put(block, number)));
        await meddle((blocks) => blocks.delete(1));
        return found;
    }""") == [True, True, False, False, True, False]
