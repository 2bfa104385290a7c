"""A person's own sheet, with what each column was taken for, and which rows count."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import flet as ft

from scorekeeper.formats.files import SheetView
from scorekeeper.formats.sheets.grid import Row, figures_of, letter
from scorekeeper.games.names import in_order
from scorekeeper.i18n.figures import series
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.sheets import roles_in_words
from scorekeeper.ui import theme
from scorekeeper.ui.widgets.basics import CENTRE, CENTRED, UNCLIPPED, button, card, line, named, row, tappable, text
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.measure import text_width

FIRST_ROWS = 4
LAST_ROWS = 2
"""Footers are among these."""
MORE_ROWS = 25
PLAYERS_SHOWN = 12
COLUMNS_SHOWN = 24
MARGIN = theme.TOUCH
"""The width of the rows' numbers, each of which is a button."""
GAP = 2
_SCORES = ("player", "names", "points")


def shown(cell: str) -> str:
    return in_order(" ".join(cell[:60].split()))


def title_of_column(seen: SheetView, at: int) -> str:
    """A column's heading, or else its letter. Where the names run down the side, it is a row."""
    if seen.layout and seen.layout.header[at]:
        return shown(seen.layout.header[at])
    return str(at + 1) if seen.layout and seen.layout.form == "down" else letter(at)


def _label_colours(role: str) -> tuple[str, str | None]:
    """A label's ink and fill."""
    if role in _SCORES:
        return theme.ON_CHOSEN, theme.CHOSEN
    return (theme.MUTED, None) if role == "unused" else (theme.INK, theme.KEY)


@component
def SheetPicture(
    seen: SheetView, fault: str, ask_role: Callable[[int], object], set_row: Callable[[str, bool], object], width: float
) -> ft.Control:
    """The sheet's first and last rows, and the one with the cell called `fault`."""
    more, set_more = ft.use_state(0)
    grid = _Grid(seen, fault, ask_role, set_row, width, more)
    lines = ft.Column(grid.lines(), spacing=GAP, margin=ft.Margin.only(bottom=8))
    hint = _("Tap a label to read that part another way, or a tick to leave those scores out.")
    is_whole = len(grid.body) + len(grid.titles) >= len(seen.rows)
    return card(
        ft.Row([lines], scroll=ft.ScrollMode.AUTO),
        text(hint, 12, theme.MUTED, margin=ft.Margin.only(left=6)) if seen.layout else None,
        None if is_whole else button(_("Show more rows"), lambda: set_more(2 * more + MORE_ROWS), "quiet"),
        spacing=0,
        padding=8,
    )


