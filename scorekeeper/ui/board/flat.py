"""The scoreboard lying flat: each score faces its player, with the deal and the pass drawn between them."""

from collections.abc import Sequence
from math import cos, degrees, pi, sin, tau

import flet as ft

from scorekeeper.games.game import AnyGame
from scorekeeper.i18n.figures import dotted, plain, shortened
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.matches import goal, headline
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.services.protocol import View
from scorekeeper.ui import theme
from scorekeeper.ui.board.row import (
    DIGIT,
    Standing,
    figure,
    ground_of,
    inks_of,
    name_line,
    only_the_tied,
    said_of,
    standings_of,
)
from scorekeeper.ui.board.seats import GAP, Place, depth, places
from scorekeeper.ui.board.turn import steps_to_teach, turn_list
from scorekeeper.ui.display import Action, Call, Size
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.widgets.basics import (
    CENTRE,
    CENTRED,
    UNCLIPPED,
    apart,
    column,
    icon_button,
    named,
    row,
    squeezed,
    svg_colour,
    text_width,
)
from scorekeeper.ui.widgets.components import component, use_pieces
from scorekeeper.ui.widgets.marks import avatar, pill_width
from scorekeeper.ui.widgets.menu import MenuItem

MIDDLE = ft.MainAxisAlignment.CENTER
LONG_NAME = 6
"""In ems. For a longer one, the cards on its side of the screen take all the room there is."""
LEAST_NAME_SCALE = 0.35
MIDDLE_SHARE = 0.66
"""How much of the ring's width the words in it may take."""
RING = 88
"""Its radius, in a picture that reaches 100 from the middle."""
LEAST_RING_FOR_STEPS = 280


@component
def FlatBoard(view: View, size: Size, rotation: int, corners: Sequence[MenuItem | None]) -> ft.Control:
    """The scores around the edge, and the ring between them. `corners` are buttons, clockwise from the top left."""
    match = view.match
    standings = sorted(standings_of(view, None), key=lambda standing: standing.seat)
    long_names = [seat for seat, name in enumerate(match.names) if text_width(name, bold=True) > LONG_NAME]
    seated = places(match.seats, rotation, size, long_names)
    digits = max(2, *(len(plain(standing.total)) for standing in standings))
    bearings = tuple(place.bearing(size) for place in seated)
    across = min(size.width, size.height) - 2 * depth(size) - 2 * GAP
    passing = panel_for(match.game).passing(match) if view.entering else None
    dealer = next((standing for standing in standings if standing.badge and not standing.won), None)
    if across >= LEAST_RING_FOR_STEPS and steps_to_teach(view):
        middle = Call(_steps, match.game, across, size)
    else:
        middle = Call(_middle, _words(view, passing[1] if passing else ""), across, size)
    parts = use_pieces(
        Call(_ring, bearings, passing[0] if passing else "hold", across, size),
        middle,
        *(Call(_seat, standing, place, digits) for standing, place in zip(standings, seated, strict=True)),
        *(
            Call(_marker, each.name if each is dealer else None, each.colour, bearing, across, size)
            for each, bearing in zip(standings, bearings, strict=True)
        ),
        *(Call(_corner, at, *button) for at, button in enumerate(corners) if button),
        layout=(match.seats, tuple(map(bool, corners))),
    )
    return ft.Stack(parts, width=size.width, height=size.height)


def _words(view: View, passing: str) -> tuple[str, ...]:
    """The title in the middle of the table, and the lines under it."""
    match = view.match
    panel = panel_for(match.game)
    if not view.entering:
        return headline(match), goal(match)
    if view.match.tiebreak:
        return _("Tie-break"), only_the_tied(match, 12), passing
    if match.game.length(match.rules) == 1:
        return goal(match), panel.stage(view.draft.entered)
    begins = panel.begins(shortened(match.names)[match.standings.dealer])
    return passing or begins, goal(match), rounds_of(match.game).name(match.played + 1)


def _middle(words: tuple[str, ...], across: float, size: Size) -> ft.Control:
    (title, *details) = words
    room = across * MIDDLE_SHARE
    detail = dotted(*details)
    details = [detail] if text_width(detail) * max(theme.SMALLEST, across * 0.05) < room else details
    lines = [
        ft.Semantics(content=squeezed(title, across * 0.11, room, bold=True, text_align=CENTRED), header=True),
        *(apart(squeezed(each, across * 0.055, room, theme.MUTED, text_align=CENTRED)) for each in details if each),
    ]
    return _centred(column(lines, 2, alignment=MIDDLE), room, size)


def _steps(game: AnyGame, across: float, size: Size) -> ft.Control:
    room = across * MIDDLE_SHARE
    return _centred(turn_list(game, room), room, size)


def _centred(content: ft.Control, side: float, size: Size) -> ft.Control:
    left = (size.width - side) / 2
    top = (size.height - side) / 2
    return ft.Container(content, left=left, top=top, width=side, height=side, clip_behavior=UNCLIPPED)


