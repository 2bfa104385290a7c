"""Reading any file that we take, known by its contents rather than its name."""

import hashlib
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from scorekeeper.formats.bg_stats_export import read_plays
from scorekeeper.formats.json_text import load
from scorekeeper.formats.match_file import read_json
from scorekeeper.formats.own_csv import OPENING, is_own, read_own
from scorekeeper.formats.reading import (
    LARGEST_EXPORT,
    LARGEST_FILE,
    MOST_CELLS,
    MOST_REMARKS,
    MOST_ROWS,
    Options,
    Reading,
    Role,
    SheetQuestion,
    Steps,
    check_matches,
    check_size,
    finished,
)
from scorekeeper.formats.sheets.grid import Row, decode, text_rows
from scorekeeper.formats.sheets.headings import player_in
from scorekeeper.formats.sheets.layout import HEADER_WITHIN, Layout, layouts
from scorekeeper.formats.sheets.readings import best_trials
from scorekeeper.formats.sheets.score_sheet import read_sheet
from scorekeeper.formats.sheets.workbook import SIGNATURES, read_workbook
from scorekeeper.games.names import name_key
from scorekeeper.refusal import Caution, Malformed

# JSON behind a comment or a code fence is still known as JSON, so that its refusal says what is wrong.
_JSON = re.compile(r'\s*+(?:(?://|```).*+\s++){0,20}(\{|\[\s*+([\[\]{]|"|\d++\s*+(?:,|\]\s*+$)|$))')
_REMARK = re.compile(r"#(?!\d|[A-Z/0]+[!?]|N/A)")


@dataclass
class Seen:
    """What was made of a file, however far its reading came. The screen shows it."""

    encoding: str | None = None
    tab: str | None = None
    tabs: Sequence[str] = ()
    rows: Sequence[Row] = ()
    layout: Layout | None = None
    left_out: Collection[str] = ()

    @property
    def roles(self) -> dict[int, Role]:
        if not (layout := self.layout):
            return {}
        return {at: "unused" if player_in(layout.header[at]) in self.left_out else r for at, r in layout.roles.items()}


def read_file(data: bytes, options: Options | None = None) -> Reading:
    return finished(reading_steps(data, options or Options(), Seen()))


def size_limit(opening: bytes) -> int:
    """For a file that begins so."""
    return LARGEST_EXPORT if OPENING in opening[:100] else LARGEST_FILE


def reading_steps(data: bytes, options: Options, seen: Seen) -> Steps[Reading]:
    check_size(len(data), size_limit(data))
    fingerprint, text = hashlib.sha256(data).hexdigest(), ""
    if data.startswith(SIGNATURES):
        rows = iter(_tab(read_workbook(data), options, seen))
        fingerprint += f" {seen.tab}"
    elif options.tab:
        raise Malformed("no-tabs")
    else:
        text, seen.encoding = decode(data, options.encoding)
        if not text or text.isspace():
            raise Malformed("file-empty")
        rows = text_rows(text)
    if _JSON.match(text):
        is_plays = isinstance(written := load(text), dict) and "plays" in written
        reading = read_plays(written, options.zone) if is_plays else read_json(written, fingerprint)
    elif own := next(filter(is_own, top := list(islice(rows, HEADER_WITHIN))), None):
        ids = {found[0] for found in re.finditer(r"\n[^,;\t\n]{0,40}", text)}
        check_matches(len(ids) - MOST_REMARKS - HEADER_WITHIN)  # Far sooner than reading the rows would find it.
        reading = read_own(own, chain(top[top.index(own) + 1 :], rows), fingerprint)
    else:
        typed = list[Row]()
        for row in _within_limits(chain(top, rows)):
            typed.append(row)
            yield 0
        seen.rows = typed
        allowed = list(layouts(seen.rows, options))
        seen.layout = next(iter(allowed), None)
        _check_named(seen.layout, options.players)
        best = best_trials(allowed, options)
        seen.layout, seen.left_out = best[0].lines.layout, best[0].way.left_out
        reading = yield from read_sheet(best, options, fingerprint)
    names = sorted(dict.fromkeys(name for match in reading.matches for name in match.everyones_names), key=str.isascii)
    is_told = options.rules or options.totals or options.players or options.day or options.ended
    if not reading.is_sheet and (is_told or any(options.game not in (None, m.game.id) for m in reading.matches)):
        raise Malformed("options-unused")
    if options.encoding or (seen.encoding or "utf").startswith("utf") or all(map(str.isascii, names)):
        return reading
    return reading.with_notes([Caution("encoding-guessed", facts={"value": seen.encoding, "names": names[:8]})])


def _check_named(layout: Layout | None, players: Sequence[str]) -> None:
    if layout and players:
        names = layout.column("names")
        cells = layout.header.cells if names is None else {row[names] for row in layout.rows}
        known = {name_key(name) for cell in cells for name in (cell, player_in(cell))}
        for name in (name for name in players if name_key(name) not in known):
            raise Malformed("no-such-name", value=name)


def _within_limits(rows: Iterable[Row]) -> Iterator[Row]:
    """Without the remarks. A bare "#" over the rounds' numbers is none."""
    cells = 0
    for count, row in enumerate(rows, 1):
        cells += len(row.cells)
        if count > MOST_ROWS or cells > MOST_CELLS:
            raise Malformed("sheet-too-large", rows=MOST_ROWS, cells=MOST_CELLS).at(line=row.number)
        if not _REMARK.match(row[0]) or (row[0] == "#" and len(row.cells) > 2):
            yield row


def _tab(tabs: dict[str, list[Row]], options: Options, seen: Seen) -> list[Row]:
    seen.tabs = tuple(tabs)
    if options.tab:
        names = [tab for tab in tabs if tab.strip().casefold() == options.tab.strip().casefold()]
    else:
        names = [tab for tab, rows in tabs.items() if len(tabs) == 1 or any(layouts(rows, Options()))]
    if not names:
        raise Malformed("no-such-tab" if options.tab else "no-scores", value=options.tab, tabs=seen.tabs)
    if len(names) > 1:
        raise SheetQuestion("several-tabs", [{"tab": tab} for tab in names[:30]])
    seen.tab = names[0]
    return tabs[names[0]]
