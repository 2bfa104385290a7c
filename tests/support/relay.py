"""A phone that shares and a tablet that follows, with no browser, on a clock that jumps over every wait."""

import asyncio
from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random

from scorekeeper.games.goat_n_goat import HEIGHTS, Claim, CountPenalties, Penalise, TurnDeck
from scorekeeper.services.commands import SaveRound
from scorekeeper.services.container import Services
from scorekeeper.store.database import Database
from scorekeeper.store.settings import read_setting
from scorekeeper.sync.relay.client import QuotaReport, RelayClient
from scorekeeper.sync.relay.clock import Clock
from scorekeeper.sync.relay.status import Status
from scorekeeper.sync.watch.client import WatchClient, unpacked
from scorekeeper.sync.watch.link import WatchLink
from scorekeeper.sync.watch.publisher import BoardPublisher
from scorekeeper.ui.panels import panel_for
from tests.support.simulated_relay import JumpingSelector
from tests.support.table import MOUNTAINS, Scorer, cards_of, deals


class FakeTransport:
    """Stands where the sealing and the relay do. It gives its `answer`, or with None it hangs."""

    def __init__(self, evening):
        self.evening, self.answer, self.links = evening, Status.SENT, 0
        self.tries, self.taken, self.polls = [], [], []
        self.limit, self.spent = None, Counter()
        """The most messages a day, and how many this address has sent on each."""
        self.held, self.keeps, self.is_heard = {}, True, True

    async def new_link(self):
        self.links += 1
        return WatchLink(key=f"key {self.links}", private=f"private {self.links}")

    def attach(self, client):
        pass

    async def post_board(self, link, number, body):
        self.tries.append(self.evening.now())
        if self.answer is None:
            await asyncio.sleep(10)
            return Status.UNREACHABLE
        if self._left() == 0:
            return Status.SPENT
        if self.answer == Status.SENT:
            self.taken.append((link.key, number, body))
            self.spend(1)
            self.held[link.key] = self.keeps
            if link.key == "key 1" and self.is_heard:
                self.evening.watch_client.hear("open", body, self.evening.now())
        return self.answer

    async def has_lost_board(self, link):
        self.polls.append(self.evening.now())
        return self.answer == Status.SENT and not self.held.get(link.key)

    async def quota(self):
        return None if self.limit is None else QuotaReport(self._left())

    def _left(self):
        return self.limit and self.limit - self.spent[self.evening.now().date()]

    def spend(self, messages):
        self.spent[self.evening.now().date()] += messages

    def states(self, key):
        return [unpacked(body).state for to, _, body in self.taken if to == key]


class Evening:
    def __init__(self):
        self._clock, self._runner = JumpingSelector(), None
        self.db, self.post, self.watch_client = Database.in_memory(), FakeTransport(self), WatchClient(self.now)
        self.phone = None
        self.restart()

    def now(self):
        return datetime(2026, 3, 14, 20, tzinfo=UTC) + timedelta(seconds=self._clock.seconds)

    def _loop(self):
        clock = JumpingSelector()
        clock.seconds, self._clock = self._clock.seconds, clock
        loop = asyncio.SelectorEventLoop(clock)
        loop.time = lambda: clock.seconds
        return loop

    def restart(self):
        """The phone's page is loaded again, with only what it had stored."""
        self.close()
        self._runner, services = asyncio.Runner(loop_factory=self._loop), Services(self.db, now=self.now)
        self.phone = Scorer(services, self._runner, services.live.owner_key, self.phone and self.phone.table)
        clock = Clock(lambda: self._clock.seconds, lambda: self._clock.seconds)
        self.sharing = BoardPublisher(
            services, RelayClient(self.post, clock), self.post, lambda game: panel_for(game).is_live
        )
        if read_setting(self.db, "sharing").get("table"):  # As the site does.
            self.do(self.sharing.resume())

    def close(self):
        if self._runner:
            self._runner.close()

    def do(self, work):
        self.phone.run(work)
        self.wait()

    def share(self):
        self.do(self.sharing.start(self.phone.table))

    def stop(self):
        self.do(self.sharing.stop())

    def replace(self):
        self.do(self.sharing.replace(self.phone.table))

    def wait(self, seconds=0.1):
        self.phone.run(asyncio.sleep(seconds))

    def sleep(self, seconds):
        """Time passes, and the phone runs nothing."""
        self._clock.seconds += seconds

    @property
    def shown(self):
        """What the tablet has of the match."""
        self.wait()
        return self.watch_client.view(1)

    def play_goat(self, rounds):
        self.phone.start(here=bool(self.phone.table))
        for deal in deals()[:rounds]:
            if self.phone.standings.over:
                self.wait(60)
                self.phone.start(here=True)
            self.wait(120)
            self.phone.play(cards_of(deal))

    def climb(self, pause):
        """A game of Goat 'n' Goat: 18 mountains and 18 runs of penalty cards, `pause` seconds apart, and the count."""
        rng, phone = Random(1), self.phone.start(game=MOUNTAINS, here=bool(self.phone.table))
        runs = [[Claim(rng.randrange(4), rng.choice([*HEIGHTS]))] for _ in range(18)]
        runs += [[Penalise(rng.randrange(4), 1)] * rng.randint(1, 4) for _ in range(18)] + [[TurnDeck(2)]]
        for run in rng.sample(runs, len(runs)):
            self.wait(pause)
            for tap in run:
                phone.tap(tap)
                self.wait(0.3)
        for seat in range(4):
            self.wait(3)
            phone.tap(CountPenalties(seat, 9))
        phone.send(SaveRound(phone.entered))
        self.wait(60)


def messages_in_a_long_evening(pause, mountains_first):
    """For 80 rounds of Goat and three games of Goat 'n' Goat, in one UTC day. It checks that none was refused."""
    evening = Evening()
    evening.sleep(5 * 3600)
    evening.post.limit = 250
    evening.phone.start()
    evening.share()
    parts = [lambda: evening.play_goat(80), *[lambda: evening.climb(pause)] * 3]
    for part in reversed(parts) if mountains_first else parts:
        part()
    assert evening.shown.match.standings == evening.phone.standings
    assert list(evening.post.spent.values()) == [len(evening.post.tries)]
    evening.close()
    return len(evening.post.tries)
