"""A match as a record's body: what a backup holds of it, with ids for names, since players are records of their own."""

import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from scorekeeper.formats.backup import match_record
from scorekeeper.formats.match_file import read_records
from scorekeeper.games.models import Frozen, Mark, parse
from scorekeeper.match.draft import empty_draft
from scorekeeper.match.events import Source
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player
from scorekeeper.refusal import Malformed
from scorekeeper.sync.group.people import Id
from scorekeeper.sync.group.records import Body


class Played(NamedTuple):
    match: Match
    tiebreak: bool = False
    source: Source | None = None


class _Beyond(Frozen):
    """What a body has that a backup's match has not."""

    deleted: Mark = False
    source: Source | None = None
    ids: list[Id]


def body_of(played: Played) -> Body:
    match = played.match
    body = match_record(match, replace(empty_draft(match), tiebreak=played.tiebreak))
    for part in (body, *body.get("earlier", ())):
        del part["players"]
    del body["id"]
    beyond = {"deleted": match.deleted, "source": played.source and played.source.model_dump()}
    return dict(json.loads(json.dumps(body | {key: value for key, value in beyond.items() if value})))


def mentioned(body: Body) -> list[str]:
    return [player for part in (body, *body.get("earlier", ())) for player in part["player_ids"]]


def read_body(match_id: str, body: Body) -> Played:
    """It is checked as a file's match is. Each player's name is their id, until `seated` says who they are."""

    def named(part: Body) -> dict[str, Any]:
        return {key: value for key, value in part.items() if key != "player_ids"} | {"players": part["player_ids"]}

    beyond = {key: body[key] for key in ("deleted", "source") if key in body}
    try:
        extra = parse(_Beyond, beyond | {"ids": mentioned(body)})
        written = named(body) | {"earlier": [*map(named, body.get("earlier", ()))], "rounds": body["rounds"]}
    except (LookupError, TypeError):
        raise Malformed("not-a-record", value="") from None
    ((match, status, draft),) = read_records([{key: value for key, value in written.items() if key not in beyond}])
    if status is None or "started_at" not in body:
        raise Malformed("missing-key", key="status")
    return Played(replace(match, id=match_id, deleted=extra.deleted), bool(draft and draft.tiebreak), extra.source)


def seated(match: Match, find: Callable[[Player], Player], apart: Callable[[Player], Player]) -> Match:
    """With each player as `find` has them; or as `apart` has, where that would give one person two seats."""

    def each(players: Iterable[Player]) -> tuple[Player, ...]:
        found = tuple(map(find, players))
        return found if len({player.id for player in found}) == len(found) else tuple(map(apart, players))

    earlier = tuple(replace(version, players=each(version.players)) for version in match.earlier)
    return replace(match, everyone=each(match.everyone), earlier=earlier)
