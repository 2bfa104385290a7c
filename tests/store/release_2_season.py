"""Run inside release 2.0's checkout: plays seeded matches with its code, and prints what it made of them."""

import json
import sys
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from random import Random

from scorekeeper.games import GAMES
from scorekeeper.games.goat.draft import Count, Give
from scorekeeper.games.goat_n_goat import Claim
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import Database
from scorekeeper.store.listing import ALL_TIME
from scorekeeper.table import commands as do
from tests.support.table import GOAT, HEARTS, MOUNTAINS, Scorer

folder, rng = Path(sys.argv[1]), Random(2)
owner = Scorer.over(Database.in_folder(folder))
NAMES = ["Ann", "Ben", "Cy", "Di", "Eli", "Fay"]
SET_UPS = (
    (GOAT, {"target": 30, "exactly": "half"}),
    (GOAT, {"target": 40, "moon": "subtract", "queen": 7}),
    (HEARTS, {"rounds": 4, "sun": True, "extras": {"KS": 10}}),
    (MOUNTAINS, {"games": 3}),
    (GAMES["other"], {"name": "Gin", "target": 30}),
)


def any_command(match):
    points = tuple(rng.choice((0, 5, 10)) for _ in range(match.seats))
    index, rules = rng.randrange(len(match.entries) or 1), match.rules.model_dump(mode="json")
    cards = {"mountains": [["R5", "G3"], *[[]] * (match.seats - 1)], "penalties": [2] * match.seats}
    if "jack" in rules:
        cards = {"hearts": [13, *[0] * (match.seats - 1)], "queen": rng.randrange(2), "jack": 0, "extras": {"KS": 0}}
        cards["sun"] = cards["queen"] == 0
    return rng.choice(
        [
            *[do.SavePoints(points)] * 8,
            *[do.ChangeEntry(index, cards), do.Undo(False), do.PlayOn(rng.choice((6, 60)))] * 2,
            *(do.Adjust(points, "revoke"), do.ChangeEntry(index, {"points": points}), do.DeleteEntry(index), do.Redo()),
            *(do.Reinstate(0), do.GiveSeat(0, rng.choice(NAMES)), do.SetDealer(1), do.CallTiebreak(True)),
            do.ChangeRules(rules | ({"jack": -5} if "jack" in rules else {})),
            do.ChangeLineUp(tuple(do.Sitter(name, 5) for name in rng.sample(NAMES, rng.choice((3, 4))))),
            do.Redate(match.started_at - timedelta(days=9)),
            do.End(rng.choice(("stopped", "abandoned", None, None))),
        ]
    )


def facts(now):
    match, standings = now.match, now.match.standings
    return {
        "names": match.everyones_names,
        "standings": {key: getattr(standings, key) for key in ("scores", "dealers", "everyones", "winners", "dealer")},
        "status": [standings.status, now.entering, match.deleted],
        "earlier": [[[p.name for p in each.players], each.points, each.index, each.number] for each in match.shelf],
        "entered": now.draft.entered.model_dump(mode="json"),
        "agreed": now.log.agreed_rules.model_dump(mode="json"),
        "before_undo": now.log.past[-1].before.standings.everyones if now.log.past else None,
    }


for number in range(int(sys.argv[2])):
    game, rules = rng.choice(SET_UPS)
    owner.start([*rng.sample(NAMES, 2), f"Guest {number}"], game, **rules)
    for _ in range(rng.randrange(5, 35)):
        with suppress(Refusal):
            owner.send(any_command(owner.now.match), confirmed=True)
    with suppress(Refusal):
        taps = [Claim(1, "R5")] if game is MOUNTAINS else [Give("queen", 1), Count(0, 5)]
        owner.tap(*([] if game.id == "other" else taps))
    if rng.random() < 0.1:
        owner.send(do.DeleteMatch())
    with suppress(Refusal):
        gone, kept = owner.player(f"Guest {number}"), owner.club.people.everyone(owner.key)[-1].id
        owner.run(owner.club.people.merge(owner.key, gone, kept))
owner.club.live.reload()
matches = {table.match_id: facts(owner.club.live.snapshot(table.match_id)) for table in owner.club.live.tables.values()}
tallies = owner.run(owner.club.league.table(owner.key, "", ALL_TIME)).tallies
(folder / "backup.json").write_text(owner.export())
owner.close()
print(json.dumps({"matches": matches, "league": [[t.player.name, t.played, t.won, t.places] for t in tallies]}))
