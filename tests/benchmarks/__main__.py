"""`make bench`, or `make bench ARGS="taps club"` for some of it. It prints a Markdown table."""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks import club_night, history, league, odds, relay, screens, site

PARTS = {
    "taps": screens.taps,
    "screens": screens.responses,
    "start": screens.start,
    "lists": screens.lists,
    "history": history.growth,
    "league": league.growth,
    "work": club_night.work,
    "club": club_night.measure,
    "odds": odds.calibration,
    "site": site.measure,
    "relay": relay.measure,
}

print("| Measure | Measured | Must reach | Met |\n|---|---|---|---|", flush=True)
for name in sys.argv[1:] or PARTS:
    with tempfile.TemporaryDirectory() as folder:
        for measure, measured, goal, is_met in PARTS[name](Path(folder)):
            verdict = {True: "yes", False: "**missed**", None: ""}[is_met]
            print(f"| {measure} | {measured} | {goal} | {verdict} |", flush=True)
