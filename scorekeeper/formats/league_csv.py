"""A league table, for a spreadsheet."""

from collections.abc import Iterable

from scorekeeper.formats.own_csv import as_text, csv_line
from scorekeeper.league.table import LeagueRow

COLUMNS = ("place", "player", "played", "won", "win_rate", "mean_place", "rating", "provisional", "streak", "guest")


def league_csv(rows: Iterable[LeagueRow]) -> str:
    return csv_line(COLUMNS) + "".join(csv_line(_cells(row)) for row in rows)


def _cells(row: LeagueRow) -> list[object]:
    tally = row.tally
    return [
        row.place,
        as_text(tally.player.name),
        tally.played,
        tally.won,
        round(tally.win_rate, 4),
        round(tally.mean_place, 4) if tally.placed else "",
        row.rating.figure if row.rating else "",
        int(row.rating.is_provisional) if row.rating else "",
        tally.streak,
        int(tally.player.guest),
    ]
