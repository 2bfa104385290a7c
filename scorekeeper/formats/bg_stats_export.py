"""The scored plays in an export of the BG Stats app, as finished matches."""

import re
from collections import Counter
from dataclasses import replace
from datetime import datetime, tzinfo
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from scorekeeper.formats.reading import Reading, as_id, check_matches, derived_id
from scorekeeper.formats.sheets.headings import game_in
from scorekeeper.games import GAMES
from scorekeeper.games.game import MOST_POINTS
from scorekeeper.games.models import parse
from scorekeeper.games.names import LONGEST_NAME
from scorekeeper.match.entries import FinalTotals
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player, check_names
from scorekeeper.refusal import Caution, Illegal, Malformed, Refusal

_LOWEST_WINS = 2
"""A play's `scoringSetting` where it overrides its game's direction so."""


class _Named(BaseModel):
    id: int
    name: str
    highestWins: bool | None = None
    cooperative: bool | None = None


class _Score(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)
    playerRefId: int
    score: str | None = Field(None, max_length=1000)
    winner: bool | None = None


class _Play(BaseModel):
    uuid: str = ""
    gameRefId: int
    playDate: datetime | None = None
    ignored: bool | None = None
    scoringSetting: int | None = None
    playerScores: list[_Score] = Field(default_factory=list, fail_fast=True)


class _Export(BaseModel):
    games: list[_Named] = Field(fail_fast=True)
    players: list[_Named] = Field(fail_fast=True)
    plays: list[Any]


def read_plays(data: object, zone: tzinfo | None) -> Reading:
    """A match for each play that has a result. The rest are counted, by the reason for leaving them out."""
    try:
        export = _Export.model_validate(data)
    except ValidationError as error:
        raise Malformed("bg-stats-broken", key=".".join(map(str, error.errors()[0]["loc"]))) from None
    check_matches(len(export.plays))
    games = {game.id: game for game in export.games}
    names = {player.id: player.name for player in export.players}
    matches: dict[str, Match] = {}
    left_out = Counter[str]()
    for written in export.plays:
        try:
            play = _Play.model_validate(written)
            match = _match(play, games[play.gameRefId], [names[each.playerRefId] for each in play.playerScores], zone)
            matches[match.id] = match
        except Refusal as refusal:
            left_out[refusal.code if refusal.code.startswith("plays-") else "plays-players"] += 1
        except (ValueError, LookupError, OverflowError, OSError):
            left_out["plays-broken"] += 1
    notes = [Caution(code, facts={"count": count}) for code, count in left_out.items()]
    if notes and not matches:
        raise Malformed(notes[0].code, **notes[0].facts)
    return Reading("bg-stats", list(matches.values()), {0: notes})


def _match(play: _Play, named: _Named, names: list[str], zone: tzinfo | None) -> Match:
    if play.ignored:
        raise Illegal("plays-ignored", count=1)
    points = _points(play)
    marked = tuple(seat for seat, each in enumerate(play.playerScores) if each.winner)
    if named.cooperative or not marked:
        raise Illegal("plays-no-winner", count=1)
    game = GAMES[game_in(named.name) or "other"]
    if play.scoringSetting == _LOWEST_WINS and game.highest_wins:
        game = GAMES["other"]
    is_lowest = points[marked[0]] < max(points) if named.highestWins is None else not named.highestWins
    wins = "lowest" if is_lowest or play.scoringSetting == _LOWEST_WINS else "highest"
    rules = parse(game.rules_type, {"name": named.name[:LONGEST_NAME], "wins": wins} if game.id == "other" else {})
    match_id = as_id(play.uuid) if play.uuid else derived_id(play.playDate, named.name, names, points)
    players = check_names([*map(Player, names)])
    match = Match(match_id, game, players, rules, (FinalTotals(points=points),), started_at=_time(play, zone))
    match.check()
    if marked == tuple(sorted(match.standings.winners)):
        return match
    if len(marked) == 1 and marked[0] in match.standings.winners:
        return replace(match, winner=marked[0])
    raise Illegal("plays-other-winner", count=1)


def _points(play: _Play) -> tuple[int, ...]:
    """Each player's score, which may be written as a sum."""
    sums = [re.sub(r"\s|\.0+\b", "", each.score or "").replace("−", "-") for each in play.playerScores]
    if not sums or not all(sums):
        raise Illegal("plays-unscored", count=1)
    points = tuple(sum(map(int, re.findall(r"[+-]?\d+", each))) for each in sums)
    if not all(re.fullmatch(r"[+-]?\d+(?:[+-]\d+)*", each) for each in sums) or max(map(abs, points)) > MOST_POINTS:
        raise Illegal("plays-not-whole", count=1)
    return points


def _time(play: _Play, zone: tzinfo | None) -> datetime | None:
    """When a play was. Its time is the phone's own, and usually has no zone."""
    at = play.playDate
    if at is None:
        return None
    if not 1900 <= at.year <= 2999:
        raise ValueError(at)
    if at.tzinfo:
        return at
    return at.replace(tzinfo=zone) if zone else at.astimezone()
