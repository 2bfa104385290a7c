"""A person's own sheet, with what each column was taken for."""

from collections.abc import Callable
from functools import partial

import flet as ft

from scorekeeper.formats.files import Seen
from scorekeeper.formats.reading import Role
from scorekeeper.formats.sheets.grid import Row, letter
from scorekeeper.games.names import in_order
from scorekeeper.i18n.figures import series
from scorekeeper.i18n.imports import roles_in_words
from scorekeeper.i18n.locale import _
from scorekeeper.ui import theme
from scorekeeper.ui.widgets.basics import CENTRE, CENTRED, UNCLIPPED, card, line, named, row, tappable, text
from scorekeeper.ui.widgets.measure import text_width

ROWS_SHOWN = 7
PLAYERS_SHOWN = 12
COLUMNS_SHOWN = 24
NUMBERS = 24
"""The width of the rows' numbers."""
GAP = 2


def shown(cell: str) -> str:
    return in_order(" ".join(cell[:60].split()))


def picture(seen: Seen, fault: str, ask_role: Callable[[int], object], width: float) -> ft.Control:
    """Its first rows, and the one with the cell at `fault`. With names down the side, rows have the roles."""
    layout, roles, words = seen.layout, seen.roles, roles_in_words()
    is_down = bool(layout and layout.form == "down")
    titles = {typed.number for typed in layout.title} if layout else set()
    body = [typed for typed in seen.rows[:100] if typed.number not in titles][
        : PLAYERS_SHOWN if is_down else ROWS_SHOWN
    ]
    number = int("0" + "".join(filter(str.isdigit, fault)))
    body += [typed for typed in seen.rows if typed.number == number > body[-1].number] if body else []
    columns = range(min(COLUMNS_SHOWN, max((len(typed.cells) for typed in body), default=0)))
    tags = {at: text_width(words[role], True) * 12 + 10 for at, role in roles.items()}
    side = max(tags.values()) if is_down and tags else 0
    widths = [
        max(
            theme.TOUCH,
            0 if is_down else tags.get(at, 0),
            min(104, 10 + 13 * max(text_width(shown(t[at])) for t in body)),
        )
        for at in columns
    ]
    spare = width - 16 - NUMBERS - side - sum(widths) - GAP * (len(widths) + 1)
    widths = [each + max(0, min(60, spare / len(widths))) for each in widths]

    def margin(said: str, width: float = NUMBERS) -> ft.Control:
        face = line(said, 12, theme.MUTED, grow=1, width=width, text_align=CENTRED)
        return ft.Semantics(content=face, exclude_semantics=True)

    def tag(at: int, width: float) -> ft.Control:
        if not layout or at not in roles:
            return ft.Container(width=width)
        is_player, is_used = _scores(roles[at]), roles[at] != "unused"
        ink = theme.ON_CHOSEN if is_player else theme.INK if is_used else theme.MUTED
        return tappable(
            _("{column} is read as: {role}", column=title_of_column(seen, at), role=words[roles[at]]),
            line(words[roles[at]], 12, ink, bold=is_used, grow=1),
            partial(ask_role, at),
            width=width,
            height=theme.TOUCH,
            alignment=CENTRE,
            bgcolor=theme.CHOSEN if is_player else theme.KEY if is_used else None,
            border=None if is_used else ft.Border.all(1, theme.EDGE),
            border_radius=8,
        )

    def cell(typed: Row, at: int) -> ft.Control:
        role, is_fault = roles.get(typed.number - 1 if is_down else at, "unused"), typed.cell(at) == fault
        ink = theme.MUTED if layout and role == "unused" else theme.INK
        return ft.Container(
            line(shown(typed[at]), 13, ink, bold=at == 0 if is_down else typed is body[0], grow=1),
            width=widths[at],
            height=theme.TOUCH if is_down else 24,
            alignment=CENTRE,
            bgcolor=theme.HURT if is_fault else theme.WELL if _scores(role) else None,
            border=ft.Border.all(2, theme.RED) if is_fault else None,
            border_radius=4,
            clip_behavior=UNCLIPPED,
        )

    lines: list[ft.Control] = []
    if layout and not is_down:
        lines.append(row([margin(""), *map(tag, columns, widths)], GAP))
    for typed in [*(layout.title[-2:] if layout else ()), *body]:
        title = line(shown(" ".join(typed.filled)), 13, theme.MUTED, grow=1, width=sum(widths))
        cells = row([title] if typed.number in titles else [cell(typed, at) for at in columns], GAP)
        said = _("Row {number}: {cells}", number=typed.number, cells=series(map(shown, typed.filled)))
        beside = tag(typed.number - 1, side) if is_down else None
        lines.append(row([margin(str(typed.number)), beside, named(said, cells)], GAP))
    grid = ft.Row([ft.Column(lines, spacing=GAP, margin=ft.Margin.only(bottom=8))], scroll=ft.ScrollMode.AUTO)
    hint = _("Tap a label to read that part another way.") if layout else ""
    more = _("The sheet goes on.") if len(seen.rows) > len(body) + len(titles) else ""
    under = text(" ".join(filter(None, [more, hint])), 12, theme.MUTED, margin=ft.Margin.only(left=6))
    return card(grid, under if hint or more else None, spacing=0, padding=8)


def title_of_column(seen: Seen, at: int) -> str:
    heading = shown(seen.layout.header[at]) if seen.layout else ""
    return heading or (str(at + 1) if seen.layout and seen.layout.form == "down" else letter(at))


def _scores(role: Role) -> bool:
    return role in ("player", "names", "points")
