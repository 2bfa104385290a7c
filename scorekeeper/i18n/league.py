"""Phrases about the league: its figures, its records, and things to say at the table."""

from collections.abc import Mapping, Sequence

from scorekeeper.games.game import AnyGame
from scorekeeper.i18n.figures import grouped, listed, percent, plain, series, tenths
from scorekeeper.i18n.locale import _, n_
from scorekeeper.i18n.sentences import title_of
from scorekeeper.league.rating import Remark
from scorekeeper.league.statistics import Tally
from scorekeeper.league.table import SHORTEST_STREAK, Rating, best_total, longest_streak, most_played
from scorekeeper.match.players import Player


def rating_meaning() -> str:
    return _("A rating starts at 1,000, and rises more for finishing ahead of stronger players.")


def provisional_meaning() -> str:
    return _("A question mark means five matches or fewer.")


def rating_figure(rating: Rating | None) -> str:
    return grouped(rating.figure) + "?" * rating.is_provisional if rating else "…"


def rating_said(rating: Rating) -> str:
    if rating.is_provisional:
        return _("rating {rating:,}, provisional", rating=rating.figure)
    return _("rating {rating:,}", rating=rating.figure)


def change_said(change: int) -> str:
    if not change:
        return _("unchanged")
    return _("up {points}", points=change) if change > 0 else _("down {points}", points=-change)


def mean_place(tally: Tally) -> str:
    return tenths(tally.mean_place) if tally.placed else "–"


def in_a_row(streak: int) -> str:
    return _("{count} in a row", count=streak) if streak >= SHORTEST_STREAK else ""


def tally_said(tally: Tally, rating: Rating | None) -> str:
    figures = _(
        "{name}, played {played}, won {won}, win rate {rate}, mean place {place}",
        name=tally.player.name,
        played=tally.played,
        won=tally.won,
        rate=percent(tally.win_rate),
        place=mean_place(tally),
    )
    return series(filter(None, [figures, rating and rating_said(rating), in_a_row(tally.streak)]))


def champions(players: Sequence[Player], year: int) -> str:
    names = listed([player.name for player in players])
    return n_(
        "{names} is the champion of {year}", "{names} are the champions of {year}", len(players), names=names, year=year
    )


def evening_winners(players: Sequence[Player]) -> str:
    names = listed([player.name for player in players])
    return n_("{names} won the evening", "{names} shared the evening", len(players), names=names) if players else ""


def records(tallies: Sequence[Tally], games: Sequence[AnyGame]) -> list[tuple[str, str, str]]:
    """Each one's name, its holders and its figure."""
    feats = [
        (_("Most wins in a row"), longest_streak(tallies)),
        (_("Most matches"), most_played(tallies)),
        *((_("Best total in {game}", game=title_of(game)), best_total(tallies, game)) for game in games),
    ]
    return [(name, listed([each.name for each in feat.holders]), plain(feat.figure)) for name, feat in feats if feat]


def remark_said(remark: Remark, names: Mapping[str, str], game: AnyGame) -> str:
    name, other = names.get(remark.player, ""), names.get(remark.other, "")
    figure, others = plain(remark.figure), plain(remark.others_figure)
    match remark.kind:
        case "record-streak":
            return _("A record: {name} has won {figure} in a row.", name=name, figure=figure)
        case "record-total":
            return _(
                "A record in {game}: {name}’s {figure} beats {others}.",
                game=title_of(game),
                name=name,
                figure=figure,
                others=others,
            )
        case "streak":
            return _("{name} has won {figure} in a row.", name=name, figure=figure)
        case "first-win":
            return _("{name}’s first win, in match {figure}.", name=name, figure=figure)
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
                "{name} draws level with {other}, {figure}–{others}.",
                name=name,
                other=other,
                figure=figure,
                others=others,
            )
        case "head-to-head":
            return _(
                "Head to head: {name} {figure}, {other} {others}.", name=name, figure=figure, other=other, others=others
            )
