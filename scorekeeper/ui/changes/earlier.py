"""A round that was once on the sheet, and putting it back."""

from collections.abc import Callable
from functools import partial

import flet as ft

from scorekeeper.i18n.figures import clock, dotted, signed
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.matches import entry_name, line_name, scores
from scorekeeper.match.entries import Adjustment, CardRound, Entry, Round, kind_of
from scorekeeper.match.match import EarlierVersion, Match
from scorekeeper.services.commands import Reinstate
from scorekeeper.ui import theme
from scorekeeper.ui.display import display
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.widgets.basics import CENTRED, button, card, column, line, named, row, squeezed, text
from scorekeeper.ui.widgets.frames import GUTTER, READABLE
from scorekeeper.ui.widgets.measure import names_within


def earlier_version(match: Match, at: int, put_back: Callable[[Reinstate], object] | None) -> ft.Control:
    """`at` is its index among the match's earlier versions."""
    version = match.earlier[at]
    entry = version.entry
    names = tuple(player.name for player in version.players)
    name = line_name(match.game, {kind_of(entry): version.number})
    is_corrected = any(other.line == entry.line for other in match.entries)
    title = dotted(name, _("Before it was changed") if is_corrected else _("Not on the sheet"), _note_or_time(entry))
    label = _("{line}: {figures}", line=title, figures=scores(names, version.points))
    shown = named(label, column([text(title, 14, bold=True), _figures(match, version, names)], 4))
    if not put_back:
        return card(shown)
    label = _("{action}: {detail}", action=_("Put it back"), detail=name)
    ways = [button(_("Put it back"), partial(put_back, Reinstate(at)), label=label, expand=1)]
    if not is_corrected and _could_replace(match, version):
        number = match.numbers[version.index].get("round")
        words = _("Replace {line}", line=entry_name(match, version.index))
        if number and not match.game.round_is_a_game:
            words = _("Replace round {number}", number=number)
        ways.append(button(words, partial(put_back, Reinstate(at, version.index)), expand=1))
    return card(shown, row(ways))


def _could_replace(match: Match, version: EarlierVersion) -> bool:
    """Whether an entry of the same kind, for the same players, now stands where it did."""
    if version.index >= len(match.entries):
        return False
    is_same_kind = kind_of(match.entries[version.index]) == kind_of(version.entry)
    return is_same_kind and match.at_table(version.index) == version.players


def _note_or_time(entry: Entry) -> str:
    if isinstance(entry, Adjustment):
        return entry.note
    return clock(entry.at) if isinstance(entry, Round) and entry.at else ""


def _figures(match: Match, version: EarlierVersion, names: tuple[str, ...]) -> ft.Control:
    room = (min(display().size.width - 2 * GUTTER, READABLE) - 26) / len(names) - 2
    cells = []
    for seat, name in enumerate(names_within(names, 13, room, False)):
        lines: list[ft.Control] = [
            line(name, 13, theme.MUTED, text_align=CENTRED),
            squeezed(signed(version.points[seat]), 20, room, bold=True, lines=1, text_align=CENTRED),
        ]
        if isinstance(version.entry, CardRound):
            pile = panel_for(match.game).pile(version.entry.cards, match.rules, seat)
            lines.append(text(pile, 12, theme.MUTED, text_align=CENTRED))
        cells.append(column(lines, 0, expand=1))
    return row(cells, 2, vertical_alignment=ft.CrossAxisAlignment.START)
