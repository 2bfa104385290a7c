"""What a phone keeps about its links and its groups. These hold secrets, so no backup has them."""

import json
from typing import Any, Literal

from scorekeeper.store.database import Database

Setting = Literal["sharing", "groups", "member", "piles", "group backups"]


def read_setting(db: Database, name: Setting) -> dict[str, Any]:
    return dict(json.loads(db.value("SELECT value FROM settings WHERE name = ?", name) or "{}"))


def own_player(db: Database) -> str:
    """In a group, the id of the player whose phone this is, if they have said."""
    return str(read_setting(db, "member").get("player") or "")


def write_setting(db: Database, name: Setting, kept: dict[str, Any]) -> None:
    db.rows("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, json.dumps(kept))
