"""Telling a story at a table with no browser: the real screens, on real sockets, in this process."""

import asyncio
import json
import re
import socket
from datetime import UTC, datetime, timedelta

import uvicorn
from flet_web.fastapi import app_manager
from starlette.applications import Starlette
from starlette.routing import Route, WebSocketRoute

from scorekeeper.formats.files import read_file
from scorekeeper.hosts.pages import attach_end
from scorekeeper.hosts.server.join_auth import JoinAuth
from scorekeeper.hosts.server.sockets import Sockets
from scorekeeper.services.container import Services
from scorekeeper.services.keys import new_table
from scorekeeper.services.local_client import LocalClient
from scorekeeper.store.database import Database
from scorekeeper.store.listing import match_ids
from scorekeeper.store.tables import write_table
from scorekeeper.ui.host import Host
from scorekeeper.ui.shell.memory import AFTER_THE_TAP
from tests.support.screen import FOUR, PHONE, TABLET, round_the_table
from tests.support.wire import Wire

PATIENCE = 8


class Room:
    """A server with a clock of its own, and the devices that have joined it."""

    def __init__(self, folder):
        self.folder, self.phones = folder, []
        self.time = datetime(2026, 3, 14, 20, tzinfo=UTC)
        self.host = {"zone": UTC}
        self.show = attach_end
        self._runner = asyncio.Runner()
        self.run = self._runner.run
        self.run(self._serve())

    def now(self):
        self.time += timedelta(seconds=1)
        return self.time

    def later(self, **span):
        self.time += timedelta(**span)

    async def _serve(self):
        self.services = services = Services(Database.in_folder(self.folder), now=self.now)
        await services.keys.keep_owner_key()
        listener = socket.create_server(("127.0.0.1", 0))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port = listener.getsockname()[1]
        self.address, join_auth = f"http://127.0.0.1:{self.port}/", JoinAuth(services, None)

        def show(page, key, *_):
            self.show(
                page,
                LocalClient(services, key),
                Host(**{"address": self.address, "own_address": self.address} | self.host),
            )

        routes = [
            Route("/join", join_auth.join, methods=["POST"]),
            WebSocketRoute("/ws", Sockets(services, join_auth, show).serve),
        ]
        config = uvicorn.Config(Starlette(routes=routes), log_config=None, lifespan="off", ws_per_message_deflate=False)
        self._server = uvicorn.Server(config)
        # Not `serve`, which takes a fifth of a second to notice that it should stop.
        config.load()
        self._server.lifespan = config.lifespan_class(config)
        await self._server.startup([listener])

    async def _stop(self):
        for phone in self.phones:
            await phone.wire.close()
        for listening in self._server.servers:
            listening.close()
        for connection in list(self._server.server_state.connections):
            connection.shutdown()
        await asyncio.gather(*self._server.server_state.tasks)
        for name in list(app_manager._FletAppManager__sessions):
            await app_manager.delete_session(name)
        await asyncio.sleep(0.01)
        self.services.live.db.close()

    def close(self):
        self.run(self._stop())
        self.run(self._cancel_tasks())
        self._runner.close()

    async def _cancel_tasks(self):
        """A cancelled task may start another, which would be reported as destroyed in a later test."""
        while tasks := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def restart(self):
        """Every device comes back by itself, with only what it had stored."""
        self.wait(3 * AFTER_THE_TAP)
        self.run(self._stop())
        self.run(self._serve())
        for phone in self.phones:
            phone.connect()

    def wait(self, seconds):
        self.run(asyncio.sleep(seconds))

    def settle(self):
        """Until nothing more is on its way to any device."""

        async def quiet():
            calm, frames = 0, None
            while calm < 3:
                for phone in self.phones:
                    await (await phone.wire.socket.ping())
                heard = [phone.wire.frames for phone in self.phones]
                calm, frames = calm + 1 if heard == frames else 0, heard
                for _ in range(10):
                    await asyncio.sleep(0)

        self.run(quiet())

    def seed(self, *matches, tables=None):
        """Import matches, and sit the first `tables` of them (all, by default) at tables 1, 2 and so on.

        They were played just now, unless they say when, or that `started_at` is None.
        """
        live, matches = self.services.live, [{"started_at": self.now().isoformat()} | match for match in matches]
        self.run(self.services.transfer.take_in(live.owner_key, read_file(json.dumps(matches).encode())))
        for number, match_id in enumerate(match_ids(live.db)[:tables], 1):
            write_table(live.db, new_table(number, match_id))
        live.reload()

    def owner(self, route="/", size=PHONE):
        return Phone(self, self.services.live.owner_key, route, size)

    def scorer(self, size=PHONE):
        return Phone(self, self.services.live.tables[1].scorer_key, "/", size)

    def tablet(self, table=1, size=TABLET):
        return Phone(self, self.services.live.tables[table].watch_key, "/", size)

    def sit(self, *matches, size=PHONE):
        """The owner's device at table 1, where the first of these matches is being played."""
        self.seed(*matches)
        return self.owner("/table/1", size)

    def stored(self):
        return json.loads(self.run(self.services.transfer.export(self.services.live.owner_key, "json")))["matches"]

    def rounds(self, match=0):
        """As stored, but for who dealt each and when."""
        entries = self.stored()[match]["rounds"]
        return [{key: entry[key] for key in entry.keys() - {"dealer", "at", "line"}} for entry in entries]


