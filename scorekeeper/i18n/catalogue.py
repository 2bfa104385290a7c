"""A sentence for each refusal of the rules, the table and the hosts. Games bring their own; `files` has the rest."""

from scorekeeper.refusal import plural, sentence

RULES = {
    "unknown-game": sentence("{value:json} is not a game here. Choose {known:or}."),
    "player-count": sentence("{game} is for {fewest} to {most} players, not {given}."),
    "rounds-and-target": sentence('Set "rounds" or "target", not both.'),
    "extras-form": sentence("{value:json} is not a list of different cards and their points, like KS:10,AS:7."),
    "name-empty": sentence("A name is needed."),
    "name-too-long": sentence("{value:json} is too long for a name. The limit is {limit} characters."),
    "name-unprintable": sentence("The name {value:json} has a line break or a control character in it."),
    "name-twice": sentence(
        "{other} is already playing. Names in a match must differ by more than capitals or spacing."
    ),
    "player-twice": sentence("{name} and {other} are the same player, who cannot have two seats."),
    "note-too-long": sentence("The note is too long. The limit is {limit} characters."),
    "note-unprintable": sentence("The note has a line break or a control character in it."),
    "no-such-seat": sentence('"{key}" is {value}, but seats run from 0 to {last}.'),
    "not-one-each": plural(
        '"{key}" has {given:,} value for {seats} players.', '"{key}" has {given:,} values for {seats} players.', "given"
    ),
    "too-many-players": sentence("Too many people have taken part. The limit is {limit} in a match."),
    "not-at-table": sentence('"{key}" is {value}, but that player was not at the table then.'),
    "absent-scores": sentence('"{key}" has a value for someone who was not at the table. Write null for them.'),
    "seated-twice": sentence("A player is in this line-up twice."),
    "winner-not-tied": sentence(
        '"winner" is {value}, but only a player who is tied for first can be named the winner.'
    ),
    "never-seated": sentence("{name} is in no line-up."),
    "too-many-rounds": sentence("There are too many rounds. The limit is {limit:,} in a match."),
    "impossible-round": sentence("No possible round scores {points:list}. It counts as given."),
}

