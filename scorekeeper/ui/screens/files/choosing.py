"""The sheet as it was typed, and the choices that put its reading right."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import flet as ft

from scorekeeper.games import GAMES
from scorekeeper.games.game import AnyGame
from scorekeeper.match.players import in_order
from scorekeeper.sheets.grid import Row
from scorekeeper.sheets.picture import ChosenCells, Picture
from scorekeeper.table.intake import OnConflict
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action
from scorekeeper.ui.screens.files.attempt import Attempt
from scorekeeper.ui.screens.files.importing import Incoming
from scorekeeper.ui.views.house_rules import ChangeChoices, folded_rules_form
from scorekeeper.ui.widgets.basics import (
    CENTRE,
    CENTRED,
    UNCLIPPED,
    breadth,
    card,
    choices,
    column,
    heading,
    line,
    named,
    problem,
    row,
    tappable,
    text,
)
from scorekeeper.ui.widgets.fields import Typed, field
from scorekeeper.words.figures import series
from scorekeeper.words.locale import _, p_
from scorekeeper.words.sentences import title_of

NUMBERS = 24
"""The width of the rows' numbers."""
GAP = 2
TABS_SHOWN = 30


@dataclass(frozen=True)
class Actions:
    choose: Callable[..., object]
    choose_players: Callable[[ChosenCells], object]
    choose_game: Callable[[AnyGame], object]
    change_rules: ChangeChoices
    type_date: Callable[[str], object]
    choose_on_conflict: Callable[[OnConflict], object]
    store: Action
    cancel: Action


def choosing(incoming: Incoming, found: Attempt, act: Actions, width: float) -> list[ft.Control | None]:
    """Always the same parts in the same order, so that nothing moves under a finger as the reading changes."""
    tabs = {tab: in_order(tab) for tab in found.tabs[:TABS_SHOWN]}
    tab = _offer(_("Tab"), choices(tabs, found.tab, lambda tab: act.choose(tab=tab))) if len(tabs) > 1 else None
    encodings = choices(_encodings(), found.encoding, lambda name: act.choose(encoding=name))
    alphabet = None if found.encoding is None else _offer(_("The names’ alphabet"), encodings)
    if not found.picture:
        return [tab, alphabet]
    options = incoming.options
    kinds = {"per-round": _("Each round’s points"), "running": _("Running totals"), "final": _("Final totals")}
    totals = options.totals or (found.reading and found.reading.totals)
    games = {game: title_of(game) for game in GAMES.values()}
    endings = {False: _("Still in play"), True: _("Ended there")}
    date = row(
        [field(Typed(incoming.typed_date, act.type_date, id(incoming)), _("Date, as year-month-day"), numeric=True)]
    )
    unreadable = _("Write the date as year, month and day, like 2026-03-14.") if incoming.is_date_unreadable else None
    return [
        tab,
        _sheet(found.picture, act, width),
        _offer(_("The numbers are"), choices(kinds, totals, lambda kind: act.choose(totals=kind))),
        _offer(_("The game is"), choices(games, incoming.game, act.choose_game)),
        folded_rules_form(incoming.game, incoming.rules, act.change_rules),
        _offer(_("A match that stops short is"), choices(endings, options.ended, lambda to: act.choose(ended=to))),
        _offer(_("If the sheet has no date"), date, problem(unreadable)),
        alphabet,
    ]


def _offer(title: str, *controls: ft.Control | None) -> ft.Control:
    return column([heading(title), *controls], 6)


