"""Reading any file that we take, known by its contents rather than its name."""

import hashlib
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from scorekeeper.formats.bg_stats_export import read_plays
from scorekeeper.formats.json_text import load
from scorekeeper.formats.match_file import read_json
from scorekeeper.formats.own_csv import OPENING
from scorekeeper.formats.own_csv_reading import is_own, read_own
from scorekeeper.formats.reading import (
    LARGEST_EXPORT,
    LARGEST_FILE,
    MOST_CELLS,
    MOST_REMARKS,
    MOST_ROWS,
    Options,
    Reading,
    Role,
    Steps,
    check_matches,
    check_size,
    finished,
)
from scorekeeper.formats.sheets.candidates import Candidate
from scorekeeper.formats.sheets.grid import Row
from scorekeeper.formats.sheets.headings import player_in
from scorekeeper.formats.sheets.layout import HEADER_WITHIN, Layout, layouts
from scorekeeper.formats.sheets.score_sheet import cut_sheet, reading_of_sheets
from scorekeeper.formats.sheets.tabs import chosen_tabs
from scorekeeper.formats.sheets.text import decode, text_rows, without_remarks
from scorekeeper.formats.sheets.workbook import SIGNATURES, read_workbook
from scorekeeper.games.names import name_key
from scorekeeper.refusal import Caution, Malformed

T = TypeVar("T")
# JSON behind a comment or a code fence is still known as JSON, so that its refusal says what is wrong.
_JSON = re.compile(r'\s*+(?:(?://|```).*+\s++){0,20}(\{|\[\s*+([\[\]{]|"|\d++\s*+(?:,|\]\s*+$)|$))')


@dataclass
class SheetView:
    """What was made of a file, however far its reading came, for the screen to show."""

    encoding: str | None = None
    tabs: Sequence[str] = ()
    tabs_read: Sequence[str] = ()
    rows: Sequence[Row] = ()
    """Those of the last tab that was begun."""
    layout: Layout | None = None
    left_out: Collection[str] = ()
    """The headings that turned out to be no players."""
    rows_left_out: set[str] = field(default_factory=set)
    """The names of the rows that are in no line of scores."""

    @property
    def roles(self) -> dict[int, Role]:
        layout = self.layout
        if not layout:
            return {}
        unused: dict[int, Role] = {at: "unused" for at in layout.roles if player_in(layout.header[at]) in self.left_out}
        return layout.roles | unused


def read_file(data: bytes, options: Options | None = None) -> Reading:
    return finished(reading_steps(data, options or Options(), SheetView()))


def size_limit(opening: bytes) -> int:
    """The most bytes that a file which begins so may have."""
    return LARGEST_EXPORT if OPENING in opening[:100] else LARGEST_FILE


def reading_steps(data: bytes, options: Options, view: SheetView) -> Steps[Reading]:
    """Read a file in steps, and fill in `view` on the way."""
    check_size(len(data), size_limit(data))
    fingerprint = hashlib.sha256(data).hexdigest()
    if data.startswith(SIGNATURES):
        reading = yield from _read_workbook(data, options, view, fingerprint)
    elif options.tabs:
        raise Malformed("no-tabs")
    else:
        reading = yield from _read_text(data, options, view, fingerprint)
    is_told = options.rules or options.totals or options.players or options.day or options.ended
    if not reading.is_sheet and (is_told or any(options.game not in (None, m.game.id) for m in reading.matches)):
        raise Malformed("options-unused")
    if options.encoding or (view.encoding or "utf").startswith("utf"):
        return reading
    names = sorted(dict.fromkeys(name for match in reading.matches for name in match.everyones_names), key=str.isascii)
    if all(map(str.isascii, names)):
        return reading
    return reading.with_notes([Caution("encoding-guessed", facts={"value": view.encoding, "names": names[:8]})])


