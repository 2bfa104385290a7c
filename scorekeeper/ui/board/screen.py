"""The scoreboard, on a screen of its own."""

import flet as ft

from scorekeeper.services.protocol import View
from scorekeeper.ui.board.extras import Scoreboard
from scorekeeper.ui.display import Size
from scorekeeper.ui.shell.awake import use_awake
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.components import component


@component
def BoardScreen(device: Device, view: View) -> ft.Control:
    use_awake(device, say_if_unsure=True)
    size = device.display.size
    edge = 20 if min(size.width, size.height) > 560 else 8
    board = Scoreboard(device, view, Size(size.width - 2 * edge, size.height - edge), True)
    return ft.Container(board, padding=ft.Padding.symmetric(vertical=edge / 2, horizontal=edge))
