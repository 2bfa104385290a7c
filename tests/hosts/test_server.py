import asyncio
import gzip
import json
import re

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from scorekeeper.hosts.server.addresses import best_address, public_address
from scorekeeper.hosts.server.join_auth import MOST_PER_KEY
from scorekeeper.hosts.server.sockets import LARGEST_MESSAGE, MESSAGES_AT_ONCE
from scorekeeper.hosts.web.client import flet_file, surviving_a_lost_context
from scorekeeper.services import live
from tests.support.screen import round_the_table
from tests.support.seed import goat, seed, stored
from tests.support.server import Server, free_port
from tests.support.table import R
from tests.support.wire import INVOKE, REGISTER, Wire, fetch, knock, socket_to, ticket_for


@pytest.fixture
def table(server):
    seed(server.folder, [goat(R), goat(players=["Uma", "Vic", "Wes"])])
    return server.table()


def is_admitted(server, ticket, **options):
    async def come():
        try:
            async with socket_to(server, ticket, **options):
                return True
        except InvalidStatus:
            return False

    return asyncio.run(come())


def test_a_socket_needs_an_unused_ticket_and_our_own_origin(server):
    first, second, third = (knock(server, key=server.key)[1] for _ in range(3))
    assert is_admitted(server, first["ticket"], origin=server.address.rstrip("/"))
    assert not any(is_admitted(server, wrong) for wrong in (first["ticket"], first["pass"], server.key, ""))
    assert not is_admitted(server, second["ticket"], origin="http://elsewhere.test")
    assert not is_admitted(server, third["ticket"], origin="http://127.0.0.1:1")
    assert fetch(f"{server.address}join", {"key": server.key}, Origin="http://elsewhere.test")[::2] == (403, b"")


def test_guessing_codes_is_cut_short(server, table):
    assert [knock(server, code="111111")[0] for _ in range(6)] == [403] * 5 + [429]
    assert knock(server, code=table.code)[0] == 429


def test_connections_and_messages_are_capped_and_the_owner_still_gets_in(server, table):
    async def crowd():
        spare, *tickets = [await ticket_for(server, table.watch_key) for _ in range(MOST_PER_KEY + 1)]
        sockets = [await socket_to(server, ticket) for ticket in tickets]
        with pytest.raises(InvalidStatus):
            await socket_to(server, spare)
        turned_away = knock(server, key=table.watch_key)[1]
        assert "ticket" not in turned_away and turned_away["problem"].startswith("Too many devices")
        async with socket_to(server, await ticket_for(server, server.key)) as socket:
            with pytest.raises(ConnectionClosed):
                await socket.send(b"\1" * (LARGEST_MESSAGE + 1))
                async with asyncio.timeout(10):
                    while True:
                        await socket.recv()
        await asyncio.gather(*(socket.close() for socket in sockets))
        await asyncio.sleep(0.3)
        await (await socket_to(server, await ticket_for(server, table.watch_key))).close()

    asyncio.run(crowd())


def test_a_socket_registers_once(server, table):
    async def register_again():
        wire = await Wire().open(server, table.watch_key)
        await wire.sees("Ann")
        await wire._send(REGISTER, {"session_id": "", "page_name": "", "page": {"route": "/"}})
        await asyncio.wait_for(wire.socket.wait_closed(), 10)
        return wire.socket.close_code

    assert asyncio.run(register_again()) is not None


def test_a_watcher_that_floods_waits_its_turn_and_the_table_plays_on(server, table):
    async def flood():
        watcher, scorer = [await Wire().open(server, key) for key in (table.watch_key, table.scorer_key)]
        await watcher.sees("Ann")
        for _ in range(5 * MESSAGES_AT_ONCE):
            await watcher.click(10**9)
            await watcher.event(watcher.page["_i"], "resize", {"width": 300, "height": 500})
        await watcher.tap("Score sheet")
        await scorer.tap(*round_the_table("Ann", "Cy", 4, 6, 3), "Save round")
        await asyncio.gather(scorer.sees("Ann, total 34"), watcher.sees("Ann, total 34"))
        assert not watcher.says("running total")  # Its own last tap is still in its queue.
        watcher.socket.transport.abort()
        await scorer.close()

    asyncio.run(flood())


@pytest.mark.parametrize(
    "route", ["/history", "/players", "/data", "/new", "/table/2", "/table/2/sheet", "/table/1/rules"]
)
def test_a_watcher_is_sent_nothing_beyond_its_table(server, table, route):
    async def peek():
        wire = await Wire().open(server, table.watch_key, route)
        await wire.sees("Not available")
        await wire.close()
        return str(wire.page)

    assert not re.search(f"Uma|{table.scorer_key}|{server.key}", asyncio.run(peek()))


def test_a_device_that_asks_for_its_old_session_gets_a_fresh_one_and_its_late_answers_are_ignored(server, table):
    async def return_soon():
        old = await Wire().open(server, server.key, "/table/1")
        await old.sees("Ann, total 17")
        await old.close()
        new = Wire()
        new.session = old.session
        await new.open(server, server.key, "/table/1")
        await new._send(INVOKE, {"control_id": 10**9, "call_id": "old", "result": None, "error": None})
        await new.tap("Queen of spades to Ann")
        await new.sees("Ann, total 17, this round 13")
        await new.close()
        return old.session, new.session

    assert len(set(asyncio.run(return_soon()))) == 2


