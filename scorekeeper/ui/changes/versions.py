"""Two versions of one match, which two of a group's phones made apart, and choosing between them."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import flet as ft

from scorekeeper.i18n.changes import which_match
from scorekeeper.i18n.figures import day, dotted, plain
from scorekeeper.i18n.locale import _, n_
from scorekeeper.i18n.matches import entry_name, goal, headline, scores
from scorekeeper.i18n.rounds import rounds_of
from scorekeeper.match.earlier import differing_figures
from scorekeeper.match.match import Match
from scorekeeper.ui import theme
from scorekeeper.ui.changes.questions import question_card
from scorekeeper.ui.display import Action
from scorekeeper.ui.group.status import member_in, member_of
from scorekeeper.ui.shell.device import Device
from scorekeeper.ui.widgets.basics import apart, button, card, row, text
from scorekeeper.ui.widgets.marks import pill

if TYPE_CHECKING:
    from scorekeeper.sync.group.record_store import MatchVersion

MOST_MATCHES = 3
MOST_LINES = 4


def version_questions(device: Device) -> list[ft.Control]:
    """For the first few matches that have two versions."""
    member = member_in(device)
    disputed = member.record_store.in_conflict()[:MOST_MATCHES] if member else []
    return [control for match_id in disputed for control in version_choices(device, match_id)]


def version_choices(device: Device, match_id: str) -> list[ft.Control]:
    record_store = member_of(device).record_store
    versions = record_store.versions(match_id)
    if len(versions) < 2:
        return []
    counted, other = [version.match for version in versions.values()][:2]
    authors = _authors(device, list(versions.values()))

    def keep(name: str) -> None:
        device.do(lambda: record_store.keep(match_id, name, versions, device.services.now()))

    cards = [
        _version(
            version.match, other if index == 0 else counted, authors[index], partial(keep, name), counts=index == 0
        )
        for index, (name, version) in enumerate(versions.items())
    ]
    if all(authors):
        question = _("{name}’s sheet or {other}’s?", name=authors[0], other=authors[1])
    else:
        question = _("Which sheet is right?")
    why = _("Two phones changed this match while they were out of touch. You can undo your choice.")
    return [question_card(question, [which_match(counted), why], *cards)]


def _authors(device: Device, versions: Sequence["MatchVersion"]) -> list[str]:
    """Empty where it is not known, or where one person's name would not tell the versions apart."""
    name_of = device.services.changes.names(device.key)
    names = [name_of(version.written_by) for version in versions]
    return [name if names.count(name) == 1 else "" for name in names]


def _version(match: Match, other: Match, author: str, keep: Action, *, counts: bool) -> ft.Control:
    differing = differing_figures(match, other)

    def line(index: int) -> str:
        names = [player.name for player in match.at_table(index + 1)]
        return dotted(entry_name(match, index), scores(names, map(plain, match.standings.scores[index])))

    facts = dotted(
        _("{name}’s sheet", name=author) if author else "",
        rounds_of(match.game).count(match.played),
        _("Deleted") if match.deleted else headline(match),
        _("Ended early") if match.ending == "stopped" else "",
        goal(match) if match.rules != other.rules else "",
        day(match.started_at) if match.started_at and match.started_at != other.started_at else "",
        match.note,
    )
    totals = scores(match.names, map(plain, match.standings.totals))
    more = len(differing) - MOST_LINES
    label = _("{action}: {detail}", action=_("Keep this one"), detail=dotted(totals, author))
    badge = pill(_("Counts for now"), kind="gold") if counts else None
    return card(
        row([apart(text(facts, 13, theme.MUTED)), badge], wrap=True),
        apart(text(totals, 17, bold=True)),
        *(apart(text(line(index), 13)) for index in differing[:MOST_LINES]),
        text(n_("and {count} more", "and {count} more", more), 13, theme.MUTED) if more > 0 else None,
        button(_("Keep this one"), keep, label=label),
        spacing=4,
        padding=10,
    )
