"""How to play: from a match, from set-up and from Home."""

from collections.abc import Callable
from functools import partial

import flet as ft

from scorekeeper.games import GAMES
from scorekeeper.games.game import AnyGame, Rules
from scorekeeper.i18n.figures import spoken
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.sentences import title_of
from scorekeeper.services.protocol import View
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Size, display
from scorekeeper.ui.help.pages import WIDE, Reading, Topic, pages
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.panels.lessons import Lesson, picture
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.language import language_item
from scorekeeper.ui.widgets.basics import CENTRED, column, emblem, ground, icon_button, row, tappable, text
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import GUTTER, READABLE, framed, header, scrolling

_OVER_A_FORM = "how to play"


def _reading(device: Device, scope: str) -> tuple[Reading, Callable[[Reading], None]]:
    """How far this device has read, and the way to change that."""
    return device.memory.recall(Reading, scope) or Reading(), lambda reading: device.memory.keep(reading, scope)


@component
def Guide(device: Device, view: View) -> ft.Control:
    """The cards for a match, by its own rules."""
    match = view.match
    topic = Topic(match.game, match.rules, match.seats, are_seats_known=True)
    reading, turn_to = _reading(device, device.navigator.place)
    return pages(topic, reading, turn_to, device.navigator.to, icon_button(*language_item(device)))


def show_guide(device: Device, game: AnyGame, rules: Rules, seats: int) -> None:
    """Open the cards over a form, which is as it was when they are closed."""

    def draw() -> ft.Control:
        return pages(Topic(game, rules, seats), *_reading(device, _OVER_A_FORM), device.navigator.close)

    device.navigator.show(draw, about=_OVER_A_FORM, fills_screen=True)


@component
def ChooseGame(device: Device) -> ft.Control:
    """The games that have cards. Each is taught by the rules that it was last played by."""

    def rules_of(game: AnyGame) -> Rules:
        return device.services.seating.last_rules(device.key, game) or game.rules_type()

    offers = []
    for game in GAMES.values():
        seats = panel_for(game).usual_seats
        if lessons := panel_for(game).lessons(rules_of(game), seats):
            offers.append(_offer(game, lessons[0], partial(show_guide, device, game, rules_of(game), seats)))
    top = header(_("How to play"), _("Choose a game"), device.navigator.to, icon_button(*language_item(device)))
    if display().size.width < WIDE:
        return framed(top, scrolling(offers))
    side_by_side = row([ft.Container(offer, expand=1, height=380) for offer in offers], 16)
    return framed(top, column([side_by_side], expand=True, alignment=ft.MainAxisAlignment.CENTER), None, 1100, 24)


def _offer(game: AnyGame, aim: Lesson, choose: Action) -> ft.Control:
    panel = panel_for(game)
    size = display().size
    players = _("{fewest} to {most} players", fewest=game.players[0], most=game.players[-1])
    figures = aim.points[0].picture
    if size.width < WIDE:
        words = [text(title_of(game), 20, bold=True), text(panel.blurb()), text(players, 13, theme.MUTED)]
        top = row([emblem(panel.art, 64), column(words, 2, expand=True)], 14)
        room = Size(min(size.width, READABLE) - 2 * GUTTER - 32, 76)
        face = column([top, picture(figures, room) if size.height > 760 else None], 14)
    else:
        parts = [
            row([emblem(panel.art, 72)], alignment=ft.MainAxisAlignment.CENTER),
            text(title_of(game), 24, bold=True, text_align=CENTRED),
            picture(figures, Size(min(size.width, 1100) / 3 - 64, 80)),
            text(panel.blurb(), 16, text_align=CENTRED),
            text(players, 14, theme.MUTED, text_align=CENTRED),
        ]
        face = column(parts, alignment=ft.MainAxisAlignment.SPACE_BETWEEN)
    return tappable(spoken(title_of(game), panel.blurb(), players), face, choose, padding=16, **ground())
