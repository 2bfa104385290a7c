"""`make bench`, or `make bench ARGS="league phone.taps"` for some of it. It prints Markdown tables.

A benchmark is a public generator in one of this folder's modules. It is given an empty folder, and yields rows:
what was measured, the figure, its limit, and whether that was met (None, if there is no limit).
"""

import sys
import tempfile
import traceback
from importlib import import_module
from inspect import isgeneratorfunction
from pathlib import Path
from pkgutil import iter_modules


def benchmarks():
    for found in iter_modules([str(Path(__file__).parent)]):
        if not found.name.startswith("_"):
            module = import_module(f"tests.benchmarks.{found.name}")
            for name, value in vars(module).items():
                if isgeneratorfunction(value) and value.__module__ == module.__name__ and not name.startswith("_"):
                    yield f"{found.name}.{name}", value


def chosen(names):
    known = dict(benchmarks())
    picked = {name: [full for full in known if name in (full, full.partition(".")[0])] for name in names or known}
    if unknown := [name for name, matches in picked.items() if not matches]:
        sys.exit(f"No benchmark is called {', '.join(unknown)}. There are: {', '.join(known)}")
    return {full: known[full] for matches in picked.values() for full in matches}


def main(names):
    failed = []
    for name, benchmark in chosen(names).items():
        print(f"\n`{name}`\n\n| Measure | Measured | Must reach | Met |\n|---|---|---|---|", flush=True)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            try:
                for measure, measured, goal, is_met in benchmark(Path(folder)):
                    verdict = "" if is_met is None else "yes" if is_met else "**missed**"
                    print(f"| {measure} | {measured} | {goal} | {verdict} |", flush=True)
            except Exception:  # The rest are still worth their wait.
                traceback.print_exc()
                failed.append(name)
    return f"Could not run: {', '.join(failed)}" if failed else None


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
