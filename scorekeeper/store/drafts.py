"""The half-entered round: one replaceable row beside each match's log."""

import json
from typing import Any

from scorekeeper.match.draft import Draft, DraftTap, Edit, empty_draft
from scorekeeper.match.match import Match
from scorekeeper.store.database import Database


def read_draft(db: Database, match: Match) -> Draft:
    for tiebreak, body, taps in db.rows("SELECT tiebreak, body, taps FROM drafts WHERE match = ?", match.id):
        return Draft(
            match.game.draft_type.model_validate_json(body), bool(tiebreak), tuple(map(_tap, json.loads(taps)))
        )
    return empty_draft(match)


def _tap(stored: list[Any]) -> DraftTap:
    device, edits, *request = stored
    return DraftTap(device, tuple(Edit(*edit) for edit in edits), *request)


def write_draft(db: Database, match_id: str, draft: Draft) -> None:
    row = match_id, draft.tiebreak, draft.entered.model_dump_json(), json.dumps(draft.taps)
    db.rows("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?)", *row)


def drop_drafts(db: Database, match_ids: list[str]) -> None:
    db.each("DELETE FROM drafts WHERE match = ?", ((match_id,) for match_id in match_ids))


def written_drafts(db: Database) -> dict[str, tuple[bool, str]]:
    """By match, whether a tie-break was called, and what is entered, as JSON."""
    return {
        match: (bool(tiebreak), body) for match, tiebreak, body in db.rows("SELECT match, tiebreak, body FROM drafts")
    }
