"""A phone that has lost the network is afterwards as good as a fresh one."""

import asyncio
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.proxy import Proxy
from tests.support.screen import FOUR, round_the_table
from tests.support.seed import goat, seed
from tests.support.table import R
from tests.support.wire import Wire


def out_of_touch(screen):
    return screen.page.get_by_text("Out of touch")


def waiting(screen):
    return screen.page.get_by_text("Waiting for the network")


def drop(phones, proxies, seconds):
    """Cut every line at once, and mend each after its own time. A line that is down for long goes quiet."""
    began = time.monotonic()
    for proxy, span in zip(proxies, seconds, strict=True):
        proxy.cut(silently=span > 10)
    for phone, proxy, span in zip(phones, proxies, seconds, strict=True):
        expect(out_of_touch(phone)).to_be_visible()
        phone.page.wait_for_timeout(max(0, began + span - time.monotonic()) * 1000)
        proxy.mend()
        expect(out_of_touch(phone)).to_have_count(0)


async def save_on_another_phone(server):
    other = await Wire().open(server, server.table().scorer_key)
    await other.tap(*round_the_table("Ann", "Cy", 4, 6, 3), "Save round")
    await other.sees("Ann, total 34")
    await other.close()


@pytest.mark.parametrize("seconds", [(2,), pytest.param((2, 10, 40, 60), marks=pytest.mark.long)], ids=str)
def test_after_a_drop_a_phone_is_where_it_was_and_taps_copies_downloads_and_remembers(server, device, seconds):
    seed(server.folder, [goat(R), goat(R, target=10)])
    with ExitStack() as stack:
        proxies = [stack.enter_context(closing(Proxy(server.port))) for _ in seconds]
        # By loopback, where a browser gives its clipboard.
        links = [server.link_for(server.key, port=proxy.port) for proxy in proxies]
        phones = [device(link, permissions=["clipboard-read", "clipboard-write"]) for link in links]
        for phone in phones:
            phone.go("/table/2")
            phone.tap("Share")
            phone.sees("Copy text")
        drop(phones, proxies, seconds)

        for phone in phones:
            phone.page.evaluate("navigator.clipboard.writeText('')")
            phone.tap("Copy text")
            phone.sees("Copied.")
            assert "Cy" in phone.page.evaluate("navigator.clipboard.readText()")
            phone.tap("Dismiss")
            with phone.page.expect_download() as download:
                phone.tap("Download picture")
            assert Image.open(download.value.path()).format == "PNG"
            phone.go("/table/1")
        for phone in phones:
            phone.sees_totals(Ann=17)

        with ThreadPoolExecutor() as apart:  # Playwright holds this thread's event loop.
            apart.submit(asyncio.run, save_on_another_phone(server)).result()
        for phone, name in zip(phones, FOUR, strict=False):
            phone.sees_totals(Ann=34)
            phone.tap(f"Queen of spades to {name}")
            phone.sees(re.compile(rf"{name}, total -?\d+, this round 13"))
            phone.tap("Menu", "Whose phone is this?", f"Mine: {name}")
            phone.page.wait_for_function("Object.values(localStorage).some((kept) => kept.includes('player_id'))")
            phone.reload().sees(f"Mine: {name}")


class StallingProxy(Proxy):
    """It can hold up either direction, and deliver what it held later, as bad Wi-Fi does."""

    def __init__(self, target_port):
        self.upload, self.download = threading.Event(), threading.Event()
        self.flow()
        super().__init__(target_port)

    def flow(self):
        self.upload.set()
        self.download.set()

    def _carry(self, source, sink, is_download):
        gate = self.download if is_download else self.upload

        def send_when_open(data):
            gate.wait()
            sink.sendall(data)

        super()._carry(source, SimpleNamespace(sendall=send_when_open, shutdown=sink.shutdown), is_download)


@pytest.mark.long
def test_a_stalled_phone_takes_no_second_tap_and_says_truly_what_became_of_the_first(server, device):
    seed(server.folder, [{"game": "goat-n-goat", "players": FOUR}])
    with closing(StallingProxy(server.port)) as proxy:
        phone = device(server.link_for(server.table().scorer_key, "table.test", proxy.port))
        told = phone.page.get_by_text

        proxy.upload.clear()
        phone.tap("Green 7 mountain")
        expect(waiting(phone)).to_be_visible()
        phone.button("Green 7 mountain").click(force=True)
        phone.button("Green 7 mountain").evaluate("key => key.click()")  # As a screen reader does.
        proxy.flow()
        expect(told("Your last tap got through.")).to_be_visible()
        phone.sees("Ann, total 0, this round 7")

        proxy.download.clear()  # This tap arrives, and its receipt is lost with the line.
        phone.tap("Red 5 mountain")
        expect(waiting(phone)).to_be_visible()
        proxy.cut()
        proxy.flow()
        expect(out_of_touch(phone)).to_be_visible()
        proxy.mend()
        expect(told("Your last tap got through.")).to_be_visible()
        phone.sees("Ann, total 0, this round 12")

        for _ in range(2):
            proxy.cut(silently=True)
            phone.tap("Blue 9 mountain")
            expect(out_of_touch(phone)).to_be_visible()
            proxy.mend()
            expect(told("Your last tap did not get through")).to_be_visible()
        phone.page.wait_for_timeout(9000)  # The first warning's time is up, and the second's is not.
        expect(told("Your last tap did not get through")).to_be_visible()
        phone.sees("Ann, total 0, this round 12")
