"""SQLite: each match's document, the players, and the summary rows that are derived from them."""