def _ring(bearings: tuple[float, ...], way: str, across: float, size: Size) -> ft.Control:
    if way in ("left", "right"):
        pairs = zip(bearings, (*bearings[1:], bearings[0]), strict=True)
        shapes = "".join(_arc(start, start + (end - start) % tau, way == "left") for start, end in pairs)
    else:
        shapes = f'<circle r="{RING}" fill="none" stroke-opacity=".35" stroke-width="1.5"/>'
        shapes += "".join(_spoke(bearing) for bearing in bearings) if way == "across" else ""
    ink = svg_colour(theme.RING)
    paint = f'fill="{ink}" stroke="{ink}" stroke-width="3.2" stroke-linecap="round" stroke-linejoin="round"'
    drawn = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-100 -100 200 200"><g {paint}>{shapes}</g></svg>'
    left = (size.width - across) / 2
    top = (size.height - across) / 2
    return ft.Image(drawn, width=across, height=across, exclude_from_semantics=True, left=left, top=top)


def _arc(start: float, end: float, is_clockwise: bool) -> str:
    """An arrow from one player's marker to the next, with a head at the end that the cards go to."""
    clear = min(0.24, (end - start) * 0.3)
    start = start + clear
    end = end - clear
    (x, y), (to_x, to_y) = ((RING * cos(angle), RING * sin(angle)) for angle in (start, end))
    is_long = 1 if end - start > pi else 0
    line = f'<path fill="none" d="M{x:.1f} {y:.1f}A{RING} {RING} 0 {is_long} 1 {to_x:.1f} {to_y:.1f}"/>'
    tip, heading = (end, 84) if is_clockwise else (start, -84)
    return line + _head(tip, RING, heading)


def _spoke(bearing: float) -> str:
    """An arrow from a player, in towards whoever sits opposite."""
    return f'<path transform="rotate({degrees(bearing):.0f})" d="M75 0H66"/>' + _head(bearing, 61, 180)


def _head(bearing: float, radius: float, heading: float) -> str:
    return f'<path transform="rotate({degrees(bearing):.0f}) translate({radius}) rotate({heading})" d="M2 0l-9-5v10z"/>'


def _marker(dealer: str | None, colour: int, bearing: float, across: float, size: Size) -> ft.Control:
    """A dot on the ring for each player, and the dealer's disc."""
    side = max(22, across * 0.12) if dealer else across * 0.045
    reach = across * RING / 200
    left = size.width / 2 + reach * cos(bearing) - side / 2
    top = size.height / 2 + reach * sin(bearing) - side / 2
    return avatar(dealer or "", colour, side, left=left, top=top, rotate=bearing - pi / 2)


def _seat(standing: Standing, place: Place, digits: int) -> ft.Control:
    size = place.facing
    ink, muted, colour = inks_of(standing)
    edge = size.height * 0.09
    letters = min(36, max(14, size.height * 0.19))
    small = max(theme.SMALLEST, letters * 0.58)
    room = size.width - 2 * edge - 4
    large = min(size.height * 0.8, room * 0.58 / (digits * DIGIT))
    # Upside down, a 6 is a 9.
    is_underlined = bool({"6", "9"} & set(str(standing.total))) and set(str(standing.total)) <= set("0689")
    body: ft.Control
    beside = room - large * digits * DIGIT - 8
    name_width = text_width(standing.name, bold=True) * max(theme.SMALLEST, letters * 0.7)
    name_fits_beside = name_width + pill_width(standing.badge, small) + small <= beside
    if large >= size.height * 0.58 and room > 250 and name_fits_beside:
        room = beside
        position = squeezed(standing.details[0], small, room, muted) if standing.details else None
        left = column(
            [name_line(standing, Size(room, letters), small, ink, LEAST_NAME_SCALE), position],
            2,
            alignment=MIDDLE,
            expand=True,
        )
        body = row([left, figure(standing.total, large, colour, underlined=is_underlined)], 8)
    else:
        large = min(size.height - letters * 1.2 - 2 * edge, room / (digits * DIGIT))
        name = name_line(standing, Size(room, letters), small, ink, LEAST_NAME_SCALE, alignment=MIDDLE)
        total = ft.Container(figure(standing.total, large, colour, underlined=is_underlined), alignment=CENTRE)
        body = column([name, total], 0, alignment=MIDDLE)
    padding = ft.Padding.symmetric(horizontal=edge)
    card = ft.Container(
        body, width=size.width, height=size.height, padding=padding, clip_behavior=UNCLIPPED, **ground_of(standing)
    )
    turned = named(said_of(standing), ft.RotatedBox(content=card, quarter_turns=place.side))
    return ft.Container(turned, left=place.left, top=place.top)


def _corner(at: int, icon: ft.IconData, label: str, on_tap: Action) -> ft.Control:
    left, right = (0, None) if at in (0, 3) else (None, 0)
    top, bottom = (0, None) if at < 2 else (None, 0)
    return ft.Container(icon_button(icon, label, on_tap, theme.MUTED), left=left, right=right, top=top, bottom=bottom)
