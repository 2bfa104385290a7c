"""How to play, with this match's values."""

import flet as ft

from scorekeeper.i18n.locale import _
from scorekeeper.i18n.sentences import title_of
from scorekeeper.match.match import Match
from scorekeeper.services.protocol import View
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.language import language_item
from scorekeeper.ui.widgets.basics import card, icon_button, text
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import framed, header, scrolling


@component
def Guide(device: Device, view: View) -> ft.Control:
    return guide(view.match, device.navigator.to, icon_button(*language_item(device)))


def guide(match: Match, back: Action, language: ft.Control) -> ft.Control:
    panel, rules = panel_for(match.game), match.rules
    sections = [
        card(ft.Semantics(content=text(title, 16, theme.ACCENT, bold=True), header=True), text(words), spacing=4)
        for title, words in panel.guide(rules, match.seats)
    ]
    return framed(
        header(_("How to play {game}", game=title_of(match.game)), "", back, language),
        scrolling([card(text(panel.summary(rules), bold=True), lit=True), *sections]),
    )
