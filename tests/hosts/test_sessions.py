import asyncio
import gc
import logging
import socket
from contextlib import asynccontextmanager
from types import SimpleNamespace

import flet as ft
import pytest
import uvicorn

from scorekeeper.hosts.pages import attach
from scorekeeper.hosts.server import sockets
from scorekeeper.hosts.server.app import build_app
from scorekeeper.ui.shell.device import Device
from tests.support.wire import Wire, socket_to, ticket_for


def alive():
    gc.collect()
    return sum(type(thing) in (Device, ft.Page, sockets._Connection) for thing in gc.get_objects())


@asynccontextmanager
async def serving(owner, show=attach):
    """A server in this process, so that a test can see its devices."""
    listener = socket.create_server(("127.0.0.1", 0))
    port = listener.getsockname()[1]
    here = SimpleNamespace(port=port, address=f"http://127.0.0.1:{port}/")
    server = uvicorn.Server(uvicorn.Config(build_app(owner.services, here.address, show=show), log_level="warning"))
    running = asyncio.create_task(server.serve([listener]))
    try:
        yield here
    finally:
        server.should_exit = True
        await running


@pytest.mark.slow
def test_closed_devices_leave_nothing_behind(owner, monkeypatch):
    monkeypatch.setattr(sockets, "LAST_TAPS_SECONDS", 0)

    async def come_and_go():
        async with serving(owner) as here:
            await (await socket_to(here, await ticket_for(here, owner.key))).close()
            routes = ("/", "/table/1", "/table/1/board")
            wires = [await Wire().open(here, owner.key, route, (1024, 768)) for route in routes]
            for wire in wires:
                await wire.sees("Ann")
            assert alive() == before + 9
            await wires[0].close()
            for wire in wires[1:]:
                wire.socket.transport.abort()
            for _ in range(30):
                await asyncio.sleep(1)
                if alive() <= before:
                    break
            return max(0, alive() - before), owner.services.live.listeners

    owner.start()
    before = alive()  # Earlier tests in this process may hold some.
    assert owner.run(come_and_go()) == (0, set())


def test_drawing_a_device_just_as_its_connection_drops_is_no_error(owner, caplog, monkeypatch):
    monkeypatch.setattr(sockets, "LAST_TAPS_SECONDS", 0.2)

    async def drop():
        devices = []

        def show(page, *more):
            attach(page, *more)
            devices.append(page.data)

        async with serving(owner, show) as here, asyncio.timeout(60):
            # The dangerous moment is one turn of the loop long, so each turn after the drop is tried.
            for turns in range(12):
                wire = await Wire().open(here, owner.key, "/table/1/help")
                await wire.sees("How to play")
                wire.socket.transport.abort()
                for _ in range(turns):
                    await asyncio.sleep(0)
                devices[-1].session.within(lambda: devices[-1].notices.tell("Going"))
                await wire.close()
            while owner.services.live.listeners:
                await asyncio.sleep(0.01)

    owner.start()
    owner.run(drop())
    assert [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR] == []
