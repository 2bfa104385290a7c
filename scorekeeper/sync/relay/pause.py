"""The moment that sending waits after a save, so that the phone's own screen is drawn first."""

import asyncio

from scorekeeper.services.offload import rest

USUAL = 0.01
"""Seconds. A longer wait only delays the tablet, and with none a save shows a tenth later."""
IN_TROUBLE = 0.5
"""The same while the relay is failing, when haste would only take the processor from that screen."""


async def let_screen_draw(*, is_relay_failing: bool) -> None:
    await rest()  # Python draws in this time, so the wait that follows is the browser's.
    await asyncio.sleep(IN_TROUBLE if is_relay_failing else USUAL)
