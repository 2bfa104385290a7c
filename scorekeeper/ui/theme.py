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


FELT = _colour("surface", "#F3F0E7", "#10201A")
CARD = _colour("surface_container", "#FFFFFF", "#1C3029")
WELL = _colour("surface_container_lowest", "#E9E5D8", "#0C1914")
KEY = _colour("secondary_container", "#CFE2D5", "#294A3D")
INK = _colour("on_surface", "#15251E", "#F4F1E8")
MUTED = _colour("on_surface_variant", "#485D53", "#B0C4BA")
EDGE = _colour("outline", "#74887E", "#668879")
FADED = _colour("outline_variant", "#B4BBAF", "#3F5C50")
ACCENT = _colour("primary", "#0E6644", "#F2B84B")
"""For words. Gold that is dark enough to read on white is mud, so the light theme keeps its gold for fills."""
RING = _colour("tertiary", "#BF7C00", "#F2B84B")
LIT = _colour("surface_container_high", "#FFF4D1", "#233A31")
"""Behind the highlighted player."""
HURT = _colour("error_container", "#FDE9E6", "#43302C")
GOLD = _colour("primary_container", "#FFC53D", "#F2B84B")
ON_GOLD = _colour("on_primary_container", "#1E1600", "#1E1600")
RED = _colour("error", "#B3261E", "#FF9A8F")
CHOSEN = _colour("inverse_surface", "#15251E", "#FBF8EF")
ON_CHOSEN = _colour("on_inverse_surface", "#FBF8EF", "#10201A")
RED_ON_CHOSEN = _colour("inverse_primary", "#FFB4AB", "#B3261E")
SEATS = (
    _colour("primary_fixed", "#A84400", "#F2B84B"),
    _colour("primary_fixed_dim", "#0B649B", "#6CC3F0"),
    _colour("secondary_fixed", "#AD2B67", "#F08DB4"),
    _colour("secondary_fixed_dim", "#356F15", "#9FDC7C"),
    _colour("tertiary_fixed", "#6742BF", "#BBA4F7"),
    _colour("tertiary_fixed_dim", "#096B73", "#5FD8CB"),
)
GREEN = _colour("on_tertiary_fixed", "#1B6E33", "#8EDFA0")
BADGE = "#10201A"
"""Behind the goat, who is drawn for a dark ground."""
SHADE = 0.35
"""How much felt lies over a dim key's figure."""
SCRIM = "#B3000000"

CJK_FONT = "Noto cut down"
"""The family in which a browser finds the app's own Japanese."""
TOUCH = 44
"""The smallest thing to tap."""


def assets_folder() -> Path:
    """A wheel carries the assets inside the package, and a checkout has them beside it."""
    package = Path(__file__).parent.parent
    return package / "assets" if (package / "assets").is_dir() else package.parent / "assets"


@cache
def svg(name: str) -> str:
    """Art is sent inline, so that it draws the same under every host."""
    return (assets_folder() / f"{name}.svg").read_text(encoding="utf-8")
