"""A game's picture cards, one at a time, and its full rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import flet as ft

from scorekeeper.games.game import AnyGame, Rules
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.sentences import title_of
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Size, display
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.panels.lessons import Lesson, picture
from scorekeeper.ui.widgets.basics import (
    CENTRE,
    CENTRED,
    apart,
    button,
    card,
    chip,
    column,
    ground,
    icon_button,
    named,
    row,
    squeezed,
    tappable,
    text,
    text_width,
)
from scorekeeper.ui.widgets.frames import GUTTER, HEADER, framed, header, scrolling
from scorekeeper.ui.widgets.remembered import Remembered

WIDE = 760
"""From this width, the list of cards stands beside the card."""
_WIDEST = 1200
_LIST = 250
_BUTTON = 50


@dataclass(frozen=True)
class Topic:
    """The game to teach, and the table to teach it to."""

    game: AnyGame
    rules: Rules
    seats: int
    are_seats_known: bool = False


class Reading(Remembered):
    """How far someone has read."""

    stored_as = "Reading"

    card: int = 0
    shows_full_rules: bool = False
    seats: int | None = None
    """How many are playing, if the reader has said."""


def pages(
    topic: Topic,
    reading: Reading,
    turn_to: Callable[[Reading], object],
    leave: Action,
    language: ft.Control | None = None,
) -> ft.Control:
    """The card that is being read. A game that has no cards shows its full rules at once."""

    def change(**changes: object) -> Action:
        return partial(turn_to, reading.model_copy(update=changes))

    seats = reading.seats or topic.seats
    lessons = panel_for(topic.game).lessons(topic.rules, seats)
    if not lessons:
        return _full_rules(topic, seats, leave, language)
    if reading.shows_full_rules:
        return _full_rules(topic, seats, change(shows_full_rules=False), language)

    at = min(reading.card, len(lessons) - 1)  # A change of rules can take a card away.
    lesson = lessons[at]
    is_last = at == len(lessons) - 1
    size = display().size
    width = min(size.width, _WIDEST) - 2 * GUTTER
    is_wide = size.width >= WIDE and size.height >= 560
    room = Size(width - _LIST - 60 if is_wide else width - 20, size.height - HEADER - _BUTTON - 70)

    extra = None
    if lesson.depends_on_seats and not topic.are_seats_known:
        extra = _seat_choices(topic.game, seats, lambda count: change(seats=count)())
    elif is_last:  # Not where Next was, or one tap too many would close the cards.
        done = button(_("Done"), leave, "main", height=theme.TOUCH, width=180, room=180)
        extra = row([done], alignment=ft.MainAxisAlignment.CENTER)
    shown = _lesson(lesson, extra, room)

    steps = row(
        [
            button(_("Back"), change(card=at - 1) if at else leave, height=_BUTTON, expand=1),
            button(_("Next"), None if is_last else change(card=at + 1), "main", height=_BUTTON, expand=1),
        ]
    )
    close = icon_button(ft.Icons.CLOSE, _("Close"), leave)
    about = _("How to play {game}", game=title_of(topic.game))
    top = header(lesson.title, about, None, language, close, width=width)
    to_rules = change(shows_full_rules=True)
    if is_wide:
        titles = [_list_item(each.title, index == at, change(card=index)) for index, each in enumerate(lessons)]
        rules = button(_("Full rules"), to_rules, height=_BUTTON, room=_LIST)
        contents = column([scrolling(titles, 6), rules], width=_LIST)
        main = column([ft.Container(shown, expand=True, padding=12, **ground()), steps], expand=True)
        return framed(top, row([contents, main], 12, expand=True), None, _WIDEST)
    link = text(_("Full rules"), 15, theme.ACCENT, bold=True)
    rules = tappable(
        _("Full rules"), link, to_rules, height=theme.TOUCH, alignment=CENTRE, padding=ft.Padding(8, 0, 8, 0)
    )
    progress = row([_dots(at, len(lessons)), rules], alignment=ft.MainAxisAlignment.SPACE_BETWEEN)
    return framed(top, shown, column([progress, steps], 0), _WIDEST)


def _lesson(lesson: Lesson, extra: ft.Control | None, room: Size) -> ft.Control:
    """Each point's words over its picture. The pictures take the room that the words leave."""
    if room.width > 460 and room.height > 480:
        letters, tallest = 22, 140
    elif room.height > 560:
        letters, tallest = 19, 104
    else:
        letters, tallest = 16, 84
    gap = room.height / 32
    grown = letters * display().text_scale
    lines = sum(text_width(point.words) * grown // (room.width * 0.92) + 1 for point in lesson.points)
    pictures = [point.picture for point in lesson.points if point.picture]
    captions = sum(any(figure.caption for figure in figures) for figures in pictures)
    taken = lines * grown * 1.3 + captions * letters * 1.6 + (1.4 * len(lesson.points) + 0.7 * len(pictures) - 1) * gap
    if extra:
        taken += theme.TOUCH + gap
    height = max(44, min(tallest, (room.height - taken) / max(1, len(pictures))))

    points: list[ft.Control | None] = []
    for point in lesson.points:
        words = apart(text(point.words, letters, text_align=CENTRED, style=ft.TextStyle(height=1.3, letter_spacing=0)))
        drawn = picture(point.picture, Size(room.width, height)) if point.picture else None
        points.append(column([words, drawn], gap * 0.7, tight=True))
    centred = column(points, gap * 1.4, alignment=ft.MainAxisAlignment.CENTER, scroll=ft.ScrollMode.AUTO, expand=True)
    return column([centred, extra], gap / 2, expand=True, margin=ft.Margin.symmetric(horizontal=10))


def _seat_choices(game: AnyGame, seats: int, choose: Callable[[int], object]) -> ft.Control:
    offers = [
        chip(str(count), partial(choose, count), count == seats, label=_("Players: {number}", number=count))
        for count in game.players
    ]
    return row([text(_("Players"), 15, theme.MUTED), *offers], 6, alignment=ft.MainAxisAlignment.CENTER, wrap=True)


def _dots(at: int, count: int) -> ft.Control:
    dots = [
        ft.Container(
            width=22 if index == at else 8,
            height=8,
            border_radius=4,
            bgcolor=theme.ACCENT if index == at else theme.EDGE,
        )
        for index in range(count)
    ]
    said = _("Card {number} of {last}", number=at + 1, last=count)
    return named(said, row(dots, 6, tight=True, margin=ft.Margin.only(left=12)))


def _list_item(title: str, is_open: bool, on_tap: Action) -> ft.Control:
    words = squeezed(title, 16, _LIST - 32, bold=is_open)
    return tappable(
        title,
        words,
        on_tap,
        selected=is_open,
        height=52,
        alignment=ft.Alignment.CENTER_LEFT,
        padding=ft.Padding.symmetric(horizontal=14),
        **ground(is_open),
    )


def _full_rules(topic: Topic, seats: int, back: Action, language: ft.Control | None) -> ft.Control:
    panel = panel_for(topic.game)
    sections = [
        card(ft.Semantics(content=text(title, 16, theme.ACCENT, bold=True), header=True), text(words), spacing=4)
        for title, words in panel.guide(topic.rules, seats)
    ]
    if display().size.width >= WIDE:
        sections = [_in_two_columns(sections)]
    summary = card(text(panel.summary(topic.rules), bold=True), lit=True)
    top = header(_("Full rules"), _("How to play {game}", game=title_of(topic.game)), back, language)
    return framed(top, scrolling([summary, *sections]), None, _WIDEST)


def _in_two_columns(sections: Sequence[ft.Control]) -> ft.Control:
    half = len(sections) // 2
    columns = [column(sections[:half], expand=1), column(sections[half:], expand=1)]
    return row(columns, vertical_alignment=ft.CrossAxisAlignment.START)