class Phone:
    def __init__(self, room, key, route, size, storage=None):
        """Another phone's `storage` makes this a second tab of that one."""
        self.room, self.key, self.size, self.taps = room, key, size, 0
        self.wire = Wire()
        self.wire.route, self.wire.storage = route, {} if storage is None else storage
        room.phones.append(self)
        self.connect()

    def connect(self, session=""):
        old, self.wire = self.wire, Wire()
        self.wire.storage, self.wire.refuses, self.wire.session = old.storage, old.refuses, session
        self.wire.answers = old.answers

        async def join():
            await self.wire.open(self.room, self.key, old.route, self.size)
            await self.wire.until(self.wire.labels)
            await asyncio.sleep(0.01)

        self.room.run(join())

    def reconnect(self, *, is_forgotten=False):
        """The line drops and returns: soon, or after the server has forgotten this device."""
        self.room.wait(3 * AFTER_THE_TAP)
        self.room.run(self.wire.close())
        self.room.wait(0.05)
        self.connect("" if is_forgotten else self.wire.session)
        self.room.settle()

    def _until(self, holds, wanted):
        try:
            return self.room.run(self.wire.until(holds, PATIENCE))
        except TimeoutError:
            raise AssertionError(f"{wanted}, on: {' | '.join(self.wire.labels())}") from None

    def tap(self, *names):
        for name in names:
            self.room.run(self.wire.click(self._until(lambda name=name: self.wire.button(name), f"No button {name!r}")))
            self.taps += 1
            self.room.settle()
        return self

    def type(self, label, words):
        self._until(lambda: self.wire.field(label), f"No field {label!r}")
        self.room.run(self.wire.type(label, words))
        self.room.settle()
        return self

    def go(self, route):
        self.room.run(self.wire.go(route))
        self.room.settle()
        return self

    def says(self, words):
        return any(
            words.search(label) if isinstance(words, re.Pattern) else words in label for label in self.wire.labels()
        )

    def sees(self, *phrases):
        for words in phrases:
            self._until(lambda words=words: self.says(words), f"Nothing says {words!r}")
        return self

    def lacks(self, *phrases):
        self.room.settle()
        for words in phrases:
            self._until(lambda words=words: not self.says(words), f"Something says {words!r}")
        return self

    def sees_totals(self, **totals):
        return self.sees(*(re.compile(rf"^{name}, total {total}(?!\d)") for name, total in totals.items()))

    def can_tap(self, name):
        return self.wire.button(name) is not None

    def value(self, label):
        return self._until(lambda: self.wire.field(label), f"No field {label!r}").get("value", "")

    def name(self, names):
        for seat, name in enumerate(names, 1):
            if not self.wire.field(f"Player {seat}"):
                self.tap("Add a player")
            self.type(f"Player {seat}", name)
        return self

    def start(self, names=FOUR, game="Goat", rules=()):
        self.tap("New game", game).name(names)
        return self.tap(*(["House rules", *rules] if rules else []), "Start").sees(f"{names[0]}, total 0")

    def enter(self, queen, jack, *hearts):
        return self.tap(*round_the_table(queen, jack, *hearts))

    def play(self, queen, jack, *hearts):
        return self.enter(queen, jack, *hearts).tap("Save round")
