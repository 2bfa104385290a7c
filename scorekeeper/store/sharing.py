"""What a phone keeps about showing its table on a tablet. It holds a private key, so no backup has it."""

import json
from typing import Any

from scorekeeper.store.database import Database


def read_sharing(db: Database) -> dict[str, Any]:
    return dict(json.loads(db.value("SELECT value FROM settings WHERE name = 'sharing'") or "{}"))


def write_sharing(db: Database, kept: dict[str, Any]) -> None:
    db.rows("INSERT OR REPLACE INTO settings VALUES ('sharing', ?)", json.dumps(kept))
