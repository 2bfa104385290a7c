"""A group: what it costs a save, how soon a member sees one, joining, and how many messages it spends."""

import signal
import time
import tracemalloc
from collections import defaultdict
from contextlib import closing, contextmanager
from datetime import UTC, datetime

from scorekeeper.hosts.site.build import build_site
from scorekeeper.sync.group.link import SCOREBOARD
from scorekeeper.sync.group.message import LONGEST_PIECE, Pieces, unpacked
from tests.benchmarks.clock import CLOCK, FROM_NAVIGATION, against, chromium, clocked, tap, took
from tests.support.group import HOUR, Town
from tests.support.nights import Night, catch_up_by_turns, held_save_delay, join_together
from tests.support.ntfy import Ntfy
from tests.support.screen import TABLET, starting
from tests.support.seasons import season, weekly
from tests.support.seed import goat, image_of
from tests.support.static import StaticHost, store_scores
from tests.support.table import R

HELD, SAVES, JOINS = 1500, 7, 3
SEAL = 28
"""Bytes: the nonce and the tag."""


@contextmanager
def _site(folder):
    relay = Ntfy(folder)
    build_site(folder / "site", None, lambda _: None, relay=relay.address)
    host = StaticHost(folder / "site")
    try:
        relay.start(*relay.with_attachments())
        with chromium() as browser:
            yield browser, host, relay
    finally:
        host.stop()
        relay.kill()


def _phone(browser, host, image):
    phone = clocked(browser, reduced_motion="reduce")
    store_scores(phone.page, host, image)
    return phone.open(host.address)


def saves(folder):
    image, times, played = image_of(past=weekly([goat(R, target=9999)])), defaultdict(list), 1
    with _site(folder) as (browser, host, relay):
        alone, scorer = _phone(browser, host, image), _phone(browser, host, image)
        link = scorer.start_group("Goats", starting("Bring in"))
        watcher = clocked(browser, size=TABLET, reduced_motion="reduce").open(link + SCOREBOARD)
        scorer.tap("Done")
        for phone in (alone, scorer):
            phone.tap(starting("Resume"))
        for state in ("warming", "watched", "well", "hung", "dead"):
            if state == "well":  # A watcher would share this machine's processor with the scorer.
                watcher.page.context.close()
            if state in ("hung", "dead"):
                relay.process.send_signal(signal.SIGSTOP if state == "hung" else signal.SIGKILL)
            for _ in range(2 if state == "warming" else SAVES):
                played += 1
                words = f"Ann, total {17 * played}"
                for phone in (alone, scorer):
                    phone.enter("Ann", "Cy", 4, 6, 3)
                    if is_watched := phone is scorer and state in ("warming", "watched"):
                        watcher.page.evaluate("words => void (window.seen = appears(() => nodeSaying(words)))", words)
                    moments = tap(phone, "Save round", words)
                    times[state, phone].append(took(moments))
                    if is_watched:
                        times[state, watcher].append(watcher.page.evaluate("seen") - moments[0])
    for state in ("well", "dead", "hung"):
        measure = f"A save in a group against one alone, with the relay {state}"
        yield against(measure, times[state, scorer], times[state, alone], 1.15)
    measure = "A save on the group's tablet, against on the scorer's screen"
    yield against(measure, times["watched", watcher], times["watched", scorer], 2)


def joining(folder):
    image, times = image_of(past=weekly(season(HELD))), defaultdict(list)

    def visit(link):
        phone = clocked(browser, CLOCK + FROM_NAVIGATION, reduced_motion="reduce")
        phone.page.goto(link)
        return phone, phone.page.evaluate("usable")

    with _site(folder) as (browser, host, _):
        founder = _phone(browser, host, image)
        founder.page.set_default_timeout(0)
        link = founder.start_group("Goats", starting("Bring in"))
        quiet = None
        while quiet != (quiet := len(founder.outside_requests())):  # Until it has posted everything.
            founder.page.wait_for_timeout(8000)
        founder.page.context.close()
        for _ in range(JOINS):
            phone, usable = visit(host.address)
            times["first"].append(usable)
            phone.page.context.close()
            phone, usable = visit(link)
            taps = [tap(phone, "Join", "I am Ben", rest=0), tap(phone, "I am Ben", "History", rest=0)]
            times["joined"].append(usable + sum(map(took, taps)))
            # Its first digest goes out once it has taken in all that the relay holds.
            phone.page.wait_for_event("request", lambda request: request.method == "POST", timeout=0)
            times["whole"].append(phone.page.evaluate("now()") - taps[0][0])
            phone.tap("League", "All time")
            phone.sees(f"{HELD} matches")
            phone.page.context.close()
    yield against(f"Joining {HELD:,} matches, to Home, against a first visit", times["joined"], times["first"], 1.5)
    yield "The rest of them arrive in", f"{sorted(times['whole'])[JOINS // 2] / 1000:.0f} s", "", None


