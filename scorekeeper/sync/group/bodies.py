"""A match as the body of a record: its document, which names players by id, since they have records of their own."""

from dataclasses import replace

from scorekeeper.formats.document import Document, Seated, write_document
from scorekeeper.formats.match_file import read_checked
from scorekeeper.games.models import Frozen, parse
from scorekeeper.match.match import Match
from scorekeeper.match.people import Id
from scorekeeper.match.players import FindPlayers, Player
from scorekeeper.refusal import Malformed
from scorekeeper.sync.group.records import Body

WRITTEN_BY = "written_by"
"""The one key that a body has and a document has not: the id of the player whose phone wrote this version."""


class _Ids(Frozen):
    ids: list[Id]


def body_of(match: Match, written_by: str) -> Body:
    return write_document(match) | {WRITTEN_BY: written_by}


def document_in(body: Body) -> Body:
    return {key: value for key, value in body.items() if key != WRITTEN_BY}


def mentioned(body: Body) -> list[str]:
    """The ids of everyone who sat in the match, or in an earlier version of one of its rounds."""
    return [player for part in (body, *body.get("earlier", ())) for player in part["player_ids"]]


def read_body(match_id: str, body: Body) -> Match:
    """It is checked as a file's match is. Its players have only their ids, until `seated` says who they are."""
    for key in ("status", "started_at", "rounds"):  # Other code reads these keys unparsed, so require them.
        if key not in body:
            raise Malformed("missing-key", key=key)
    document = parse(Document, document_in(body))
    if document.status is None or not isinstance(body.get(WRITTEN_BY, ""), str):
        raise Malformed("not-a-record", value="")
    return read_checked(match_id, document, _players_by_id)


def _players_by_id(seated: Seated) -> tuple[Player, ...]:
    if seated.players or seated.seated_as:
        raise Malformed("unknown-key", key="players", known=("player_ids",))
    return tuple(Player(player_id, player_id) for player_id in parse(_Ids, {"ids": seated.player_ids}).ids)


def with_known_players(match: Match, find_players: FindPlayers) -> Match:
    """With the players that a database has for its ids."""

    def found(players: tuple[Player, ...]) -> tuple[Player, ...]:
        return find_players([player.recorded_id for player in players])

    earlier = tuple(replace(version, players=found(version.players)) for version in match.earlier)
    return replace(match, everyone=found(match.everyone), earlier=earlier)
