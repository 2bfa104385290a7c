"""Components that cannot freeze a device, and the hooks that the screens share."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast

import flet as ft

from scorekeeper.refusal import Refusal
from scorekeeper.ui import theme
from scorekeeper.ui.device import Action, Device
from scorekeeper.words.sentences import say

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")
BROKEN = "This part could not be shown. Your saved rounds are safe."


def component(draw: Callable[P, ft.Control]) -> Callable[P, ft.Control]:
    """`ft.component`, guarded: an exception in a render would silently freeze the device."""

    @wraps(draw)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> ft.Control:
        try:
            return draw(*args, **kwargs)
        except Refusal as refusal:
            return ft.Text(say(refusal, in_app=True), color=theme.RED)
        except Exception:
            log.exception("%s could not be drawn", draw.__name__)
            return ft.Text(BROKEN, color=theme.RED)

    return ft.component(guarded)


def memoised(draw: Callable[P, ft.Control]) -> Callable[P, ft.Control]:
    """A component that is drawn again only when its arguments differ. Give it values and bound methods."""
    return cast("Callable[P, ft.Control]", ft.memo(component(draw)))


def keyed(key: object, control: ft.Control) -> ft.Control:
    """Give a component an identity: under a new key it starts afresh, and taps meant for the old one are dropped."""
    control._values["key"] = str(key)  # A component is frozen at birth, and `key=` has no place in its signature.
    return control


def use_redraw() -> Action:
    """Something to call to have this component drawn again."""
    _, set_count = ft.use_state(0)
    return lambda: set_count(lambda count: count + 1)


def use_kept(make: Callable[[], T], *identity: Any) -> T:
    """An object that lasts as long as the component, or until `identity` changes."""
    return ft.use_memo(make, list(identity))


def use_result(device: Device, fetch: Callable[[], Awaitable[T]], identity: Hashable, delay: float = 0) -> T | None:
    """What `fetch` returns for this identity: None until it has, so that the screen draws without waiting."""
    found, set_found = ft.use_state(cast("tuple[Hashable, T] | None", None))
    task: ft.MutableRef[asyncio.Task[None]] = ft.use_ref()

    async def load() -> None:
        await asyncio.sleep(delay)
        set_found((identity, await fetch()))

    def start() -> None:
        task.current = device.spawn(load())

    def stop() -> None:
        if task.current:
            task.current.cancel()

    # Effects are dropped while a device is disconnected, so a reconnection counts as a change.
    ft.use_effect(start, [identity, device.reconnections], cleanup=stop)
    return found[1] if found and found[0] == identity else None


def service(device: Device, kind: type[T]) -> T:
    """One of Flet's services. It lives only while something refers to it, so the device keeps it."""
    if kind not in device.services:
        device.services[kind] = kind()
    return cast("T", device.services[kind])
