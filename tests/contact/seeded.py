"""The matches that the contact sheet shows, each at the table of its place in the list."""

from datetime import UTC, datetime, timedelta

from scorekeeper.games.goat.draft import Count, Give
from scorekeeper.games.goat_n_goat import Claim, Penalise
from scorekeeper.games.other import Enter
from scorekeeper.services.commands import ChangeEntry
from scorekeeper.store.database import Database
from tests.support.screen import FOUR, SIX
from tests.support.seasons import season, weekly
from tests.support.seed import goat, seed
from tests.support.table import R, Scorer

LONG = ["Christopher Featherstonehaugh", "山田", "محمد", "Zoë 🐐", "Christopher Fitzwilliam", "Ann"]
SIX_ROUNDS = [{"hearts": [2, 0, 5, 1, 0, 4], "queen": queen, "jack": (queen + 2) % 6} for queen in (0, 2, 4, 2, 2)]
PILES = {"mountains": [["R5", "B3", "B3", "G9"], ["G8"], [], ["R9", "R8"], ["B7"]], "penalties": [4, 0, 8, 1, 2]}
HEARTS = [13, 6, 5, 2]
MARIA = {"extras": {"KS": 10, "AS": 7}, "moon": "choice", "sun": True, "exactly": "half", "leftovers": "hidden"}
MATCHES = [
    goat(*season(1, seed=5)[0]["rounds"][:6], players=FOUR),
    goat(*SIX_ROUNDS, players=LONG),
    {"game": "hearts", "players": FOUR[:3]},
    {"game": "goat-n-goat", "players": LONG[:5], "rules": {"target": 100}, "rounds": [PILES]},
    {"game": "goat-n-goat", "players": FOUR[:2]},
    goat(*SIX_ROUNDS, players=LONG, target=40),
    goat(R, (-7, 4, 17, 2), {"adjust": [0, 0, 0, 8], "note": "revoke"}, (16, 0, 0, 0), target=25),
    {"game": "goat-n-goat", "players": FOUR},
    season(1)[0] | {"players": FOUR},
    {"game": "hearts", "players": ["Margaret", "Ben", "Cy", "Di"], "rounds": [{"points": HEARTS}] * 4},
    goat(*season(1, seed=5)[0]["rounds"][:6] * 4, target=500),
    goat((0, 4, 6, 6), moon="add"),
    goat((0, 4, 6, 6)),
    goat((0, 4, 6, 6), target=25),
    {"game": "hearts", "players": SIX, "rules": MARIA, "rounds": [{"points": [90, 20, 6, 13, 0, 47]}]},
    {"game": "other", "players": FOUR, "rules": {"name": "Rummy"}, "rounds": [{"points": [120, -35, 0, 65]}]},
    {"game": "other", "players": [*SIX, "Gus", "Margaret"], "rules": {"rounds": 8}, "rounds": [{"points": [9999] * 8}]},
    {"game": "goat-n-goat", "players": SIX[:5]},
    *(match | {"players": SIX[turn % 2 :][:4]} for turn, match in enumerate(season(5))),
]
TABLES = 18
CLAIMS = {
    4: ["R5 B3 B3 G9 R8 G4 B6", "G8", "", "R9 R8", "B7"],
    5: ["R5 G3", "B9"],
    8: ["R5 B4", "G8 B6 R3", "B9 R7 G6", "R4"],
}


def half_enter(folder):
    """Rounds in the middle of being entered, and a correction."""
    owner = Scorer.over(Database.in_folder(folder))
    for table, piles in CLAIMS.items():
        owner.table = table
        owner.tap(
            *(Claim(seat, mountain) for seat, pile in enumerate(piles) for mountain in pile.split()), Penalise(1, 5)
        )
    owner.table = 2
    owner.send(ChangeEntry(4, SIX_ROUNDS[4] | {"hearts": [2, 0, 6, 0, 0, 4]}))
    owner.enter({"hearts": [1, 0, 11, 0, 0, 0], "queen": 2, "jack": 0})
    for owner.table, jack in ((12, 0), (13, 2), (14, 2)):
        owner.enter({"hearts": [13, 0, 0, 0], "queen": 0, "jack": jack})
    owner.table = 15
    owner.tap(Give("queen", 1), Give("KS", 1), Give("AS", 1), Count(1, 13))
    owner.table = 16
    owner.tap(Enter(0, 45), Enter(1, -10))
    owner.table = 1
    owner.tap(Give("queen", 3), Count(3, 4))
    owner.close()


def fill(folder):
    seed(folder, MATCHES, tables=TABLES)
    seed(folder, weekly(season(240, seed=2), each=3), tables=0)
    for match_id, last in (("first", R), ("again", (20, 3, -7, 0))):  # For a question on Changes.
        twice = goat(R, R, last, target=50, players=["Gus", *FOUR[1:]]) | {"id": match_id}
        seed(folder, weekly([twice], until=datetime.now(UTC) - timedelta(weeks=3)), tables=0)
    half_enter(folder)
