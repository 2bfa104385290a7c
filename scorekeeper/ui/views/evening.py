"""The evening's tally, and a match in a list."""

from collections.abc import Collection
from unicodedata import bidirectional

import flet as ft

from scorekeeper.match.players import Player, colours_of
from scorekeeper.match.statistics import Evening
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
    line,
    named,
    row,
    span,
    squeezed,
    tappable,
    text,
)
from scorekeeper.words.figures import clock, day, dotted, plain, shortened, spoken
from scorekeeper.words.locale import _, n_
from scorekeeper.words.matches import outcome, scores
from scorekeeper.words.rounds import rounds_of
from scorekeeper.words.sentences import title_of

ACROSS = 6


def tonight_line(evening: Evening | None, players: Collection[Player]) -> str:
    """The wins of those at this table."""
    winners = [tally for tally in evening.tallies if tally.won and tally.player in players] if evening else []
    short = dict(zip(players, shortened(tuple(player.name for player in players), 10), strict=True))
    tally = scores((short[tally.player] for tally in winners), (tally.won for tally in winners))
    return _("Wins tonight: {tally}", tally=tally) if winners else ""


def tally_card(evening: Evening, most: int) -> ft.Control:
    tallies = evening.tallies[:most]
    players = [tally.player for tally in tallies]
    names, cells = shortened(tuple(player.name for player in players), 11 if len(players) < 5 else 7), []
    for tally, name, colour in zip(tallies, names, colours_of(players), strict=True):
        figures = [
            line(str(tally.won), 28, theme.SEATS[colour], bold=True, text_align=CENTRED),
            squeezed(name, 13, 280 / min(ACROSS, len(players)), text_align=CENTRED),
        ]
        said = n_("{name}, {count} win tonight", "{name}, {count} wins tonight", tally.won, name=tally.player.name)
        cells.append(named(said, column(figures, 0), expand=1))
    title = n_("Wins tonight · {count} match", "Wins tonight · {count} matches", evening.results)
    return card(
        apart(text(title, 13, theme.MUTED)),
        *(row(cells[at : at + ACROSS], 2) for at in range(0, len(cells), ACROSS)),
        spacing=4,
        padding=12,
    )


def _isolated(name: str) -> str:
    """A right-to-left name would swap places with its score. Others go without: the marks cost a font's download."""
    return f"\u2068{name}\u2069" if any(bidirectional(letter) in ("R", "AL", "AN") for letter in name) else name


def summary_face(summary: Summary, title: str = "", remark: str = "", *, dated: bool = False) -> tuple[str, ft.Control]:
    """A match in a few lines, the winner first, and what a screen reader says of it."""
    names, totals = [summary.names[s] for s in summary.order], [summary.showings[s].total for s in summary.order]
    state = _("In play") if summary.is_open else outcome(summary.status, summary.winners)
    when = (day if dated else clock)(summary.started_at) if summary.started_at else ""
    detail = dotted(
        "" if title else title_of(summary.game),
        rounds_of(summary.game).count(summary.rounds) if summary.rounds else "",
        when,
    )
    spans, is_scored = [], summary.rounds or any(totals)
    for name, total in zip(shortened(tuple(names), 16), totals, strict=True):
        spans += [
            span(f"{_isolated(name)} ".replace(" ", "\u00a0"), theme.MUTED),
            span(f"{plain(total) if is_scored else ''}   ", theme.INK, bold=True),
        ]
    lines = [
        text(title or state, 16, bold=True),
        text("", 14, spans=spans),
        text(detail, 12, theme.MUTED),
        *(text(words, 12, theme.ACCENT) for words in (summary.note, remark) if words),
    ]
    face = row([emblem(panel_for(summary.game).art, 40), column(lines, 1, expand=True)], 12, expand=True)
    return spoken(scores(names, totals), state, detail, summary.note, remark), face


def summary_card(
    summary: Summary, on_tap: Action, verb: str = "", remark: str = "", *, dated: bool = True
) -> ft.Control:
    """`verb` says what a tap does, where that is not simply to open the match."""
    said, face = summary_face(summary, verb, remark, dated=dated)
    arrow = ft.Icon(ft.Icons.PLAY_ARROW_ROUNDED if verb else ft.Icons.CHEVRON_RIGHT, color=theme.ACCENT)
    label = _("{action}: {detail}", action=verb or _("Open {game}", game=title_of(summary.game)), detail=said)
    return tappable(label, row([face, arrow], 4), on_tap, bgcolor=theme.CARD, border_radius=16, padding=12)
