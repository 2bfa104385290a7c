"""The half-entered round: one replaceable row beside each match's log."""

import json
from typing import Any

from scorekeeper.match.draft import Draft, Edit, Tap, empty_draft
from scorekeeper.match.match import Match
from scorekeeper.store.database import Database


def read_draft(db: Database, match: Match) -> Draft:
    for tiebreak, body, taps in db.rows("SELECT tiebreak, body, taps FROM drafts WHERE match = ?", match.id):
        return Draft(
            match.game.draft_type.model_validate_json(body), bool(tiebreak), tuple(map(_tap, json.loads(taps)))
        )
    return empty_draft(match)


def _tap(stored: list[Any]) -> Tap:
    device, edits = stored
    return Tap(device, tuple(Edit(*edit) for edit in edits))


def write_draft(db: Database, match_id: str, draft: Draft) -> None:
    row = match_id, draft.tiebreak, draft.entered.model_dump_json(), json.dumps(draft.taps)
    db.rows("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?)", *row)


def drop_drafts(db: Database, match_ids: list[str]) -> None:
    db.each("DELETE FROM drafts WHERE match = ?", ((match_id,) for match_id in match_ids))
