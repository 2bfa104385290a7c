"""What a long history costs: moving it in and out, upgrading it, and scoring beside it."""

import asyncio
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from statistics import median
from unittest.mock import patch

from scorekeeper.formats.files import SheetView, reading_steps
from scorekeeper.formats.reading import Options
from scorekeeper.services.commands import SaveRound
from scorekeeper.services.container import Services
from scorekeeper.services.offload import in_place, in_slices
from scorekeeper.store.database import Database
from tests.support.group import Town
from tests.support.release import check_out_release
from tests.support.seasons import season, weekly
from tests.support.table import Scorer

FEW, MANY = 1000, 10_000
LONGEST_WAIT = 100
"""Milliseconds."""
REPEATS = 20


def _history(size):
    return weekly(season(size), datetime(2026, 3, 1, tzinfo=UTC))


def _file_of(folder, size):
    path = folder / f"{size}.json"
    path.write_text(json.dumps(_history(size)))
    return path


def _command(*words, cwd=None):
    """The processor's seconds and the peak megabytes of one run of `scorekeeper`, its start included."""
    # A child's peak begins at its parent's size, so a small process stands between.
    script = """import json, resource, subprocess, sys
subprocess.run([sys.executable, "-m", "scorekeeper", *sys.argv[1:]], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(json.dumps([used.ru_utime + used.ru_stime, used.ru_maxrss]))"""
    command = [sys.executable, "-c", script, *map(os.fspath, words)]
    seconds, peak = json.loads(subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE).stdout)
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def _costs(folder, size):
    data, backup, csv = (folder / f"{size}-{name}" for name in ("data", "backup.json", "export.csv"))
    return {
        "Importing a match file": _command("import", _file_of(folder, size), "--data-dir", data),
        "Writing a backup": _command("export", "-o", backup, "--data-dir", data),
        "Exporting CSV": _command("export", "-o", csv, "--data-dir", data),
        "Importing a backup": _command("import", backup, "--data-dir", folder / f"{size}-restored"),
    }


def growth(folder):
    small, large = _costs(folder, FEW), _costs(folder, MANY)
    for name, (seconds, megabytes) in large.items():
        slower = seconds / small[name][0]
        bigger = megabytes / small[name][1]
        measured = f"{seconds:.1f} s ({slower:.1f} ×), {megabytes:.0f} MB ({bigger:.1f} ×)"
        yield f"{name} of {MANY:,} matches, against {FEW:,}", measured, "12 ×", max(slower, bigger) <= 12


def upgrade(folder):
    release = check_out_release(folder / "release", "2.0")
    _command("import", _file_of(folder, 5000), "--data-dir", folder / "data", cwd=release)
    start = time.process_time()
    Database.in_folder(folder / "data").close()
    yield "Upgrading a database of release 2.0 with 5,000 matches", f"{time.process_time() - start:.1f} s", "", None


async def _waits_during_import(folder, offload, data):
    """The processor's milliseconds that each of a stream of taps would have had to wait for."""
    with closing(Database.in_folder(folder)) as db:
        services = Services(db, offload)

        async def take_in():
            reading = await in_slices(offload, reading_steps(data, Options(), SheetView()), lambda _: None)
            await services.transfer.take_in(services.live.owner_key, reading)

        importing = asyncio.create_task(take_in())
        waits = []
        while not importing.done():
            start = time.process_time()
            await asyncio.sleep(0.002)
            waits.append((time.process_time() - start) * 1000)
        await importing
    return waits


@contextmanager
def _turns_timed():
    """The processor's milliseconds for each turn of an event loop. A town's own clock is simulated."""
    turns = []
    run = asyncio.Handle._run

    def timed(handle):
        start = time.process_time()
        run(handle)
        turns.append((time.process_time() - start) * 1000)

    with patch.object(asyncio.Handle, "_run", timed):
        yield turns


def _waits_during_merge():
    with closing(Town()) as town:
        founder = town.phone().found()
        founder.take_in(_history(MANY))
        town.wait(600)
        joiner = town.phone()
        with _turns_timed() as turns:
            joiner.join(founder.link)
            town.wait(3600)
        assert joiner.member.record_store.digest == founder.member.record_store.digest
    return turns


def _held_up(measure, waits):
    late = [wait for wait in waits if wait > LONGEST_WAIT]
    measured = f"longest {max(waits):,.0f} ms; {len(late)} of {len(waits):,} were over"
    return f"A tap's wait {measure}", measured, f"{LONGEST_WAIT} ms", not late


def holding_up(folder):
    data = json.dumps(_history(MANY)).encode()
    for name, offload in (
        ("on a thread, as a server does", asyncio.to_thread),
        ("in place, as the site does", in_place),
    ):
        waits = asyncio.run(_waits_during_import(folder / offload.__name__, offload, data))
        yield _held_up(f"while {MANY:,} matches are imported {name}", waits)
    yield _held_up(f"while a group's {MANY:,} matches are merged", _waits_during_merge())


def _round(scorer, cards, settle):
    """The processor's milliseconds for one of a round's taps, and for its save, with all that follows from them."""
    start = time.process_time()
    scorer.enter(cards)
    settle()
    entered = time.process_time()
    scorer.send(SaveRound(scorer.entered))
    settle()
    taps = len(cards["hearts"]) + 2
    return (entered - start) * 1000 / taps, (time.process_time() - entered) * 1000


def _scoring(where, scorer, held, settle):
    deals = (cards for match in season(30, seed=1) for cards in match["rounds"])
    if held:
        scorer.take_in(_history(held))
    times = {2: [], 200: []}
    for _ in range(REPEATS):
        _round(scorer.start(target=9999), next(deals), settle)
        times[2].append(_round(scorer, next(deals), settle))
    scorer.play(*(next(deals) for _ in range(198 - REPEATS // 2)))
    times[200] = [_round(scorer, next(deals), settle) for _ in range(REPEATS)]
    for number, rounds in times.items():
        tap, save = map(median, zip(*rounds, strict=True))
        yield f"Round {number} {where}, with {held:,} matches", f"a tap {tap:.2f} ms, a save {save:.1f} ms", "", None


def scoring(folder):
    """Without the screens."""
    # With Python's own handler, asyncio.Runner makes a `repr` of every result, which takes longer than a tap.
    interrupt = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        for held in (0, 5000):
            with closing(Scorer.over(Database.in_folder(folder / str(held)))) as alone:
                yield from _scoring("alone", alone, held, lambda: None)
            with closing(Town()) as town:
                yield from _scoring("in a group", town.phone().found(), held, lambda: town.wait(5))
    finally:
        signal.signal(signal.SIGINT, interrupt)
