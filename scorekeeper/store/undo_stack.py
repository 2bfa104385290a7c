"""What Undo and Redo go back to: a bounded stack of a match's earlier documents. It is this database's alone."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from scorekeeper.match.match import Match
from scorekeeper.store.database import Database
from scorekeeper.store.documents import StoredMatch
from scorekeeper.store.players import PlayerDirectory

Stack = Literal["undo", "redo"]
STEPS_KEPT = 50
MATCHES_KEPT = 20
"""Only the matches that changed last keep their stacks, or years of them would slow a phone's start."""
_TOP = "SELECT max(rowid) FROM undo_steps WHERE match = ?1 AND stack = ?2"


@dataclass(frozen=True)
class Step:
    """What one step did, besides changing the document."""

    entered: dict[str, Any] | None = None
    """The half-entered round that it ended, which Undo hands back."""
    names: dict[str, str] = field(default_factory=dict)
    """By id, the names to give back to players whom it renamed."""
    change: str = ""
    """The id of its change, if it is one that Changes lists."""


def push(db: Database, match_id: str, stack: Stack, step: Step) -> None:
    """Keep the match's document as it is now, ahead of a change to it."""
    is_first = not db.value("SELECT 1 FROM undo_steps WHERE match = ?", match_id)
    details = json.dumps(asdict(step))
    db.rows("INSERT INTO undo_steps SELECT id, ?, body, ? FROM documents WHERE id = ?", stack, details, match_id)
    oldest = "SELECT rowid FROM undo_steps WHERE match = ? AND stack = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
    db.rows(f"DELETE FROM undo_steps WHERE rowid IN ({oldest})", match_id, stack, STEPS_KEPT)
    if is_first:
        idle = "SELECT match FROM undo_steps GROUP BY match ORDER BY max(rowid) DESC LIMIT -1 OFFSET ?"
        db.rows(f"DELETE FROM undo_steps WHERE match IN ({idle})", MATCHES_KEPT)


def pop(db: Database, match_id: str, stack: Stack) -> tuple[Match, Step] | None:
    for document, details in db.rows(
        f"SELECT document, details FROM undo_steps WHERE rowid = ({_TOP})", match_id, stack
    ):
        db.rows(f"DELETE FROM undo_steps WHERE rowid = ({_TOP})", match_id, stack)
        return StoredMatch(PlayerDirectory(db), match_id, 0, 0, document).read(), Step(**json.loads(details))
    return None


def has_steps(db: Database, match_id: str, stack: Stack) -> bool:
    return db.value(_TOP, match_id, stack) is not None


def clear(db: Database, match_id: str, stack: Stack) -> None:
    db.rows("DELETE FROM undo_steps WHERE match = ? AND stack = ?", match_id, stack)


def round_to_redo(db: Database, match_id: str) -> dict[str, Any] | None:
    """The round that was undone last, as it had been entered."""
    for (details,) in db.rows(
        "SELECT details FROM undo_steps WHERE match = ? AND stack = 'redo' ORDER BY rowid DESC", match_id
    ):
        entered = Step(**json.loads(details)).entered
        if entered is not None:
            return entered
    return None
