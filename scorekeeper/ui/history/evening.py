"""The evening's tally, and a match in a list."""

from collections.abc import Collection, Sequence

import flet as ft

from scorekeeper.games.names import LONGEST_NAME
from scorekeeper.i18n.calendar import weekday
from scorekeeper.i18n.figures import clock, day, dotted, plain, shortened, spoken
from scorekeeper.i18n.league import evening_winners
from scorekeeper.i18n.locale import _, n_
from scorekeeper.i18n.matches import outcome, scores
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.i18n.sentences import title_of
from scorekeeper.league.statistics import Evening
from scorekeeper.league.table import leaders
from scorekeeper.match.players import Player, colours_of
from scorekeeper.store.listing import Summary
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.widgets.basics import (
    CENTRED,
    apart,
    card,
    column,
    emblem,
    ground,
    icon_button,
    line,
    named,
    row,
    span,
    tappable,
    text,
)
from scorekeeper.ui.widgets.marks import avatar
from scorekeeper.ui.widgets.measure import names_within, text_width

ACROSS = 6


def tonight_line(evening: Evening | None, players: Collection[Player], ems: float = 22) -> str:
    """The wins of those at this table, with as much of their names as fits so many `ems`."""
    winners = [tally for tally in evening.tallies if tally.won and tally.player in players] if evening else []
    if not winners:
        return ""
    for letters in (LONGEST_NAME, 20, 14, 10):
        short = dict(zip(players, shortened(tuple(player.name for player in players), letters), strict=True))
        tally = scores((short[tally.player] for tally in winners), (tally.won for tally in winners))
        said = _("Wins tonight: {tally}", tally=tally)
        if text_width(said, bold=True) <= ems:
            break
    return said


def tally_card(evening: Evening, most: int, width: float, *, is_tonight: bool = True) -> ft.Control:
    tallies = evening.tallies[:most]
    players, room = [tally.player for tally in tallies], (width - 24) / min(ACROSS, len(tallies)) - 4
    names, cells = names_within(tuple(player.name for player in players), 13, room, False), []
    for tally, name, colour in zip(tallies, names, colours_of(players), strict=True):
        figures = [
            line(str(tally.won), 30, theme.SEATS[colour], bold=True, text_align=CENTRED),
            line(name, 13, grow=1, text_align=CENTRED),
        ]
        if is_tonight:
            said = n_("{name}, {count} win tonight", "{name}, {count} wins tonight", tally.won, name=tally.player.name)
        else:
            said = n_("{name}, {count} win", "{name}, {count} wins", tally.won, name=tally.player.name)
        cells.append(named(said, column(figures, 0), expand=1))
    if is_tonight:
        title = n_("Wins tonight · {count} match", "Wins tonight · {count} matches", evening.results)
    else:
        title = n_(
            "Wins on {day} · {count} match", "Wins on {day} · {count} matches", evening.results, day=day(evening.began)
        )
    return card(
        apart(text(title, 13, theme.MUTED)),
        *(row(cells[at : at + ACROSS], 2) for at in range(0, len(cells), ACROSS)),
        spacing=4,
        padding=12,
    )


def _aim(summary: Summary) -> str:
    game = title_of(summary.game)
    return _("{game} to {target}", game=game, target=summary.target) if summary.target else game


def _length(summary: Summary) -> str:
    """Final totals are no round, and one game of a game goes without saying."""
    is_counted = summary.rounds > summary.game.round_is_a_game and (
        summary.status == "abandoned" or any(player_result.rounds for player_result in summary.player_results)
    )
    return rounds_of(summary.game).count(summary.rounds) if is_counted else ""


