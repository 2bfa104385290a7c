"""A link as a QR code."""

import flet as ft

from scorekeeper.ui.widgets.components import memoised

BORDER = 3


@memoised
def QrCode(link: str, label: str, size: float) -> ft.Control:
    """An SVG: Flutter draws no PNG in a browser with no ImageDecoder, which is any on plain http."""
    import segno  # On first use: it would lengthen every start in a browser.

    code = segno.make(link, error="m", micro=False)
    across = code.symbol_size(border=BORDER)[0]
    size = across * max(1, round(size / across))  # On whole pixels, its squares stay sharp.
    picture = code.svg_inline(border=BORDER, light="#fff", omitsize=True)
    picture = picture.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    return ft.Image(
        picture, width=size, height=size, border_radius=8, semantics_label=label, margin=ft.Margin.only(right=size % 2)
    )
