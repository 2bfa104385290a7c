"""The half-entered round: one replaceable row beside each match's log."""

from dataclasses import dataclass
from typing import Any

from scorekeeper.match.match import Match
from scorekeeper.store.database import Database


@dataclass(frozen=True)
class Draft:
    taps: Any
    """The game's own draft."""
    tiebreak: bool = False
    """The table has chosen one more round over a shared win."""


def empty_draft(match: Match) -> Draft:
    return Draft(match.game.new_draft(match.seats))


def read_draft(db: Database, match: Match) -> Draft:
    for tiebreak, body in db.rows("SELECT tiebreak, body FROM drafts WHERE match = ?", match.id):
        return Draft(match.game.draft_type.model_validate_json(body), bool(tiebreak))
    return empty_draft(match)


def write_draft(db: Database, match_id: str, draft: Draft) -> None:
    db.rows(
        "INSERT OR REPLACE INTO drafts VALUES (?, ?, ?)",
        match_id,
        draft.tiebreak,
        draft.taps.model_dump_json(),
    )


def drop_drafts(db: Database, match_ids: list[str]) -> None:
    db.each("DELETE FROM drafts WHERE match = ?", ((match_id,) for match_id in match_ids))
