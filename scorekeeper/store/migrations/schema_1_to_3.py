"""The SQL of database versions 1 (release 1.0), 2 (1.1) and 3 (2.0). Version 4 converts their logs."""

_RESULT_CHANGED = """UPDATE stamps SET results = random();
    DELETE FROM ladders WHERE played >= {row}.played;"""
_ANY_CHANGE = "UPDATE stamps SET anything = random();"
_LEAGUE = (
    "ALTER TABLE matches ADD COLUMN ordinal INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE matches ADD COLUMN target INTEGER",
    "UPDATE matches SET played = started WHERE played IS NULL",
    "ALTER TABLE seats RENAME COLUMN started TO played",
    *(f"DROP INDEX matches_{name}" for name in ("by_game", "open", "deleted")),
    "CREATE INDEX matches_by_turn ON matches (played, ordinal, id)",
    "CREATE INDEX matches_by_game ON matches (game, played, ordinal, id)",
    "CREATE INDEX matches_open ON matches (played, ordinal, id) WHERE open",
    "CREATE INDEX matches_deleted ON matches (played, ordinal, id) WHERE status = 'deleted'",
    # When rounds were saved: as few of those times as make the same evenings.
    "CREATE TABLE beats (match TEXT, at REAL, PRIMARY KEY (match, at)) WITHOUT ROWID",
    "CREATE INDEX beats_by_time ON beats (at)",
    # The ratings as they stood after a match, so that they need not be worked out from the first one.
    """CREATE TABLE ladders (
        league TEXT NOT NULL,
        played REAL NOT NULL,
        ordinal INTEGER NOT NULL,
        match TEXT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (league, played, ordinal, match)
    )""",
    "CREATE INDEX ladders_by_time ON ladders (played)",
    # What was added up is good for as long as its stamp stays. A count would come round again after a rollback.
    "CREATE TABLE stamps (results INTEGER NOT NULL, anything INTEGER NOT NULL)",
    "INSERT INTO stamps VALUES (0, 0)",
    # These alone put anything out of date, whoever writes: a tap, an import, another phone or another program.
    *(
        f"CREATE TRIGGER {name} AFTER {when} BEGIN {then} END"
        for name, when, then in (
            ("result_added", "INSERT ON seats WHEN new.won IS NOT NULL", _RESULT_CHANGED.format(row="new")),
            ("result_removed", "DELETE ON seats WHEN old.won IS NOT NULL", _RESULT_CHANGED.format(row="old")),
            ("result_reseated", "UPDATE ON seats WHEN old.won IS NOT NULL", _RESULT_CHANGED.format(row="old")),
            ("match_written", "INSERT ON matches", f"{_ANY_CHANGE} DELETE FROM beats WHERE match = new.id;"),
            ("match_removed", "DELETE ON matches", f"{_ANY_CHANGE} DELETE FROM beats WHERE match = old.id;"),
            ("player_changed", "UPDATE ON players", _ANY_CHANGE),
            ("match_seated", "INSERT ON sittings", _ANY_CHANGE),
        )
    ),
)

STATEMENTS: tuple[tuple[str, ...], ...] = (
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
    (
        # Derived, like their neighbours.
        "ALTER TABLE matches ADD COLUMN played REAL",
        "ALTER TABLE matches ADD COLUMN last_part TEXT",  # Null unless a later line-up carries the match on.
        "ALTER TABLE matches ADD COLUMN note TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE seats ADD COLUMN won INTEGER",  # Null while the match has no result.
        "CREATE INDEX matches_unsummarised ON matches (id) WHERE played IS NULL",
        "CREATE INDEX matches_deleted ON matches (started, id) WHERE status = 'deleted'",
        "ALTER TABLE players ADD COLUMN removed INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE drafts ADD COLUMN taps TEXT NOT NULL DEFAULT '[]'",
        "CREATE TABLE sittings (match TEXT PRIMARY KEY, number INTEGER NOT NULL)",  # The table it was played at.
        "CREATE INDEX sittings_by_table ON sittings (number)",
        "INSERT OR REPLACE INTO sittings SELECT match, number FROM tables",
        """UPDATE events SET body = replace(body, '"note":"Carried over"', '"carried":true')
           WHERE instr(body, '"note":"Carried over"')""",
        # Version 1 ended the earlier part with a command named after the later one.
        """WITH links AS MATERIALIZED (
               SELECT ending.command AS later, ending.match AS earlier, max(ending.revision)
               FROM matches old JOIN events ending ON ending.match = old.id JOIN matches new ON new.id = ending.command
               WHERE old.status = 'carried-on' AND ending.kind = 'ended' AND new.status != 'deleted'
               GROUP BY ending.match
           )
           UPDATE events SET body = json_set(body, '$.follows', (SELECT earlier FROM links WHERE later = events.match))
           WHERE kind = 'started' AND match IN (SELECT later FROM links)""",
    ),
    (
        "DROP INDEX matches_unsummarised",
        "ALTER TABLE matches DROP COLUMN last_part",
        "ALTER TABLE players ADD COLUMN colour INTEGER",  # Null for the one that their row's number gives.
        "UPDATE players SET colour = (rowid - 1) % 6 WHERE rowid > 6",  # Those were six, and a player keeps theirs.
        "ALTER TABLE players ADD COLUMN guest INTEGER NOT NULL DEFAULT 0",
        "CREATE TABLE former_ids (id TEXT PRIMARY KEY, match TEXT NOT NULL)",  # Of later line-ups, for old links.
        # `game` is the game's league from here on, and this is what gives its title and direction back.
        "ALTER TABLE matches ADD COLUMN naming TEXT NOT NULL DEFAULT '{}'",
        """CREATE TABLE named_rules (
            game TEXT NOT NULL,
            name_key TEXT NOT NULL,
            name TEXT NOT NULL,
            rules TEXT NOT NULL,
            deleted INTEGER NOT NULL,
            PRIMARY KEY (game, name_key)
        )""",
        """CREATE TABLE records (  -- What a group's phones exchange. The latest to change has the highest rowid.
            key TEXT PRIMARY KEY,
            bucket TEXT NOT NULL,
            mark INTEGER NOT NULL,
            is_shared INTEGER NOT NULL,  -- another phone is known to hold it
            scorer TEXT NOT NULL,
            rivals INTEGER NOT NULL,
            tables TEXT NOT NULL,  -- who sat together in it
            versions BLOB NOT NULL
        )""",
        "CREATE INDEX records_by_bucket ON records (bucket, mark)",
        "CREATE INDEX records_by_tables ON records (tables)",
        "CREATE INDEX records_unshared ON records (key) WHERE NOT is_shared",
        "CREATE INDEX records_with_rivals ON records (key) WHERE rivals",
        "CREATE TABLE unrecorded (match TEXT PRIMARY KEY)",  # Changed here since its record was written.
        *(
            f"""CREATE TRIGGER unrecorded_{change} AFTER {change} ON matches
                WHEN EXISTS (SELECT 1 FROM settings WHERE name = 'member') BEGIN
                    INSERT INTO unrecorded SELECT {row}.id WHERE {row}.id NOT IN (SELECT match FROM unrecorded);
                END"""
            for change, row in (("insert", "new"), ("delete", "old"))
        ),
        "CREATE TABLE later_messages (piece BLOB PRIMARY KEY)",  # From a later release, kept until the update.
        *_LEAGUE,
    ),
)
