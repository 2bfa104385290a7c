"""Phrases about the league: its figures, its records, and things to say at the table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scorekeeper.games.game import AnyGame
from scorekeeper.i18n.figures import day, grouped, listed, percent, plain, series, tenths
from scorekeeper.i18n.locale import _, n_
from scorekeeper.i18n.sentences import title_of
from scorekeeper.league.rating import Remark
from scorekeeper.league.statistics import Evening, Tally, player_results
from scorekeeper.league.table import (
    SHORTEST_STREAK,
    Column,
    LeagueRecord,
    LeagueRow,
    Rating,
    best_total,
    leaders,
    longest_streak,
    most_goats,
    most_played,
)
from scorekeeper.match.match import Match


def rating_meaning() -> str:
    return _(
        "Everyone’s rating starts at 1,000. It rises when you finish ahead of others, and more if they are strong."
    )


def provisional_meaning() -> str:
    return _("A rating has a question mark until that player has finished six matches.")


def rating_figure(rating: Rating | None) -> str:
    if rating is None:
        return "…"
    figure = grouped(rating.figure)
    return f"{figure}?" if rating.is_provisional else figure


def rating_said(rating: Rating) -> str:
    if rating.is_provisional:
        return _("rating {rating:,}, provisional", rating=rating.figure)
    return _("rating {rating:,}", rating=rating.figure)


def mean_place(tally: Tally) -> str:
    return tenths(tally.mean_place) if tally.placed else "–"


def in_a_row(streak: int) -> str:
    return _("{count} in a row", count=streak) if streak >= SHORTEST_STREAK else ""


def tally_said(tally: Tally, rating: Rating | None) -> str:
    figures = _(
        "{name}, played {played}, won {won}, win rate {rate}, average finish {place}",
        name=tally.player.name,
        played=tally.played,
        won=tally.won,
        rate=percent(tally.win_rate),
        place=mean_place(tally),
    )
    return series(filter(None, [figures, rating and rating_said(rating), in_a_row(tally.streak)]))


def column_names() -> dict[Column, str]:
    return {
        "name": _("Player"),
        "played": _("Played"),
        "won": _("Won"),
        "rate": _("Win rate"),
        "place": _("Average finish"),
        "streak": _("Streak"),
        "rating": _("Rating"),
    }


def column_figure(row: LeagueRow, column: Column) -> str:
    tally = row.tally
    match column:
        case "name":
            return tally.player.name
        case "played":
            return grouped(tally.played)
        case "won":
            return grouped(tally.won)
        case "rate":
            return percent(tally.win_rate)
        case "place":
            return mean_place(tally)
        case "streak":
            return str(tally.streak or "–")
        case "rating":
            return rating_figure(row.rating)


def more_players(count: int) -> str:
    return n_("And {count} more player.", "And {count} more players.", count)


def earlier_matches(count: int) -> str:
    """Say how many matches a list leaves out, if any."""
    return (
        n_("{count} earlier match is not shown.", "{count} earlier matches are not shown.", count) if count > 0 else ""
    )


def left_early(total: int) -> str:
    return _("{total} (left early)", total=plain(total))


def leavers(match: Match) -> list[str]:
    """Write a sentence for each player who left before the end."""
    return [
        _("{name} left early, with a total of {total}.", name=name, total=plain(result.total))
        for name, result in zip(match.everyones_names, player_results(match), strict=True)
        if result.has_left
    ]


def _names(tallies: Sequence[Tally]) -> str:
    return listed([tally.player.name for tally in tallies])


def champions_said(champions: Sequence[Tally], year: int) -> str:
    return n_(
        "{names} is the champion of {year}",
        "{names} are the champions of {year}",
        len(champions),
        names=_names(champions),
        year=year,
    )


def champions_headline(champions: Sequence[Tally]) -> str:
    return n_("{names} is the champion", "{names} are the champions", len(champions), names=_names(champions))


def champions_wins(champions: Sequence[Tally]) -> str:
    return n_("{count} win", "{count} wins", champions[0].won)


def evening_title(evening: Evening) -> str:
    return _("The evening of {day}", day=day(evening.began))


def evening_winners(tallies: Sequence[Tally]) -> str:
    winners = leaders(tallies)
    if not winners:
        return ""
    if len(winners) > 1:
        return _("{names} won the evening together", names=_names(winners))
    return _("{name} won the evening", name=_names(winners))


class RecordSaid(NamedTuple):
    title: str
    holders: str
    figure: str


def _holders(record: LeagueRecord) -> str:
    return listed([player.name for player in record.holders])


def records(tallies: Sequence[Tally], games: Sequence[AnyGame]) -> list[RecordSaid]:
    titled = [
        (_("Most wins in a row"), longest_streak(tallies)),
        (_("Most matches"), most_played(tallies)),
        *((_("Best winning total in {game}", game=title_of(game)), best_total(tallies, game)) for game in games),
    ]
    return [RecordSaid(title, _holders(record), plain(record.figure)) for title, record in titled if record]


def awards(tallies: Sequence[Tally], games: Sequence[AnyGame], goats: Mapping[str, int]) -> list[str]:
    """List a year's awards, the most fun first. `goats` counts those taken, by player id."""
    said = []
    if most := most_goats(tallies, goats):
        once_or_more = n_(
            "Took the goat most: {names}, once",
            "Took the goat most: {names}, {count} times",
            most.figure,
            names=_holders(most),
        )
        said.append(once_or_more)
    for title, holders, figure in records(tallies, games):
        said.append(_("{title}: {figures}", title=title, figures=series([holders, figure])))
    return said


def remark_said(remark: Remark, names: Mapping[str, str], game: AnyGame) -> str:
    name = names.get(remark.player, "")
    other = names.get(remark.other, "")
    figure = plain(remark.figure)
    others = plain(remark.others_figure)
    match remark.kind:
        case "record-streak":
            return _("A record: {name} has won {figure} in a row.", name=name, figure=figure)
        case "record-total":
            return _(
                "{name}’s {figure} is a new record in {game}. The old one was {others}.",
                game=title_of(game),
                name=name,
                figure=figure,
                others=others,
            )
        case "streak":
            return _("{name} has won {figure} in a row.", name=name, figure=figure)
        case "first-win":
            return _("{name} has played {figure} matches, and this is the first win.", name=name, figure=figure)
        case "ends-streak":
            return _("{name} ends {other}’s run of {figure} wins.", name=name, other=other, figure=figure)
        case "overtakes":
            return _(
                "{name} now leads {other} head to head, {figure}–{others}.",
                name=name,
                other=other,
                figure=figure,
                others=others,
            )
        case "level":
            return _(
                "{name} and {other} are now level head to head, {figure}–{others}.",
                name=name,
                other=other,
                figure=figure,
                others=others,
            )
        case "head-to-head":
            return _(
                "Head to head: {name} {figure}, {other} {others}.", name=name, figure=figure, other=other, others=others
            )
