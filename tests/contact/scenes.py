"""Every screen and state, and the way to it: an address, then the English names of the buttons to tap.

A game's own message comes with its context, and a function is called with the screen.
"""

from tests.formats.support import SAMPLES


def importing(sample):
    def choose(screen):
        with screen.page.expect_file_chooser() as chooser:
            screen.page.get_by_role("button").nth(1).click()  # After Back, in any language.
        chooser.value.set_files(SAMPLES / sample)
        screen.page.wait_for_timeout(3000)

    return choose


def cards(name, table, count):
    """A scene for each of a game's picture cards."""
    return {f"help-{name}-{at + 1}": ["/", f"/table/{table}/help", *["Next"] * at] for at in range(count)}


THEN = None
"""The steps after this are taken after the picture, to put back what the scene changed."""
MOVING = object()
"""The picture is taken in the middle of what the last step set moving."""
SCENES = {
    "entry-goat": ["/table/1"],
    "entry-six": ["/table/2"],
    "entry-hearts-three": ["/table/3"],
    "entry-hearts": ["/table/10"],
    "entry-mountains": ["/table/8"],
    "entry-mountains-five": ["/table/4"],
    "entry-mountains-two": ["/table/5"],
    "entry-extras": ["/table/15"],
    "entry-other": ["/table/16"],
    "entry-other-eight": ["/table/17"],
    "entry-by-card": ["/table/2", ("goat", "Card by card")],
    "entry-penalties": ["/table/4", ("goat-n-goat", "Finish game")],
    "entry-put-back": ["/table/8", ("goat-n-goat", "Put back a mountain")],
    "entry-correction": ["/table/2/entry/1"],
    "entry-correction-eight": ["/table/17/entry/1"],
    "entry-points": ["/table/1/points"],
    "entry-adjust": ["/table/2/adjust"],
    "result": ["/table/9"],
    "result-six": ["/table/6"],
    "result-tie": ["/table/7"],
    "result-name-winner": ["/table/7", "Name the winner"],
    "result-play-on": ["/table/9", "Play on"],
    "result-share": ["/table/6/share"],
    "board-goat": ["/table/1/board"],
    "board-six": ["/table/2/board"],
    "board-new": ["/table/3/board"],
    "board-hearts": ["/table/10/board"],
    "board-mountains": ["/table/8/board"],
    "board-mountains-five": ["/table/4/board"],
    "board-over": ["/table/6/board"],
    "moment-moon": ["/table/12", "Save round", MOVING, THEN, "Undo"],
    "moment-lead": ["/table/13", "Save round", MOVING, THEN, "Undo"],
    "moment-end": ["/table/14", "Save round", MOVING, THEN, "Undo"],
    "flat-hearts": ["/table/10/board", "Lying flat", THEN, "Standing up"],
    "flat-three": ["/table/3/board", "Lying flat", THEN, "Standing up"],
    "flat-six": ["/table/2/board", "Lying flat", THEN, "Standing up"],
    "flat-two": ["/table/5/board", "Lying flat", THEN, "Standing up"],
    "flat-over": ["/table/9/board", "Lying flat", THEN, "Standing up"],
    "sheet-goat": ["/table/1/sheet"],
    "sheet-six": ["/table/2/sheet"],
    "sheet-eight": ["/table/17/sheet"],
    "sheet-adjusted": ["/table/7/sheet"],
    "sheet-long": ["/table/11/sheet"],
    "sheet-mountains": ["/table/4/sheet"],
    "sheet-empty": ["/table/3/sheet"],
    "sheet-versions": ["/table/2/versions"],
    "match-menu": ["/table/1", "Menu"],
    "match-end": ["/table/1", "Menu", "End the match early"],
    "match-end-unsaved": ["/table/2", "Menu", "End the match early"],
    "match-rules": ["/table/2/rules"],
    "match-rules-mountains": ["/table/4/rules"],
    "match-rules-extras": ["/table/15/rules", "Add a card"],
    "match-rules-other": ["/table/16/rules"],
    "match-line-up": ["/table/2/line-up"],
    "match-invite": ["/table/3/invite"],
    **cards("mountains", 8, 8),
    **cards("goat", 2, 6),
    **cards("hearts", 10, 8),
    **cards("house-rules", 15, 8),
    "help-full-rules": ["/", "/table/4/help", "Full rules"],
    "help-choose": ["/help"],
    "help-from-set-up": ["/new", "How to play", "Next"],
    "help-board": ["/table/18/board"],
    "help-flat": ["/table/18/board", "Lying flat", THEN, "Standing up"],
    "help-beside-entry": ["/table/18"],
    "home": ["/"],
    "home-menu": ["/", "Menu"],
    "home-language": ["/", "Menu", "Language"],
    "home-new": ["/new"],
    "new-rules": ["/new", ("hearts", "Hearts"), ("hearts", "Black Maria"), "House rules"],
    "new-other": ["/new", ("other", "Other game")],
    "log": ["/log"],
    "log-other": ["/log", ("other", "Other game")],
    "home-not-found": ["/nowhere"],
    "history": ["/history"],
    "history-months": ["/history", "Choose a month"],
    "changes": ["/changes"],
    "changes-which": ["/changes", "Same match"],
    "league": ["/league"],
    "league-last-year": ["/", "League", "Earlier year"],
    "league-share": ["/", "League", "Share the league"],
    "league-share-year": ["/", "League", "Earlier year", "Share the league"],
    "league-tonight": ["/", "League", "Tonight"],
    "league-player": ["/", "League", "{name}’s record"],
    "league-players": ["/players"],
    "league-evening": ["/evening"],
    "files": ["/data"],
    "files-sheet": ["/data", importing("stake_column.csv"), THEN, "Back"],
    "files-down": ["/data", importing("dates_across.csv"), "Final totals", THEN, "Back"],
    "files-question": ["/data", importing("another_game.csv"), THEN, "Back"],
    "files-cell": ["/data", importing("leaves_midway.csv"), THEN, "Back"],
    "files-zero": ["/data", importing("roster_real_zero.csv"), "Final totals", "They were away", THEN, "Back"],
    "files-date": ["/data", importing("date_two_ways.csv"), THEN, "Back"],
}
