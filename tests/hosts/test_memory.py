import asyncio
import gc
import socket
from types import SimpleNamespace

import flet as ft
import uvicorn

from scorekeeper.hosts.server import sockets
from scorekeeper.hosts.server.app import build_app
from scorekeeper.ui.device import Device
from tests.support.wire import Wire, cookie_for, socket_to


def alive():
    gc.collect()
    return sum(isinstance(thing, Device | ft.Page | sockets._Connection) for thing in gc.get_objects())


def test_closed_devices_leave_nothing_behind(owner, monkeypatch):
    monkeypatch.setattr(sockets, "SESSION_SECONDS", 0)
    listener = socket.create_server(("127.0.0.1", 0))
    port = listener.getsockname()[1]
    here = SimpleNamespace(port=port, address=f"http://127.0.0.1:{port}/")
    server = uvicorn.Server(uvicorn.Config(build_app(owner.start().club, here.address), log_level="warning"))

    async def come_and_go():
        serving = asyncio.create_task(server.serve([listener]))
        cookie = await asyncio.to_thread(cookie_for, here, owner.key)
        await (await socket_to(here, cookie)).close()
        wires = [await Wire().open(here, cookie, route, (1024, 768)) for route in ("/", "/table/1", "/table/1/board")]
        for wire in wires:
            await wire.sees("Ann")
        assert alive() == 9
        await wires[0].close()
        for wire in wires[1:]:
            wire.socket.transport.abort()
        for _ in range(30):
            await asyncio.sleep(1)
            if not alive():
                break
        left = alive(), owner.club.live.listeners
        server.should_exit = True
        await serving
        return left

    assert owner.run(come_and_go()) == (0, set())
