"""Reading any file that we take, known by its contents rather than its name."""

import hashlib
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from scorekeeper.refusal import Caution, Malformed
from scorekeeper.sheets.grid import Row, text_rows
from scorekeeper.sheets.header import NoScores, find_sheet
from scorekeeper.sheets.match_file import read_json
from scorekeeper.sheets.own_csv import OPENING, is_own, read_own
from scorekeeper.sheets.reading import LARGEST_EXPORT, LARGEST_FILE, Options, Reading, check_size
from scorekeeper.sheets.score_sheet import read_sheet
from scorekeeper.sheets.text import decode
from scorekeeper.sheets.workbook import Workbook

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
# JSON behind a comment or a code fence is still known as JSON, so that its refusal says what is wrong.
_JSON = re.compile(r'\s*+(?:(?://|```).*+\s++){0,20}(\{|\[\s*+([\[\]{]|"|\d++\s*+(?:,|\]\s*+$)|$))')


class TabWanted(Malformed):
    """A workbook's tab has to be chosen. Its facts list the `tabs`."""


@dataclass(frozen=True)
class Source:
    """A file, opened as far as its text or its rows."""

    fingerprint: str
    rows: Callable[[], Iterator[Row]] | None = None
    """None for JSON."""
    text: str = ""
    encoding: str | None = None
    tab: str | None = None
    tabs: tuple[str, ...] = ()


def read_file(data: bytes, options: Options | None = None) -> Reading:
    options = options or Options()
    return read_source(open_file(data, options), options)


def size_limit(opening: bytes) -> int:
    """For a file that begins so."""
    return LARGEST_EXPORT if OPENING in opening[:100] else LARGEST_FILE


def open_file(data: bytes, options: Options) -> Source:
    check_size(len(data), size_limit(data))
    fingerprint = hashlib.sha256(data).hexdigest()
    if data.startswith(_OLD_OFFICE):
        raise Malformed("workbook-kind")
    if data.startswith(_ZIP):
        return _open_workbook(Workbook(data), options, fingerprint)
    if options.tab:
        raise Malformed("no-tabs")
    text, encoding = decode(data, options.encoding)
    if not text or text.isspace():
        raise Malformed("file-empty")
    return Source(fingerprint, None if _JSON.match(text) else partial(text_rows, text), text, encoding)


def read_source(source: Source, options: Options) -> Reading:
    if source.rows is None:
        reading = read_json(source.text, source.fingerprint)
    elif is_own((sheet := find_sheet(source.rows(), options.players)).header):
        reading = read_own(sheet.header, sheet.rows, source.fingerprint)
    else:
        reading = read_sheet(sheet, options, source.fingerprint)
    is_told = options.rules or options.totals or options.players or options.day or options.ended
    if not reading.is_sheet and (is_told or any(options.game not in (None, m.game.id) for m in reading.matches)):
        raise Malformed("options-unused")
    if options.encoding or not source.encoding or source.encoding.startswith("utf") or not reading.matches:
        return reading
    names = sorted(dict.fromkeys(name for match in reading.matches for name in match.everyones_names), key=str.isascii)
    return reading.with_notes([Caution("encoding-guessed", facts={"value": source.encoding, "names": names[:8]})])


def _open_workbook(book: Workbook, options: Options, fingerprint: str) -> Source:
    if options.tab:
        tabs = tuple(tab for tab in book.tabs if tab.strip().casefold() == options.tab.strip().casefold())
        if not tabs:
            raise TabWanted("no-such-tab", value=options.tab, tabs=book.tabs)
    else:
        # A lone tab is read in any case, so that its refusal names the cause.
        tabs = tuple(tab for tab in book.tabs if len(book.tabs) == 1 or _holds_scores(book, tab))
        if len(tabs) != 1:
            raise TabWanted("several-tabs", tabs=tabs) if tabs else TabWanted("no-scores", tabs=book.tabs)
    return Source(f"{fingerprint} {tabs[0]}", partial(book.rows, tabs[0]), tab=tabs[0], tabs=book.tabs)


def _holds_scores(book: Workbook, tab: str) -> bool:
    try:
        find_sheet(book.rows(tab))
    except NoScores:
        return False
    return True
