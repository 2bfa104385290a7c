"""A link as a QR code."""

import io

import flet as ft

from scorekeeper.ui.widgets.components import memoised


@memoised
def QrCode(link: str, label: str, size: float) -> ft.Control:
    import segno  # On first use: it would lengthen every start in a browser.

    picture = io.BytesIO()
    segno.make(link, error="m", micro=False).save(picture, kind="png", scale=8, border=3)
    return ft.Image(picture.getvalue(), width=size, height=size, border_radius=8, semantics_label=label)
