"""The half-entered round: one replaceable row beside each match's document."""

import json
from collections.abc import Iterable
from typing import Any

from scorekeeper.match.draft import Draft, DraftTap, Edit, empty_draft, is_blank
from scorekeeper.match.match import Match
from scorekeeper.store.database import Database


def read_draft(db: Database, match: Match) -> Draft:
    for body, taps in db.rows("SELECT body, taps FROM drafts WHERE match = ?", match.id):
        return Draft(match.game.draft_type.model_validate_json(body), taps=tuple(map(_tap, json.loads(taps))))
    return empty_draft(match)


def _tap(stored: list[Any]) -> DraftTap:
    device, edits, *request = stored
    return DraftTap(device, tuple(Edit(*edit) for edit in edits), *request)


def write_draft(db: Database, match_id: str, draft: Draft) -> None:
    row = match_id, draft.entered.model_dump_json(), json.dumps(draft.taps)
    db.rows("INSERT OR REPLACE INTO drafts (match, body, taps) VALUES (?, ?, ?)", *row)


def drop_drafts(db: Database, match_ids: Iterable[str]) -> None:
    db.each("DELETE FROM drafts WHERE match = ?", ((match_id,) for match_id in match_ids))


class StoredDrafts:
    """Every match's, without the taps that made them. It needs no connection once made."""

    def __init__(self, db: Database) -> None:
        self._bodies = dict(db.rows("SELECT match, body FROM drafts"))

    def of(self, match: Match) -> Draft | None:
        """None if nothing is entered."""
        if match.id not in self._bodies:
            return None
        draft = Draft(match.game.draft_type.model_validate_json(self._bodies[match.id]))
        return None if is_blank(draft, match) else draft
