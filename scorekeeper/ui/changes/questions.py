"""The questions that only a person can answer: are these two players one, and are these two matches one?"""

from collections.abc import Sequence
from functools import partial

import flet as ft

from scorekeeper.i18n.changes import which_match
from scorekeeper.i18n.figures import clock, dotted, listed, plain
from scorekeeper.i18n.locale import _, n_
from scorekeeper.i18n.matches import how_it_went, scores
from scorekeeper.match.match import Match
from scorekeeper.services.questions import AlikeMatches, Namesakes
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action
from scorekeeper.ui.league.columns import column_width
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import attendance
from scorekeeper.ui.widgets.basics import apart, button, card, column, row, text
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import READABLE, dialog

MOST_SHOWN = 5
NAMES_LISTED = 12


def count_questions(device: Device) -> int:
    questions = device.services.questions
    return len(questions.about_players(device.key)) + len(questions.about_matches(device.key))


def ask_questions(device: Device) -> None:
    """Open any questions that are waiting in a dialog, as soon as something has raised them."""

    def draw() -> ft.Control:
        later = text(_("You can also answer later, under Changes."), 13, theme.MUTED)
        return dialog(_("One thing to check"), device.navigator.close, questions_here(device), later)

    if count_questions(device):
        device.navigator.show(draw, is_question=True)


def questions_here(device: Device) -> ft.Control | None:
    """Players come first: two matches look alike only once their players are known to be the same."""
    players = device.services.questions.about_players(device.key)
    matches = device.services.questions.about_matches(device.key)
    return _Questions(device, players, matches) if players or matches else None


@component
def _Questions(device: Device, players: Sequence[Namesakes], matches: Sequence[AlikeMatches]) -> ft.Control:
    is_singly, set_singly = ft.use_state(False)
    singly = button(_("Answer one at a time"), partial(set_singly, True), "quiet")
    cards: list[ft.Control] = []
    if len(players) > 1 and not is_singly:
        cards.append(_all_players(device, players, singly))
    else:
        cards += [_two_players(device, pair) for pair in players[:MOST_SHOWN]]
    if len(matches) > 1 and not is_singly:
        cards.append(_all_matches(device, matches, singly))
    else:
        cards += [_two_matches(device, pair) for pair in matches[:MOST_SHOWN]]
    return column(cards, 6, tight=True)


def question_card(question: str, details: Sequence[str], *answers: ft.Control | None) -> ft.Control:
    lines = [apart(text(detail, 13, theme.MUTED)) for detail in details]
    return card(apart(text(question, 16, bold=True)), *lines, *answers, lit=True, spacing=6)


def answer_buttons(about: str, *offers: tuple[str, Action]) -> ft.Control:
    room = min(column_width(), READABLE) / len(offers) - 20

    def answer(words: str, act: Action) -> ft.Control:
        label = _("{action}: {detail}", action=words, detail=about)
        return button(words, act, label=label, height=52, room=room, expand=1)

    return row([answer(*offer) for offer in offers], 6)


def _answer(device: Device, method: str, pairs: Sequence[object]) -> None:
    async def answer() -> None:
        await getattr(device.services.questions, method)(device.key, pairs)
        if device.navigator.dialog and not count_questions(device):
            device.navigator.close()

    device.do(answer)


def _player_answers(device: Device, pairs: Sequence[Namesakes], about: str) -> ft.Control:
    return answer_buttons(
        about,
        (_("Same person"), partial(_answer, device, "same_person", pairs)),
        (_("Two people"), partial(_answer, device, "two_people", pairs)),
    )


def _two_players(device: Device, pair: Namesakes) -> ft.Control:
    question = _("Is {name} the same person as {other}?", name=pair.second.name, other=pair.first.name)
    records = [_("{name}: {detail}", name=player.name, detail=attendance(device, player)) for player in pair]
    return question_card(question, records, _player_answers(device, [pair], pair.first.name))


def _all_players(device: Device, pairs: Sequence[Namesakes], singly: ft.Control) -> ft.Control:
    names = list(dict.fromkeys(pair.first.name for pair in pairs))
    if (more := len(names) - NAMES_LISTED) > 0:
        names[NAMES_LISTED:] = [n_("{count:,} other", "{count:,} others", more)]
    question = _("These names are here twice: {names}. Is each of them one person?", names=listed(names))
    detail = _("Your answer counts for all of them.")
    return question_card(question, [detail], _player_answers(device, pairs, listed(names)), singly)


def _both(device: Device, pair: AlikeMatches) -> list[Match]:
    """The one to keep comes first: that with a result, then with more rounds. Every phone puts them in one order."""
    matches = [device.client.view(match_id).match for match_id in pair]
    return sorted(matches, key=lambda match: (not match.standings.over, -match.played, match.started_at, match.id))


def _described(match: Match) -> str:
    totals = scores(match.everyones_names, map(plain, match.standings.everyones))
    return dotted(totals, how_it_went(match), clock(match.played_at) if match.played_at else "")


def _keep_first(device: Device, pairs: Sequence[Sequence[Match]]) -> None:
    async def keep() -> None:
        ids = [AlikeMatches(kept.id, dropped.id) for kept, dropped in pairs]
        is_on_screen = {pair.second: pair.first for pair in ids}.get(device.navigator.match_id or "")
        await device.services.questions.same_match(device.key, ids)
        device.navigator.close()
        if is_on_screen:
            device.navigator.go(f"/match/{is_on_screen}")

    device.do(keep)


def _ask_which_stays(device: Device, both: Sequence[Match]) -> None:
    def offer(kept: Match, dropped: Match) -> ft.Control:
        keep = answer_buttons(_described(kept), (_("Keep this one"), partial(_keep_first, device, [(kept, dropped)])))
        return card(apart(text(_described(kept), 15)), keep, bgcolor=theme.WELL)

    offers = offer(both[0], both[1]), offer(both[1], both[0])
    # It opens at the foot, away from Same match, so that a double tap drops neither.
    device.navigator.show(lambda: dialog(_("Which one is right?"), device.navigator.close, *offers))


def _two_matches(device: Device, pair: AlikeMatches) -> ft.Control:
    both = _both(device, pair)
    totals = [dict(zip(match.everyone, match.standings.everyones, strict=True)) for match in both]
    same = partial(_keep_first, device, [both]) if totals[0] == totals[1] else partial(_ask_which_stays, device, both)
    answers = answer_buttons(
        which_match(both[0]),
        (_("Same match"), same),
        (_("Both were played"), partial(_answer, device, "both_were_played", [pair])),
    )
    details = [which_match(both[0]), *map(_described, both)]
    return question_card(_("Was this match entered twice?"), details, answers)


def _all_matches(device: Device, pairs: Sequence[AlikeMatches], singly: ft.Control) -> ft.Control:
    def keep_the_fuller() -> None:
        _keep_first(device, [_both(device, pair) for pair in pairs])

    question = n_(
        "{count:,} match looks like another of the same evening. Was it entered twice?",
        "{count:,} matches each look like another of the same evening. Were they entered twice?",
        len(pairs),
    )
    answers = answer_buttons(
        _("Your answer counts for all of them."),
        (_("Same match"), keep_the_fuller),
        (_("Both were played"), partial(_answer, device, "both_were_played", pairs)),
    )
    details = [_("Your answer counts for all of them."), _("If they are the same, the one with more rounds stays.")]
    return question_card(question, details, answers, singly)