def _encodings() -> dict[str, str]:
    return {
        "cp1252": p_("alphabet", "Western"),
        "mac_roman": p_("alphabet", "Mac Western"),
        "cp1250": p_("alphabet", "Central European"),
        "cp1254": p_("alphabet", "Turkish"),
        "cp1257": p_("alphabet", "Baltic"),
        "cp1251": p_("alphabet", "Cyrillic"),
        "cp1253": p_("alphabet", "Greek"),
        "cp1255": p_("alphabet", "Hebrew"),
        "cp1256": p_("alphabet", "Arabic"),
        "cp932": p_("alphabet", "Japanese"),
        "gb18030": p_("alphabet", "Simplified Chinese"),
        "big5": p_("alphabet", "Traditional Chinese"),
        "cp949": p_("alphabet", "Korean"),
        "utf-8": p_("alphabet", "Unicode"),
    }


def _shown(cell: str) -> str:
    return in_order(" ".join(cell[:60].split()))


def _sheet(picture: Picture, act: Actions, width: float) -> ft.Control:
    columns = range(len(picture.letters))
    top = picture.header.number if picture.header else 0
    table = [typed for typed in picture.rows if typed.number >= top]
    widths = [
        max(theme.TOUCH, min(104, 10 + 13 * max(breadth(_shown(typed[at])) for typed in table))) for at in columns
    ]
    spare = width - 16 - NUMBERS - sum(widths) - GAP * len(widths)
    widths = [each + max(0, min(60, spare / len(widths))) for each in widths]

    def margin(words: str, width: float = NUMBERS) -> ft.Control:
        return line(words, 11, theme.MUTED, grow=1, width=width, text_align=CENTRED)

    def choice(header: Row, at: int) -> ft.Control:
        is_player, name = at in picture.players, _shown(header[at])
        if not name:
            return ft.Container(width=widths[at])
        return tappable(
            _("Column {name}: a player", name=name) if is_player else _("Column {name}: not a player", name=name),
            line(name, 13, theme.ON_CHOSEN if is_player else theme.INK, bold=is_player, grow=1),
            partial(act.choose_players, picture.with_toggled(header, at)),
            selected=is_player,
            width=widths[at],
            height=theme.TOUCH,
            alignment=CENTRE,
            bgcolor=theme.CHOSEN if is_player else None,
            border=ft.Border.all(1, theme.CHOSEN if is_player else theme.EDGE),
            border_radius=8,
        )

    def cell(typed: Row, at: int) -> ft.Control:
        is_fault, is_read = f"{picture.letters[at]}{typed.number}" == picture.fault, at in picture.players
        return ft.Container(
            line(_shown(typed[at]), 13, theme.INK if is_read or not picture.header else theme.MUTED, grow=1),
            width=widths[at],
            height=24,
            alignment=CENTRE,
            bgcolor=theme.HURT if is_fault else theme.WELL if is_read else None,
            border=ft.Border.all(2, theme.RED) if is_fault else None,
            border_radius=4,
            clip_behavior=UNCLIPPED,
        )

    lines: list[ft.Control] = [
        ft.Semantics(content=row([margin(""), *map(margin, picture.letters, widths)], GAP), exclude_semantics=True)
    ]
    for typed in picture.rows:
        draw = partial(choice if typed is picture.header else cell, typed)
        title = line(_shown(" ".join(typed.filled)), 13, theme.MUTED, grow=1, width=sum(widths))
        number = ft.Semantics(content=margin(str(typed.number)), exclude_semantics=True)
        cells = row([number, *(map(draw, columns) if typed in table else [title])], GAP)
        said = _("Row {number}: {cells}", number=typed.number, cells=series(map(_shown, typed.filled)))
        lines.append(cells if typed is picture.header else named(said, cells))
    grid = ft.Row([ft.Column(lines, spacing=GAP, margin=ft.Margin.only(bottom=8))], scroll=ft.ScrollMode.AUTO)
    hint = _("Tap a heading to make it a player, or to leave it out.") if picture.header else ""
    more = _("The sheet goes on.") if picture.has_more else ""
    under = text(" ".join(filter(None, [more, hint])), 12, theme.MUTED, margin=ft.Margin.only(left=6))
    return card(grid, under if hint or more else None, spacing=0, padding=8)