def _read_text(data: bytes, options: Options, view: SheetView, fingerprint: str) -> Steps[Reading]:
    text, view.encoding = decode(data, options.encoding)
    if not text or text.isspace():
        raise Malformed("file-empty")
    if _JSON.match(text):
        written = load(text)
        if isinstance(written, dict) and "plays" in written:
            return read_plays(written, options.zone)
        return (yield from read_json(written, fingerprint))
    rows = text_rows(text)
    top = list(islice(rows, HEADER_WITHIN))
    if any(map(is_own, top)):
        ids = len({found[0] for found in re.finditer(r"\n[^,;\t\n]{0,40}", text)})
        check_matches(ids - MOST_REMARKS - HEADER_WITHIN)  # Far sooner than reading the rows would find it.
        length = text.count("\n")
        del text  # It can be 150 MB, and is needed only until the last row is read.
        return (yield from read_own(chain(top, rows), fingerprint, length))
    return (yield from _read_sheets({"": chain(top, rows)}, options, view, fingerprint))


def _read_workbook(data: bytes, options: Options, view: SheetView, fingerprint: str) -> Steps[Reading]:
    tabs = read_workbook(data)
    view.tabs = tuple(tabs)
    names, cautions = chosen_tabs(tabs, options)
    view.tabs_read = names
    fingerprint = " ".join([fingerprint, *names])
    if all(any(map(is_own, tabs[name][:HEADER_WITHIN])) for name in names):
        rows = [row for name in names for row in tabs[name]]
        reading = yield from read_own(iter(rows), fingerprint, len(rows))
    else:
        chosen = {name: tabs[name] for name in names}
        if len(chosen) > 1:
            chosen = {name: [replace(row, tab=name) for row in rows] for name, rows in chosen.items()}
        reading = yield from _read_sheets(chosen, options, view, fingerprint)
    return reading.with_notes(cautions)


def _read_sheets(
    tabs: Mapping[str, Iterable[Row]], options: Options, view: SheetView, fingerprint: str
) -> Steps[Reading]:
    sheets = []
    for typed in tabs.values():
        view.rows = without_remarks((yield from _within_limits(typed)))
        sheets.append((view.rows, layouts(view.rows, options)))
    view.layout = next(iter(sheets[-1][1]), None)
    _check_named([allowed[0] for _, allowed in sheets if allowed], options.players)
    cuts = []
    share = 0.6 / len(sheets)
    for index, (rows, allowed) in enumerate(sheets):
        view.rows = rows
        view.layout = next(iter(allowed), None)
        cuts.append((yield from _scaled(cut_sheet(allowed, options, partial(_show, view)), index * share, share)))
    return (yield from _scaled(reading_of_sheets(cuts, options, fingerprint), 0.6, 0.4))


def _show(view: SheetView, chosen: Candidate) -> None:
    layout = chosen.sheet.layout
    view.layout = layout
    view.left_out = chosen.how.left_out
    read = {row.number for line in chosen.sheet.lines for row in line.all_rows}
    view.rows_left_out = {row.name for row in layout.rows if row.number not in read}


def _scaled(steps: Steps[T], start: float, share: float) -> Steps[T]:
    """The same steps, as a share of some larger work."""
    try:
        while True:
            yield start + share * next(steps)
    except StopIteration as stop:
        return stop.value  # type: ignore[no-any-return]


def _check_named(sheets: Sequence[Layout], players: Sequence[str]) -> None:
    """Refuse a player whom the options name and no sheet does."""
    known = set()
    for layout in sheets if players else ():
        names = layout.column("names")
        cells = layout.header.cells if names is None else {row[names] for row in layout.rows}
        known |= {name_key(name) for cell in cells for name in (cell, player_in(cell))}
    for name in players if sheets else ():
        if name_key(name) not in known:
            raise Malformed("no-such-name", value=name)


def _within_limits(rows: Iterable[Row]) -> Steps[list[Row]]:
    kept = []
    cells = 0
    for row in rows:
        kept.append(row)
        cells += len(row.cells)
        if len(kept) > MOST_ROWS or cells > MOST_CELLS:
            raise Malformed("sheet-too-large", rows=MOST_ROWS, cells=MOST_CELLS).at(line=row.place)
        if len(kept) % 100 == 0:
            yield 0
    return kept
