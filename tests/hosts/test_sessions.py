import asyncio
import gc
import socket
from contextlib import asynccontextmanager
from types import SimpleNamespace

import flet as ft
import uvicorn
from flet_web.fastapi import app_manager

from scorekeeper.hosts.server import sockets
from scorekeeper.hosts.server.app import build_app
from scorekeeper.ui.device import Device
from tests.support.wire import Wire, cookie_for, socket_to


def alive():
    gc.collect()
    return sum(type(thing) in (Device, ft.Page, sockets._Connection) for thing in gc.get_objects())


@asynccontextmanager
async def serving(owner):
    """A server in this process, so that a test can see its devices. It gives the place and the owner's cookie."""
    listener = socket.create_server(("127.0.0.1", 0))
    port = listener.getsockname()[1]
    here = SimpleNamespace(port=port, address=f"http://127.0.0.1:{port}/")
    server = uvicorn.Server(uvicorn.Config(build_app(owner.club, here.address), log_level="warning"))
    running = asyncio.create_task(server.serve([listener]))
    try:
        yield here, await asyncio.to_thread(cookie_for, here, owner.key)
    finally:
        server.should_exit = True
        await running


def test_closed_devices_leave_nothing_behind(owner, monkeypatch):
    monkeypatch.setattr(sockets, "SESSION_SECONDS", 0)

    async def come_and_go():
        async with serving(owner) as (here, cookie):
            await (await socket_to(here, cookie)).close()
            routes = ("/", "/table/1", "/table/1/board")
            wires = [await Wire().open(here, cookie, route, (1024, 768)) for route in routes]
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
            return max(0, alive() - before), owner.club.live.listeners

    owner.start()
    before = alive()  # Earlier tests in this process may hold some.
    assert owner.run(come_and_go()) == (0, set())


def test_a_device_that_is_drawn_just_as_its_connection_drops_is_still_drawn_after_it_returns(owner):
    async def drop_and_return():
        async with serving(owner) as (here, cookie), asyncio.timeout(60):
            wire = await Wire().open(here, cookie, "/table/1/help")
            await wire.sees("How to play")
            session = wire.session
            (device,) = (d for d in gc.get_objects() if type(d) is Device and d.club is owner.club)
            # The dangerous moment is one turn of the loop long, so each turn after the drop is tried.
            for turns in range(12):
                connection = device.session.page.session.connection
                wire.socket.transport.abort()
                for _ in range(turns):
                    await asyncio.sleep(0)
                device.notices.tell(f"Going {turns}")
                while device.session.page.session.connection:
                    await asyncio.sleep(0.01)
                await wire.close()
                await wire.open(here, cookie, "/table/1/help")
                while not device.session.page.session.connection:
                    await asyncio.sleep(0.01)
                device.notices.tell(f"Back {turns}")
                await wire.sees(f"Back {turns}")
            await wire.close()
            await asyncio.sleep(0.1)
            await app_manager.delete_session(connection._FletApp__get_unique_session_id(session))
            return wire.session == session

    owner.start()
    assert owner.run(drop_and_return())
