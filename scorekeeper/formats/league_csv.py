"""A league table, for a spreadsheet."""

from collections.abc import Iterable

from scorekeeper.formats.own_csv import as_text, csv_line
from scorekeeper.league.table import LeagueRow

COLUMNS = ("place", "player", "played", "won", "win_rate", "mean_place", "rating", "provisional", "streak", "guest")


def league_csv(rows: Iterable[LeagueRow]) -> str:
    cells = (
        (
            *(place, as_text(tally.player.name), tally.played, tally.won, round(tally.win_rate, 4)),
            round(tally.mean_place, 4) if tally.placed else "",
            *((rating.figure, int(rating.is_provisional)) if rating else ("", "")),
            *(tally.streak, int(tally.player.guest)),
        )
        for place, tally, rating, _ in rows
    )
    return "".join(map(csv_line, [COLUMNS, *cells]))
