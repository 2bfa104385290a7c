"""Bringing a database up to date, from any release.

Everything in this folder is frozen. It imports nothing from the rest of the app, which may change under it, and writes
only facts. The summary rows are rebuilt from those afterwards, by today's code, in the same transaction.
"""

import sqlite3

APPLICATION_ID = 0x474F4154  # "GOAT"
VERSION = 4


def migrate(connection: sqlite3.Connection) -> None:
    """Call it within a transaction."""
    from scorekeeper.store.migrations import schema_1_to_3, schema_4  # Most starts need neither.

    (version,) = connection.execute("PRAGMA user_version").fetchone()
    for statements in schema_1_to_3.STATEMENTS[version:]:
        for statement in statements:
            connection.execute(statement)
    if version < 4:
        schema_4.migrate(connection)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {VERSION}")
