"""A group's phones with no browser, on a clock that jumps over every wait, and the simulated relay."""

import asyncio
import uuid
from datetime import UTC, datetime, timedelta
from random import Random

from scorekeeper.services.commands import Pile, Resume, TakeOver
from scorekeeper.services.container import Services
from scorekeeper.services.protocol import Request
from scorekeeper.store.database import Damaged, Database
from scorekeeper.store.listing import ALL_TIME, Filter
from scorekeeper.sync.group.groups import Groups, Stores
from scorekeeper.sync.group.match_client import GroupClient
from scorekeeper.sync.relay.client import RelayClient
from scorekeeper.ui.panels import panel_for
from tests.support.simulated_relay import HOUR as HOUR
from tests.support.simulated_relay import JumpingSelector, Line, PhoneClock, Relay
from tests.support.table import Scorer


class Disk:
    def __init__(self):
        self.own, self.groups, self.damaged = Database.in_memory(), {}, set()

    async def open(self, group):
        if group in self.damaged:
            raise Damaged("database-damaged", path=group)
        if group not in self.groups:
            self.groups[group] = Database.in_memory()
        return self.groups[group]

    async def drop(self, group):
        self.damaged.discard(group)
        self.groups.pop(group).close()

    def close(self):
        for db in (self.own, *self.groups.values()):
            db.close()


class Phone(Scorer):
    """It scores in whichever group it shows."""

    def __init__(self, town, skew=0, is_lasting=True):
        self.is_lasting, self.overruled = is_lasting, []
        self.town, self.runner, self.run, self.table = town, town.runner, town.runner.run, None
        self.disk, self.skew, self.groups, self.line, self.missed = Disk(), timedelta(seconds=skew), None, None, []
        self.launch()

    def launch(self, *, has_signal=True):
        """With only what it had stored."""
        self.shut()
        self.clock = PhoneClock(self.town.seconds)
        self.line = Line(self.town.relay)
        self.line.is_up = has_signal
        own = Services(self.disk.own, now=lambda: self.town.now() + self.skew)
        stores, random = Stores(self.disk.open, self.disk.drop), Random(self.town.relay.random.random())
        relay = RelayClient(self.line, self.clock)
        self.groups = Groups(own, stores, relay, lambda game: panel_for(game).is_live, lambda: self.is_lasting, random)
        self.groups.on_pile_problem = lambda _, match_id, problem: getattr(self, problem).append(match_id)
        self.run(self.groups.open_all())
        return self

    @property
    def is_open(self):
        return self.line in self.town.relay.lines

    def shut(self):
        if self.is_open:
            self.line.is_up = False
            self.town.relay.lines.remove(self.line)
            self.groups.close()
            self.groups.relay.close()

    def signal(self, is_up):
        self.line.is_up = is_up
        self.town.soon(self.line.wake)

    def sleep(self):
        """Its timers stop, and its connection dies with no word."""
        self.clock.sleep()
        self.line.is_up = False

    def wake(self):
        self.clock.wake()
        self.signal(True)

    @property
    def member(self):
        return self.groups.members[self.groups.shown]

    @property
    def services(self):
        return self.member.services if self.groups.shown else self.groups.own

    @property
    def key(self):
        return self.services.live.owner_key

    @property
    def client(self):
        return GroupClient(self.services, self.key, self.member)

    @property
    def link(self):
        return self.groups.link_of(self.groups.shown)

    def found(self, name="Tuesdays"):
        self.run(self.groups.show(self.run(self.groups.start(name))))
        return self

    def join(self, link):
        self.run(self.groups.join(link))
        self.run(self.groups.show(link.group))
        return self

    def be(self, name):
        self.run(self.member.be(self.player(name)))
        return self

    def obey(self, request):
        if not self.groups.shown:
            return super().obey(request)
        self.run(self.client.send(request))
        return self.services.live.snapshot(request.match_id)

    def ask(self, match_id, command, **more):
        now = self.services.live.snapshot(match_id)
        return self.obey(Request(str(uuid.uuid4()), match_id, now.revision, now.round_id, command, **more))

    def watch(self, match_id):
        self.ask(match_id, Resume())
        self.table = self.services.live.table_of(match_id).number
        return self

    def take_over(self, match_id):
        self.watch(match_id).send(TakeOver())
        return self

    def give(self, seat, *taps):
        game, draft = self.now.match.game, self.now.draft.entered
        for tap in taps:
            draft = game.tap(draft, tap)
        self.send(Pile(draft.model_dump(mode="json"), seat))

    @property
    def pile(self):
        return self.client.view(self.table).remote_scorer.pile

    def be_scoreboard(self):
        self.run(self.member.be_scoreboard())
        return self

    def matches(self, **wanted):
        return self.services.history.matches(self.key, Filter(**wanted), 100_000)

    def names(self):
        return sorted(player.name for player in self.services.people.everyone(self.key))

    def figures(self):
        """The league, with its ratings, and all that it is worked out from."""
        players = {(p.id, p.name, p.colour, bool(p.guest)) for p in self.services.people.everyone(self.key)}
        matches = self.matches()
        rules = {(named.key, named.rules) for named in self.services.named_rules.named(self.key)}
        league = self.run(self.services.league.table(self.key, "", ALL_TIME)).tallies
        return league, players, matches, rules, sorted(self.member.record_store.in_conflict())


class Town:
    def __init__(self, seed=0):
        self._clock, self.phones = JumpingSelector(), []
        self.relay = Relay(seed, self.seconds)
        self.runner = asyncio.Runner(loop_factory=self._loop)

    def _loop(self):
        loop = asyncio.SelectorEventLoop(self._clock)
        loop.time = lambda: self._clock.seconds
        return loop

    def seconds(self):
        return self._clock.seconds

    def now(self):
        return datetime(2026, 3, 14, 20, tzinfo=UTC) + timedelta(seconds=self._clock.seconds)

    def phone(self, **more):
        self.phones.append(Phone(self, **more))
        return self.phones[-1]

    def group(self, count):
        """Phones that have all joined, and met."""
        founder = self.phone().found()
        others = [self.phone().join(founder.link) for _ in range(count - 1)]
        self.wait()
        return founder, *others

    def soon(self, work):
        self.runner.get_loop().call_soon(work)

    def wait(self, seconds=20):
        self.runner.run(asyncio.sleep(seconds))

    def close(self):
        self.runner.close()
        for phone in self.phones:
            phone.disk.close()
