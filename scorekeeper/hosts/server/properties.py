"""Which properties a device may set. Flet 1.0.5 lets it set any, even on objects that all devices share."""

from collections.abc import Mapping
from typing import Any

import flet as ft

Shape = Mapping[str, "type | tuple[type, ...] | Shape"]
"""For each property, the types of its value, or the shape of its own properties."""

_NUMBER = (int, float)
_FIELD: Shape = {"value": str}
PAGE: Shape = {
    "route": str,
    "web": bool,
    "platform": str,
    "platform_brightness": str,
    "width": _NUMBER,
    "height": _NUMBER,
    "media": {"padding": dict.fromkeys(("left", "top", "right", "bottom"), _NUMBER)},
}


def shape_of(control: object) -> Shape:
    """Return the properties that a device may set on this control."""
    if isinstance(control, ft.Page):
        return PAGE
    if isinstance(control, ft.TextField):
        return _FIELD
    return {}


def allowed(sent: object, shape: Shape) -> dict[str, Any]:
    """Return those of the properties sent that fit the shape."""
    if not isinstance(sent, dict):
        return {}
    kept: dict[str, Any] = {}
    for name, expected in shape.items():
        value = sent.get(name)
        if isinstance(expected, Mapping):
            if inner := allowed(value, expected):
                kept[name] = inner
        elif isinstance(value, expected):
            kept[name] = value
    return kept
