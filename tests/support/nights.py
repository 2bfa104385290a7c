"""Long nights and long absences on the simulated relay. Tests check these, and benchmarks print them."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from random import Random

from scorekeeper.games.goat.draft import Count, Give
from scorekeeper.games.goat_n_goat import HEIGHTS, Claim, CountPenalties, Penalise
from scorekeeper.services.commands import Rematch, SaveRound
from tests.support.group import HOUR
from tests.support.seasons import season, weekly
from tests.support.table import MOUNTAINS, NAMES

ON_TIME = 2
"""Seconds within which every other device must have a save."""


def with_history(phone, count, seed=0):
    phone.take_in(weekly(season(count, seed=seed), datetime(2026, 3, 14, tzinfo=UTC)))
    phone.town.wait()
    return phone


@dataclass
class Night:
    """A scorer, players who send their own piles for as long as they may, and perhaps the tablet.

    Between two matches, one of the players' phones is reloaded.
    """

    town: object
    seats: int
    has_tablet: bool = True
    late_saves: int = 0
    piles_said: list = field(default_factory=list)
    """What every phone said of piles, before each round."""

    def __post_init__(self):
        self.scorer, *self.players = self.town.group(self.seats)
        self.watchers = list(self.players)
        if self.has_tablet:
            self.watchers.append(self.town.phone().join(self.scorer.link).be_scoreboard())
        self.town.wait(60)

    def _begin_round(self, **start):
        if self.scorer.table is None:
            self.scorer.start(NAMES[: self.seats], **start)
        elif not self.scorer.now.entering:
            self.town.wait(120)
            self.players[len(self.piles_said) % len(self.players)].launch()
            self.town.wait(5)
            self.scorer.send(Rematch())
        self.town.wait(ON_TIME)
        for phone in self.watchers:
            phone.watch(self.scorer.match_id)
        self.piles_said.append({phone.groups.relay.piles for phone in (self.scorer, *self.watchers)})

    def _enter(self, seat, *taps):
        if seat and self.players[seat - 1].groups.relay.piles != "ended":
            self.players[seat - 1].give(seat, *taps)
        else:
            self.scorer.tap(*taps)

    def _save(self):
        self.scorer.send(SaveRound(self.scorer.entered))
        self.town.wait(ON_TIME)
        if any(phone.now.match.played != self.scorer.now.match.played for phone in self.watchers):
            self.late_saves += 1

    def play_goat(self, rounds, pause=3):
        """`pause` is the seconds between two players' piles."""
        hearts = (4, 6, 3, 0, 0, 0)
        for number in range(rounds):
            self._begin_round()
            self.town.wait(180)
            for seat in range(self.seats):
                cards = [Give(card, seat) for card, taker in (("queen", 0), ("jack", 2)) if taker == seat]
                self._enter(seat, Count(seat, hearts[(seat + number % 2) % 3] if seat < 3 else 0), *cards)
                self.town.wait(pause)
            self._save()
        return self

    def climb(self, games):
        """Games of Goat 'n' Goat, with 18 mountains and 18 runs of penalty cards in each."""
        random = Random(1)
        for _ in range(games):
            self._begin_round(game=MOUNTAINS)
            for mountain in random.sample([*HEIGHTS], 18):
                self.town.wait(25)
                seat = random.randrange(self.seats)
                self._enter(seat, Claim(seat, mountain))
                self.town.wait(25)
                self.scorer.tap(Penalise(random.randrange(self.seats), 1))
                self.piles_said.append({phone.groups.relay.piles for phone in (self.scorer, *self.watchers)})
            for seat in range(self.seats):
                self._enter(seat, CountPenalties(seat, seat))
                self.town.wait(3)
            self._save()
        return self

    @property
    def was_warned_first(self):
        """Whether there was a round in which every phone said that piles would stop, before any said they had."""
        first_end = next(at for at, said in enumerate(self.piles_said) if "ended" in said)
        return {"ending"} in self.piles_said[:first_end]


def join_together(town, held, joiners):
    """Return the seconds until all have everything, or None, and the messages from the invitation on."""
    founder = with_history(town.phone().found(), held)
    town.wait(13 * HOUR)
    before, began = len(town.relay.sent), town.seconds()
    town.soon(founder.member.expect_joiner)
    phones = []
    for _ in range(joiners):
        town.wait(5)
        phones.append(town.phone().join(founder.link))
        phones[-1].run(phones[-1].member.be(None))
    seconds = None
    while town.seconds() < began + 600:
        town.wait(1)
        if not seconds and all(
            each.member.record_store.digest == founder.member.record_store.digest for each in phones
        ):
            seconds = town.seconds() - began
    return seconds, len(town.relay.sent) - before


def catch_up_by_turns(town, missed, in_one_month=False):
    """Two phones take turns to open for 20 seconds, six hours apart.

    Return the openings that the one which was behind needed, and whether it always said so once it had heard the other.
    """
    ahead, behind = town.group(2)
    behind.shut()
    if in_one_month:
        ahead.take_in([match | {"started_at": "2026-03-01T20:00:00+00:00"} for match in season(missed)])
    else:
        with_history(ahead, missed)
    town.wait(600)
    ahead.shut()
    town.wait(7 * 24 * HOUR)
    always_said = True
    for opening in range(1, 30):
        for phone in (ahead, behind):
            phone.launch()
            town.wait(20)
            phone.shut()
            town.wait(6 * HOUR - 20)
        if len(behind.matches()) == missed:
            return opening, always_said and not behind.member.missing_matches
        always_said &= behind.member.missing_matches == missed - len(behind.matches())
    return None, always_said


def held_save_delay(town):
    """The quota comes back while the phone sleeps. Return the seconds from waking to the arrival of its save."""
    ann, ben = town.group(2)
    ann.start()
    town.wait()
    ben.watch(ann.match_id)
    town.relay.spent = town.relay.quota
    ann.play((26, 0, 0, -10))
    town.wait(60)
    assert ben.now.match.played == 0
    ann.sleep()
    town.wait(town.relay.resets_at - town.seconds() + 60)
    ann.wake()
    woke = town.seconds()
    while not ben.now.match.played and town.seconds() < woke + HOUR:
        town.wait(0.1)
    return town.seconds() - woke
