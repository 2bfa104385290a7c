"""How a file was read, with the means to read it otherwise before anything is stored."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import flet as ft

from scorekeeper.games import GAMES
from scorekeeper.match.match import Match
from scorekeeper.sheets.reading import Reading
from scorekeeper.table.transfer import Report
from scorekeeper.ui import theme
from scorekeeper.ui.screens.files.importing import Importing
from scorekeeper.ui.views.house_rules import folded_rules_form
from scorekeeper.ui.widgets.basics import button, card, chip, chips, column, heading, line, named, problem, row, text
from scorekeeper.ui.widgets.frames import framed, header, scrolling
from scorekeeper.words.figures import day, listed, plain
from scorekeeper.words.matches import headline, how_it_went
from scorekeeper.words.sentences import say

SHOWN = 5
_LAYOUTS = {
    "match-file": "a match file",
    "backup": "a backup",
    "export": "our own CSV",
    "wide": "a sheet with names across the top",
    "long": "a sheet with a row for each player and round",
}
_ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1252": "Western",
    "mac_roman": "Mac Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "big5": "Big5",
    "cp949": "Korean",
}


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('ch') else 's'}"


def preview(importing: Importing) -> ft.Control:
    reading, trial, refusal = importing.reading, importing.trial, importing.refusal
    found = [
        card(problem(say(refusal, in_app=True))) if refusal else None,
        *(_reading(importing, reading) if reading else []),
        _conflicts(importing, trial) if trial and trial.conflicts else None,
    ]
    body = [column(found, key="found"), column(_choices(importing), 6, key="choices")]
    if importing.busy:
        bar = ft.ProgressBar(importing.progress, color=theme.ACCENT, bgcolor=theme.WELL, bar_height=8, border_radius=4)
        foot: ft.Control = column([text(f"{importing.busy}…", 14, theme.MUTED), bar], 6)
    elif trial:
        taken = trial.added + (0 if importing.on_conflict == "skip" else len(trial.conflicts))
        words = f"Import {count(taken, 'match')}" if taken else "Nothing new to import"
        foot = button(words, importing.store if taken else None, "main", height=48)
    else:
        foot = button("Cancel", importing.cancel, height=48)
    return framed(header("Import", importing.name, importing.cancel), scrolling(body), foot)


def _reading(importing: Importing, reading: Reading) -> list[ft.Control | None]:
    how = f"Read as {_LAYOUTS[reading.layout]}: {count(len(reading.matches), 'match')}."
    if reading.is_sheet:
        how += (
            " The numbers are running totals."
            if reading.totals == "running"
            else " The numbers are each round’s points."
        )
    if reading.left_out:
        how += f" Left out, with no scores: {listed(reading.left_out)}."
    if importing.trial and importing.trial.unchanged:
        how += f" {importing.trial.unchanged:,} already here."
    many = len(reading.matches) > 1
    warnings = [
        text(f"{f'Match {index + 1}. ' if many else ''}{say(caution, in_app=True)}", 14, theme.ACCENT)
        for index, caution in importing.cautions[:SHOWN]
    ]
    return [
        text(how, 15, margin=4),
        card(text(count(len(importing.cautions), "warning"), 15, bold=True), *warnings, _more(len(importing.cautions)))
        if warnings
        else None,
        *(_match(match, with_rounds=not many) for match in reading.matches[:SHOWN]),
        _more(len(reading.matches)),
    ]


def _more(number: int) -> ft.Control | None:
    return text(f"and {number - SHOWN:,} more", 13, theme.MUTED) if number > SHOWN else None


def _match(match: Match, with_rounds: bool) -> ft.Control:
    def cells(values: list[str], colour: str = theme.INK, bold: bool = False) -> ft.Control:
        return row(
            [line(value, 14, colour, bold=bold, expand=1, text_align=ft.TextAlign.CENTER) for value in values], 2
        )

    standings = match.standings
    shown = standings.scores[:SHOWN] if with_rounds else ()
    table = [
        cells(list(match.names), theme.MUTED, bold=True),
        *(cells(list(map(plain, scores))) for scores in shown),
        cells(["…"], theme.MUTED) if shown and len(standings.scores) > SHOWN else None,
        ft.Divider(height=4, color=theme.FADED),
        cells(list(map(plain, standings.totals)), bold=True),
    ]
    totals = ", ".join(f"{name} {total}" for name, total in zip(match.names, standings.totals, strict=True))
    facts = [match.game.title, how_it_went(match), headline(match), day(match.started_at) if match.started_at else ""]
    return card(text(" · ".join(filter(None, facts)), 13, theme.MUTED), named(f"Totals: {totals}", column(table, 3)))


def _conflicts(importing: Importing, trial: Report) -> ft.Control:
    lines = [
        text(f"Match {number}: {listed(match.names)}", 13, theme.MUTED) for number, match in trial.conflicts[:SHOWN]
    ]
    offers = {"skip": "Keep mine", "replace": "Replace mine", "both": "Keep both"}
    return card(
        text(f"Here already, with other contents: {count(len(trial.conflicts), 'match')}", 15, theme.ACCENT, bold=True),
        *lines,
        _more(len(trial.conflicts)),
        _offer(offers, importing.on_conflict, importing.choose_on_conflict),
    )


def _offer(offers: Mapping[Any, str], chosen: object, choose: Callable[[Any], object]) -> ft.Control:
    return chips([chip(words, partial(choose, value), value == chosen) for value, words in offers.items()])


def _choices(importing: Importing) -> list[ft.Control | None]:
    reading, options, data = importing.reading, importing.options, importing.data
    if data is None or (reading is None and importing.refusal is None):
        return []
    parts: list[ft.Control | None] = []
    if len(importing.tabs) > 1:
        tab = options.tab or (reading.tab if reading else None)
        parts += [
            heading("Tab"),
            _offer({tab: tab for tab in importing.tabs[:30]}, tab, lambda tab: importing.choose(tab=tab)),
        ]
    if reading.is_sheet if reading else not data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"{", b"[")):
        totals = {"per-round": "Each round’s points", "running": "Running totals"}
        parts += [
            heading("The numbers are"),
            _offer(totals, reading.totals if reading else options.totals, lambda how: importing.choose(totals=how)),
            heading("The game is"),
            _offer({game: game.title for game in GAMES.values()}, importing.game, importing.choose_game),
            folded_rules_form(importing.game, importing.rules, importing.change_rules),
        ]
    encoding = options.encoding or (reading.encoding if reading else None)
    is_refused = importing.refusal is not None and importing.refusal.code.startswith("encoding")
    if is_refused or options.encoding or (encoding and not encoding.startswith("utf")):
        parts += [
            heading("If a name looks wrong"),
            _offer(_ENCODINGS, encoding, lambda name: importing.choose(encoding=name)),
        ]
    return parts
