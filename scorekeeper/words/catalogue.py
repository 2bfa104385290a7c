"""A sentence for each refusal and caution. Games bring their own.

Beyond `str.format`: `{n:heart}` counts, `{xs:and}` and `{xs:or}` list, and `{x:json}` quotes what was typed.
"""

RULES = {
    "unknown-game": "{value:json} is not a game here. Choose {known:or}.",
    "player-count": "{game} is for {fewest} to {most} players, not {given}.",
    "name-empty": "a name is needed.",
    "name-too-long": "{value:json} is too long for a name. The limit is {limit} characters.",
    "name-unprintable": "the name {value:json} has a line break or a control character in it.",
    "name-twice": "{other} is already playing. Names in a match must differ by more than capitals or spacing.",
    "player-twice": "{name} and {other} are the same player, who cannot have two seats.",
    "note-unprintable": "the note has a line break or a control character in it.",
    "no-such-seat": '"{key}" is {value}, but seats run from 0 to {last}.',
    "not-one-each": '"{key}" has {given:value} for {seats} players.',
    "too-many-rounds": "there are too many rounds. The limit is {limit:,} in a match.",
    "impossible-round": "no possible round scores {points:list}. It counts as given.",
}

VALUES = {
    "unknown-key": "{key:json} is not a key that belongs here. The keys are {known:and}.",
    "missing-key": '"{key}" is missing.',
    "key-twice": "the key {key:json} is given twice in one object.",
    "key-unused": '"{key}" is given, but has no meaning for this round under this match\'s rules.',
    "not-a-record": "expected an object in {{ }}, and found {value:json}.",
    "not-a-whole-number": '"{key}" must be a whole number, not {value:json}.',
    "not-true-or-false": '"{key}" must be true or false, not {value:json}.',
    "not-text": '"{key}" must be text, not {value:json}.',
    "not-a-list": '"{key}" must be a list in [ ], not {value:json}.',
    "not-an-object": '"{key}" must be an object in {{ }}, not {value:json}.',
    "not-a-choice": '"{key}" must be {expected}, not {value:json}.',
    "too-small": '"{key}" is {value:json}, and the lower limit is {ge}.',
    "too-large": '"{key}" is {value:json}, and the limit is {le}.',
    "too-many": 'there are too many "{key}". The limit is {max_length}.',
    "too-long": '"{key}" is too long. The limit is {max_length} characters.',
    "bad-value": '"{key}" cannot be {value:json}.',
    "bad-time": '"{key}" must be a time with an offset, like 2026-03-14T19:30:00+01:00, not {value:json}.',
    "rule-form": "{value:json} is not a rule. Write KEY=VALUE, like target=50.",
}

FILES = {
    "file-unreadable": "cannot read {path}: {detail}.",
    "file-unwritable": "cannot write {path}: {detail}.",
    "file-empty": "the file is empty.",
    "file-too-large": "the file is too large. The limit is {limit} MB.",
    "upload-failed": "the file did not arrive. Check the connection and choose it again.",
    "not-a-text-file": "this is not a JSON, CSV, TSV or xlsx file.",
    "encoding-unknown": "{value:json} is not a known encoding.",
    "encoding-wrong": "the file is not valid {value} text. Save it as UTF-8, or give its --encoding.",
    "encoding-unclear": "the file's encoding is unclear. Save it as UTF-8, or give its --encoding.",
    "encoding-guessed": "the file was read as {value} text. If a name looks wrong, choose another encoding.",
    "json-broken": "the JSON is broken at line {line}, column {column}: {detail}.",
    "json-too-deep": "the JSON is nested too deeply. The limit is {limit} levels.",
    "json-too-busy": "the JSON has too many lists and objects. The limit is 4,000,000.",
    "json-huge-number": "the JSON holds a number with thousands of digits.",
    "backup-newer": "this backup is version {version}, newer than this app reads ({known}). Update the app.",
    "id-twice": "two matches in the file have the id {value:json}.",
    "status-differs": 'the file says "{said}", but the rounds make this match "{found}".',
    "options-unused": "this file states its own game and rules; --game, --rule and --totals are for score sheets.",
    "workbook-broken": "the workbook is damaged, and cannot be read.",
    "workbook-kind": "this is not an xlsx workbook, or it has a password. Save it as xlsx or CSV.",
    "workbook-too-large": "the workbook is too large. The limit is {limit} MB unpacked.",
    "workbook-too-busy": "a row or part of the workbook holds too much. The limit is {limit:,} XML tags.",
    "no-tabs": "--tab is for workbooks, and this file is text.",
    "no-such-tab": "there is no tab {value:json}. The tabs are {tabs:and}.",
    "several-tabs": "several tabs hold scores: {tabs:and}. Choose one with --tab.",
}

