"""A device with no browser: it speaks Flet's protocol over a real WebSocket, and keeps the tree that it is sent."""

import asyncio
import dataclasses
import json
import time
import urllib.request
from base64 import urlsafe_b64decode
from collections import namedtuple
from contextlib import asynccontextmanager
from urllib.parse import parse_qsl, urlencode, urlsplit

import msgpack
from flet.controls.services.semantics_service import AccessibilityFeatures
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from scorekeeper.ui import hand_over

HandedOver = namedtuple("HandedOver", "way name content is_in_tap")
OUTCOMES = {"copy": "copied", "share": "shared", "download": "downloaded"}
REGISTER, PATCH, EVENT, PROPERTIES, INVOKE, CRASH = 1, 2, 3, 4, 5, 6
REPLACE, ADD, REMOVE = 0, 1, 2
MOTION = {field.name: False for field in dataclasses.fields(AccessibilityFeatures)}
LESS_MOTION = MOTION | {"disable_animations": True}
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


def knock(server, **form):
    """The status and the answer, when a page asks to join with this."""
    status, _, body = fetch(f"{server.address}join", form)
    return status, json.loads(body)


async def ticket_for(server, key):
    """From a thread, since the server may be on this event loop."""
    return (await asyncio.to_thread(knock, server, table=key))[1]["ticket"]


def socket_to(server, ticket, **options):
    return connect(f"ws://127.0.0.1:{server.port}/ws?ticket={ticket}", proxy=None, max_size=None, **options)


def walk(tree, leaves_out=None):
    """Every node, in the order of reading."""
    found, pending = [], [tree]
    while pending:
        node = pending.pop()
        if type(node) is dict:
            if leaves_out and leaves_out(node):
                continue
            found.append(node)
            node = node.values()
        pending += [child for child in reversed(node) if type(child) is dict or type(child) is list]
    return found


def _label(node):
    """With none of its own, a button is named by what is on it."""
    own = node.get("semantics_label") or node.get("label") or node.get("value")
    return own or next(filter(None, map(_label, node.get("controls", ()))), "")


def _words(node):
    """What a screen reader says of a node, and what is drawn."""
    drawn = (
        "".join([node.get("value") or "", *(span.get("text", "") for span in node.get("spans", ()))])
        if node.get("_c") in ("Text", "TextField")
        else ""
    )
    return [words for words in {node.get("semantics_label"), node.get("label"), drawn} if words]


def _reachable(tree):
    """As `walk`, but not under a dialog."""
    return walk(tree, lambda node: "disabled" in node and node["disabled"] and node.get("_c") == "Container")


def is_named(label, name):
    """A name may go on after the words that we know it by."""
    return isinstance(label, str) and (label == name or label.startswith((f"{name}: ", f"{name}. ")))


class Wire:
    def __init__(self):
        self.page, self.session, self.crash = {}, "", None
        self.route, self.frames, self.storage, self.refuses, self.asked = "/", 0, {}, set(), []
        self.answers = {"get_accessibility_features": LESS_MOTION, "capture": b"a picture"}
        """What the device returns from a method, by the method's name. Under "hand_over", an outcome to report."""
        self.handed_over = []
        self._controls, self._expected, self._read_off = {}, {}, {}
        self._changed = asyncio.Event()
        self._line = asyncio.Lock()

    async def open(self, server, key, route="/", size=(360, 640), **options):
        self.socket = await socket_to(server, await ticket_for(server, key), **options)
        self.route = route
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
                    self.frames += 1
                    self._changed.set()
        except ConnectionClosed:
            pass
        finally:
            self._changed.set()

    async def _take(self, action, body):
        if action in (REGISTER, PATCH):
            self._read_off.clear()
        if action == REGISTER:
            self.session, self.page = body["session_id"], body["page_patch"]
            self._index(self.page)
        elif action == PATCH:
            self._patch(self._controls[body["id"]], *body["patch"])
        elif action == INVOKE:
            await self._answer(body)
        elif action == CRASH:
            self.crash = body["message"]

    async def _answer(self, call):
        """The little that the app asks of a browser: its storage and its address bar. All else simply works."""
        name, given, result = call["name"], call.get("args") or {}, self.answers.get(call["name"], True)
        service = self._controls.get(call["control_id"], {}).get("_c")
        self.asked.append((service, name, given))
        if service == "SharedPreferences" and name == "set":
            self.storage[given["key"]] = given["value"]
        elif service == "SharedPreferences" and name == "get":
            result = self.storage.get(given["key"])
        elif name == "push_route":
            await self.go(given["route"])
        elif name == "launch_url":
            self._open_address(given["url"])
        error = "refused" if service in self.refuses else None
        await self._send(
            INVOKE, {"control_id": call["control_id"], "call_id": call["call_id"], "result": result, "error": error}
        )

    def _open_address(self, url):
        """Do as hand_over.js does."""
        address = urlsplit(url if isinstance(url, str) else url["url"])
        if address.scheme == "goat":
            facts = dict(parse_qsl(address.query))
            content = urlsafe_b64decode(address.fragment)
            self.handed_over.append(HandedOver(address.path, facts.get("name"), content, "late" not in facts))
            hand_over.report(facts["ticket"], self.answers.get("hand_over", OUTCOMES[address.path]))

    async def go(self, route):
        self.route = route
        await self.event(self.page["_i"], "route_change", {"route": route})

    def _index(self, value):
        if isinstance(value, dict | list):
            self._controls.update((node["_i"], node) for node in walk(value) if "_i" in node)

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
        if "labels" not in self._read_off:
            controls = (node for node in walk(self.page) if "_c" in node)
            self._read_off["labels"] = [words for node in controls for words in sorted(_words(node))]
        return [*self._read_off["labels"]]

    def says(self, words):
        return any(words in label for label in self.labels())

    def buttons(self):
        """The enabled buttons: each one's name and id."""
        if "buttons" not in self._read_off:
            faces = (node for node in _reachable(self.page) if node.get("on_click") and node.get("content"))
            self._read_off["buttons"] = [(_label(face["content"]), face["_i"]) for face in faces]
        return [*self._read_off["buttons"]]

    def button(self, name):
        return next((control for label, control in self.buttons() if is_named(label, name)), None)

    def field(self, label):
        return next(
            (node for node in _reachable(self.page) if node.get("_c") == "TextField" and node["label"] == label), None
        )

    async def type(self, label, words):
        field = await self.until(lambda: self.field(label))
        field["value"] = words
        self._read_off.clear()
        await self._send(PROPERTIES, {"id": field["_i"], "props": {"value": words}})
        await self.event(field["_i"], "change", words)

    async def until(self, holds, patience=30):
        async with asyncio.timeout(patience):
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

    async def event(self, control, name, data=None):
        await self._send(EVENT, {"target": control, "name": name, "data": data})

    async def click(self, control):
        action = self._controls.get(control, {}).get("action")
        if action and action["method"] == "launch_url":
            self._open_address(action["args"]["url"])
        await self.event(control, "click")

    async def tap(self, *names):
        for name in names:
            await self.click(await self.until(lambda name=name: self.button(name)))
