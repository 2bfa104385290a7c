"""A result, an evening, a league or a record, as text for the group's chat."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from scorekeeper.i18n.figures import day, dotted, plain
from scorekeeper.i18n.league import (
    earlier_matches,
    evening_title,
    evening_winners,
    leavers,
    rating_said,
    tally_said,
)
from scorekeeper.i18n.locale import _
from scorekeeper.i18n.matches import goal, headline, how_it_went, outcome, scores, why
from scorekeeper.league.statistics import Career, Evening
from scorekeeper.league.table import LeagueRow, Rating
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player
from scorekeeper.store.listing import Summary
from scorekeeper.ui.history.summary import game_title, totals_said
from scorekeeper.ui.league.record import head_to_head_said, head_to_heads, headline_figures


def lines_of(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def result_text(match: Match, began: datetime | None) -> str:
    """Write out a result, under the date on which its evening `began`."""
    standings = match.standings
    return lines_of(
        dotted(goal(match), day(began) if began else "", headline(match)),
        *(f"{standings.ranks[seat]}. {match.names[seat]}  {plain(standings.totals[seat])}" for seat in standings.order),
        *leavers(match),
        dotted(how_it_went(match), why(match)),
        match.note,
    )


def evening_text(evening: Evening, latest: Sequence[Summary]) -> str:
    tally = scores((each.player.name for each in evening.tallies), (each.won for each in evening.tallies))
    return lines_of(
        evening_title(evening),
        evening_winners(evening.tallies),
        _("Wins tonight: {tally}", tally=tally),
        matches_text(latest, evening.results),
    )


def table_text(rows: Sequence[LeagueRow]) -> str:
    return lines_of(*(f"{row.place}. {tally_said(row.tally, row.rating)}" for row in rows))


def matches_text(latest: Sequence[Summary], count: int) -> str:
    """List the latest of `count` matches, and say how many that leaves out."""
    return lines_of(
        earlier_matches(count - len(latest)),
        *(dotted(game_title(match), outcome(match.status, match.winners), totals_said(match)) for match in latest),
    )


def record_text(player: Player, title: str, career: Career, rating: Rating, people: Mapping[str, Player]) -> str:
    figures = headline_figures(career)
    return lines_of(
        dotted(player.name, rating_said(rating), title),
        dotted(*(_("{title}: {figures}", title=name, figures=shown) for name, shown in figures.items() if shown)),
        *(head_to_head_said(rival, tally) for rival, tally in head_to_heads(career, people)),
    )
