"""A sentence for each refusal and caution about a file, a score sheet or the database."""

from scorekeeper.refusal import plural, sentence

VALUES = {
    "unknown-key": sentence("{key:json} is not a key that belongs here. The keys are {known:and}."),
    "missing-key": sentence('"{key}" is missing.'),
    "key-twice": sentence("The key {key:json} is given twice in one object."),
    "key-unused": sentence('"{key}" is given, but has no meaning for this round under this match\'s rules.'),
    "not-a-record": sentence("Expected an object in {{ }}, and found {value:json}."),
    "not-a-whole-number": sentence('"{key}" must be a whole number, not {value:json}.'),
    "not-true-or-false": sentence('"{key}" must be true or false, not {value:json}.'),
    "not-text": sentence('"{key}" must be text, not {value:json}.'),
    "not-a-list": sentence('"{key}" must be a list in [ ], not {value:json}.'),
    "not-an-object": sentence('"{key}" must be an object in {{ }}, not {value:json}.'),
    "not-a-choice": sentence('"{key}" must be {expected:or}, not {value:json}.'),
    "too-small": sentence('"{key}" is {value:json}, and the lower limit is {ge}.'),
    "too-large": sentence('"{key}" is {value:json}, and the limit is {le}.'),
    "too-many": sentence('There are too many "{key}". The limit is {max_length}.'),
    "too-long": sentence('"{key}" is too long. The limit is {max_length} characters.'),
    "bad-value": sentence('"{key}" cannot be {value:json}.'),
    "bad-time": sentence('"{key}" must be a time with an offset, like 2026-03-14T19:30:00+01:00, not {value:json}.'),
    "rule-form": sentence("{value:json} is not a rule. Write KEY=VALUE, like target=50."),
}

FILES = {
    "file-unreadable": sentence("Cannot read {path}: {detail}."),
    "file-unwritable": sentence("Cannot write {path}: {detail}."),
    "file-empty": sentence("The file is empty."),
    "file-too-large": sentence("The file is too large. The limit is {limit} MB."),
    "readers-missing": sentence("The part of the app that reads files did not arrive. Go online, and try again."),
    "upload-failed": sentence("The file did not arrive. Check the connection and choose it again."),
    "encoding-wrong": sentence("The file is not valid {value} text. Save it as UTF-8, or give its --encoding."),
    "encoding-guessed": sentence(
        "The file is not Unicode, and was read as {value}: {names:list}. If a name looks wrong, give its --encoding."
    ),
    "json-broken": sentence("The JSON is broken at line {line}, column {column}: {detail}."),
    "json-too-deep": sentence("The JSON is nested too deeply. The limit is {limit} levels."),
    "json-too-busy": sentence(
        "The JSON holds too much. The limit is {objects:,} objects, {lists:,} lists and {items:,} values."
    ),
    "json-long-run": sentence("A list, object or text in the JSON is too long. The limit is {limit:,} characters."),
    "export-too-large": sentence(
        "There are too many matches for a CSV that can be read again. The limit is {rows:,} rows and {limit} MB. "
        "Take a backup instead."
    ),
    "backup-too-large": sentence(
        "There are too many matches for a backup that can be read again. The limit is {limit} MB. Stop the app, and "
        "copy {path} instead."
    ),
    "output-is-database": sentence("{path} is a database, or part of one, so nothing was written. Choose another -o."),
    "output-would-empty": sentence(
        "There are no matches in {folder}, so {path} was left as it is. Check --data-dir, or choose another -o."
    ),
    "json-huge-number": sentence("The JSON holds a number with thousands of digits."),
    "backup-newer": sentence("This backup is version {version}, newer than this app reads ({known}). Update the app."),
    "id-twice": sentence("Two matches in the file have the id {value:json}."),
    "status-differs": sentence('The file says "{said}", but the rounds make this match "{found}".'),
    "options-unused": sentence(
        "This file states its own game and rules; --game, --rule, --totals, --players, --date and --ended "
        "are for score sheets."
    ),
    "workbook-too-large": sentence("The workbook is too large. The limit is {limit} MB unpacked."),
    "no-workbooks": sentence("This version of the app cannot read workbooks. Save the sheet as CSV, and import that."),
    "tab-skipped": sentence("The tab {value:json} is unlike the others, and was left out."),
    "no-tabs": sentence("--tab is for workbooks, and this file is text."),
    "no-such-tab": sentence("There is no tab {value:json}. The tabs are {tabs:and}."),
}