SHEETS = {
    "no-scores": "no scores were found. A sheet needs names across the top with a row of numbers for each round,"
    " or columns headed player and score.",
    "too-many-lines": "the sheet has too many rows. The limit is {limit:,}.",
    "too-many-cells": "the sheet has too many cells. The limit is {limit:,}.",
    "too-many-matches": "the sheet has too many games. The limit is {limit:,}.",
    "too-wide": "row {line} has too many columns. The limit is {limit}.",
    "line-too-long": "line {line} is too long. The limit is {limit:,} characters.",
    "too-many-names": "one match has more than {limit} names. Is a column of games missing?",
    "bad-quotes": "a quotation mark is left open or out of place, at or before line {line}.",
    "cell-empty": "the score is empty. Write 0 if that is what was scored.",
    "cell-not-a-number": "{value:json} is not a whole number.",
    "cell-thousands": "{value:json} could be thousands or decimals. Write the score as a plain whole number.",
    "score-missing": "there is no row with this score.",
    "scored-twice": "this is a second score for the same round. If the sheet has several games, give it a game column.",
    "column-unnamed": "this column has scores but no name.",
    "two-score-columns": "both {one:json} and {other:json} look like the score. Rename or remove one.",
    "players-down-the-side": "the players run down the side, and the rounds across. Put the names across the top.",
    "names-again": "the names appear again in row {line}. Give each game its own sheet, or add a game column.",
    "rounds-restart": "the rounds start again from 1. Give each game its own sheet, or add a game column.",
    "totals-unclear": "the numbers could be each round's points or running totals, and the results differ."
    " Choose with --totals per-round or --totals running.",
    "seat-renamed": "this seat belongs to {other} in the match's other rows.",
    "points-differ": "the points are {said}, but the cards beside them score {found}.",
    "column-skipped": "the column {value:json} holds no numbers, and was left out.",
    "column-is-counter": "the column {value:json} counts 1, 2, 3, so it was read as round numbers, not a player.",
    "column-not-scores": "the column {value:json} does not fit the rounds as a player's scores, and was left out.",
    "did-not-play": "there is no score for {name}, who was left out. Write 0 if that is what was scored.",
    "row-skipped": "row {line} does not look like a round, and was left out.",
    "row-may-be-total": "row {line} repeats the row above, and counts as a round. If it is the totals, label it Total.",
    "row-is-total": "row {line} equals the sum of the rows above, so it was read as totals, not a round.",
    "numbering": "it is numbered {number}, after {before}. Is a round missing or repeated?",
    "total-differs": "the sheet totals {name} at {said}, but the rounds add up to {found}.",
    "not-counted": "the match was over before this round, which leaves {uncounted:round} not counted."
    " If you played to another target, set that rule.",
    "not-in-series": "the match was over before this round, which leaves {uncounted:round} not counted."
    " To count them all, set the rule games={rounds}.",
}

