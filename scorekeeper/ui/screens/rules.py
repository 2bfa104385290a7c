"""Changing a match's target and house rules."""

import flet as ft

from scorekeeper.table.commands import ChangeRules
from scorekeeper.ui import theme
from scorekeeper.ui.hooks import component, use_kept
from scorekeeper.ui.place import Place
from scorekeeper.ui.widgets.basics import button, text
from scorekeeper.ui.widgets.frames import framed, header, scrolling
from scorekeeper.ui.widgets.house_rules import HouseRules


@component
def RulesScreen(place: Place) -> ft.Control:
    device, match = place.device, place.match
    # Rules changed on another device show here at once, rather than being overwritten unseen.
    form = use_kept(lambda: HouseRules(match.game, device.refresh, match.rules), match.rules)

    async def save() -> None:
        if form.rules() == match.rules:
            place.back()
        else:
            place.order(ChangeRules(form.rules()), place.back)

    body = [text("Every round is scored again under the new rules.", 14, theme.MUTED, margin=4), form.form()]
    foot = button("Save rules", lambda: device.do(save), "main", height=48)
    return framed(device, header("House rules", match.game.title, place.back), scrolling(body), foot)
