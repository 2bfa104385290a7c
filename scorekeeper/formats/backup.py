"""Writing the backup, which holds everything but keys and the Undo button's stack."""

import json
from collections.abc import Iterable, Mapping, Sequence

from scorekeeper.formats.document import Written, write_document
from scorekeeper.match.draft import Draft, is_blank
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player, inert

VERSION = 3
_as_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def write_backup(lists: Mapping[str, Iterable[Written]]) -> str:
    """One player or match to a line, which stays readable at any size."""
    parts = [f'{{"version": {VERSION}']
    for key, records in lists.items():
        lines = (f"\n{inert(_as_json(_without_restoring(record)))}" for record in records)
        parts.append(f'"{key}": [{",".join(lines)}]')
    return ",\n".join(parts) + "}\n"


def _without_restoring(record: Written) -> Written:
    """Coming from a backup is no part of a record's history, so backing up what was restored gives the same file."""
    if "changes" not in record:
        return record
    changes = [change for change in record["changes"] if change["kind"] != "backup"]
    return record | {"changes": changes} if changes else {key: record[key] for key in record if key != "changes"}


def match_in_backup(match: Match, draft: Draft | None = None) -> Written:
    """Its document, with its id, its players' names and the round that is being entered."""
    written = {"id": match.id, **write_document(match, _with_names)}
    written.pop("deleted", None)  # The list that it is in says so.
    if draft and not is_blank(draft, match):
        written["entering"] = draft.entered.model_dump(mode="json")
    return written


def _with_names(players: Sequence[Player]) -> Written:
    written = {"players": [player.name for player in players], "player_ids": [player.id for player in players]}
    if any(player.seated_as for player in players):
        written["seated_as"] = [player.recorded_id for player in players]
    return written