QUESTIONS = {
    "several-tabs": sentence("Several tabs hold scores. Which should be read?"),
    "names-unclear": sentence("Are the players’ names across the top, or down the side?"),
    "players-unclear": sentence("One column is not a player. Who played?"),
    "totals-unclear": sentence("Are the numbers each round’s points, running totals, or whole matches’ final totals?"),
    "no-fit": sentence("Most rows, such as {points:list}, cannot be a round of {game}. What are they?"),
    "sheet-players": sentence("{game} is for {fewest} to {most} players, not {given} ({names:list})."),
    "no-such-score": sentence("Nobody can score {value} in one round. Correct it in the file, unless you meant it."),
    "cell-empty": sentence("The score is empty. Did they score nothing, or were they away from the table?"),
    "past-end": sentence("The match was over before this round. What are the rounds from here on?"),
    "who-wins": sentence("Who wins at {names:and}: the highest total, or the lowest?"),
    "wins-assumed": sentence("Who wins: the highest total, or the lowest?"),
    "game-assumed": sentence(
        "The sheet names no game that the app knows, so it was read as {game}. Which game did you play?"
    ),
    "odd-row": plural(
        "{value:json} is unlike the other scores. Does it count?",
        "{value:json} and others like it, {count:,} in all, are unlike the other scores. Do they count?",
        "count",
    ),
    "odd-column": sentence("The numbers for {value:json} are unlike the other scores. Is that a player?"),
    "zeros-unclear": sentence("Does a 0 like this one mean that the player was away, or that they scored nothing?"),
    "short-table": sentence(
        "Only {names:and} have a score, one player fewer than usual. If someone else scored 0, keep their cell. "
        "Otherwise keep the row."
    ),
    "date-in-future": sentence("{value:json} has not come yet. Correct the date in the file, or leave it undated."),
    "date-two-ways": sentence("Which day is {value:json}?"),
}

PLAYS = {
    "bg-stats-broken": sentence("This BG Stats export cannot be read: {key:json} is missing or damaged."),
    "plays-unscored": plural(
        "{count:,} play has no scores, or lacks one, and was left out.",
        "{count:,} plays have no scores, or lack one, and were left out.",
        "count",
    ),
    "plays-not-whole": plural(
        "{count:,} play has a score that is not a whole number up to 99,999, and was left out.",
        "{count:,} plays have a score that is not a whole number up to 99,999, and were left out.",
        "count",
    ),
    "plays-players": plural(
        "{count:,} play has too few or too many players, or a name that cannot be used, and was left out.",
        "{count:,} plays have too few or too many players, or a name that cannot be used, and were left out.",
        "count",
    ),
    "plays-other-winner": plural(
        "{count:,} play has a winner who does not follow from its scores, and was left out.",
        "{count:,} plays have a winner who does not follow from their scores, and were left out.",
        "count",
    ),
    "plays-no-winner": plural(
        "{count:,} play has no winner, or was cooperative, and was left out.",
        "{count:,} plays have no winner, or were cooperative, and were left out.",
        "count",
    ),
    "plays-ignored": plural(
        "{count:,} play is marked to be ignored, and was left out.",
        "{count:,} plays are marked to be ignored, and were left out.",
        "count",
    ),
    "plays-broken": plural(
        "{count:,} play is damaged, and was left out.", "{count:,} plays are damaged, and were left out.", "count"
    ),
}

