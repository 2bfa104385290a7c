"""Where each player stands, and their row on the scoreboard."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import flet as ft

from scorekeeper.games.game import AnyGame, Points
from scorekeeper.i18n.figures import dotted, either, percent, plain, shortened, signed, spoken
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.matches import rank_label
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.match.draft import is_blank
from scorekeeper.match.entries import CardRound
from scorekeeper.match.match import Match
from scorekeeper.services.protocol import View
from scorekeeper.ui import theme
from scorekeeper.ui.display import Call, Size
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.panels.panel import Holdings
from scorekeeper.ui.widgets.basics import UNCLIPPED, column, fitted, ground, line, named, row, squeezed, text
from scorekeeper.ui.widgets.components import component, use_pieces
from scorekeeper.ui.widgets.marks import avatar, pill, pill_width
from scorekeeper.ui.widgets.measure import names_within, text_width

DIGIT = 0.66
"""The width of a bold figure, in ems."""


@dataclass(frozen=True)
class Standing:
    seat: int
    colour: int
    rank: int
    names: tuple[str, ...]
    """Everyone's names, so that a shortened one can differ from the rest."""
    total: int
    this_round: int | None
    """What is being entered, where the total does not include it."""
    badge: str
    details: tuple[str, ...]
    to_target: tuple[int, int] | None
    """How far the total is from a target that it is bad to reach, and that target."""
    won: bool
    leads: bool

    @property
    def name(self) -> str:
        return self.names[self.seat]


def standings_of(view: View, chances: Sequence[float] | None) -> list[Standing]:
    """Where everyone stands, from first to last. In a tie-break, only the tied players can lead."""
    match = view.match
    game = match.game
    entering = view.entering
    is_live = panel_for(game).is_live and entering
    points = game.preview(view.draft.entered, match.rules) if entering else (None,) * match.seats
    totals = view.totals
    if is_live:
        totals = tuple(total + (more or 0) for total, more in zip(totals, points, strict=True))
    contenders = match.standings.winners if view.match.tiebreak else range(match.seats)
    ranks = _ranks(game, totals, contenders) if entering else match.standings.ranks
    has_leader = entering and len(set(ranks)) > 1
    first = totals[ranks.index(1)]
    target = game.target(match.rules) if entering and not (game.highest_wins or view.match.tiebreak) else None
    rows = []
    for seat in sorted(range(match.seats), key=ranks.__getitem__):
        total = totals[seat]
        leads = has_leader and ranks[seat] == 1
        gap = first - total if game.highest_wins else total - first
        chance = _("{percent} to win", percent=_percent(chances[seat])) if chances else ""
        position = _position(gap, leads) if seat in contenders else _("cannot win")
        won = seat in match.standings.winners and not entering
        rows.append(
            Standing(
                seat=seat,
                colour=match.colours[seat],
                rank=ranks[seat],
                names=match.names,
                total=total,
                this_round=None if is_live else points[seat],
                badge=_("winner") if won else _dealers_badge(view, seat),
                details=tuple(filter(None, [position, chance, *_last_round(match, seat)])),
                to_target=(target - total, target) if target else None,
                won=won,
                leads=leads,
            )
        )
    return rows


def _ranks(game: AnyGame, totals: Points, contenders: Sequence[int]) -> tuple[int, ...]:
    """Ranks by total, with everyone who can win ahead of everyone who cannot."""
    sign = -1 if game.highest_wins else 1
    keys = [(seat not in contenders, sign * total) for seat, total in enumerate(totals)]
    return tuple(sorted(keys).index(key) + 1 for key in keys)


def _position(gap: int, leads: bool) -> str:
    if gap > 0:
        return _("{points} behind", points=gap)
    return _("in the lead") if leads else ""


def _dealers_badge(view: View, seat: int) -> str:
    """The badge of whoever deals or starts. In a live game it goes once play has begun."""
    panel = panel_for(view.match.game)
    if not view.entering or seat != view.match.standings.dealer:
        return ""
    return "" if panel.is_live and not is_blank(view.draft, view.match) else panel.badge()


def only_the_tied(match: Match, letters: int) -> str:
    """Who can win a tie-break, in names of at most so many letters."""
    names = shortened(match.names, letters)
    return _("Only {names} can win", names=either([names[seat] for seat in match.standings.winners]))


