"""How to play, with this match's values."""

import flet as ft

from scorekeeper.ui import theme
from scorekeeper.ui.hooks import component
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.place import Place
from scorekeeper.ui.widgets.basics import card, text
from scorekeeper.ui.widgets.frames import framed, header, scrolling


@component
def Guide(place: Place) -> ft.Control:
    match, panel = place.match, panel_for(place.match.game)
    sections = [
        card(ft.Semantics(content=text(title, 16, theme.ACCENT, bold=True), header=True), text(words), spacing=4)
        for title, words in panel.guide(match.rules, match.seats)
    ]
    top = header(f"How to play {match.game.title}", panel.summary(match.rules), place.back)
    return framed(place.device, top, scrolling(sections))
