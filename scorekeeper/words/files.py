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
    "not-a-choice": sentence('"{key}" must be {expected}, not {value:json}.'),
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
    "upload-failed": sentence("The file did not arrive. Check the connection and choose it again."),
    "not-a-text-file": sentence("This is not a JSON, CSV, TSV or xlsx file."),
    "encoding-unknown": sentence("{value:json} is not a known encoding."),
    "encoding-wrong": sentence("The file is not valid {value} text. Save it as UTF-8, or give its --encoding."),
    "encoding-unclear": sentence("The file's encoding is unclear. Save it as UTF-8, or give its --encoding."),
    "encoding-guessed": sentence("The file was read as {value} text. If a name looks wrong, choose another encoding."),
    "json-broken": sentence("The JSON is broken at line {line}, column {column}: {detail}."),
    "json-too-deep": sentence("The JSON is nested too deeply. The limit is {limit} levels."),
    "json-too-busy": sentence("The JSON has too many lists and objects. The limit is 4,000,000."),
    "json-huge-number": sentence("The JSON holds a number with thousands of digits."),
    "backup-newer": sentence("This backup is version {version}, newer than this app reads ({known}). Update the app."),
    "id-twice": sentence("Two matches in the file have the id {value:json}."),
    "status-differs": sentence('The file says "{said}", but the rounds make this match "{found}".'),
    "options-unused": sentence(
        "This file states its own game and rules; --game, --rule and --totals are for score sheets."
    ),
    "workbook-broken": sentence("The workbook is damaged, and cannot be read."),
    "workbook-kind": sentence("This is not an xlsx workbook, or it has a password. Save it as xlsx or CSV."),
    "workbook-too-large": sentence("The workbook is too large. The limit is {limit} MB unpacked."),
    "workbook-too-busy": sentence("A row or part of the workbook holds too much. The limit is {limit:,} XML tags."),
    "no-tabs": sentence("--tab is for workbooks, and this file is text."),
    "no-such-tab": sentence("There is no tab {value:json}. The tabs are {tabs:and}."),
    "several-tabs": sentence("Several tabs hold scores: {tabs:and}. Choose one with --tab."),
}

SHEETS = {
    "no-scores": sentence(
        "No scores were found. A sheet needs names across the top with a row of numbers for each round, or "
        "columns headed player and score."
    ),
    "too-many-lines": sentence("The sheet has too many rows. The limit is {limit:,}."),
    "too-many-cells": sentence("The sheet has too many cells. The limit is {limit:,}."),
    "too-many-matches": sentence("The sheet has too many games. The limit is {limit:,}."),
    "too-wide": sentence("Row {line} has too many columns. The limit is {limit}."),
    "line-too-long": sentence("Line {line} is too long. The limit is {limit:,} characters."),
    "too-many-names": sentence("One match has more than {limit} names. Is a column of games missing?"),
    "bad-quotes": sentence("A quotation mark is left open or out of place, at or before line {line}."),
    "cell-empty": sentence("The score is empty. Write 0 if that is what was scored."),
    "cell-not-a-number": sentence("{value:json} is not a whole number."),
    "cell-thousands": sentence("{value:json} could be thousands or decimals. Write the score as a plain whole number."),
    "score-missing": sentence("There is no row with this score."),
    "scored-twice": sentence(
        "This is a second score for the same round. If the sheet has several games, give it a game column."
    ),
    "column-unnamed": sentence("This column has scores but no name."),
    "two-score-columns": sentence("Both {one:json} and {other:json} look like the score. Rename or remove one."),
    "players-down-the-side": sentence(
        "The players run down the side, and the rounds across. Put the names across the top."
    ),
    "names-again": sentence(
        "The names appear again in row {line}. Give each game its own sheet, or add a game column."
    ),
    "rounds-restart": sentence("The rounds start again from 1. Give each game its own sheet, or add a game column."),
    "totals-unclear": sentence(
        "The numbers could be each round's points or running totals, and the results differ. Choose with --totals"
        " per-round or --totals running."
    ),
    "seat-renamed": sentence("This seat belongs to {other} in the match's other rows."),
    "points-differ": sentence("The points are {said}, but the cards beside them score {found}."),
    "column-skipped": sentence("The column {value:json} holds no numbers, and was left out."),
    "column-is-counter": sentence(
        "The column {value:json} counts 1, 2, 3, so it was read as round numbers, not a player."
    ),
    "column-not-scores": sentence(
        "The column {value:json} does not fit the rounds as a player's scores, and was left out."
    ),
    "did-not-play": sentence("There is no score for {name}, who was left out. Write 0 if that is what was scored."),
    "row-skipped": sentence("Row {line} does not look like a round, and was left out."),
    "row-may-be-total": sentence(
        "Row {line} repeats the row above, and counts as a round. If it is the totals, label it Total."
    ),
    "row-is-total": sentence("Row {line} equals the sum of the rows above, so it was read as totals, not a round."),
    "numbering": sentence("It is numbered {number}, after {before}. Is a round missing or repeated?"),
    "total-differs": sentence("The sheet totals {name} at {said}, but the rounds add up to {found}."),
    "not-counted": plural(
        "The match was over before this round, which leaves {uncounted:,} round not counted. If you played to "
        "another target, set that rule.",
        "The match was over before this round, which leaves {uncounted:,} rounds not counted. If you played to "
        "another target, set that rule.",
        "uncounted",
    ),
    "not-in-series": plural(
        "The match was over before this round, which leaves {uncounted:,} round not counted. To count them all, "
        "set the rule games={rounds}.",
        "The match was over before this round, which leaves {uncounted:,} rounds not counted. To count them all, "
        "set the rule games={rounds}.",
        "uncounted",
    ),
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
    "database-foreign": sentence("{path} is not a Goat Scorekeeper database, and was left as it is."),
    "database-newer": sentence(
        "The database {path} is from a newer Goat Scorekeeper (schema {version}; this one reads up to {known}), "
        "and was left as it is. Update the app."
    ),
    "database-failed": sentence("The database {path} could not be used: {detail}."),
}

SENTENCES = VALUES | FILES | SHEETS | STORAGE

# Where the command line names a flag, the app points to its own choices.
IN_APP = {
    "totals-unclear": sentence("The numbers could be each round’s points or running totals. Choose which below."),
    "several-tabs": sentence("Several tabs hold scores. Choose one below."),
    "encoding-wrong": sentence("The file is not valid {value} text. Choose another encoding below."),
    "encoding-unclear": sentence("The file’s encoding is unclear. Choose one below."),
    "not-in-series": plural(
        "The match was over before this round, which leaves {uncounted:,} round not counted. To count them all, "
        "make it a series of {rounds} under House rules.",
        "The match was over before this round, which leaves {uncounted:,} rounds not counted. To count them all, "
        "make it a series of {rounds} under House rules.",
        "uncounted",
    ),
}
