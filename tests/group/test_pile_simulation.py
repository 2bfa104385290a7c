"""Mountains from every phone, with any delay, order, loss, reload and take-over."""

import os
from random import Random

import pytest

from scorekeeper.games.goat_n_goat import HEIGHTS, Claim, CountPenalties, PutBack
from scorekeeper.services.commands import SaveRound
from tests.support.table import MOUNTAINS

SEEDS = range(300 if os.environ.get("SOAK") == "full" else 24)
DEEDS = {"claim": 10, "put_back": 2, "signal": 3, "sleep": 1, "reload": 2, "take_over": 2, "forget": 1}


class Game:
    """Each mountain is claimed once, so that it can be looked for."""

    def __init__(self, town, seed):
        self.town, self.random = town, Random(seed)
        town.relay.quota = 10_000
        self.phones = town.group(4)
        self.match_id = self.phones[0].start(game=MOUNTAINS).match_id
        town.wait()
        for phone in self.phones:
            phone.watch(self.match_id)
        town.relay.random.seed(seed)
        town.relay.mischief = self.random.choice((0, 0.3, 0.6))
        self.unclaimed = self.random.sample([*HEIGHTS], len(HEIGHTS))
        self.claims, self.put_backs = {}, {}

    def step(self):
        (deed,) = self.random.choices([*DEEDS], [*DEEDS.values()])
        phone = self.random.choice(self.phones)
        if phone.clock.is_asleep:
            phone.wake()
        getattr(self, deed)(phone)
        self.town.wait(self.random.choice((0, 0, 0.02, 0.5, 1, 3, 10, 40)))

    def is_scoring(self, phone):
        return phone.client.view(self.match_id).may_score

    def enter(self, phone, tap):
        if self.is_scoring(phone):
            phone.tap(tap)
        else:
            phone.give(tap.seat, tap)

    def seat_for(self, phone):
        return self.random.randrange(4) if self.is_scoring(phone) else self.phones.index(phone)

    def claim(self, phone):
        if self.unclaimed:
            tap = Claim(self.seat_for(phone), self.unclaimed.pop())
            self.enter(phone, tap)
            self.claims[tap.seat, tap.mountain] = phone

    def put_back(self, phone):
        seat = self.seat_for(phone)
        if held := phone.entered["mountains"][seat]:
            tap = PutBack(seat, self.random.choice(held))
            self.enter(phone, tap)
            self.put_backs[seat, tap.mountain] = phone

    def signal(self, phone):
        phone.signal(not phone.line.is_up)

    def sleep(self, phone):
        phone.sleep()

    def reload(self, phone):
        phone.launch(has_signal=phone.line.is_up)

    def take_over(self, phone):
        phone.take_over(self.match_id)

    def forget(self, _):
        self.town.relay.forget()

    def meet(self):
        self.town.relay.mischief = 0
        self.town.wait(600)
        for phone in self.phones:
            phone.launch()
        self.town.wait(600)

    def save(self):
        """Return each mountain of the saved game, with its seat."""
        scorer = next(phone for phone in self.phones if self.is_scoring(phone))
        scorer.tap(*(CountPenalties(seat, 0) for seat in range(4)))
        cards = scorer.send(SaveRound(scorer.entered)).match.entries[0].cards
        return scorer, [(seat, mountain) for seat, held in enumerate(cards.mountains) for mountain in held]

    @property
    def standing(self):
        return self.claims.keys() - self.put_backs.keys()


def played(town, seed):
    game = Game(town, seed)
    for _ in range(45):
        game.step()
    return game


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_once_the_phones_have_met_the_saved_game_has_exactly_the_mountains_that_were_not_put_back(town, seed):
    game = played(town, seed)
    game.meet()
    assert all(phone.entered == game.phones[0].entered for phone in game.phones)
    assert not {phone.pile for phone in game.phones if not game.is_scoring(phone)} & {"unsent", "sent"}
    _, saved = game.save()
    town.wait()
    assert sorted(saved) == sorted(game.standing)
    assert [phone.missed for phone in game.phones] == [[]] * 4


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_saved_at_any_moment_a_game_has_each_mountain_or_its_owner_had_no_tick_and_is_told(town, seed):
    game = played(town, seed)
    believed = {phone: phone.member.record_store.scorer_of(game.match_id) for phone in game.phones}
    was_warned = {phone: not game.is_scoring(phone) and phone.pile in ("unsent", "sent") for phone in game.phones}
    scorer, saved = game.save()
    lost = game.standing - set(saved)
    assert len(saved) == len(set(saved))
    assert set(saved) <= game.claims.keys()
    for owner in (game.claims[claim] for claim in lost):
        # A phone that has not heard of a take-over still shows what its own scorer has.
        assert was_warned[owner] or believed[owner] != scorer.member.peers.phone
    game.meet()
    assert all(game.claims[claim].missed for claim in lost)