@dataclass
class _Grid:
    """With names across the top, columns have labels and rows have ticks. With names down the side, the reverse."""

    seen: SheetView
    fault: str
    ask_role: Callable[[int], object]
    set_row: Callable[[str, bool], object]
    width: float
    more_rows: int

    @cached_property
    def is_down(self) -> bool:
        return self.seen.layout is not None and self.seen.layout.form == "down"

    @cached_property
    def titles(self) -> Sequence[Row]:
        return self.seen.layout.title if self.seen.layout else ()

    @cached_property
    def body(self) -> list[Row]:
        """The rows that are shown, from the heading on."""
        rows = self.seen.rows[len(self.titles) :]
        first = self.more_rows + (PLAYERS_SHOWN if self.is_down else FIRST_ROWS)
        if len(rows) <= first + LAST_ROWS + 1:
            return list(rows)
        number = int("0" + "".join(filter(str.isdigit, self.fault.rpartition("!")[2])))
        at_fault = [typed for typed in rows[first:-LAST_ROWS] if typed.number == number] if number else []
        return [*rows[:first], *at_fault, *rows[-LAST_ROWS:]]

    @cached_property
    def label_widths(self) -> dict[int, float]:
        words = roles_in_words()
        return {at: text_width(words[role], True) * 12 + 10 for at, role in self.seen.roles.items()}

    @cached_property
    def margin_width(self) -> float:
        return max(self.label_widths.values()) if self.is_down else MARGIN

    @cached_property
    def widths(self) -> list[float]:
        """Each column's: enough for its cells and its label, and a share of any room that is left."""
        count = min(COLUMNS_SHOWN, max((len(typed.cells) for typed in self.body), default=0))
        widths = []
        for at in range(count):
            cells = min(104, 10 + 13 * max(text_width(shown(typed[at])) for typed in self.body))
            label = 0 if self.is_down else self.label_widths.get(at, 0)
            widths.append(max(theme.TOUCH, label, cells))
        spare = self.width - 16 - self.margin_width - sum(widths) - GAP * (count + 1)
        return [each + max(0, min(60, spare / count)) for each in widths]

    def lines(self) -> list[ft.Control]:
        lines = [self._top()] if self.seen.layout else []
        for typed in self.titles[-2:]:
            title = line(shown(" ".join(typed.filled)), 13, theme.MUTED, grow=1, width=sum(self.widths))
            lines.append(row([self._number(typed), self._named(typed, title)], GAP))
        for typed in self.body:
            margin = self._label(typed.number - 1, self.margin_width) if self.is_down else self._margin(typed)
            cells = row([self._cell(typed, at) for at in range(len(self.widths))], GAP)
            lines.append(row([margin, self._named(typed, cells)], GAP))
        return lines

    def _top(self) -> ft.Control:
        """The labels over the columns, or the ticks where each column is a round or a match."""
        turned = {each.number - 1: each for each in self.seen.layout.rows} if self.is_down and self.seen.layout else {}
        tops = []
        for at, width in enumerate(self.widths):
            if not self.is_down:
                tops.append(self._label(at, width))
            elif at in turned and figures_of(turned[at]):
                name = _("Count column {letter}", letter=letter(at))
                tops.append(self._tick(turned[at], name, letter(at), width))
            else:
                tops.append(ft.Container(width=width))
        tab = shown(self.body[0].tab)  # It has a name where several are read.
        return row([line(tab, 12, theme.MUTED, grow=1, width=self.margin_width, text_align=CENTRED), *tops], GAP)

    def _named(self, typed: Row, content: ft.Control) -> ft.Control:
        return named(_("Row {number}: {cells}", number=typed.number, cells=series(map(shown, typed.filled))), content)

    def _number(self, typed: Row) -> ft.Control:
        face = line(str(typed.number), 12, theme.MUTED, grow=1, width=self.margin_width, text_align=CENTRED)
        return ft.Semantics(content=face, exclude_semantics=True)

    def _margin(self, typed: Row) -> ft.Control:
        if not self._has_scores(typed):
            return self._number(typed)
        return self._tick(typed, _("Count row {number}", number=typed.number), str(typed.number), MARGIN)

    def _has_scores(self, typed: Row) -> bool:
        return self.seen.layout is not None and typed is not self.body[0] and bool(figures_of(typed))

    def _tick(self, typed: Row, label: str, face: str, width: float) -> ft.Control:
        is_counted = typed.name not in self.seen.rows_left_out
        icon = ft.Icons.CHECK_BOX if is_counted else ft.Icons.CHECK_BOX_OUTLINE_BLANK
        parts: list[ft.Control] = [ft.Icon(icon, size=18, color=theme.MUTED), line(face, 12, theme.MUTED, grow=1)]
        content = ft.Column(parts, spacing=0, tight=True, horizontal_alignment=ft.CrossAxisAlignment.CENTER)
        on_tap = partial(self.set_row, typed.name, not is_counted)
        box = {"width": width, "height": theme.TOUCH, "alignment": CENTRE, "border_radius": 8}
        return tappable(label, content, on_tap, selected=is_counted, **box)  # type: ignore[arg-type]

    def _label(self, at: int, width: float) -> ft.Control:
        role = self.seen.roles.get(at)
        if role is None:
            return ft.Container(width=width)
        ink, fill = _label_colours(role)
        words = roles_in_words()[role]
        return tappable(
            _("{column} is read as: {role}", column=title_of_column(self.seen, at), role=words),
            line(words, 12, ink, bold=fill is not None, grow=1),
            partial(self.ask_role, at),
            width=width,
            height=theme.TOUCH,
            alignment=CENTRE,
            bgcolor=fill,
            border=None if fill else ft.Border.all(1, theme.EDGE),
            border_radius=8,
        )

    @cached_property
    def _roles(self) -> dict[int, str]:
        return dict(self.seen.roles)

    def _cell(self, typed: Row, at: int) -> ft.Control:
        role = self._roles.get(typed.number - 1 if self.is_down else at, "unused")
        scored_in = Row(at + 1, (), is_turned=True, tab=typed.tab) if self.is_down else typed
        is_used = role != "unused" and scored_in.name not in self.seen.rows_left_out
        is_heading = at == 0 if self.is_down else typed is self.body[0]
        is_fault = typed.cell(at) == self.fault
        fill = theme.WELL if is_used and role in _SCORES else None
        ink = theme.INK if is_used or not self.seen.layout else theme.MUTED
        return ft.Container(
            line(shown(typed[at]), 13, ink, bold=is_heading, grow=1),
            width=self.widths[at],
            height=theme.TOUCH if self.is_down or self._has_scores(typed) else 24,
            alignment=CENTRE,
            bgcolor=theme.HURT if is_fault else fill,
            border=ft.Border.all(2, theme.RED) if is_fault else None,
            border_radius=4,
            clip_behavior=UNCLIPPED,
        )