TABLE = {
    "key-unknown": sentence("This link no longer works. Ask at the table for the new one."),
    "watch-only": sentence("This device can only watch. Ask for the scorer’s link to enter scores."),
    "owner-only": sentence("Only the owner’s link can do that."),
    "other-table": sentence("This link is for another table."),
    "other-match": sentence("This link reaches only the match that its table is playing now."),
    "code-unknown": sentence("No table has that code. Check it and try again."),
    "too-many-guesses": sentence("Too many wrong codes. Wait a minute and try again."),
    "no-such-table": sentence("There is no table {number}."),
    "no-such-match": sentence("That match is not here."),
    "no-such-entry": sentence("That line is no longer on the sheet."),
    "no-such-player": sentence("That player is not here."),
    "no-such-page": sentence("There is no such page."),
    "stale": sentence("Someone else changed this match first, so nothing was changed. Look it over and try again."),
    "already-saved": sentence("The scores were saved or undone just as you tapped, so that tap was not taken."),
    "tap-too-late": sentence("Another device changed the match just as you tapped, so that tap was not taken."),
    "pile-too-late": sentence("That was saved just now, so your pile was not taken. Check it on the score sheet."),
    "tap-changed": sentence("Another phone has changed your last tap since, so it was not taken back."),
    "undo-in-round": sentence("Scores are being entered, so Undo goes no further back. Use the score sheet instead."),
    "draft-changed": sentence("Someone changed what was entered as you saved it. Look it over and save again."),
    "table-moved-on": sentence("Another match has just been started at this table, so nothing was replaced."),
    "scored-elsewhere": sentence("Another phone is scoring this match. Take over the scoring to change it."),
    "piles-ended": sentence("No more piles can be sent today. Call yours out to the scorer."),
    "group-link-broken": sentence("That is not a group’s whole link. Copy all of it, or scan its code."),
    "group-link-old": sentence("That link has been replaced. Ask a member for the new one."),
    "group-link-newer": sentence("That link is from a later version of the app. Update this one, then open it again."),
    "group-newer": sentence("Another phone has a later version of the app. Update this one to see what it has sent."),
    "group-backup-damaged": sentence("The group’s records in this backup are damaged. Take a new one."),
    "too-many-groups": sentence("A phone can be in {limit} groups. Leave one first."),
    "match-over": sentence("This match is over."),
    "match-deleted": sentence("This match has been deleted."),
    "entry-kind": sentence("A score cannot become an adjustment, nor an adjustment a score."),
    "nothing-played": sentence("Nothing has been scored, so there is no result to keep. Abandon the match instead."),
    "not-ended": sentence("This match was not ended early."),
    "cannot-play-on": sentence("That would not reopen the match. Change its house rules instead."),
    "no-tie": sentence("There is no tie to break."),
    "nothing-to-undo": sentence("There is nothing to undo."),
    "nothing-to-redo": sentence("There is nothing to redo."),
    "would-reopen": sentence("The match would no longer be over."),
    "name-taken": sentence("There is already a player called {name}. If this is the same person, merge them instead."),
    "merge-self": sentence("Choose two different players to merge."),
    "merge-met": sentence("{name} and {other} have played in the same match, so they cannot be one person."),
    "match-damaged": sentence(
        "This match’s stored scores are damaged, so it cannot be opened. The others are not affected."
    ),
    "no-such-change": sentence("That change is not here."),
    "already-undone": sentence("That has already been undone."),
    "already-answered": sentence("Someone has just answered that."),
    "built-on": sentence("Something else was done since, which this would undo too."),
    "would-end": sentence("The win would go to {winners:and}."),
    "would-void": sentence("The match would have no winner."),
    "would-cut-short": sentence(
        "The match would end after round {played}, won by {winners:and}. Later rounds would stay on the sheet, "
        "not counted."
    ),
    "would-cut-series": sentence(
        "The match would end after game {played}, won by {winners:and}. Later games would stay on the sheet, not "
        "counted."
    ),
    "would-drop-draft": sentence(
        "What has been entered since the last save would be dropped. To keep it, go back and save it first."
    ),
    "adjustment-empty": sentence("Every player has 0, so this would change nothing."),
    "adjust-after-stop": sentence("This match was ended early. Choose Play on before giving a penalty."),
    "date-ahead": sentence("That date has not come yet."),
    "player-has-matches": sentence("{name} has played matches, so cannot be removed. Merge or rename instead."),
    "seated-already": sentence("{name} is already in this match."),
    "rule-range": sentence("{rule} must be a whole number from {least} to {most}."),
    "digit-refused": sentence("That digit was not taken. The limit is {limit:,}."),
    "total-unreadable": sentence("The total must be a whole number, like 17 or -7."),
    "date-unreadable": sentence("Write the date as year, month and day, like 2026-03-14."),
}

HOSTS = {
    "browser-full": sentence("Not saved: this browser’s storage is full."),
    "browser-storage": sentence("Not saved: this browser would not store it ({detail})."),
    "other-tab": sentence("Not saved: the scores are now open in another tab."),
    "port-in-use": sentence("Port {port} is already in use. Stop the other program, or choose another with --port."),
    "cannot-listen": sentence("Cannot listen on {host}, port {port}: {detail}."),
    "bad-public-url": sentence("{value:json} is not a full http or https address, like https://scores.example.org/."),
    "bad-base": sentence("{value:json} is not a path like /goat/."),
    "bad-relay": sentence(
        '{value:json} is not a relay. Give an https address, like https://ntfy.example.org, or "none".'
    ),
    "flet-changed": sentence("Flet's web files are not as expected ({detail}). Install flet-web {version}."),
    "download-failed": sentence("The browser's Python packages could not be downloaded: {detail}"),
    "folder-in-use": sentence("{path} holds other files. Choose an empty folder, or one that holds an earlier site."),
    "out-of-memory": sentence("There is not enough memory for that, so nothing was changed."),
    "output-has-more": plural(
        "{path} holds {count:,} match that this export lacks. Choose another file, or give --force to write over it.",
        "{path} holds {count:,} matches that this export lacks. Choose another file, or give --force to write over it.",
        "count",
    ),
    "usage": sentence("{detail}. See scorekeeper --help."),
    "unexpected": sentence("Something went wrong, and that was not done."),
}

SENTENCES = RULES | TABLE | HOSTS
