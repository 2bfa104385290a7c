"""A device with no browser: it speaks Flet's protocol over a real WebSocket, and keeps the tree that it is sent."""

import asyncio
import time
import urllib.request
from contextlib import asynccontextmanager
from urllib.parse import urlencode

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

REGISTER, PATCH, EVENT, INVOKE, CRASH = 1, 2, 3, 5, 6
REPLACE, ADD, REMOVE = 0, 1, 2
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def fetch(address, form=None, method=None, **headers):
    """The status, headers and body of an answer, whatever the status."""
    body = urlencode(form).encode() if form is not None else None
    try:
        answer = _direct.open(urllib.request.Request(address, body, headers, method=method), timeout=30)
    except urllib.error.HTTPError as error:
        answer = error
    with answer:
        return answer.status, answer.headers, answer.read()


def cookie_for(server, key):
    return fetch(f"{server.address}join", {"key": key})[1]["set-cookie"].partition(";")[0]


def socket_to(server, cookie, **options):
    headers = {"Cookie": cookie} if cookie else {}
    return connect(f"ws://127.0.0.1:{server.port}/ws", additional_headers=headers, proxy=None, max_size=None, **options)


def _walk(node):
    if isinstance(node, dict):
        yield node
    for child in node.values() if isinstance(node, dict) else node:
        if isinstance(child, (dict, list)):
            yield from _walk(child)


def _label(node):
    return node.get("semantics_label") or node.get("label") or node.get("value")


class Wire:
    def __init__(self):
        self.page, self.session, self.crash = {}, "", None
        self._controls, self._expected = {}, {}
        self._changed = asyncio.Event()
        self._line = asyncio.Lock()

    async def open(self, server, cookie, route="/", size=(360, 640)):
        self.socket = await socket_to(server, cookie)
        page = {"route": route, "width": size[0], "height": size[1], "web": True, "platform": "linux"}
        await self._send(REGISTER, {"session_id": self.session, "page_name": "", "page": page})
        self._reader = asyncio.create_task(self._read())
        return self

    async def close(self):
        await self.socket.close()
        await self._reader

    async def _send(self, action, body):
        await self.socket.send(b"\0" + msgpack.packb([action, body]))

    async def _read(self):
        try:
            async for frame in self.socket:
                for words in [words for words in self._expected if words in frame]:
                    self._expected.pop(words).set_result(time.perf_counter())
                if frame[0] == 0:
                    async with self._line:
                        await self._take(*msgpack.unpackb(frame[1:], strict_map_key=False))
                    self._changed.set()
        except ConnectionClosed:
            pass
        finally:
            self._changed.set()

    async def _take(self, action, body):
        if action == REGISTER:
            self.session, self.page = body["session_id"], body["page_patch"]
            self._index(self.page)
        elif action == PATCH:
            self._patch(self._controls[body["id"]], *body["patch"])
        elif action == INVOKE:
            answer = {"control_id": body["control_id"], "call_id": body["call_id"], "result": True, "error": None}
            await self._send(INVOKE, answer)
        elif action == CRASH:
            self.crash = body["message"]

    def _index(self, value):
        if isinstance(value, dict | list):
            self._controls.update((node["_i"], node) for node in _walk(value) if "_i" in node)

    def _patch(self, control, tree, *operations):
        paths, pending = {}, [(tree, ())]
        while pending:
            (number, *children), path = pending.pop()
            paths[number] = path
            pending += [(child, (*path, key)) for branch in children for key, child in branch.items()]

        def at(number):
            node = control
            for key in paths[number]:
                node = node.setdefault(key, {}) if isinstance(node, dict) else node[key]
            return node

        for kind, number, key, *rest in operations:
            if kind == REMOVE:
                del at(number)[key]
                continue
            if kind in (REPLACE, ADD):
                (value,) = rest
                self._index(value)
            else:
                value = at(number).pop(key)
                number, key = rest
            if kind != REPLACE and isinstance(at(number), list):
                at(number).insert(key, value)
            else:
                at(number)[key] = value

    @asynccontextmanager
    async def lagging(self):
        """Hold back what the server sends, as slow Wi-Fi does."""
        async with self._line:
            yield

    def expect(self, words):
        """The moment at which the next message with these words in it arrives."""
        self._expected[words.encode()] = arrival = asyncio.get_running_loop().create_future()
        return arrival

    def labels(self):
        return [label for node in _walk(self.page) if isinstance(label := _label(node), str)]

    def says(self, words):
        return any(words in label for label in self.labels())

    def button(self, name):
        """The id of the enabled button with this name, or None."""
        faces = (node for node in _walk(self.page) if node.get("on_click") and node.get("content"))
        return next((face["_i"] for face in faces if _label(face["content"]) == name), None)

    async def until(self, holds):
        async with asyncio.timeout(30):
            while not (result := holds()):
                assert self.crash is None, self.crash
                if self._reader.done():
                    self._reader.result()
                    raise ConnectionError("the server has gone")
                await self.changed()
        return result

    async def changed(self):
        self._changed.clear()
        await self._changed.wait()

    async def sees(self, words):
        await self.until(lambda: self.says(words))

    async def click(self, control):
        await self._send(EVENT, {"target": control, "name": "click", "data": None})

    async def tap(self, *names):
        for name in names:
            await self.click(await self.until(lambda name=name: self.button(name)))
