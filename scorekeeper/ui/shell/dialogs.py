"""Dialogs that any screen can open: a question, a menu, a line of text, and a choice of player."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import flet as ft

from scorekeeper.games.names import name_key
from scorekeeper.i18n.figures import day, dotted
from scorekeeper.i18n.locale import _, n_
from scorekeeper.match.players import Player
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.basics import button, column, row, tappable, text
from scorekeeper.ui.widgets.fields import Typed, field
from scorekeeper.ui.widgets.frames import dialog
from scorekeeper.ui.widgets.marks import avatar
from scorekeeper.ui.widgets.menu import Entry, menu_list
from scorekeeper.ui.widgets.menu import MenuItem as MenuItem
from scorekeeper.ui.widgets.remembered import Remembered

PLAYERS_SHOWN = 30


class Typing(Remembered):
    """What is being typed in a dialog or a search."""

    stored_as = "Typing"

    text: str


def ask(device: Device, title: str, detail: str, agree: str, on_agree: Action) -> None:
    """Ask before doing something. It is only for a change of result, or for what cannot be undone."""

    def agreed() -> None:
        device.navigator.close()
        on_agree()

    def question() -> ft.Control:
        return dialog(
            title, None, text(detail), button(agree, agreed, "main"), button(_("Cancel"), device.navigator.close)
        )

    device.navigator.show(question, is_question=True)


def menu(device: Device, title: str, items: Sequence[Entry], note: ft.Control | None = None) -> ft.Control:
    return dialog(title, device.navigator.close, note, menu_list(items))


def typed_line(device: Device, about: str, first: str = "", on_enter: Action | None = None) -> Typed:
    line = device.memory.recall(Typing, about)
    return Typed(
        line.text if line else first, lambda words: device.memory.keep(Typing(text=words), about), about, on_enter
    )


def ask_line(
    device: Device, title: str, label: str, about: str, first: str, save: Callable[[str], Awaitable[object]]
) -> None:
    """Ask for a line of text. `about` names what is being written, so that a half-typed line is found again."""

    async def saving() -> None:
        await save(typed_line(device, about, first).value)
        device.navigator.close()

    def draw() -> ft.Control:
        on_save = partial(device.do, saving)
        typed = row([field(typed_line(device, about, first, on_save), label, focus=True)])
        return dialog(title, device.navigator.close, typed, button(_("Save"), on_save, "main"))

    device.navigator.show(draw, is_question=True, about=about)


def attendance(device: Device, player: Player) -> str:
    """How often and how lately someone has played, which tells namesakes apart."""
    found = device.services.people.attendance(device.key, player.id)
    last = _("last on {day}", day=day(found.last)) if found.last else ""
    return dotted(n_("{count} match", "{count} matches", found.matches), last)


def player_list(
    device: Device, players: Sequence[Player], on_choose: Callable[[Player], object], *, may_be_new: bool = False
) -> ft.Control:
    search = typed_line(device, device.navigator.dialog.about if device.navigator.dialog else device.navigator.place)
    has_search = may_be_new or len(players) > 8
    wanted = name_key(search.value) if has_search else ""
    found = [player for player in players if wanted in name_key(player.name)]

    fill = theme.WELL if device.navigator.dialog else theme.CARD

    def item(words: str, detail: str, player: Player) -> ft.Control:
        lines = column([text(words, 16, bold=True), text(detail, 12, theme.MUTED) if detail else None], 0, expand=True)
        disc = avatar(words, player.colour) if player.id else None
        face = row([disc, lines, ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.MUTED)], 12)
        label = _("{name}: {detail}", name=words, detail=detail) if detail else words
        return tappable(label, face, partial(on_choose, player), bgcolor=fill, padding=ft.Padding(12, 10, 8, 10))

    rows = [item(p.name, "" if may_be_new else attendance(device, p), p) for p in found[:PLAYERS_SHOWN]]
    if may_be_new and wanted and wanted not in (name_key(player.name) for player in found):
        rows.append(item(search.value.strip(), _("A new player"), Player(search.value)))
    more = len(found) - PLAYERS_SHOWN
    if more > 0:
        rows.append(text(n_("Search to find {count} more.", "Search to find {count} more.", more), 13, theme.MUTED))
    label = _("Name") if may_be_new else _("Search")
    finder = row([field(search, label)], margin=ft.Margin.only(top=6)) if has_search else None
    nobody = text(_("Nobody by that name.") if wanted else _("Nobody else has played yet."), 13, theme.MUTED)
    return column([finder, *(rows or [nobody])], 4, tight=True)


def choose_player(
    device: Device,
    title: str,
    players: Sequence[Player],
    on_choose: Callable[[Player], object],
    *,
    may_be_new: bool = False,
) -> None:
    device.navigator.show(
        lambda: dialog(title, device.navigator.close, player_list(device, players, on_choose, may_be_new=may_be_new))
    )