def _last_round(match: Match, seat: int) -> list[str]:
    if (last := match.last_round) is None or (match.played == 1 and match.standings.over):
        return []
    entry = match.entries[last]
    feat = panel_for(match.game).feat(entry.cards, match.rules, seat) if isinstance(entry, CardRound) else ""
    if match.standings.drops.get(last, (0,) * match.seats)[seat]:
        feat = _("drops to {total}", total=match.standings.running[last][seat])
    return [feat, rounds_of(match.game).last(signed(match.standings.scores[last][seat]))]


def _percent(chance: float) -> str:
    """A chance in words. It is never 0% or 100%, since there is still a round to play."""
    if chance < 0.01:
        return f"<{percent(0.01)}"
    if chance > 0.99:
        return f">{percent(0.99)}"
    return percent(chance)


def said_of(standing: Standing, holdings: str = "") -> str:
    """What a screen reader says for a player."""
    entering = "" if standing.this_round is None else _("this round {points}", points=standing.this_round)
    label = rank_label(standing.name, standing.total, standing.rank)
    return spoken(label, entering, standing.badge, *standing.details, holdings)


def inks_of(standing: Standing) -> tuple[str, str, str]:
    """The colours of a player's name, their details and their total."""
    if standing.won:
        return theme.ON_GOLD, theme.ON_GOLD, theme.ON_GOLD
    return theme.INK, theme.MUTED, theme.SEATS[standing.colour]


def ground_of(standing: Standing) -> dict[str, Any]:
    """The look of a player's card: gold for a winner, and lit for a leader."""
    return {**ground(), "bgcolor": theme.GOLD} if standing.won else ground(standing.leads)


@component
def BoardRow(standing: Standing, size: Size, digits: int, holdings: Holdings | None) -> ft.Control:
    height = size.height
    ink, muted, colour = inks_of(standing)
    total_size = min(
        height, 88 + (height - 88) / 2, 132, size.width * (0.48 if size.width > 370 else 0.36) / (digits * DIGIT)
    )
    name_size = max(15, min(height * 0.3, size.width * 0.058, 42))
    gap = name_size * 0.5
    has_disc = size.width > 560
    lead = name_size * (2.7 if has_disc else 0.6)
    room = Size(size.width - total_size * digits * DIGIT - lead - 4 * gap - 4, height)
    rank, total = use_pieces(
        Call(_rank, standing.rank, (standing.name, standing.colour) if has_disc else None, name_size, lead, muted),
        Call(_total, standing.total, total_size, digits, colour),
    )
    box = ft.Container(
        row([rank, _use_middle(standing, room, name_size, (ink, muted), holdings), total], gap),
        width=size.width,
        height=height,
        clip_behavior=UNCLIPPED,
        padding=ft.Padding.symmetric(horizontal=gap if standing.leads else gap + 2),
        **ground_of(standing),
    )
    return named(said_of(standing, holdings.words if holdings else ""), box)


def _rank(rank: int, disc: tuple[str, int] | None, name_size: float, width: float, ink: str) -> ft.Control:
    parts = [line(str(rank), name_size * 0.8, ink, grow=1), avatar(*disc, name_size * 1.8) if disc else None]
    return row(parts, 0, width=width, alignment=ft.MainAxisAlignment.SPACE_BETWEEN)


def _total(total: int, size: float, digits: int, ink: str) -> ft.Control:
    return figure(total, size, ink, width=size * digits * DIGIT, text_align=ft.TextAlign.RIGHT)


def figure(total: int, size: float, ink: str, *, underlined: bool = False, **more: Any) -> ft.Control:
    """A total, to be read from across the table."""
    under = ft.TextDecoration.UNDERLINE if underlined else None
    style = ft.TextStyle(height=1, letter_spacing=-size * 0.02, decoration=under, decoration_color=ink)
    return text(plain(total), fitted(size, 1), ink, bold=True, no_wrap=True, style=style, **more)


