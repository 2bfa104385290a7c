"""Statistics over many matches: the league table, ratings and records. Pure."""
