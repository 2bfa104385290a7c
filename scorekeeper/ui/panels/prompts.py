"""What every entry panel says: the one question over its keys, and the button under them."""

from dataclasses import dataclass, replace

import flet as ft

from scorekeeper.i18n.figures import dotted, signed
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.matches import drops
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, Call
from scorekeeper.ui.panels.entering import Entering, EntryController, save
from scorekeeper.ui.widgets.basics import UNCLIPPED, apart, button, line, row, span, squeezed
from scorekeeper.ui.widgets.components import component, use_pieces
from scorekeeper.ui.widgets.keys import GAP, SAVE
from scorekeeper.ui.widgets.measure import text_width

PROMPT = 36


@dataclass(frozen=True)
class Question:
    words: str
    hint: str = ""
    is_trouble: bool = False


def recap(now: Entering, *cards: str) -> str:
    """The round just saved, until the next is begun."""
    match = now.match
    last = now.match.last_round
    if last is None or not now.is_blank:
        return ""
    return dotted(rounds_of(match.game).saved(match.played), *drops(match, last, now.short_names), *cards)


@component
def Prompt(
    question: Question,
    remark: str,
    news: str,
    otherwise: Call | None,
    mark: Call | None,
    width: float,
    height: float,
    is_problem: bool = False,
) -> ft.Control:
    """The question. Under it goes a remark, or news, or the rest of a long hint, or else what `otherwise` draws.

    A problem, or a remark of more than a line, takes the question's place until the next tap.
    """
    room = width - 8 - (148 if mark else 0)
    is_long = (text_width(question.words, True) + text_width(f" {question.hint}")) * 14 > room
    if is_long:
        news = news or question.hint
        question = replace(question, hint="")
    lower: Call | None = None
    if is_problem or text_width(remark, bold=True) * theme.SMALLEST > width - 8:
        lower = Call(_banner, remark, is_problem, width)
        question = Question("")
        mark = None
    elif remark or news:
        lower = Call(_under, remark or news, bool(remark), width - 8)
    elif otherwise:
        lower = Call(_placed, otherwise)
    top = (height - PROMPT) / 2 + (0 if lower else 8)
    layers = use_pieces(Call(_asked, question, room, top), lower, mark)
    return ft.Stack(layers, height=height, clip_behavior=UNCLIPPED)


def _asked(question: Question, room: float, top: float) -> ft.Control:
    if not question.words:  # A text that begins empty is never read out by a screen reader, so there is none.
        return ft.Container(left=4, top=top, width=room)
    hint = f" {question.hint}" if question.hint else ""
    size = max(theme.SMALLEST, min(17, room / max(1, text_width(question.words, True) + text_width(hint))))
    ink = theme.RED if question.is_trouble else theme.INK
    said = apart(line(question.words, size, ink, bold=True, grow=1, spans=[span(hint, theme.MUTED)]))
    return ft.Container(said, left=4, top=top + (17 - size) * 0.6, width=room)


def _under(words: str, is_remark: bool, room: float) -> ft.Control:
    while not is_remark and " · " in words and text_width(words) * theme.SMALLEST > room:
        words = words.rpartition(" · ")[0]
    ink = theme.ACCENT if is_remark else theme.MUTED
    news = squeezed(words, theme.SMALLEST, room, ink, bold=is_remark, lines=1)
    return ft.Container(ft.Semantics(content=news, container=True, live_region=is_remark), left=4, right=4, bottom=1)


def _banner(words: str, is_problem: bool, width: float) -> ft.Control:
    """Up to three lines, over the whole prompt and half of the gaps around it."""
    said = squeezed(words, 14, width - 16, theme.PAPER if is_problem else theme.ACCENT, bold=True, lines=3)
    return ft.Container(
        ft.Semantics(content=said, container=True, live_region=True),
        bgcolor=theme.ALARM if is_problem else None,
        border_radius=10,
        alignment=ft.Alignment.CENTER_LEFT,
        padding=ft.Padding.symmetric(horizontal=8),
        left=0,
        right=0,
        top=-2,
        bottom=-2,
    )


def _placed(draw: Call) -> ft.Control:
    return ft.Container(draw(), left=4, bottom=1)


def save_button(name: str, words: str, on_save: Action | None, width: float, why_not: str = "") -> ft.Control:
    """Save. Its name stays the same for a screen reader, while its words say what it will do, or what is wrong."""
    detail = why_not
    if not detail and words != name:
        detail = words
    label = _("{action}: {detail}", action=name, detail=detail) if detail else name
    return button(words, on_save, "main", label=label, room=width, width=width, height=SAVE, is_key=True)


def saving(now: Entering, controller: EntryController, width: float, *, wrong: bool = False, more: str = "") -> Call:
    """The Save button for a round. It says what is missing only if that is `wrong`: the prompt asks for the rest."""
    name = _("Save change") if now.is_correction else rounds_of(now.match.game).save()
    if now.missing:
        return Call(save_button, name, now.missing if wrong else name, None, width, now.missing)
    if now.winners:
        verb = _("Save and finish")
    elif more:
        verb = _("Save")
    else:
        verb = name
    return Call(save_button, name, dotted(verb, more), Call(save, controller), width)


def sending(now: Entering, is_ready: bool, width: float) -> Call:
    """The Send button for a player's own pile."""
    points = now.points[now.seat] if is_ready else None
    return Call(_send_button, None if points is None else signed(points), now.sends_pile if is_ready else None, width)


def _send_button(points: str | None, on_send: Action | None, width: float) -> ft.Control:
    words = _("Send {points}", points=points) if points else _("Send")
    label = _("{action}: {detail}", action=_("Send"), detail=points) if points else words
    return button(words, on_send, "main", label=label, room=width, width=width, height=SAVE, is_key=True)


@component
def Foot(*buttons: Call | None) -> ft.Control:
    return row(use_pieces(*buttons), GAP + 2)


def beside_icon(width: float) -> float:
    """What an icon in the foot leaves for Save."""
    return width - theme.TOUCH - GAP - 2
