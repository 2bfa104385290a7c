"""The design: colours for light and dark, and the art.

Each colour rides in a slot of Material's colour scheme. The client then switches between
light and dark by itself, and a control needs to know only the slot's name.
"""

from functools import cache
from pathlib import Path
from typing import Any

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
ACCENT = _colour("primary", "#845400", "#F2B84B")
GOLD = _colour("primary_container", "#F2B84B", "#F2B84B")
ON_GOLD = _colour("on_primary_container", "#1E1600", "#1E1600")
RED = _colour("error", "#B3261E", "#FF9A8F")
CHOSEN = _colour("inverse_surface", "#15251E", "#FBF8EF")
ON_CHOSEN = _colour("on_inverse_surface", "#FBF8EF", "#10201A")
RED_ON_CHOSEN = _colour("inverse_primary", "#FFB4AB", "#B3261E")
SEATS = (
    _colour("primary_fixed", "#8F5B00", "#F2B84B"),
    _colour("primary_fixed_dim", "#0B649B", "#6CC3F0"),
    _colour("secondary_fixed", "#AD2B67", "#F08DB4"),
    _colour("secondary_fixed_dim", "#356F15", "#9FDC7C"),
    _colour("tertiary_fixed", "#6742BF", "#BBA4F7"),
    _colour("tertiary_fixed_dim", "#AB4311", "#FF9D6B"),
)
BLUE = _colour("on_secondary_fixed", "#1659BE", "#82B6FF")
GREEN = _colour("on_tertiary_fixed", "#1B6E33", "#8EDFA0")
BADGE = "#10201A"
"""Behind the goat, who is drawn for a dark ground."""
SCRIM = "#B3000000"

TOUCH = 44
"""The smallest thing to tap."""


def themed(colours: dict[str, str]) -> Any:
    """An `ft.Theme` as it is sent. Importing the class itself is a third of the app's share of a start in a browser."""
    return {
        "color_scheme": colours,
        "scaffold_bgcolor": colours["surface"],
        "focus_color": "#66808080",
        "visual_density": "standard",
    }


def assets_folder() -> Path:
    """A wheel carries the assets inside the package, and a checkout has them beside it."""
    package = Path(__file__).parent.parent
    return package / "assets" if (package / "assets").is_dir() else package.parent / "assets"


@cache
def svg(name: str) -> str:
    """Art is sent inline, so that it draws the same under every host."""
    return (assets_folder() / f"{name}.svg").read_text(encoding="utf-8")
