"""`python -m tests.formats.generated [COUNT [FIRST_SEED]]` reads generated sheets, and says how it went."""

import sys
from collections import Counter

from scorekeeper.formats.reading import Options
from tests.formats.generated.answering import read_with_answers, what_the_writer_knows
from tests.formats.generated.writing import written


def main(count=2000, first=0):
    tally = Counter()
    codes = Counter()
    for seed in range(first, first + count):
        sheet = written(seed)
        kind = "untidy" if sheet.shapes else "clean"
        for told, options in (("told nothing", Options()), ("told the game", what_the_writer_knows(sheet))):
            outcome = read_with_answers(sheet, options)
            tally[kind, told, "sheets"] += 1
            tally[kind, told, "questions"] += len(outcome.asked)
            if outcome.asked:
                tally[kind, told, "asked"] += 1
                codes.update((kind, told, code) for code in outcome.asked)
            if outcome.fault:
                tally[kind, told, outcome.fault.partition(":")[0].lower()] += 1
                print(f"Seed {seed}, {told}, after {outcome.asked}. {outcome.fault}")
            elif outcome.asked and kind == "clean" and told == "told the game":
                print(f"Seed {seed}, {told}, is clean and asks {outcome.asked}.")
    for key, number in [*sorted(tally.items()), *sorted(codes.items())]:
        print(f"{number:6}  {', '.join(key)}")


main(*map(int, sys.argv[1:]))