def _use_middle(
    standing: Standing, size: Size, name_size: float, inks: tuple[str, str], holdings: Holdings | None
) -> ft.Control:
    small = max(theme.SMALLEST, min(name_size * 0.6, 22))
    centre = ft.MainAxisAlignment.CENTER
    is_beside = holdings is not None and size.width > 460 and size.width > 3.4 * size.height
    width = size.width * (0.3 if is_beside else 1)
    if is_beside:
        free = 1
    elif holdings:
        free = 0
    else:
        free = int((size.height - name_size * 1.2 - 12) // (small * 1.2 + 2))
    bar = Call(_danger, *standing.to_target, small, width, inks[1]) if standing.to_target and free >= 2 else None
    details = _fitting(standing.details, small, width, min(2, free - 1 if bar else free))
    lines = use_pieces(
        Call(name_line, standing, Size(width, name_size), small, inks[0]),
        *(Call(squeezed, words, small, width, inks[1]) for words in details),
        bar,
        layout=(bool(holdings), is_beside),
    )
    if not holdings:
        return column(lines, 2, alignment=centre, expand=True)
    # No mountain is drawn larger than would let four stand in a row, so that rows can be compared.
    room = size.width * (0.68 if is_beside else 1)
    peaks = holdings.draw(Size(room, min(room / 4, size.height - 14 - (0 if is_beside else name_size * 1.2))))
    if is_beside:
        return row([column(lines, 2, alignment=centre, width=width), peaks], 8, expand=True)
    return column([*lines, peaks], 2, alignment=centre, horizontal_alignment=ft.CrossAxisAlignment.START, expand=True)


def name_line(
    standing: Standing, size: Size, small: float, ink: str, least_scale: float = 0.7, **more: Any
) -> ft.Control:
    """A name in letters of `size.height`, with its badge and where this round takes it, as far as they leave room.

    A long name shrinks as far as `least_scale` before it is cut.
    """
    tags: list[ft.Control] = []
    room = size.width
    gap = small * 0.5
    least = min(text_width(standing.name, bold=True), 4) * max(theme.SMALLEST, size.height * 0.7)
    if standing.badge and room - pill_width(standing.badge, small) - gap >= least:
        tags.append(pill(standing.badge, small))
        room -= pill_width(standing.badge, small) + gap
    if standing.this_round is not None:
        after = f"→ {plain(standing.total + standing.this_round)}"
        letters = max(theme.SMALLEST, size.height * 0.8)
        if room - text_width(after, bold=True) * letters - gap >= least:
            tags.append(line(after, letters, theme.ACCENT, bold=True, grow=1))
            room -= text_width(after, bold=True) * letters + gap
    name = names_within(standing.names, max(theme.SMALLEST, size.height * least_scale), room)[standing.seat]
    return row([squeezed(name, size.height, room, ink, bold=True, lines=1), *tags], gap, **more)


def _fitting(details: tuple[str, ...], size: float, width: float, most: int) -> list[str]:
    """As many details as fit in `most` lines, in order. None is ever cut short."""
    lines: list[str] = []
    for detail in details:
        if lines and text_width(dotted(lines[-1], detail)) * size <= width:
            lines[-1] = dotted(lines[-1], detail)
        elif len(lines) < most and text_width(detail) * theme.SMALLEST <= width:
            lines.append(detail)
    return lines


def _danger(left: int, target: int, size: float, width: float, muted: str) -> ft.Control:
    """A bar that fills towards the target. It is red for everyone, so that nobody takes it for a chance to win."""
    filled = min(1, max(0, 1 - left / target))
    letters = max(theme.SMALLEST, size * 0.85)
    # The words have the room that the longest would need, so that every bar has one length.
    room = (
        text_width(_("{points} short of {target}", points="0" * len(str(target // 2)), target=target), True) * letters
    )
    has_room = room < width * 0.5
    words = (
        _("{points} short of {target}", points=left, target=target) if has_room and 0 < left <= target / 2 else target
    )
    bar = ft.ProgressBar(
        filled, bar_height=size * 0.36, color=theme.RED, bgcolor=theme.SPENT, border_radius=6, expand=True
    )
    is_near = filled >= 0.74
    room = room if has_room else text_width(str(target), True) * letters
    said = line(str(words), letters, theme.RED if is_near else muted, bold=is_near, grow=1, width=room + 1)
    return row([bar, said], 8)
