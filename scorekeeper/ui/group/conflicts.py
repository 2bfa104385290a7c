"""Two versions of one match, side by side, for a member to choose between."""

from functools import partial

import flet as ft

from scorekeeper.i18n.figures import day, dotted, plain
from scorekeeper.i18n.locale import _, n_
from scorekeeper.i18n.matches import goal, scores
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.match.earlier import differing_figures
from scorekeeper.match.match import Match
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action
from scorekeeper.ui.group.status import member_of
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.shell.dialogs import ask
from scorekeeper.ui.widgets.basics import apart, button, card, row, text
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.frames import empty_state, framed, header, scrolling
from scorekeeper.ui.widgets.marks import pill

MOST_LINES = 12


@component
def Rivals(device: Device, match_id: str) -> ft.Control:
    record_store, home = member_of(device).record_store, partial(device.navigator.go, "/")
    versions = {name: version.match for name, version in record_store.versions(match_id).items()}
    if len(versions) < 2:
        settled = empty_state(_("One version"), _("This match has been settled."), button(_("Home"), home, "main"))
        return framed(None, scrolling([settled]), widest=420)

    async def keep(name: str) -> None:
        await record_store.keep(match_id, name, versions, device.services.now())
        device.navigator.go(f"/match/{match_id}/sheet")

    counted, other = [*versions.values()][:2]
    question = _("Keep this version?"), _("The other’s rounds stay among the sheet’s earlier versions."), _("Keep it")
    cards = [
        _version(
            match,
            other if match is counted else counted,
            match is counted,
            partial(ask, device, *question, partial(device.do, partial(keep, name))),
        )
        for name, match in versions.items()
    ]
    why = _(
        "Two phones changed this match while they were out of touch. Nothing is lost: choose the one that is right."
    )
    body = [apart(text(why, 14, theme.MUTED, margin=ft.Margin.symmetric(horizontal=4))), *cards]
    return framed(header(_("Two versions"), goal(counted), home), scrolling(body), widest=520)


def _version(match: Match, other: Match, counts: bool, keep: Action) -> ft.Control:
    rounds, own = rounds_of(match.game), differing_figures(match, other)

    def line(index: int) -> str:
        number = match.numbers[index].get("round")
        said = scores([player.name for player in match.at_table(index + 1)], map(plain, match.standings.scores[index]))
        return dotted(rounds.name(number) if number else _("Adjustment"), said)

    ending = {"stopped": _("Ended early"), "abandoned": _("Abandoned")}.get(match.ending or "", "")
    facts = dotted(
        rounds.count(match.played),
        _("Deleted") if match.deleted else ending,
        goal(match) if match.rules != other.rules else "",
        day(match.started_at) if match.started_at and match.started_at != other.started_at else "",
        match.note,
    )
    more, totals = len(own) - MOST_LINES, scores(match.names, map(plain, match.standings.totals))
    return card(
        row(
            [apart(text(facts, 13, theme.MUTED)), pill(_("Counts for now"), kind="gold") if counts else None], wrap=True
        ),
        apart(text(totals, 18, bold=True)),
        *(apart(text(line(index), 13)) for index in own[:MOST_LINES]),
        text(n_("and {count} more", "and {count} more", more), 13, theme.MUTED) if more > 0 else None,
        button(
            _("Keep this one"),
            keep,
            "main" if counts else "plain",
            label=_("{action}: {detail}", action=_("Keep this one"), detail=totals),
        ),
        lit=counts,
        spacing=6,
    )