TABLE = {
    "key-unknown": "this link no longer works. Ask at the table for the new one.",
    "watch-only": "this device can only watch. Ask for the scorer’s link to enter scores.",
    "owner-only": "only the owner’s link can do that.",
    "other-table": "this link is for another table.",
    "other-match": "this link reaches only the match that its table is playing now.",
    "code-unknown": "no table has that code. Check it and try again.",
    "too-many-guesses": "too many wrong codes. Wait a minute and try again.",
    "no-such-table": "there is no table {number}.",
    "no-such-match": "that match is not here.",
    "no-such-entry": "that round is no longer on the sheet.",
    "no-such-player": "that player is not here.",
    "no-such-page": "there is no such page.",
    "stale": "someone else changed this match first, so nothing was changed. Look it over and try again.",
    "already-saved": "that round has just been saved, so this was not added to it.",
    "draft-changed": "someone changed the round as you saved it. Look it over and save again.",
    "table-moved-on": "another match has just been started at this table.",
    "match-over": "this match is over.",
    "match-deleted": "this match has been deleted.",
    "entry-kind": "a round cannot become an adjustment, nor an adjustment a round.",
    "nothing-played": "no round has been played, so there is no result to keep. Abandon the match instead.",
    "not-ended": "this match was not ended early.",
    "no-tie": "there is no tie to break.",
    "nothing-to-undo": "there is nothing to undo.",
    "nothing-to-redo": "there is nothing to redo.",
    "would-reopen": "the match would no longer be over.",
    "would-end": "the win would go to {winners:and}.",
    "would-cut-short": "the match would end after round {played}, won by {winners:and}."
    " Later rounds would stay on the sheet, not counted.",
    "name-taken": "there is already a player called {name}. If this is the same person, merge them instead.",
    "merge-self": "choose two different players to merge.",
    "merge-met": "{name} and {other} have played in the same match, so they cannot be one person.",
    "merge-namesake": "{name} has played against another {other}. Rename one of the two first.",
}

MACHINE = {
    "disk-full": "the disk is full, so nothing was saved to {path}. Free some space and try again.",
    "disk-failed": "the disk is full or failing, so nothing was saved to {path}. Check it and try again.",
    "read-only": "cannot write to {path}: the file or its folder is read-only. Fix that, or choose another --data-dir.",
    "not-a-folder": "cannot keep scores at {path}: a file stands where its folder should be.",
    "database-busy": "the scores were being changed by something else, so nothing was saved. Try again.",
    "database-damaged": "the database {path} is damaged, and was left as it is. Move it aside and import a backup.",
    "database-foreign": "{path} is not a Goat Scorekeeper database, and was left as it is.",
    "database-newer": "the database {path} is from a newer Goat Scorekeeper (schema {version}; this one reads up to"
    " {known}), and was left as it is. Update the app.",
    "database-failed": "the database {path} could not be used: {detail}.",
    "browser-storage": "not saved: this browser would not store it ({detail}). Its storage may be full, or private."
    " What you entered is still on screen.",
    "browser-no-storage": "this browser will not store scores ({detail}). Leave private browsing, or allow site data.",
    "other-tab": "not saved: the scores are now open in another tab.",
    "port-in-use": "port {port} is already in use. Stop the other program, or choose another with --port.",
    "cannot-listen": "cannot listen on {host}, port {port}: {detail}.",
    "bad-public-url": "{value:json} is not a full http or https address, like https://scores.example.org/.",
    "bad-base": "{value:json} is not a path like /goat/.",
    "flet-changed": "Flet's web files are not as expected ({detail}). Install flet-web {version}.",
    "download-failed": "the browser's Python packages could not be downloaded: {detail}",
    "folder-in-use": "{path} holds other files. Choose an empty folder, or one that holds an earlier site.",
    "usage": "{detail}. See scorekeeper --help.",
    "unexpected": "something went wrong, and that was not done. Your saved rounds are safe.",
}

SENTENCES = RULES | VALUES | FILES | SHEETS | TABLE | MACHINE

# Where the command line names a flag, the app points to its own choices.
IN_APP = {
    "totals-unclear": "the numbers could be each round’s points or running totals. Choose which below.",
    "several-tabs": "several tabs hold scores. Choose one below.",
    "encoding-wrong": "the file is not valid {value} text. Choose another encoding below.",
    "encoding-unclear": "the file’s encoding is unclear. Choose one below.",
    "not-in-series": "the match was over before this round, which leaves {uncounted:round} not counted."
    " To count them all, make it a series of {rounds} under House rules.",
}
