"""What every entry panel says: the one question over its keys, and the button under them."""

from dataclasses import dataclass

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
    match, last = now.match, now.match.last_round
    if last is None or not now.is_blank:
        return ""
    return dotted(rounds_of(match.game).saved(match.played), *drops(match, last, now.short_names), *cards)


@component
def Prompt(
    question: Question, remark: str, news: str, otherwise: Call | None, mark: Call | None, width: float, height: float
) -> ft.Control:
    """Under the question goes a remark, or news, or the rest of a long hint, or else what `otherwise` draws."""
    room = width - 8 - (148 if mark else 0)
    is_long = (text_width(question.words, True) + text_width(f" {question.hint}")) * 14 > room
    under = remark or (question.hint if is_long and not news else news)
    said = Question(question.words, "" if is_long else question.hint, question.is_trouble)
    lower = Call(_under, under, bool(remark), width - 8) if under else otherwise and Call(_placed, otherwise)
    # Two lines of news take the question's place: they last only until the next tap.
    is_crowded = text_width(under, bool(remark)) * theme.SMALLEST > width - 8 and bool(remark)
    top = (height - PROMPT) / 2 + (0 if lower else 8)
    layers = use_pieces(
        Call(_asked, Question("") if is_crowded else said, room, top), lower, None if is_crowded else mark
    )
    return ft.Stack(layers, height=height, clip_behavior=UNCLIPPED)


def _asked(question: Question, room: float, top: float) -> ft.Control:
    words, hint = question.words, f" {question.hint}" if question.hint else ""
    size = max(theme.SMALLEST, min(17, room / max(1, text_width(words, True) + text_width(hint))))
    ink = theme.RED if question.is_trouble else theme.INK
    said = apart(line(words, size, ink, bold=True, grow=1, spans=[span(hint, theme.MUTED)]))
    return ft.Container(said, left=4, top=top + (17 - size) * 0.6, width=room)


def _under(words: str, is_remark: bool, room: float) -> ft.Control:
    while not is_remark and " · " in words and text_width(words) * theme.SMALLEST > room:
        words = words.rpartition(" · ")[0]
    ink = theme.ACCENT if is_remark else theme.MUTED
    news = squeezed(words, theme.SMALLEST, room, ink, bold=is_remark, lines=2 if is_remark else 1)
    return ft.Container(ft.Semantics(content=news, container=True, live_region=is_remark), left=4, right=4, bottom=1)


def _placed(draw: Call) -> ft.Control:
    return ft.Container(draw(), left=4, bottom=1)


def save_button(name: str, words: str, on_save: Action | None, width: float, why_not: str = "") -> ft.Control:
    """Its name stays the same for a screen reader, while its words say what it will do, or what is wrong."""
    detail = why_not or ("" if words == name else words)
    label = _("{action}: {detail}", action=name, detail=detail) if detail else name
    return button(words, on_save, "main", label=label, room=width, width=width, height=SAVE, is_key=True)


def saving(now: Entering, controller: EntryController, width: float, *, wrong: bool = False, more: str = "") -> Call:
    """What is merely not yet entered is the prompt's to ask for."""
    name = _("Save change") if now.is_correction else rounds_of(now.match.game).save()
    if now.missing:
        return Call(save_button, name, now.missing if wrong else name, None, width, now.missing)
    words = dotted(_("Save and finish") if now.winners else _("Save") if more else name, more)
    return Call(save_button, name, words, Call(save, controller), width)


def sending(now: Entering, is_ready: bool, width: float) -> Call:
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


Cue = Question
