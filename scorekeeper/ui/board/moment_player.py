"""Playing a moment over a match's screen. It takes no taps, and the first tap of the next round ends it."""

import asyncio
from contextlib import suppress
from typing import cast

import flet as ft

from scorekeeper.match.match import Match
from scorekeeper.ui.board.moment import FADE, Moment, Phase, drawn, moment_between
from scorekeeper.ui.display import Size
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.components import component

AFTER_TOTALS = 0.25
"""Seconds that it waits, so that the new totals are drawn first."""
PHASES: tuple[tuple[Phase, float], ...] = (("before", 0.1), ("during", 1.8), ("after", FADE / 1000))
TIMEOUT = 2


async def may_move(device: Device) -> bool:
    """Ask the device whether it allows motion now. One that does not answer gets none."""
    with suppress(RuntimeError, TimeoutError):
        async with asyncio.timeout(TIMEOUT):
            asked = await device.session.service(ft.SemanticsService).get_accessibility_features()
            return not (asked.disable_animations or asked.reduce_motion)
    return False


@component
def Moments(device: Device, match: Match, size: Size) -> ft.Control:
    """Plays a moment whenever the match makes one. It goes in the top layer of a Stack of this size."""
    playing, show = ft.use_state(cast("tuple[Moment, Phase] | None", None))
    seen: ft.MutableRef[Match] = ft.use_ref(match)
    task: ft.MutableRef[asyncio.Task[None]] = ft.use_ref()

    async def play(moment: Moment) -> None:
        tapped = asyncio.Event()

        def hear(*_: object) -> None:
            tapped.set()

        async def is_calm_for(seconds: float) -> bool:
            with suppress(TimeoutError):
                await asyncio.wait_for(tapped.wait(), seconds)
            return not tapped.is_set()

        stop_hearing = device.drawing.taps.subscribe(hear)
        try:
            if await is_calm_for(AFTER_TOTALS) and await may_move(device) and not tapped.is_set():
                for phase, seconds in PHASES:
                    show((moment, phase))
                    if not await is_calm_for(seconds):
                        break
                show(None)
        finally:
            stop_hearing()

    def stop() -> None:
        if task.current:
            task.current.cancel()

    def notice() -> None:
        before = seen.current or match
        seen.current = match
        if playing:
            show(None)
        if moment := moment_between(before, match):
            task.current = device.session.spawn(play(moment))

    ft.use_effect(notice, [match.id, match.played, match.ending], cleanup=stop)
    # What it shows is on the screen under it too, so a screen reader passes over it.
    shown = playing and ft.Semantics(content=drawn(*playing, size), exclude_semantics=True)
    return ft.Container(shown, ignore_interactions=True, left=0, top=0)
