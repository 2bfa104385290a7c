"""A link as a QR code."""

from functools import lru_cache

import flet as ft

from scorekeeper.ui.widgets.components import component

BORDER = 3


@lru_cache(maxsize=8)
def _svg(link: str) -> tuple[str, int]:
    """The code, and its width in squares. Flutter draws no PNG on plain http, where a browser has no ImageDecoder."""
    import segno  # On first use: it would lengthen every start in a browser.

    code = segno.make(link, error="m", micro=False)
    picture = code.svg_inline(border=BORDER, light="#fff", omitsize=True)
    across = int(code.symbol_size(border=BORDER)[0])
    return picture.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1), across


@component
def QrCode(link: str, label: str, size: float) -> ft.Control:
    picture, across = _svg(link)
    size = across * max(1, round(size / across))  # On whole pixels, its squares stay sharp.
    return ft.Image(
        picture, width=size, height=size, border_radius=8, semantics_label=label, margin=ft.Margin.only(right=size % 2)
    )