def test_a_save_tapped_as_the_socket_closes_is_finished(server, table):
    async def save_and_go():
        leaver, stayer = [await Wire().open(server, table.scorer_key) for _ in range(2)]
        await leaver.tap(*round_the_table("Ann", "Cy", 4, 6, 3))
        save = await leaver.until(lambda: leaver.button("Save round"))
        for _ in range(5):  # These are answered on a closed socket, while the save still waits behind them.
            await leaver.tap("Enter for Ann", "Enter for Ben")
        await leaver.click(save)
        await leaver.close()
        await stayer.sees("Ann, total 34")
        await stayer.close()

    asyncio.run(save_and_go())
    assert sorted(len(match["rounds"]) for match in stored(server.folder)) == [0, 2]


def test_tables_do_not_touch_each_other(server, table):
    async def play():
        one, two = [await Wire().open(server, server.table(n).scorer_key) for n in (1, 2)]
        await two.sees("Uma, total 0")
        before = two.labels()
        await one.tap(*round_the_table("Ann", "Cy", 4, 6, 3), "Save round")
        await one.sees("Ann, total 34")
        assert two.labels() == before
        await asyncio.gather(one.close(), two.close())

    asyncio.run(play())


def test_a_tap_still_on_its_way_when_another_phone_saves_does_not_land_in_the_next_round(server, table):
    async def play():
        quick, slow = [await Wire().open(server, table.scorer_key) for _ in range(2)]
        await quick.tap(*round_the_table("Ann", "Cy", 4, 6, 3))
        await slow.until(lambda: slow.button("Save round"))
        meant_for_round_2 = slow.button("Queen of spades to Ben")
        async with slow.lagging():
            await quick.tap("Save round")
            await quick.sees("Ann, total 34")
            await asyncio.sleep(0.2)
            await slow.click(meant_for_round_2)
        await slow.until(lambda: slow.says("just before your tap") or slow.says("Ben, total 12, this round"))
        assert not slow.says("Ben, total 12, this round")
        await slow.tap("Queen of spades to Di")
        await quick.sees("Di, total 0, this round 13")
        await asyncio.gather(quick.close(), slow.close())

    asyncio.run(play())


def test_taps_still_show_once_a_match_has_dropped_out_of_memory(room, monkeypatch):
    monkeypatch.setattr(live, "MATCHES_KEPT", 2)
    phone, reader = room.sit(goat(), *[goat(R)] * 3), room.owner()
    for other in room.stored()[1:]:
        reader.go(f"/match/{other['id']}").sees("Ann, total 17")
    phone.tap("Queen of spades to Ann").sees("Ann, total 0, this round 13")


def test_the_client_is_compressed_and_cached_and_nothing_else_is_served(server):
    folder = re.search(r"client/\w+/", fetch(f"{server.address}join")[2].decode())[0]
    for build in ("main.dart.js", "main.dart.wasm"):
        _, headers, body = fetch(f"{server.address}{folder}{build}", **{"Accept-Encoding": "gzip"})
        assert "immutable" in headers["cache-control"]
        assert b"cdn.jsdelivr.net" not in gzip.decompress(body)
    for path in ("code", "scores.sqlite3", f"{folder}../../main.py"):
        assert fetch(server.address + path)[0] == 404
    assert fetch(f"{server.address}upload/guess", {}, "PUT")[0] == 404


def test_the_client_is_patched_whatever_its_minified_names():
    def renamed(source):
        return re.sub(r"\b(g[a-z][a-zA-Z0-9]{1,2}|fn|A|B|s|r|c)\b(?<!goat)", r"\1_2", source)

    main = flet_file("main.dart.js").read_text("utf-8")
    # The whole file would take seconds to rename, and every line that is patched is among these.
    lines, changed = main.splitlines(), set(main.splitlines()) - set(surviving_a_lost_context(main).splitlines())
    near = {at + step for at, line in enumerate(lines) if line in changed for step in range(-40, 40)}
    main = "\n".join(line for at, line in enumerate(lines) if at in near)
    is_patched_alike = surviving_a_lost_context(renamed(main)) == renamed(surviving_a_lost_context(main))
    assert is_patched_alike and renamed(main) != main != surviving_a_lost_context(main)


def test_behind_a_proxy_the_public_address_is_the_link_and_an_allowed_origin(tmp_path):
    server = Server(tmp_path, "--public-url", "https://Scores.test:443/goat", port=free_port())
    try:
        assert server.link == f"https://scores.test/goat/join#{server.key}"
        for path in ("join", "goat/join"):
            said = json.loads(fetch(server.address + path, {"key": server.key}, Origin="https://scores.test")[2])
            assert is_admitted(server, said["ticket"], origin="https://scores.test")
    finally:
        server.kill()


def test_the_home_network_is_preferred_to_containers_and_tunnels():
    interfaces = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("utun3", "10.8.0.2"), ("en0", "10.0.0.5")]
    assert best_address(interfaces) == "10.0.0.5"
    assert best_address([*interfaces, ("wlan0", "192.168.1.20")]) == "192.168.1.20"
    assert best_address([]) == "127.0.0.1"
    assert public_address("http://table.test:8080") == "http://table.test:8080/"
