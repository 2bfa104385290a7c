"""Run inside a release's checkout: plays seeded matches with that release's code, and prints what it made of them."""

import json
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

from scorekeeper.games.goat.draft import Count, Give
from scorekeeper.games.goat_n_goat import Claim
from scorekeeper.match.entries import PointsRound
from scorekeeper.refusal import Refusal
from scorekeeper.store.database import Database
from scorekeeper.table import commands as do
from tests.support.table import GOAT, MOUNTAINS, Scorer

folder, rng = Path(sys.argv[1]), Random(sys.argv[2])
owner, is_first = Scorer.over(Database.in_folder(folder)), not hasattr(do, "Note")
PEOPLE = ["Ann", "Ben", "Cy", "Di", "Eli", "Fay"]


def points(seats):
    return tuple(rng.randrange(-5, 20) for _ in range(seats))


def reseat(match, left_on):
    names = rng.sample(PEOPLE, rng.choice([3, 4, 5]))
    left_on |= zip(match.names, match.standings.totals, strict=True)
    carry = tuple(left_on.get(name, 7) if name in match.names or rng.random() < 0.7 else 11 for name in names)
    rules = match.game.rules_after(match.rules, match.standings.played).model_dump() | {
        "first_dealer": rng.randrange(3)
    }
    owner.start(names, match.game, here=True, carry=carry, **rules, **({} if is_first else {"confirmed": True}))


def step(left_on, saved):
    match = owner.now.match
    back = 0 if is_first else rng.randrange(len(match.parts))
    part, where = (match, ()) if is_first else (match.part(back), (back,))
    index = rng.randrange(len(part.entries) or 1)
    is_round = part.entries and not hasattr(part.entries[index], "adjust")
    wish = rng.choice([*["round"] * 6, "line-up", "line-up", "change", "delete", "undo", "undo", "redo", *"ardt"])
    if wish == "round":
        cards = {"hearts": [*[1] * (match.seats - 1), 14 - match.seats], "queen": rng.randrange(3), "jack": 0}
        owner.play(row := cards if match.game is GOAT and rng.random() < 0.5 else points(match.seats))
        saved += [] if row is cards else [row]
    elif wish == "line-up":
        reseat(match, left_on)
    elif wish == "change" and is_round:
        owner.send(do.ChangeEntry(index, PointsRound(points=points(part.seats)), *where), confirmed=True)
    elif wish == "delete" and is_round:
        owner.send(do.DeleteEntry(index, *where), confirmed=True)
    elif wish in ("undo", "redo"):
        owner.send(do.Undo() if wish == "undo" else do.Redo())
    elif wish == "a":
        owner.send(do.Adjust(points(match.seats), "revoke"))
    elif wish == "r" and match.game is GOAT:
        owner.send(do.ChangeRules(match.rules.model_copy(update={"jack": rng.choice([-5, -10, -20])})), confirmed=True)
    elif wish == "d":
        owner.send(do.SetDealer(rng.randrange(3)))
    elif wish == "t" and is_first:
        reseat(match, dict(left_on))
        owner.run(owner.club.seating.take_back(owner.key, owner.table, match.id))
    elif wish == "t":
        while owner.now.log.past and match.earlier:
            owner.send(do.Undo())
        owner.run(owner.club.seating.take_back(owner.key, owner.match_id, owner.now.log.revision))


told = []
for _ in range(int(sys.argv[3])):
    game, left_on, saved = rng.choice([GOAT, GOAT, MOUNTAINS]), {}, []
    owner.start(rng.sample(PEOPLE, 4), game, **({"target": 90} if game is GOAT else {"games": 9}))
    for _ in range(rng.randrange(8, 30)):
        with suppress(Refusal):
            step(left_on, saved)
    with suppress(Refusal):
        ending = rng.choice([do.End("stopped"), do.End("abandoned"), None, None, None])
        if ending:
            owner.send(ending)
        else:
            owner.tap(*([Give("queen", 1), Count(0, 5)] if game is GOAT else [Claim(1, "R5")]))
    match, standings = owner.now.match, owner.standings
    if standings.status == "carried-on":  # An Undo after a line-up was taken back left it so, and it opens in play.
        standings = replace(standings, status="playing")
    told.append(
        {
            "id": match.id,
            "table": owner.table,
            "saved": saved,
            "entered": (owner.now.draft.taps if is_first else owner.now.draft.entered).model_dump(mode="json"),
            "result": [match.names, standings.totals, standings.status, standings.winners, standings.ranks],
            "dealer": None if standings.over else standings.dealer,
        }
    )
(folder / "backup.json").write_text(owner.export())
(folder / "export.csv").write_text(owner.export("csv"))
owner.close()
print(json.dumps(told))
