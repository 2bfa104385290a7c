"""Seeded commands of every kind, for walks that must hold whatever is done."""

from contextlib import suppress
from datetime import timedelta

from scorekeeper.games import GAMES
from scorekeeper.games.goat.draft import Count, Give
from scorekeeper.games.goat_n_goat import Claim
from scorekeeper.games.named import NamedRules
from scorekeeper.refusal import Refusal
from scorekeeper.services import commands as do
from scorekeeper.store.listing import Filter
from tests.support.table import GOAT, HEARTS, MOUNTAINS

NAMES = ("Ann", "Ben", "Cy", "Di", "Eli", "Chris", "Kris")
SET_UPS = (
    (GOAT, {"target": 20, "exactly": "half"}),
    (GOAT, {"target": 30}),
    (HEARTS, {"rounds": 2}),
    (MOUNTAINS, {"games": 2}),
    (GAMES["other"], {"name": "Gin", "target": 20}),
)


def any_command(rng, match):
    """Anything but Undo and Redo. Few points are possible, so that ties and equal rounds are common."""
    points = tuple(rng.choice((0, 5, 10)) for _ in range(match.seats))
    index = rng.randrange(len(match.entries) or 1)
    sitters = tuple(do.SeatedPlayer(name, rng.choice((0, 5))) for name in rng.sample(NAMES, rng.choice((3, 4))))
    cards = {"hearts": [13, *[0] * (match.seats - 1)], "queen": 1, "jack": 2}
    tap = Claim(0, "R5") if match.game.id == "goat-n-goat" else rng.choice((Give("queen", 1), Count(0, 4)))
    rules = match.rules.model_dump(mode="json")
    return rng.choice(
        [
            *[do.SavePoints(points)] * 9,
            *[do.Tap.of(tap)] * (match.game.id != "other"),
            do.Adjust(points, "revoke"),
            do.ChangeEntry(index, {"points": points}),
            do.ChangeEntry(index, cards if "jack" in rules else {"points": points}),
            do.DeleteEntry(index),
            do.Reinstate(rng.randrange(len(match.earlier) or 1)),
            do.ChangeRules(rules | ({"jack": rng.choice((0, -5))} if "jack" in rules else {})),
            do.ChangeRules(rules | ({"target": rng.choice((15, 40))} if rules.get("target") else {})),
            do.ChangeLineUp(sitters),
            do.GiveSeat(0, rng.choice(NAMES)),
            do.SetDealer(1),
            do.Redate((match.started_at or match.played_at) - timedelta(days=9)) if match.started_at else do.Note(""),
            do.Note(f"note {rng.randrange(3)}"),
            do.End(rng.choice(("stopped", "abandoned", None))),
            do.PlayOn(rng.choice((3, 50))),
            do.CallTiebreak(True),
            do.NameWinner(rng.choice(match.standings.tied_for_first or [0])),
            do.DeleteMatch(not match.deleted),
        ]
    )


def step(rng, scorer):
    """One thing that anyone might do. It may be refused."""
    services, key = scorer.services, scorer.key
    people = [player.id for player in services.people.everyone(key)]
    wish = rng.choice([*["command"] * 14, "start", "start", "undo", "redo", "people", "people", "change", "other"])
    with suppress(Refusal):
        if wish == "start" or not scorer.table or len(people) < 2:
            game, rules = rng.choice(SET_UPS)
            scorer.start(rng.sample(NAMES, 3), game, **rules)
        elif wish == "command":
            scorer.send(any_command(rng, services.live.snapshot(scorer.match_id).match), confirmed=True)
        elif wish in ("undo", "redo"):
            scorer.send(do.Undo() if wish == "undo" else do.Redo(), confirmed=True)
        elif wish == "people":
            one, other = rng.sample(people, 2)
            act, *given = rng.choice(
                [("merge", one, other), ("merge", other, one), ("remove", one), ("set_guest", one, True)]
                + [("rename", one, rng.choice((*NAMES, "Hal", "Ivy")))] * 2
            )
            scorer.run(getattr(services.people, act)(key, *given))
        elif wish == "change" and (changes := scorer.changes(20)):
            scorer.undo(rng.choice(changes).change.id, confirmed=True)
        elif rng.random() < 0.5:
            scorer.run(services.named_rules.keep(key, NamedRules(GOAT, "Ours", GOAT.rules_type(), rng.random() < 0.3)))
        else:
            scorer.take_in(
                f"Date,{','.join(NAMES[-3:])}\n2024-03-0{rng.randint(1, 3)},13,{rng.choice(('1,2', '2,1'))}\n"
            )


def league(scorer):
    """All that the league is worked out from."""
    matches = scorer.services.history.matches(scorer.key, Filter(), 100_000)
    results = {
        match.id: (
            match.played,
            match.status,
            [(p.id, r) for p, r in zip(match.players, match.player_results, strict=True)],
        )
        for match in matches
    }
    seated = {(player.id, player.name, bool(player.guest)) for match in matches for player in match.players}
    return results, seated