@contextmanager
def _town(held):
    town = Town()
    founder = town.phone().found()
    founder.take_in(weekly(season(held), datetime(2026, 3, 14, tzinfo=UTC)))
    town.wait()
    yield town, founder
    town.close()


def growth(_):
    def join(town, founder):
        phone = town.phone().join(founder.link)
        town.wait(60)
        assert phone.member.record_store.digest == founder.member.record_store.digest
        phone.shut()

    seconds, peaks = {}, {}
    for held in (HELD // 10, HELD):
        with _town(held) as (town, founder):
            town.soon(founder.member.expect_joiner)
            town.wait()
            founder.shut()
            began = time.process_time()
            join(town, founder)
            seconds[held] = time.process_time() - began
            tracemalloc.start()
            join(town, founder)
            peaks[held] = tracemalloc.get_traced_memory()[1] / 1e6
            tracemalloc.stop()
    for what, figures, unit in (("time", seconds, "s"), ("memory", peaks, "MB")):
        few, many = figures.values()
        said = f"{many:.1f} {unit} against {few:.1f} {unit}: {many / few:.1f} ×"
        yield f"Joining with ten times the matches: {what}", said, "12 ×", many / few <= 12


def messages(_):
    with _town(HELD) as (town, ann):
        ben = town.phone().join(ann.link)
        town.wait(60)
        ben.shut()
        for match in season(4, seed=1):
            ann.start(match["players"]).play(*match["rounds"])
        town.wait(24 * HOUR)
        town.relay.forget()
        town.relay.sent.clear()
        ben.launch()
        town.wait(600)
        assert ben.member.record_store.digest == ann.member.record_store.digest
        count = len(town.relay.sent)
        size = sum((len(piece) + SEAL) * (4 / 3 if len(piece) <= LONGEST_PIECE else 1) for piece in town.relay.sent)
    said = f"{count} messages and {size / 1000:.1f} KB"
    yield f"Catching up on one night, with {HELD:,} held", said, "4 and 30 KB", count <= 4 and size <= 30_000


def limits(_):
    """On the simulated relay, with ntfy's limits, and every device behind one address."""
    with closing(Town()) as town:
        night = Night(town, 4)
        town.relay.sent.clear()
        night.play_goat(5)
        senders = [unpacked(Pieces().add(piece)).phone for piece in town.relay.sent]
        added = senders.count(night.watchers[-1].member.peers.phone)
    yield "Messages that the tablet adds to the rounds of a match", added, 0, added == 0

    with closing(Town()) as town:
        night = Night(town, 4, has_tablet=False).play_goat(40)
        with_piles = len([said for said in night.piles_said if "ended" not in said])
        said = f"{len(town.relay.sent)}, with piles in {with_piles} rounds"
        yield "Messages for 40 rounds with own piles on four phones", said, 250, not town.relay.refused

    nights = {
        "Six phones with own piles and the tablet, for 80 rounds of Goat": lambda town: Night(town, 6).play_goat(80, 6),
        "Five phones and the tablet, for six games of Goat ’n’ Goat": lambda town: Night(town, 5).climb(6),
    }
    for measure, play in nights.items():
        with closing(Town()) as town:
            night = play(town)
            refused = len(town.relay.refused)
            warned = "with" if night.was_warned_first else "without"
            said = f"{len(town.relay.sent)} messages, {refused} refused, {night.late_saves} saves late"
            is_met = not refused and not night.late_saves and night.was_warned_first
            yield measure, f"{said}; piles stop {warned} notice", "None refused or late, and notice", is_met

    with closing(Town()) as town:
        seconds, count = join_together(town, HELD, 8)
    said = f"{seconds:.0f} s and {count} messages" if seconds else "Not within ten minutes"
    is_met = bool(seconds) and seconds <= 300 and count <= 40
    yield f"Eight phones join {HELD:,} matches, five seconds apart: the relay's share", said, "300 s and 40", is_met

    with closing(Town()) as town:
        openings, always_said = catch_up_by_turns(town, 300)
    said = f"{openings} openings, and it {'says' if always_said else 'does not say'} that it is behind"
    measure = "A phone that missed 300 matches, with 20-second openings six hours apart"
    yield measure, said, "Catches up, and says so", bool(openings) and always_said

    with closing(Town()) as town:
        delay = held_save_delay(town)
    yield "A held save, once the phone wakes and the quota is back", f"{delay:.1f} s", "5 s", delay <= 5
