"""Which of a workbook's tabs are read."""

import re
from collections.abc import Mapping, Sequence
from itertools import combinations

from scorekeeper.formats.reading import Options, SheetQuestion
from scorekeeper.formats.sheets.dates import as_date, days_in
from scorekeeper.formats.sheets.grid import Row, figures_of
from scorekeeper.formats.sheets.layout import Layout, layouts
from scorekeeper.refusal import Caution, Malformed

MOST_OFFERED = 30
_YEAR = re.compile(r"(?:19|20)\d\d(?:\D\d\d(?:\d\d)?)?")


def chosen_tabs(tabs: Mapping[str, Sequence[Row]], options: Options) -> tuple[list[str], list[Caution]]:
    """The tabs to read, and a caution for each other one that may hold scores.

    Tabs come in together where their dates, or the years in their names, show that they are parts of one history.
    """
    if options.tabs:
        return _named(tabs, options.tabs), []
    if len(tabs) == 1:
        return list(tabs), []
    scored = {tab: layout for tab, rows in tabs.items() for layout in layouts(rows, Options())[:1]}
    if not scored:
        raise Malformed("no-scores")
    if len(scored) == 1:
        return list(scored), []
    years = [tab for tab in scored if _YEAR.search(tab)]
    dated = [tab for tab, layout in scored.items() if _has_dates(layout) or _YEAR.fullmatch(tab.strip())]
    history = dated if len(dated) > 1 else years
    others = [tab for tab in scored if tab not in history]
    # A tab with the same headings as the rest may well be more of the history.
    headings = {scored[tab].header.cells for tab in history}
    is_sure = len(history) > 1 and not any(scored[tab].header.cells in headings for tab in others)
    if is_sure and not _overlap([scored[tab] for tab in history]):
        return history, [Caution("tab-skipped", facts={"value": tab}) for tab in others]
    together = [tuple(group) for group in (years, history, scored) if len(group) > 1]
    alone = [(tab,) for tab in list(scored)[:MOST_OFFERED]]
    raise SheetQuestion("several-tabs", [{"tabs": group} for group in dict.fromkeys([*together, *alone])])


def _has_dates(layout: Layout) -> bool:
    return any(days_in(as_date(row[layout.column("date")])) for row in layout.rows[:20])


def _named(tabs: Mapping[str, Sequence[Row]], wanted: Sequence[str]) -> list[str]:
    known = {tab.strip().casefold(): tab for tab in tabs}
    for name in wanted:
        if name.strip().casefold() not in known:
            raise Malformed("no-such-tab", value=name, tabs=tuple(tabs))
    chosen = {known[name.strip().casefold()] for name in wanted}
    return [tab for tab in tabs if tab in chosen]


def _overlap(tabs: Sequence[Layout]) -> bool:
    """Whether one tab repeats most of another's rows, as a copy or a tab of all the years does."""
    rows = [{row.cells for row in layout.rows if len(figures_of(row)) > 1 or layout.form == "long"} for layout in tabs]
    return any(2 * len(one & other) > min(len(one), len(other)) for one, other in combinations(rows, 2))
