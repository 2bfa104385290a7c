"""Setting Python's collector up for a long evening of short-lived screens. `make bench ARGS=club` shows the effect."""

import gc


def collect_less() -> None:
    """Call once everything is imported."""
    gc.freeze()  # Otherwise every full collection walks all of Flet's modules, in the middle of a tap.
    gc.set_threshold(20_000)  # At the default, one tap's new controls set off several collections.
