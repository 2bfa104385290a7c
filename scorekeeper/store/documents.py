"""Reading matches' stored documents."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from scorekeeper.formats.document import Document, read_document
from scorekeeper.match.match import Match
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import Database
from scorekeeper.store.players import PlayerDirectory


class DamagedMatch(Refusal):
    """One match's document cannot be read. The others are unaffected."""


@dataclass(frozen=True)
class StoredMatch:
    """A document as it lies in the database. Reading it is the slow part, and needs no connection."""

    directory: PlayerDirectory
    id: str
    revision: int
    round_id: int
    body: str

    def read(self) -> Match:
        try:
            document = Document.model_validate_json(self.body)
            match = read_document(self.id, document, lambda seated: self.directory.seated(seated.player_ids or ()))
            match.standings  # noqa: B018  # Scoring it shows any damage that its shape does not.
        except (LookupError, TypeError, ValueError, Refusal) as error:
            raise DamagedMatch("match-damaged") from error
        return match


def stored_matches(db: Database, ids: Iterable[str], directory: PlayerDirectory | None = None) -> list[StoredMatch]:
    """Those of the matches that are here, in the order asked for."""
    directory = directory or PlayerDirectory(db)
    wanted = list(dict.fromkeys(ids))
    sql = "SELECT id, revision, round_id, body FROM documents WHERE id IN (SELECT value FROM json_each(?))"
    found = {row[0]: StoredMatch(directory, *row) for row in db.rows(sql, json.dumps(wanted))}
    return [found[match_id] for match_id in wanted if match_id in found]


def revisions(db: Database, ids: Iterable[str]) -> dict[str, int]:
    """Of those of the matches that are here."""
    sql = "SELECT id, revision FROM documents WHERE id IN (SELECT value FROM json_each(?))"
    return dict(db.rows(sql, json.dumps(list(ids))))


def present_id(db: Database, match_id: str) -> str:
    """Up to release 1.1 each line-up had an id of its own, which links and files may still have."""
    return str(db.value("SELECT match FROM former_ids WHERE id = ?", match_id) or match_id)


def former_ids(db: Database) -> dict[str, str]:
    return dict(db.rows("SELECT id, match FROM former_ids"))
