"""One small match, and ways to write it down and read it back."""

from pathlib import Path

import pytest

from scorekeeper.formats.files import read_file
from scorekeeper.formats.reading import Options
from scorekeeper.i18n.sentences import say
from scorekeeper.refusal import Refusal

SAMPLES = Path(__file__).parent.parent / "data" / "sheets"
NAMES = ("Ann", "Ben", "Cy", "Di")
ROUNDS = ((17, 6, -7, 0), (0, 13, 13, -10), (3, -5, 18, 0))
HEAD = "Ann,Ben,Cy,Di\n"
BODY = "17,6,-7,0\n0,13,13,-10\n3,-5,18,0\n"
RUNNING = "17,6,-7,0\n17,19,6,-10\n20,14,24,-10\n"


def beside(before=("", "", ""), after=("", "", "")):
    """The three rounds, each between other cells."""
    return "".join(f"{a}{row}{b}\n" for a, row, b in zip(before, BODY.split(), after, strict=True))


COUNTED = beside(("1,", "2,", "3,"))
NUMBERED = f"Round,{HEAD}{COUNTED}"


def read(data, **options):
    return read_file(data.encode() if isinstance(data, str) else data, Options(**options))


def result(data, **options):
    """The names, scores and caution codes of a file's one match."""
    reading = read(data, **options)
    (match,) = reading.matches
    cautions = reading.cautions(0)
    assert all(say(caution).endswith((".", "?")) for caution in cautions)
    return match.names, match.standings.scores, [caution.code for caution in cautions]


def totals(data, **options):
    """Each match's totals, by name."""
    return [dict(zip(m.names, m.standings.totals, strict=True)) for m in read(data, **options).matches]


def warnings(data, **options):
    reading = read(data, **options)
    return [say(caution) for index in range(len(reading.matches)) for caution in reading.cautions(index)]


def refused(data, **options):
    with pytest.raises(Refusal) as caught:
        read(data, **options)
    return say(caught.value)


def as_they_stand(written):
    """A backup's matches, without their pasts."""
    past = ("changes", "earlier", "source", "known_until")
    return [{key: value for key, value in match.items() if key not in past} for match in written]
