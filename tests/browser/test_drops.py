"""A phone that has lost the network is afterwards as good as a fresh one."""

import asyncio
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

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
