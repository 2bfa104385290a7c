"""Importing score sheets: how it grows, the static site against the command line, and refusing what is too large."""

import io
import subprocess
import sys
import time
import zipfile
from datetime import date, timedelta
from random import Random

from playwright.sync_api import sync_playwright

from scorekeeper.formats.own_csv import write_csv
from scorekeeper.games import DEFAULT_GAME
from scorekeeper.hosts.site.build import build_site
from tests.benchmarks.clock import against, tap, took
from tests.benchmarks.handset import Handset
from tests.browser.group_journey import choose_file
from tests.formats.test_workbook import SCORES, unzipped, workbook
from tests.support.static import StaticHost

PROGRAM = """import sys, time
from scorekeeper.hosts.cli import main
def now():
    return time.process_time(), int(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0]) / 1000
before = now()
print(main(sys.argv[1:]), *before, *now())"""
ON_THE_SITE = 1000


def _club_sheet(matches):
    """Dealt matches of Goat among eight people, five to an evening, with a column for each."""
    rng, game, rules = Random(1), DEFAULT_GAME, DEFAULT_GAME.rules_type()
    deals, lines = [game.play(rng, rules, 4) for _ in range(2000)], ["Date,Game,Round,Ann,Ben,Cy,Di,Eli,Flo,Gus,Hal"]
    for match in range(matches):
        seats, totals, winners, played = sorted(rng.sample(range(8), 4)), (0,) * 4, (), 0
        while len(winners) != 1:
            points, played = dict(zip(seats, rng.choice(deals), strict=True)), played + 1
            totals = tuple(map(sum, zip(totals, points.values(), strict=True)))
            totals, winners = game.settle(rules, totals, played, winners)
            cells = date(2015, 1, 1) + timedelta(match // 5), match + 1, played, *(points.get(n, "") for n in range(8))
            lines.append(",".join(map(str, cells)))
    return "\n".join(lines)


def _run(*words):
    """In a process of its own: the status, then processor seconds and peak megabytes before the command and after."""
    done = subprocess.run([sys.executable, "-c", PROGRAM, *words], capture_output=True, text=True)
    return [*map(float, done.stdout.splitlines()[-1].split())]


def growth(folder):
    costs = []
    for size in (500, 5000):
        (folder / "club.csv").write_text(_club_sheet(size))
        runs = [_run("import", folder / "club.csv", "--data-dir", folder / f"{size}-{n}") for n in range(2)]
        assert not any(run[0] for run in runs)
        costs.append([min(run[at + 2] - run[at] for run in runs) for at in (1, 2)])
    (seconds, megabytes), (slower, bigger) = costs[1], (large / small for small, large in zip(*costs, strict=True))
    measured = f"{seconds:.1f} s ({slower:.1f} ×), {megabytes:.0f} MB ({bigger:.1f} ×)"
    yield "Importing a sheet of 5,000 matches, against 500", measured, "12 ×", max(slower, bigger) <= 12


def site(folder):
    (folder / "club.csv").write_text(_club_sheet(ON_THE_SITE))
    build_site(folder / "site", None, lambda _: None)
    host, ours, theirs, cancels = StaticHost(folder / "site"), [], [], []
    with sync_playwright() as playwright:
        for run in range(2):
            with Handset(playwright, folder / f"profile-{run}", host).install().switched_on() as screen:
                screen.open(host.address).go("/data")
                with screen.page.expect_file_chooser() as chooser:
                    screen.tap("Choose a file")
                start = time.perf_counter()
                chooser.value.set_files(folder / "club.csv")
                screen.button(f"Import {ON_THE_SITE:,} matches").click(timeout=300_000)
                screen.button("Undo this import").wait_for(timeout=300_000)
                ours.append((time.perf_counter() - start) * 1000)
                choose_file(screen, folder / "club.csv")
                screen.sees("Reading the file")
                cancels.append(took(tap(screen, "Cancel", "Choose a file")))
            start = time.perf_counter()
            assert not _run("import", folder / "club.csv", "--data-dir", folder / f"data-{run}")[0]
            theirs.append((time.perf_counter() - start) * 1000)
    host.stop()
    yield against(f"Importing {ON_THE_SITE:,} matches on the static site, against the command line", ours, theirs, 4)
    yield "Cancel, while they are being read on the static site", f"{max(cancels):.0f} ms", "", None


def _book(part, content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in (unzipped(workbook(Sheet=SCORES)) | {part: content}).items():
            archive.writestr(name, data)
    return out.getvalue()


def _oversized():
    head, scores, own, tab = b"Ann,Ben,Cy,Di\n", b"17,6,-7,0\n", write_csv([]).encode(), "xl/worksheets/sheet1.xml"

    def each(row, count):
        return b"".join(row % n for n in range(1, count))

    def cells(rows):
        return _book(tab, b"<worksheet><sheetData>" + rows + b"</sheetData></worksheet>")

    yield "50 MB of small JSON objects", b"[" + b'{"a":1,"b":2},' * 3_700_000 + b"{}]"
    yield "A million JSON objects", b"[" + b'{"a":1,"b":2,"c":3,"d":4,"e":5,"f":6},' * 999_000 + b"{}]"
    yield "A list of 10 million mountains", b'{"rounds":[{"mountains":[[' + b'"R3",' * 10_000_000 + b'"R3"]]}]}'
    yield "5 million rows", head + scores * 5_000_000
    yield "A million rows", head + scores * 1_000_000
    yield "One match of 240,000 rounds", head + b"4,4,4,4\n" * 240_000
    yield "240,000 matches, wide", b"Game,Round," + head + each(b"%d,1," + scores, 240_000)
    yield "240,000 matches, long", b"Game,Player,Score\n" + each(b"%d,Ann,1\n", 240_000)
    yield "240,000 names, long", b"Player,Score\n" + each(b"Ann %d,1\n", 240_000)
    yield "240,000 dated remarks", head + scores + each(b"tea on 1 May 2024 at %d\n", 240_000)
    yield "200 columns of 100,000 rows", each(b"Ann%d,", 200) + b"\n" + (b"1," * 199 + b"\n") * 100_000
    yield "50 MB of empty cells", head + (b"," * 19_000 + b"\n") * 2700 + b"1," * 300
    yield "50 MB of Windows text", head + b"Zo\xeb,17,6,-7,0 and so on, and so on, and so on, and on\n" * 950_000
    yield (
        "Our own CSV, 150 MB and 900,000 matches",
        own + each(b"m%d,,goat,1,Ann,1,1,,,,,,,,,1,0,," + b"x" * 120 + b"\n", 900_000),
    )
    yield "A workbook of a million rows", cells(b"<row><c><v>1</v></c><c><v>1</v></c></row>" * 1_000_000)
    yield "A workbook with one far cell", cells(b'<row><c r="A1"><v>1</v></c><c r="CA1000000"><v>1</v></c></row>')
    yield "A workbook with one row of a million cells", cells(b"<row>" + b"<c><v>1</v></c>" * 1_000_000 + b"</row>")


def refusals(folder):
    for name, data in _oversized():
        (folder / "oversized").write_bytes(data)
        status, _, _, seconds, megabytes = _run("score", folder / "oversized")
        is_met = status == 2 and seconds <= 5 and megabytes <= 500
        yield f"Refusing: {name}", f"{seconds:.1f} s, {megabytes:.0f} MB", "5 s, 500 MB", is_met