SHEETS = {
    "not-a-text-file": sentence("This is not a JSON, CSV, TSV, xlsx, xls or ods file."),
    "workbook-broken": sentence("This workbook cannot be read: it is damaged, or has a password."),
    "sheet-too-large": sentence("The sheet is too large. The limit is {rows:,} rows and {cells:,} cells."),
    "no-such-name": sentence("The sheet has no player called {value:json}."),
    "date-out-of-order": sentence("{value:json} is not a date in that order."),
    "after-the-end": sentence(
        "The match above reached its end, so a new one begins at row {line}. If you played to another target, set "
        "that rule."
    ),
    "not-counted": plural(
        "The match was over before this round, which leaves {uncounted:,} round not counted.",
        "The match was over before this round, which leaves {uncounted:,} rounds not counted.",
        "uncounted",
    ),
    "no-scores": sentence(
        "No scores were found. A sheet needs names across the top with a row of numbers for each round, or "
        "columns headed player and score."
    ),
    "too-many-lines": sentence("The sheet has too many rows. The limit is {limit:,}."),
    "too-many-cells": sentence("The sheet has too many cells. The limit is {limit:,}."),
    "too-many-matches": sentence("The file has too many matches. The limit is {limit:,}."),
    "too-many-remarks": sentence("Too many rows hold no score. The limit is {limit:,}."),
    "too-wide": sentence("Row {line} has too many columns. The limit is {limit}."),
    "line-too-long": sentence("Line {line} is too long. The limit is {limit:,} characters."),
    "too-many-names": sentence(
        "One match has more than {limit} names. Is the column that numbers the matches missing?"
    ),
    "bad-quotes": sentence("A quotation mark is left open or astray, at or before line {line}."),
    "cell-not-a-number": sentence("{value:json} is not a whole number."),
    "cell-thousands": sentence("{value:json} could be thousands or decimals. Write the score as a plain whole number."),
    "score-missing": sentence("There is no row with this score."),
    "scored-twice": sentence(
        "This is a second score for the same round. If the sheet has several games, give it a game column."
    ),
    "column-unnamed": sentence("This column has scores but no name. Name it, or list the players with --players."),
    "date-unread": sentence("{value:json} cannot be read as a date, and was not used. Give one with --date."),
    "time-unread": sentence("Row {line} has {value:json}, which is not a clear date, so its match is undated."),
    "date-unused": sentence("The sheet has its own dates, so {value} was not used."),
    "date-within": sentence(
        "Row {line} has another date, {value:json}, but the same players, so it was read as the same match."
    ),
    "seat-renamed": sentence("This seat belongs to {other} in the match's other rows."),
    "points-differ": sentence("The points are {said}, but the cards beside them score {found}."),
    "column-skipped": sentence("The column {value:json} was not used."),
    "column-unheaded": sentence("Column {letter} has no heading, and was not used."),
    "column-not-scores": sentence(
        "The column {value:json} reads as a sum or some other figure, not as a player's scores, and was left out."
    ),
    "row-skipped": sentence("Row {line}, {value:json}, does not look like a round, and was left out."),
    "row-opens-game": sentence("Row {line}, {value:json}, was read as the start of a new match."),
    "numbering": sentence("It is numbered {number}, after {before}. Is a round missing or repeated?"),
    "total-differs": sentence("The sheet totals {name} at {said}, but the rounds add up to {found}."),
}

STORAGE = {
    "disk-full": sentence("The disk is full, so nothing was saved to {path}. Free some space and try again."),
    "disk-failed": sentence("The disk is full or failing, so nothing was saved to {path}. Check it and try again."),
    "read-only": sentence(
        "Cannot write to {path}: the file or its folder is read-only. Fix that, or choose another --data-dir."
    ),
    "not-a-folder": sentence("Cannot keep scores at {path}: a file stands where its folder should be."),
    "database-busy": sentence("The scores were being changed by something else, so nothing was saved. Try again."),
    "database-damaged": sentence(
        "The database {path} is damaged, and was left as it is. Move it aside and import a backup."
    ),
    "database-missing": sentence("There are no scores in {folder}. Check --data-dir."),
    "database-gone": sentence(
        "Not saved: the database {path} was moved, deleted or replaced. Put it back, or start the app again."
    ),
    "database-foreign": sentence("{path} is not a Goat Scorekeeper database, and was left as it is."),
    "database-newer": sentence(
        "The database {path} is from a newer Goat Scorekeeper (schema {version}; this one reads up to {known}), "
        "and was left as it is. Update the app."
    ),
    "database-failed": sentence("The database {path} could not be used: {detail}."),
}

SENTENCES = VALUES | FILES | QUESTIONS | PLAYS | SHEETS | STORAGE

# Where the command line names a flag, the app points to its own choices. Nor does it quote Python's English.
IN_APP = {
    "json-broken": sentence("The JSON is broken at line {line}, column {column}."),
    "date-unread": sentence("{value:json} cannot be read as a date, and was not used. Enter one."),
    "column-unnamed": sentence("This column has scores but no name. Name it in the file, or choose the players."),
    "short-table": sentence("Only {names:and} have a score, one player fewer than usual. Did someone else score 0?"),
    "encoding-guessed": sentence("The names were read as {names:list}. If one looks wrong, choose another alphabet."),
    "encoding-wrong": sentence("The file is not valid {value} text. Choose another alphabet."),
}
