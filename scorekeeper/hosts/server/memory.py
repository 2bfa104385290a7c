"""Setting Python's memory up for a long evening of short-lived screens. `make bench ARGS=club` shows the effect."""

import ctypes
import gc
import sys
from collections.abc import Callable


def collect_less() -> None:
    """Call once everything is imported."""
    gc.freeze()  # Otherwise every full collection walks all of Flet's modules, in the middle of a tap.
    gc.set_threshold(20_000)  # At the default, one tap's new controls set off several collections.


def give_back() -> None:
    """A closed screen is full of cycles, which an idle server would never collect."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)  # glibc keeps what is freed unless asked.


def on_a_roomy_stack(work: Callable[[], None]) -> None:
    """CPython maps and unmaps its stack 16 KB at a time, which Flet's deep diffs make it do all through a tap.

    One outsize frame gets a 1 MB piece, and everything that it calls fits in the rest of that.
    """

    def outsize() -> None:
        work()

    outsize.__code__ = outsize.__code__.replace(co_stacksize=2**16)
    outsize()
