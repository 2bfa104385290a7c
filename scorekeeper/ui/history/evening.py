"""An evening's tally of wins, and its card in History."""

from collections.abc import Collection, Sequence

import flet as ft

from scorekeeper.games.names import LONGEST_NAME
from scorekeeper.i18n.calendar import weekday
from scorekeeper.i18n.figures import day, shortened, spoken
from scorekeeper.i18n.league import evening_title, evening_winners, more_players
from scorekeeper.i18n.locale import _, n_
from scorekeeper.i18n.matches import scores
from scorekeeper.league.statistics import Evening, Tally
from scorekeeper.match.players import Player, colours_of
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action
from scorekeeper.ui.widgets.basics import (
    CENTRED,
    SNUG,
    apart,
    card,
    column,
    fitted,
    icon_button,
    line,
    named,
    row,
    tappable,
    text,
)
from scorekeeper.ui.widgets.measure import names_within, text_width

PLAYERS_ACROSS = 6
FEWEST_ACROSS = 2
NAME_SIZE = 13
NAME_LENGTHS = (LONGEST_NAME, 20, 14, 10)


def tonight_line(evening: Evening | None, seated: Collection[Player], ems: float = 22) -> str:
    """Say everyone's wins in a line of so many `ems`. Names are shortened first, and then the last are only counted."""
    winners = [tally for tally in evening.tallies if tally.won] if evening else []
    # A shortened name must not be mistaken for anyone at the table.
    names = tuple({player.id: player.name for player in [*(tally.player for tally in winners), *seated]}.values())
    said = ""
    for count in range(len(winners), 0, -1):
        for letters in NAME_LENGTHS:
            tally = scores(shortened(names, letters)[:count], (each.won for each in winners[:count]))
            said = _wins_tonight(tally, len(winners) - count)
            if text_width(said, bold=True) <= ems:
                return said
    return said


def _wins_tonight(tally: str, more: int) -> str:
    if more:
        return n_(
            "Wins tonight: {tally}, and {count} other", "Wins tonight: {tally}, and {count} others", more, tally=tally
        )
    return _("Wins tonight: {tally}", tally=tally)


def tally_card(evening: Evening, most: int, width: float, *, is_tonight: bool, wraps_names: bool = False) -> ft.Control:
    """Draw the wins of an evening's first `most` players, and say how many more there were."""
    tallies = evening.tallies[:most]
    players = [tally.player for tally in tallies]
    names = tuple(player.name for player in players)
    across = PLAYERS_ACROSS
    if wraps_names:
        widest_word = NAME_SIZE * max(text_width(word) for name in names for word in name.split())
        across = max(FEWEST_ACROSS, min(PLAYERS_ACROSS, int((width - 24) / (widest_word + 4))))
    else:
        names = names_within(names, NAME_SIZE, (width - 24) / min(across, len(names)) - 4, bold=False)
    cells = []
    for tally, name, colour in zip(tallies, names, colours_of(players), strict=True):
        figures = [
            line(str(tally.won), 30, theme.SEATS[colour], bold=True, text_align=CENTRED),
            text(name, fitted(NAME_SIZE, 1), text_align=CENTRED, style=SNUG),
        ]
        cells.append(named(wins_said(tally, is_tonight), column(figures, 0), expand=1))
    rows = [
        row(cells[at : at + across], 2, vertical_alignment=ft.CrossAxisAlignment.START)
        for at in range(0, len(cells), across)
    ]
    title = wins_title(evening, is_tonight)
    more = len(evening.tallies) - len(tallies)
    return card(
        apart(text(title, 13, theme.MUTED)),
        *rows,
        apart(text(more_players(more), 12, theme.MUTED, text_align=CENTRED)) if more else None,
        spacing=4,
        padding=12,
    )


def wins_title(evening: Evening, is_tonight: bool) -> str:
    if is_tonight:
        return n_("Wins tonight · {count} match", "Wins tonight · {count} matches", evening.results)
    began = day(evening.began)
    return n_("Wins on {day} · {count} match", "Wins on {day} · {count} matches", evening.results, day=began)


def wins_said(tally: Tally, is_tonight: bool) -> str:
    if is_tonight:
        return n_("{name}, {count} win tonight", "{name}, {count} wins tonight", tally.won, name=tally.player.name)
    return n_("{name}, {count} win", "{name}, {count} wins", tally.won, name=tally.player.name)


def evening_card(evening: Evening, matches: Sequence[ft.Control], show: Action, share: Action) -> ft.Control:
    winners = evening_winners(evening.tallies)
    lines = [line(weekday(evening.began), 15, bold=True), line(winners, 13, theme.ACCENT) if winners else None]
    title = tappable(
        spoken(evening_title(evening), winners),
        column(lines, 0, alignment=ft.MainAxisAlignment.CENTER),
        show if winners else None,
        expand=1,
        height=50,
        padding=ft.Padding.only(left=12),
    )
    share_button = icon_button(ft.Icons.IOS_SHARE, _("Share the evening of {day}", day=day(evening.began)), share)
    return card(row([title, share_button if winners else None], 0), *matches, spacing=0, padding=ft.Padding(0, 2, 2, 6))


def undated_card(matches: Sequence[ft.Control]) -> ft.Control:
    return card(*matches, spacing=0, padding=ft.Padding(0, 6, 0, 6))
