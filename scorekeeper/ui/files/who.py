"""Saying who a file's players are among those here, before it is imported."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import flet as ft

from scorekeeper.games.names import name_key
from scorekeeper.i18n.figures import listed
from scorekeeper.i18n.locale import _, n_
from scorekeeper.importing.player_matching import SOMEONE_NEW, UnknownPlayer
from scorekeeper.match.players import Player
from scorekeeper.ui import theme
from scorekeeper.ui.changes.questions import NAMES_LISTED, answer_buttons, question_card
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import attendance, player_list
from scorekeeper.ui.widgets.basics import button, card, column, heading, row, tappable, text
from scorekeeper.ui.widgets.frames import dialog

SHOWN = 30
Choose = Callable[[Mapping[str, str]], object]
"""Takes a player's id, or `SOMEONE_NEW`, for each of some unknown players' keys."""


def who_is_who(
    device: Device, unknown: Sequence[UnknownPlayer], chosen: Mapping[str, str], choose: Choose
) -> ft.Control | None:
    everyone = device.services.people.everyone(device.key)
    if not (everyone and unknown):
        return None
    by_name = {name_key(player.name): player for player in everyone}
    unanswered = [each for each in unknown if each.taken_for is None and each.key not in chosen]
    namesakes = {each.key: by_name[name_key(each.name)] for each in unanswered if name_key(each.name) in by_name}
    in_order = sorted(unknown, key=lambda each: (name_key(each.name) not in by_name, name_key(each.name)))
    rows = [_row(device, each, everyone, choose) for each in in_order[:SHOWN]]
    if (more := len(unknown) - SHOWN) > 0:
        rest = n_("{count:,} more can be merged afterwards.", "{count:,} more can be merged afterwards.", more)
        rows.append(text(rest, 13, theme.MUTED))
    question = _one_answer_for_all(namesakes, choose) if namesakes else None
    return column([heading(_("Who is who")), question, card(*rows, spacing=2, padding=8)], 6)


def _one_answer_for_all(namesakes: Mapping[str, Player], choose: Choose) -> ft.Control:
    names = listed([player.name for player in namesakes.values()][:NAMES_LISTED])
    question = n_(
        "Is the file’s {names} the same person as yours?",
        "Are the file’s {names} the same people as yours?",
        len(namesakes),
        names=names,
    )
    answers = answer_buttons(
        names,
        (_("Same person"), partial(choose, {key: player.id for key, player in namesakes.items()})),
        (_("Two people"), partial(choose, dict.fromkeys(namesakes, SOMEONE_NEW))),
    )
    return question_card(question, [_("You can also answer later, under Changes.")], answers)


def _row(device: Device, unknown: UnknownPlayer, everyone: Sequence[Player], choose: Choose) -> ft.Control:
    taken_for = _("A new player")
    # Someone taken for a namesake who is new in this very file has no record yet.
    if unknown.taken_for and unknown.taken_for in everyone:
        taken_for = _("{name} ({record})", name=unknown.taken_for.name, record=attendance(device, unknown.taken_for))
    lines = column([text(unknown.name, 15, bold=True), text(taken_for, 13, theme.MUTED)], 0, expand=True)
    face = row([lines, ft.Icon(ft.Icons.CHEVRON_RIGHT, color=theme.MUTED)])
    label = _("Who is {name}: {player}", name=unknown.name, player=taken_for)
    return tappable(label, face, partial(_ask, device, unknown, everyone, choose), padding=6)


def _ask(device: Device, unknown: UnknownPlayer, everyone: Sequence[Player], choose: Choose) -> None:
    def chosen(player_id: str) -> None:
        device.navigator.close()
        choose({unknown.key: player_id})

    def draw() -> ft.Control:
        new = button(_("A new player"), partial(chosen, SOMEONE_NEW))
        players = player_list(device, everyone, lambda player: chosen(player.id))
        return dialog(_("Who is {name}?", name=unknown.name), device.navigator.close, new, players)

    device.navigator.show(draw)
