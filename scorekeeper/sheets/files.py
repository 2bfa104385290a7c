"""Reading any file that we take, known by its contents rather than its name."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.refusal import Caution, Malformed
from scorekeeper.sheets.grid import Row, text_rows
from scorekeeper.sheets.header import find_table
from scorekeeper.sheets.match_file import read_json
from scorekeeper.sheets.own_csv import is_own, read_own
from scorekeeper.sheets.reading import Options, Reading, check_size
from scorekeeper.sheets.score_sheet import read_sheet
from scorekeeper.sheets.text import decode
from scorekeeper.sheets.workbook import Workbook

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
# JSON behind a comment or a code fence is still known as JSON, so that its refusal says what is wrong.
_JSON = re.compile(r'\s*+(?:(?://|```).*+\s++){0,20}(\{|\[\s*+([\[\]{]|"|\d++\s*+(?:,|\]\s*+$)|$))')


def read_file(data: bytes, options: Options | None = None) -> Reading:
    options = options or Options()
    check_size(len(data))
    fingerprint = hashlib.sha256(data).hexdigest()
    if data.startswith(_OLD_OFFICE):
        raise Malformed("workbook-kind")
    reading = (_read_workbook if data.startswith(_ZIP) else _read_text)(data, options, fingerprint)
    if not reading.is_sheet and (options.rules or options.totals or _other_game(reading, options)):
        raise Malformed("options-unused")
    return reading


def _other_game(reading: Reading, options: Options) -> bool:
    return any(options.game not in (None, match.game.id) for match in reading.matches)


def _read_text(data: bytes, options: Options, fingerprint: str) -> Reading:
    if options.tab:
        raise Malformed("no-tabs")
    text, encoding, guessed = decode(data, options.encoding)
    if not text or text.isspace():
        raise Malformed("file-empty")
    reading = read_json(text, fingerprint) if _JSON.match(text) else _read_rows(text_rows(text), options, fingerprint)
    notes = dict(reading.notes)
    if guessed:
        notes[0] = [*notes.get(0, ()), Caution("encoding-guessed", facts={"value": encoding})]
    return replace(reading, encoding=encoding, notes=notes)


def _read_rows(rows: Iterator[Row], options: Options, fingerprint: str) -> Reading:
    table = find_table(rows)
    if is_own(table.header):
        return read_own(table.header, table.rows, fingerprint)
    return read_sheet(table, options, fingerprint)


def _read_workbook(data: bytes, options: Options, fingerprint: str) -> Reading:
    book = Workbook(data)
    if options.tab:
        named = [tab for tab in book.tabs if tab.strip().casefold() == options.tab.strip().casefold()]
        if not named:
            raise Malformed("no-such-tab", value=options.tab, tabs=book.tabs)
        tab, tabs = named[0], book.tabs
    else:
        # A lone tab is read in any case, so that its refusal names the cause.
        tabs = tuple(tab for tab in book.tabs if len(book.tabs) == 1 or _holds_scores(book, tab))
        if len(tabs) != 1:
            raise Malformed("several-tabs", tabs=tabs) if tabs else Malformed("no-scores")
        tab = tabs[0]
    return replace(_read_rows(book.rows(tab), options, f"{fingerprint} {tab}"), tab=tab, tabs=tabs)


def _holds_scores(book: Workbook, tab: str) -> bool:
    try:
        find_table(book.rows(tab))
    except Malformed as refusal:
        if refusal.code not in ("no-scores", "players-down-the-side"):
            raise
        return False
    return True
