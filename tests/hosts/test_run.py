"""Starting and stopping the server: its address, its QR code, its socket and its signals."""

import asyncio
import json
import re
import shutil
import signal
from types import SimpleNamespace

import pytest
import segno

from scorekeeper.hosts.server import addresses
from scorekeeper.hosts.server.app import build_app
from scorekeeper.hosts.server.listener import listen
from scorekeeper.hosts.server.terminal import announce, qr_lines
from tests.support.seed import goat, seed, stored
from tests.support.wire import Wire

LINK = "http://192.168.1.20:8613/join#abcdefghijklmnopqrstuvwx"


@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGTERM, signal.SIGINT])
def test_after_a_signal_the_database_file_alone_has_every_round(server, tmp_path, ending):
    seed(server.folder, [goat()])

    async def play_and_stop():
        phone = await Wire().open(server, server.key, "/table/1")
        await phone.tap("Queen of spades to Ann", "4 hearts", "6 hearts", "3 hearts", "Jack of diamonds to Cy")
        await phone.tap("Save round")
        await phone.sees("Ann, total 17")
        server.process.send_signal(ending)
        return await asyncio.to_thread(server.process.wait, 30)

    assert asyncio.run(play_and_stop()) == 0
    (tmp_path / "copy").mkdir()
    shutil.copy(server.folder / "scores.sqlite3", tmp_path / "copy")
    assert [len(match["rounds"]) for match in stored(tmp_path / "copy")] == [1]


@pytest.mark.parametrize(
    ("wifi", "other"),
    [
        (("en0", "10.0.0.5"), ("bridge100", "192.168.64.1")),
        (("wlp3s0", "10.0.0.5"), ("enp0s31f6", "192.168.0.7")),
        (("Intel(R) Wi-Fi 6 AX201", "10.0.0.5"), ("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1")),
        (("Realtek RTL8821CE 802.11ac", "172.20.10.3"), ("Wintun Userspace Tunnel", "192.168.9.2")),
        (("Realtek PCIe GbE", "10.0.0.5"), ("Intel(R) Wi-Fi 6 AX201", "169.254.3.4")),
    ],
)
def test_the_address_that_phones_can_reach_comes_first_and_the_others_are_listed(
    monkeypatch, tmp_path, capsys, wifi, other
):
    (tmp_path / "wlan9").mkdir()
    (tmp_path / "wlan9" / "operstate").write_text("down\n")
    interfaces = [("lo", "127.0.0.1"), ("wlan9", "192.168.5.5"), other, wifi]
    adapters = [SimpleNamespace(name=name, nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in interfaces]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "_ADAPTERS", tmp_path)
    best, *others = addresses.reachable_hosts("0.0.0.0")
    assert (best, others) == (wifi[1], [other[1]])
    announce(LINK, others)
    assert f"--host and one of: {other[1]}\n" in capsys.readouterr().out


@pytest.fixture
def own_subnets(monkeypatch):
    """Two public subnets, from the ranges kept for examples, and a tunnel that claims every address."""
    subnets = [("198.51.100.7", 24), (("2001:db8:1:2::7", 0, 0), 64), ("10.8.0.2", 0)]
    ips = [SimpleNamespace(ip=ip, network_prefix=prefix) for ip, prefix in subnets]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])


def test_private_addresses_and_the_computers_own_subnets_are_near(own_subnets):
    near = ["127.0.0.1", "10.1.2.3", "172.31.0.9", "192.168.1.20", "169.254.3.4", "100.64.0.1", "100.127.255.254"]
    near += ["::1", "fd12::3", "fe80::1%wlan0", "::ffff:192.168.1.20", "198.51.100.200", "2001:db8:1:2::99"]
    far = ["203.0.113.5", "::ffff:203.0.113.5", "172.32.0.1", "100.128.0.1", "198.51.101.7", "2001:db8:1:3::99"]
    far += ["2001::1", "2002:cb00:7105::1", "unknown", ""]
    assert [*filter(addresses.is_near, near + far)] == near


@pytest.mark.parametrize(
    ("peer", "public_url", "is_served"),
    [("192.168.1.20", None, True), ("203.0.113.5", None, False), ("203.0.113.5", "https://scores.test/", True)],
)
def test_a_far_address_is_served_only_with_a_public_url(owner, own_subnets, peer, public_url, is_served):
    app, sent = build_app(owner.services, "http://table.test/", public_url), []

    async def call(kind, path, messages, query="", sender=peer):
        async def receive():
            return messages.pop(0)

        async def send(message):
            sent.append(message)

        sent.clear()
        scope = {"type": kind, "method": "POST", "path": path, "query_string": query.encode(), "headers": []}
        await app(scope | {"client": (sender, 50000)}, receive, send)
        return sent[0]

    async def come():
        form = {"type": "http.request", "body": f"key={owner.key}".encode()}
        joining = await call("http", "/join", [form])
        await call("http", "/join", [form], sender="127.0.0.1")
        ticket = json.loads(sent[1]["body"])["ticket"]
        come_and_go = [{"type": "websocket.connect"}, {"type": "websocket.disconnect", "code": 1000}]
        return joining["status"], (await call("websocket", "/ws", come_and_go, f"ticket={ticket}"))["type"]

    assert owner.run(come()) == ((200, "websocket.accept") if is_served else (403, "websocket.close"))


@pytest.mark.parametrize("has_blocks", [True, False])
def test_the_qr_code_is_black_on_white_whatever_the_terminals_colours(has_blocks):
    """Each cell is painted as a terminal would. One left in the terminal's own colours has None for a colour."""
    rows = []
    for line in qr_lines(LINK, has_blocks=has_blocks):
        colours, upper, lower = {}, [], []
        for layer, colour, cell in re.findall(r"\033\[(38|48);5;(\d+)m|\033\[0m|(.)", line):
            if cell:
                upper.append(colours.get("38" if cell in "▀█" else "48"))
                lower.append(colours.get("38" if cell in "▄█" else "48"))
            else:
                colours = colours | {layer: colour} if layer else {}
        rows += [upper, lower] if has_blocks else [upper[::2]]
    wanted = [["16" if dark else "231" for dark in row] for row in segno.make(LINK, micro=False).matrix_iter(border=2)]
    assert rows[: len(wanted)] == wanted


def test_connections_beyond_the_limit_are_turned_away_and_listening_goes_on():
    async def crowd():
        async def greet(reader, writer):
            writer.write(b"in")
            await reader.read()
            writer.close()

        async def knock():
            reader, writer = await asyncio.open_connection(*listener.getsockname())
            guests.append((reader, writer))
            return await reader.read(2)

        listener, guests = listen("127.0.0.1", 0, most=2), []
        async with await asyncio.start_server(greet, sock=listener):
            answers = [await knock() for _ in range(3)]
            guests[0][1].write_eof()
            await guests[0][0].read()
            answers.append(await knock())
            for _, writer in guests:
                writer.close()
        return answers

    assert asyncio.run(crowd()) == [b"in", b"in", b"", b"in"]
