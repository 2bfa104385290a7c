"""How to play, with this match's values."""

import flet as ft

from scorekeeper.match.match import Match
from scorekeeper.ui import theme
from scorekeeper.ui.device import Device
from scorekeeper.ui.display import Action
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.widgets.basics import card, text
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import framed, header, scrolling
from scorekeeper.ui.wiring.visit import Visit
from scorekeeper.words.locale import _


@component
def Guide(device: Device, visit: Visit) -> ft.Control:
    return guide(visit.match, device.where.to)


def guide(match: Match, back: Action) -> ft.Control:
    panel, rules = panel_for(match.game), match.whole_rules
    sections = [
        card(ft.Semantics(content=text(title, 16, theme.ACCENT, bold=True), header=True), text(words), spacing=4)
        for title, words in panel.guide(rules, match.seats)
    ]
    return framed(
        header(_("How to play {game}", game=match.game.title), panel.summary(rules), back), scrolling(sections)
    )
