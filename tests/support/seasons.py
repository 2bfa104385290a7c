"""Matches for tests and benchmarks: a little of everything, and years of ordinary ones."""

from datetime import UTC, datetime, timedelta
from random import Random

from scorekeeper.games.goat.draft import ChooseMoon, Count, Give
from scorekeeper.games.goat_n_goat import Claim, CountPenalties
from scorekeeper.services import commands as do
from tests.support.table import MOUNTAINS, R, cards_of, deals


def play_a_little_of_everything(owner):
    """Every kind of event, entry and ending, with a half-entered round at the last table."""
    owner.start(["Zoë 🐐", "=1+1", "山田", "Di"], target=20, moon="choice").play(R).send(
        do.Adjust((0, 0, 7, 0), "-revoke")
    )
    owner.enter({"hearts": [13, 0, 0, 0], "queen": 0, "jack": 1})
    owner.tap(ChooseMoon("add"))
    owner.send(do.SaveRound(owner.entered))
    owner.start(target=10).play((16, 0, 0, 0)).call_tiebreak()
    owner.play(R)
    owner.start(["Ann", "Ben"], MOUNTAINS).tap(
        Claim(0, "R5"), Claim(0, "R5"), CountPenalties(0, 0), CountPenalties(1, 8)
    )
    owner.send(do.SaveRound(owner.entered))
    owner.start().play(R, R, R)
    for command in (
        do.ChangeEntry(0, {"points": (0, 13, 13, -10)}),
        do.DeleteEntry(1),
        do.Undo(),
        do.Redo(),
        do.SetDealer(0),
        do.End("abandoned"),
        do.End(None),
        do.End("stopped"),
    ):
        owner.send(command)
    owner.start().play(R).send(do.End("abandoned"))
    owner.start().play(R).send(do.DeleteMatch())
    owner.start().play(R).reseat(["Ann", "Ben", "Cy", "Di", "Eli"], (17, 6, -7, 0, 17))
    owner.play({"hearts": [1, 2, 3, 4, 2], "queen": None, "jack": 4})
    owner.send(do.ChangeRules({"jack": -5}))
    owner.tap(Give("queen", 1), Count(0, 5))


def season(matches, seed=0):
    """Whole four-player matches among eight people, as a match file holds them."""
    rng, pool = Random(seed), [(cards_of(deal), deal["points"]) for deal in deals() if not deal["moon"]]
    people = ["Ann", "Ben", "Cy", "Di", "Eli", "Fay", "Gus", "Hal"]
    played = []
    for _ in range(matches):
        rounds, totals = [], [0] * 4
        while max(totals) < 100:
            cards, points = rng.choice(pool)
            rounds.append(cards)
            totals = [a + b for a, b in zip(totals, points, strict=True)]
        played.append({"game": "goat", "players": rng.sample(people, 4), "rounds": rounds})
    return played


def weekly(matches, until=None, each=4):
    """The same matches, so many to an evening, with the last evening some days before `until`."""
    last = (until or datetime.now(UTC)).replace(hour=19, minute=0, second=0, microsecond=0) - timedelta(days=5)
    times = (last - timedelta(weeks=back // each, minutes=40 * (back % each)) for back in range(len(matches)))
    return [match | {"started_at": time.isoformat()} for match, time in zip(matches, sorted(times), strict=True)]
