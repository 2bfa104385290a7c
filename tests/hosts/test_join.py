"""Joining, staying and leaving, as the page does them."""

import asyncio
import json
import sys
import urllib.request

import pytest

from scorekeeper.hosts.server.join_auth import MOST_PASSES, PASS_SECONDS, Tickets
from scorekeeper.services.keys import new_table
from scorekeeper.store.database import Database
from scorekeeper.store.tables import write_table
from tests.hosts.test_server import is_admitted
from tests.support.seed import goat, seed
from tests.support.server import Server, released_cookie
from tests.support.wire import Wire, fetch, knock

ZONE_TELLER = """
import sys, flet as ft
from pathlib import Path
from scorekeeper.hosts.server.run import serve
folder = Path(sys.argv[sys.argv.index("--data-dir") + 1])
serve("127.0.0.1", 0, folder, None, None, lambda page, club, key, host: page.add(ft.Text(f"Zone {host.zone}.")))
"""


class Visitor:
    """It has a cookie jar, and does with its keys what the page does."""

    def __init__(self, server):
        self._address, self.held = server.address, {"owner": "", "table": ""}
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        self._opener = urllib.request.build_opener(*handlers)

    def visit(self, path="", headers=None):
        with self._opener.open(urllib.request.Request(self._address + path, None, headers or {}), timeout=30) as answer:
            self.url = answer.url
            return answer.read().decode()

    def knock(self, **form):
        said = json.loads(fetch(f"{self._address}join", self.held | form)[2])
        self.held = said["keys"]
        return said

    @property
    def keys(self):
        return [key for key in self.held.values() if key]


@pytest.fixture
def table(server):
    seed(server.folder, [goat(), goat(players=["Uma", "Vic", "Wes"])])
    return server.table()


def test_a_scorer_keeps_scoring_after_its_own_tables_watch_link_but_follows_anothers(server, table):
    phone = Visitor(server)
    for key in (table.watch_key, table.scorer_key, table.watch_key):
        phone.knock(key=key)
    phone.knock(code=table.code)
    assert phone.keys == [table.scorer_key]
    phone.knock(code=server.table(2).code)
    assert phone.keys == [server.table(2).watch_key]


def test_a_device_can_leave_its_table_but_not_at_another_sites_bidding(server, table):
    tablet = Visitor(server)
    way_back = {"pass": tablet.knock(key=table.watch_key)["pass"]}
    for headers in ({"Referer": "http://elsewhere.test/"}, {"Sec-Fetch-Site": "cross-site"}):
        tablet.visit("leave", headers)
        assert tablet.url == server.address
    tablet.visit("leave", {"Referer": server.address})
    assert tablet.url == f"{server.address}leave"
    assert tablet.knock(leave="true") == tablet.knock(**way_back) == {"keys": {"owner": "", "table": ""}}
    tablet.knock(key=server.key)
    tablet.knock(key=table.watch_key)
    assert "ticket" in tablet.knock(leave="true") and tablet.keys == [server.key]


def test_the_reason_for_being_cut_off_stays_until_the_device_joins_again(server, table):
    tablet = Visitor(server)
    assert "problem" not in tablet.knock()
    ticket = tablet.knock(key=table.watch_key)["ticket"]
    db = Database.in_folder(server.folder)
    write_table(db, new_table(1, table.match_id))
    db.close()
    assert all("no longer works" in tablet.knock()["problem"] for _ in range(2))
    assert not is_admitted(server, ticket)
    assert tablet.knock(code=server.table().code).keys() == {"keys", "ticket"}


def test_a_code_is_taken_in_full_width_characters(server, table):
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in table.code.lower())
    for gap in ("", "\N{IDEOGRAPHIC SPACE}", "\N{FULLWIDTH HYPHEN-MINUS}", "ー"):
        assert knock(server, code=wide[:3] + gap + wide[3:])[1]["keys"]["table"] == table.watch_key


def test_a_link_cut_short_is_told_from_one_that_was_replaced(server):
    assert {knock(server, key=server.key[:length])[0] for length in range(len(server.key))} == {400}
    assert knock(server, key=server.key[::-1])[0] == 403


def test_a_released_cookie_is_handed_to_our_page_alone_and_removed_once_its_key_is_stored(server, table):
    held = {"owner": server.key, "table": table.scorer_key}
    cookie = "; ".join(f"{released_cookie(server, slot)}={key}" for slot, key in held.items())

    def post(form, **headers):
        _, answered, body = fetch(f"{server.address}join", form, Cookie=cookie, **headers)
        removed = [line.split("-")[1] for line in answered.get_all("set-cookie", []) if "Max-Age=0" in line]
        return body and json.loads(body)["keys"], removed

    assert post({}, Origin="http://127.0.0.1:1") == (b"", [])
    assert post({"owner": "", "table": ""}) == post(held | {"unstored": "true"}) == (held, [])
    assert post({"leave": "true"}) == (held | {"table": ""}, ["table"])
    assert post(held) == (held, ["owner", "table"])
    assert not is_admitted(server, "", additional_headers={"Cookie": cookie})


def test_a_pass_works_once_soon_and_only_from_the_address_that_joined():
    now = [0.0]
    passes = Tickets(lambda: now[0])
    used, stolen, late = (passes.issue("key", "phone") for _ in range(3))
    assert [passes.redeem(used, "phone"), passes.redeem(used, "phone")] == ["key", None]
    assert [passes.redeem(stolen, "laptop"), passes.redeem("", "")] == [None, None]
    now[0] = PASS_SECONDS
    assert passes.redeem(late, "phone") is None
    oldest, second, *_ = [passes.issue("key", "phone") for _ in range(MOST_PASSES + 1)]
    assert [passes.redeem(oldest, "phone"), passes.redeem(second, "phone")] == [None, "key"]


def test_each_device_has_its_own_time_zone_or_none(tmp_path):
    server = Server(tmp_path, command=[sys.executable, "-c", ZONE_TELLER])

    async def zone_of(cookie):
        wire = await Wire().open(server, server.key, additional_headers={"Cookie": cookie})
        await wire.sees("Zone ")
        await wire.close()
        return next(label for label in wire.labels() if label.startswith("Zone "))

    async def zones():
        names = ["Pacific/Auckland", "America/Lima", "Mars/Olympus", "../..", "Europe"]
        return await asyncio.gather(zone_of(""), *(zone_of(f"goat-zone={name}") for name in names))

    try:
        assert (
            asyncio.run(zones()) == ["Zone None.", "Zone Pacific/Auckland.", "Zone America/Lima."] + ["Zone None."] * 3
        )
    finally:
        server.kill()
