"""The schema, as the migrations that build it. A released migration is never edited: append another."""

APPLICATION_ID = 0x474F4154  # "GOAT"

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE players (
            id TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            name_key TEXT NOT NULL,
            merged_into TEXT,  -- kept, so that an older backup still finds its player
            last_played REAL NOT NULL DEFAULT 0
        )""",
        "CREATE INDEX players_by_name ON players (name_key)",
        "CREATE INDEX players_by_use ON players (last_played)",
        """CREATE TABLE events (
            match TEXT NOT NULL,
            revision INTEGER NOT NULL,
            command TEXT NOT NULL,
            kind TEXT NOT NULL,
            body TEXT NOT NULL,
            PRIMARY KEY (match, revision)
        )""",
        "CREATE UNIQUE INDEX events_by_command ON events (match, command)",
        """CREATE TABLE matches (  -- derived from the events, for listing
            id TEXT PRIMARY KEY,
            game TEXT NOT NULL,
            started REAL NOT NULL,
            status TEXT NOT NULL,  -- a match's status, or 'deleted'
            rounds INTEGER NOT NULL,
            open INTEGER NOT NULL  -- a round is expected: in play, or a tie-break was called
        )""",
        "CREATE INDEX matches_by_date ON matches (started, id)",
        "CREATE INDEX matches_by_game ON matches (game, started, id)",
        "CREATE INDEX matches_open ON matches (started, id) WHERE open",
        """CREATE TABLE seats (
            match TEXT NOT NULL,
            seat INTEGER NOT NULL,
            player TEXT NOT NULL REFERENCES players,
            started REAL NOT NULL,  -- this and the columns below are derived from the events
            rank INTEGER NOT NULL,
            showing TEXT NOT NULL,
            PRIMARY KEY (match, seat)
        )""",
        "CREATE INDEX seats_by_player ON seats (player, started, match)",
        "CREATE TABLE drafts (match TEXT PRIMARY KEY, tiebreak INTEGER NOT NULL, body TEXT NOT NULL)",
        """CREATE TABLE tables (
            number INTEGER PRIMARY KEY,
            match TEXT NOT NULL,
            scorer_key TEXT NOT NULL UNIQUE,
            watch_key TEXT NOT NULL UNIQUE,
            code TEXT NOT NULL UNIQUE,
            show_odds INTEGER NOT NULL,
            used REAL NOT NULL
        )""",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
)
