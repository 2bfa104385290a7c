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
from scorekeeper.games.models import parse
from scorekeeper.games.names import LONGEST_NAME
from scorekeeper.match.entries import FinalTotals
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player, check_names
from scorekeeper.refusal import Caution, Illegal, Malformed, Refusal


class _Named(BaseModel):
    id: int
    name: str
    highestWins: bool | None = None


class _Score(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)
    playerRefId: int
    score: str | None = Field(None, max_length=1000)
    winner: bool | None = None


class _Play(BaseModel):
    uuid: str = ""
    gameRefId: int
    playDate: datetime | None = None
    playerScores: list[_Score] = Field(default_factory=list, fail_fast=True)


class _Export(BaseModel):
    games: list[_Named] = Field(fail_fast=True)
    players: list[_Named] = Field(fail_fast=True)
    plays: list[Any]


def read_plays(data: object, zone: tzinfo | None) -> Reading:
    try:
        export = _Export.model_validate(data)
    except ValidationError as error:
        raise Malformed("bg-stats-broken", key=".".join(map(str, error.errors()[0]["loc"]))) from None
    check_matches(len(export.plays))
    games, names = {game.id: game for game in export.games}, {each.id: each.name for each in export.players}
    matches, lost = dict[str, Match](), Counter[str]()
    for written in export.plays:
        try:
            play = _Play.model_validate(written)
            match = _match(play, games[play.gameRefId], [names[each.playerRefId] for each in play.playerScores], zone)
            matches[match.id] = match
        except Refusal as refusal:
            lost[refusal.code if refusal.code.startswith("plays-") else "plays-players"] += 1
        except (ValueError, LookupError, OverflowError, OSError):
            lost["plays-broken"] += 1
    notes = [Caution(code, facts={"count": count}) for code, count in lost.items()]
    if notes and not matches:
        raise Malformed(notes[0].code, **notes[0].facts)
    return Reading("bg-stats", list(matches.values()), {0: notes})


def _match(play: _Play, named: _Named, names: list[str], zone: tzinfo | None) -> Match:
    sums = [re.sub(r"\s|\.0+\b", "", each.score or "").replace("−", "-") for each in play.playerScores]
    if not sums or not all(sums):
        raise Illegal("plays-unscored", count=1)
    points = tuple(sum(map(int, re.findall(r"[+-]?\d+", each))) for each in sums)
    if not all(re.fullmatch(r"[+-]?\d+(?:[+-]\d+)*", each) for each in sums) or max(map(abs, points)) > 99_999:
        raise Illegal("plays-not-whole", count=1)
    marked = tuple(seat for seat, each in enumerate(play.playerScores) if each.winner)
    is_lowest = named.highestWins is False or (named.highestWins is None and marked and points[marked[0]] < max(points))
    game = GAMES[game_in(named.name) or "other"]
    given = {"name": named.name[:LONGEST_NAME], "wins": "lowest" if is_lowest else "highest"}
    rules = parse(game.rules_type, given if game.id == "other" else {})
    # Its times are the phone's own, with no zone.
    at = play.playDate and (play.playDate if play.playDate.tzinfo else play.playDate.replace(tzinfo=zone))
    at = at and (at if at.tzinfo else at.astimezone())
    if at and not 1900 <= at.year <= 2999:
        raise ValueError(at)
    match = Match("", game, check_names([*map(Player, names)]), rules, (FinalTotals(points=points),), started_at=at)
    match.check()
    if marked and marked != tuple(sorted(match.standings.winners)):
        raise Illegal("plays-other-winner", count=1)
    return replace(match, id=as_id(play.uuid) if play.uuid else derived_id(play.playDate, named.name, names, points))
