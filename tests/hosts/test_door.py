"""Joining, staying and leaving, as a browser with a cookie jar does them."""

import asyncio
import sys
import urllib.request
from urllib.parse import urlencode

import pytest

from scorekeeper.hosts.server.door import MOST_PASSES, PASS_SECONDS, Passes
from scorekeeper.store.database import Database
from scorekeeper.store.tables import write_table
from scorekeeper.table.keys import new_table
from tests.support.seed import goat, seed
from tests.support.server import Server
from tests.support.wire import Wire, cookie_for

ZONE_TELLER = """
import sys, flet as ft
from pathlib import Path
from scorekeeper.hosts.server.run import serve
folder = Path(sys.argv[sys.argv.index("--data-dir") + 1])
serve("127.0.0.1", 0, folder, None, None, lambda page, club, key, host: page.add(ft.Text(f"Zone {host.zone}.")))
"""


class Visitor:
    def __init__(self, server):
        self._address, jar = server.address, urllib.request.HTTPCookieProcessor()
        self._opener, self._cookies = urllib.request.build_opener(urllib.request.ProxyHandler({}), jar), jar.cookiejar

    def visit(self, path="", headers=None, **form):
        request = urllib.request.Request(self._address + path, urlencode(form).encode() or None, headers or {})
        with self._opener.open(request, timeout=30) as answer:
            self.headers = answer.headers
            return answer.read().decode()

    @property
    def keys(self):
        return [cookie.value for cookie in self._cookies]


@pytest.fixture
def table(server):
    seed(server.folder, [goat(), goat(players=["Uma", "Vic", "Wes"])])
    return server.table()


def test_a_scorer_keeps_scoring_after_its_own_tables_watch_link_but_follows_anothers(server, table):
    phone = Visitor(server)
    for key in (table.watch_key, table.scorer_key, table.watch_key):
        phone.visit("join", key=key)
    phone.visit("code", code=table.code)
    assert phone.keys == [table.scorer_key]
    phone.visit("code", code=server.table(2).code)
    assert phone.keys == [server.table(2).watch_key]


def test_a_device_can_leave_its_table_but_not_at_another_sites_bidding(server, table):
    tablet = Visitor(server)
    tablet.visit("join", key=table.watch_key)
    way_back = f"?pass={tablet.headers['goat-pass']}"
    tablet.visit("leave", {"Referer": "http://elsewhere.test/"})
    tablet.visit("leave", {"Sec-Fetch-Site": "cross-site"})
    assert tablet.keys == [table.watch_key]
    assert "Table code" in tablet.visit("leave", {"Referer": server.address})
    assert "Table code" in tablet.visit(way_back)
    tablet.visit("join", key=server.key)
    tablet.visit("leave")
    assert tablet.keys == [server.key]


def test_the_reason_for_being_cut_off_stays_until_the_device_joins_again(server, table):
    tablet, reason = Visitor(server), "no longer works"
    assert reason not in tablet.visit()
    tablet.visit("join", key=table.watch_key)
    db = Database.in_folder(server.folder)
    write_table(db, new_table(1, table.match_id))
    db.close()
    assert reason in tablet.visit() and reason in tablet.visit()
    assert reason not in tablet.visit("code", code=server.table().code)


def test_a_pass_works_once_soon_and_only_from_the_address_that_joined():
    now = [0.0]
    passes = Passes(lambda: now[0])
    used, stolen, late = (passes.issue("key", "phone") for _ in range(3))
    assert [passes.redeem(used, "phone"), passes.redeem(used, "phone")] == ["key", None]
    assert [passes.redeem(stolen, "laptop"), passes.redeem("", "")] == [None, None]
    now[0] = PASS_SECONDS
    assert passes.redeem(late, "phone") is None
    oldest, second, *_ = [passes.issue("key", "phone") for _ in range(MOST_PASSES + 1)]
    assert [passes.redeem(oldest, "phone"), passes.redeem(second, "phone")] == [None, "key"]


def test_each_device_has_its_own_time_zone_or_none(tmp_path):
    server = Server(tmp_path, command=[sys.executable, "-c", ZONE_TELLER])
    cookie = cookie_for(server, server.key)

    async def zone_of(more):
        wire = await Wire().open(server, cookie + more)
        await wire.sees("Zone ")
        await wire.close()
        return next(label for label in wire.labels() if label.startswith("Zone "))

    async def zones():
        names = ["Pacific/Auckland", "America/Lima", "Mars/Olympus", "../..", "Europe"]
        return await asyncio.gather(zone_of(""), *(zone_of(f"; goat-zone={name}") for name in names))

    try:
        assert (
            asyncio.run(zones()) == ["Zone None.", "Zone Pacific/Auckland.", "Zone America/Lima."] + ["Zone None."] * 3
        )
    finally:
        server.kill()
