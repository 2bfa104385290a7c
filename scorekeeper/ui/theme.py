"""The design: colours for light and dark, and the art.

Each colour rides in a slot of Material's colour scheme. The client then switches between
light and dark by itself, and a control needs to know only the slot's name.
"""

from functools import cache
from pathlib import Path

LIGHT: dict[str, str] = {}
DARK: dict[str, str] = {}


def _colour(slot: str, light: str, dark: str) -> str:
    LIGHT[slot], DARK[slot] = light, dark
    return slot.replace("_", "")


FELT = _colour("surface", "#C4DEC9", "#122C21")
GLOW = _colour("surface_bright", "#E0F0DF", "#1D4835")
"""The felt under the lamp, in the middle of the table."""
CARD = _colour("surface_container", "#FAF9F1", "#0C1E17")
WELL = _colour("surface_container_lowest", "#E6EBDD", "#1A3429")
"""What is set into a card."""
SPENT = "#2E7A9C88"
"""A key or a button that is out of use. It is see-through, so it suits any ground in either theme."""
KEY = _colour("secondary_container", "#A5CCB0", "#345547")
INK = _colour("on_surface", "#11241B", "#F6F3EA")
MUTED = _colour("on_surface_variant", "#3D5649", "#B3C8BD")
EDGE = _colour("outline", "#5B7A69", "#7B9B8C")
FADED = _colour("outline_variant", "#8FAE9A", "#4A6B5C")
ACCENT = _colour("primary", "#0B5E3D", "#F2B84B")
"""For words. Gold that is dark enough to read on white is mud, so the light theme keeps its gold for fills."""
RING = _colour("tertiary", "#A56800", "#F2B84B")
LIT = _colour("surface_container_high", "#FFF1C6", "#30452B")
"""Behind the highlighted player."""
HURT = _colour("error_container", "#FBE3DD", "#40261F")
GOLD = _colour("primary_container", "#FFC53D", "#F2B84B")
ON_GOLD = _colour("on_primary_container", "#1E1600", "#1E1600")
RED = _colour("error", "#AB2018", "#FFA095")
CHOSEN = _colour("inverse_surface", "#143A2A", "#FBF8EF")
ON_CHOSEN = _colour("on_inverse_surface", "#FBF8EF", "#10201A")
GREEN = _colour("on_tertiary_fixed", "#15662C", "#8EDFA0")
GREEN_ON_CHOSEN = _colour("on_tertiary_fixed_variant", "#8EDFA0", "#15662C")

# These are the same in both themes, as a pack of cards is.
PAPER = "#FFFDF6"
ON_PAPER = "#10201A"
RED_ON_PAPER = "#B3261E"
ALARM = "#B3261E"
"""Behind a failure, whose words are in PAPER."""
DISCS = ("#F2B84B", "#6CC3F0", "#F59BBE", "#9FDC7C", "#C0ABF8", "#5FD8CB", "#FFA477", "#D9D2BF")
"""The players' colours as fills, under ON_PAPER."""
SEATS = (
    _colour("primary_fixed", "#855100", DISCS[0]),
    _colour("primary_fixed_dim", "#095D91", DISCS[1]),
    _colour("secondary_fixed", "#A62561", DISCS[2]),
    _colour("secondary_fixed_dim", "#306610", DISCS[3]),
    _colour("tertiary_fixed", "#6540BD", DISCS[4]),
    _colour("tertiary_fixed_dim", "#06646B", DISCS[5]),
    _colour("on_primary_fixed", "#A13700", DISCS[6]),
    _colour("on_secondary_fixed", "#57534A", DISCS[7]),
)
"""The players' colours as words and lines."""
BADGE = "#10201A"
"""Behind the goat, who is drawn for a dark ground."""
SCRIM = "#9904120C"

CJK_FONT = "Noto cut down"
"""The family in which a browser finds the app's own Japanese."""
TOUCH = 44
"""The smallest thing to tap."""
SMALLEST = 12
"""The smallest letters."""
RADIUS = 14


def as_hex(colour: str, *, is_dark: bool) -> str:
    """Return one of these colours as `#RRGGBB`, for a picture, which cannot name a slot."""
    scheme = DARK if is_dark else LIGHT
    return next((value for slot, value in scheme.items() if slot.replace("_", "") == colour), colour)


def assets_folder() -> Path:
    """A wheel carries the assets inside the package, and a checkout has them beside it."""
    package = Path(__file__).parent.parent
    return package / "assets" if (package / "assets").is_dir() else package.parent / "assets"


@cache
def svg(name: str) -> str:
    """Art is sent inline, so that it draws the same under every host."""
    return (assets_folder() / f"{name}.svg").read_text(encoding="utf-8")