def _totals(summary: Summary, size: float, ink: str) -> tuple[str, ft.Control]:
    """The winner first."""
    names, totals = [summary.names[s] for s in summary.order], [summary.player_results[s].total for s in summary.order]
    spans, is_scored = [], summary.rounds or any(totals)
    for name, total in zip(shortened(tuple(names), 16), totals, strict=True):
        spans += [
            span(f"{name} ".replace(" ", "\u00a0"), ink),
            span(f"{plain(total) if is_scored else ''}   ", theme.INK, bold=True),
        ]
    return scores(names, totals), text("", size, spans=spans)


def summary_face(summary: Summary, remark: str = "", *, dated: bool = False) -> tuple[str, ft.Control]:
    """A match in a few lines, and what a screen reader says of it."""
    state = _("In play") if summary.is_open else outcome(summary.status, summary.winners)
    when = (day if dated else clock)(summary.played_at) if summary.played_at else ""
    said, totals = _totals(summary, 13, theme.MUTED)
    winner = next((seat for seat, player_result in enumerate(summary.player_results) if player_result.won), None)
    if winner is None:
        mark = emblem(panel_for(summary.game).art, 32)
    else:
        mark = avatar(summary.names[winner], colours_of(summary.players)[winner])
    aim = text(_aim(summary), 13, theme.MUTED, text_align=ft.TextAlign.RIGHT, expand=4)
    lines = [
        row([text(state, 16, expand=5), aim], 6),
        totals,
        text(dotted(_length(summary), when), 12, theme.MUTED) if dated and when else None,
        *(text(words, 12, theme.ACCENT) for words in (summary.note, remark) if words),
    ]
    detail = dotted(_aim(summary), _length(summary), when)
    return spoken(said, state, detail, summary.note, remark), row([mark, column(lines, 0, expand=True)], 10)


def summary_row(
    summary: Summary, on_tap: Action, verb: str = "", remark: str = "", *, alone: bool = False
) -> ft.Control:
    """`verb` says what a tap does, where that is not simply to open the match. `alone`, it is a card, with its date."""
    said, face = summary_face(summary, remark, dated=alone)
    label = _("{action}: {detail}", action=verb or _("Open {game}", game=title_of(summary.game)), detail=said)
    box = {**ground(), "padding": 12} if alone else {"padding": ft.Padding(12, 6, 12, 6)}
    return tappable(label, face, on_tap, **box)


def open_card(summary: Summary, buttons: Sequence[ft.Control | None], note: str = "", *, dated: bool) -> ft.Control:
    """A match in play. `note` goes first, and may say who is scoring."""
    said, totals = _totals(summary, 17, theme.INK)
    when = day(summary.played_at) if dated and summary.played_at else ""
    next_round = rounds_of(summary.game).name(summary.rounds + 1) if summary.rounds or summary.target else ""
    about = dotted(note, _aim(summary), next_round, when)
    words = column(
        [text(about, 13, theme.MUTED), totals, text(summary.note, 12, theme.ACCENT) if summary.note else None], 2
    )
    return card(named(spoken(_("In play"), about, said, summary.note), words), row(buttons, 6), lit=True)


def evening_card(
    evening: Evening | None, matches: Sequence[ft.Control], show: Action | None, share: Action | None
) -> ft.Control:
    """With no evening, these are undated."""
    if evening is None:
        return card(*matches, spacing=0, padding=ft.Padding(0, 6, 0, 6))
    winners = evening_winners([tally.player for tally in leaders(evening.tallies)])
    lines = [line(weekday(evening.began), 15, bold=True), line(winners, 13, theme.ACCENT) if winners else None]
    title = _("The evening of {day}", day=day(evening.began))
    top = [
        tappable(
            spoken(title, winners),
            column(lines, 0, alignment=ft.MainAxisAlignment.CENTER),
            show if winners else None,
            expand=1,
            height=50,
            padding=ft.Padding.only(left=12),
        ),
        icon_button(ft.Icons.IOS_SHARE, _("Share the evening of {day}", day=day(evening.began)), share)
        if winners
        else None,
    ]
    return card(row(top, 0), *matches, spacing=0, padding=ft.Padding(0, 2, 2, 6))
