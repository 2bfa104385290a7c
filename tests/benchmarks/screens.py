"""How quickly the screens answer. The things compared take turns, so that the machine's moods fall on both."""

from collections import defaultdict
from contextlib import ExitStack
from random import Random
from statistics import mean

from scorekeeper.games.goat.rules import GoatRules
from tests.benchmarks import floor
from tests.benchmarks.clock import CLOCK, FROM_NAVIGATION, SETTLE, against, chromium, clocked, serving, tap, took
from tests.support.keypad import asked_round_the_table, called_in_any_order
from tests.support.screen import SIX, TABLET
from tests.support.seasons import season, weekly
from tests.support.seed import goat, seed
from tests.support.table import R, cards_of, deals

TURNS = 10
ROUND = [
    ("Queen of spades to Ann", "this round 13"),
    ("4 hearts", "this round 17"),
    ("6 hearts", "this round 6"),
    ("3 hearts", "this round 3"),
    ("Jack of diamonds to Cy", "this round -7"),
]


def taps(_):
    rng, rules, piles = Random(1), GoatRules(), [*map(cards_of, deals())]
    ways = {
        ("the scorer asks round the table", 6): [asked_round_the_table(cards, rules)[1] for cards in piles],
        ("piles are called in a random order", 9): [called_in_any_order(cards, rules, rng)[1] for cards in piles],
    }
    for (way, most), counts in ways.items():
        yield f"Taps for a round, when {way}", f"mean {mean(counts):.2f}, most {max(counts)}", most, max(counts) <= most


def responses(folder):
    long = [cards_of(deal) for deal in deals()[:196]]
    matches = {
        "four": goat(R, target=9999),
        "six": goat(R | {"hearts": [4, 6, 3, 0, 0, 0]}, players=SIX, target=9999),
        "late": goat(*long, target=9999),
        "watched": goat(R, target=200),
    }
    seed(folder / "app", [*matches.values(), {"game": "goat-n-goat", "players": SIX[:4], "rounds": []}])
    times = defaultdict(list)
    with ExitStack() as stack, chromium() as browser:
        app, counter = serving(stack, folder / "app"), serving(stack, folder / "floor", command=floor.COMMAND)
        counting = clocked(browser).open(counter.link)
        phones = {
            name: clocked(browser).open(app.link_for(app.table(n).scorer_key)) for n, name in enumerate(matches, 1)
        }
        tablet = clocked(browser, size=TABLET).open(app.link_for(app.table(4).watch_key))
        climber = clocked(browser).open(app.link_for(app.table(5).scorer_key))
        for turn in range(TURNS):
            name, colour = SIX[turn % 4], ("Red", "Blue", "Green")[turn // 4]
            climber.tap(f"Enter for {name}")
            for claimed in range(1, 5):
                total = f"{name}, total 0, this round {20 * (turn // 4) + 5 * claimed}"
                times["mountain"].append(took(tap(climber, f"{colour} 5 mountain", total)))
            for name, phone in phones.items():
                times["floor"].append(took(tap(counting, "Add one", f"Count {len(times['floor']) + 1}.")))
                times[name] += [took(tap(phone, *step)) for step in ROUND]
                tablet.page.evaluate(
                    "words => void (window.seen = appears(() => nodeSaying(words)))", f"Ann, total {17 * (turn + 2)},"
                )
                saved = tap(phone, "Save round", f"After round {len(matches[name]['rounds']) + turn + 1}:")
                times[f"save {name}"].append(took(saved))
                if name == "watched":
                    times["tablet"].append(tablet.page.evaluate("seen") - saved[0])
                phone.page.wait_for_timeout(SETTLE)
            if not turn:  # The first turn warms up each page's code.
                warm_up = {name: len(values) for name, values in times.items()}
    times = {name: values[warm_up[name] :] for name, values in times.items()}
    yield against("Server: a tap, four players", times["four"], times["floor"], 2)
    yield against("Server: a tap, six players", times["six"], times["floor"], 2)
    yield against("Server: a tap, a mountain", times["mountain"], times["floor"], 2)
    yield against("Save on the phone to the total on the tablet", times["tablet"], times["floor"], 3)
    yield against("A tap in round 200, against round 5", times["late"], times["four"], 1.25)
    yield against("A save in round 200, against round 5", times["save late"], times["save four"], 1.25)


def start(folder):
    seed(folder / "app", [goat(R)])
    times = defaultdict(list)
    with ExitStack() as stack, chromium() as browser:
        app, counter = serving(stack, folder / "app"), serving(stack, folder / "floor", command=floor.COMMAND)
        links = {"floor": counter.link, "owner": app.link, "scorer": app.link_for(app.table().scorer_key)}
        for _ in range(6):
            for name, link in links.items():
                page = clocked(browser, CLOCK + FROM_NAVIGATION).page
                page.goto(link)
                times[name].append(page.evaluate("usable"))
                page.context.close()
    yield against("Opening the owner's link to a usable home", times["owner"][1:], times["floor"][1:], 1.25)
    yield against("Opening a scorer's link to a usable match", times["scorer"][1:], times["floor"][1:], 1.25)


def lists(folder):
    times = defaultdict(list)
    with ExitStack() as stack, chromium() as browser:
        phones = {}
        for size in (10, 10_000):
            seed(folder / str(size), [*weekly(season(size - 1), each=10), goat(R)], tables=0)
            phones[size] = clocked(browser).open(serving(stack, folder / str(size)).link)
        for _ in range(TURNS):
            for size, phone in phones.items():
                times["history", size].append(took(tap(phone, "History", "All games")))
                times["home", size].append(took(tap(phone, "Back", "Resume Goat")))
    for page in ("home", "history"):
        yield against(f"{page.capitalize()} with 10,000 matches, against 10", times[page, 10_000], times[page, 10], 1.5)
