import csv
import io
from itertools import accumulate

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from scorekeeper.formats.backup import match_in_backup, write_backup
from scorekeeper.formats.own_csv import write_csv
from scorekeeper.i18n.sentences import say
from scorekeeper.refusal import Refusal
from tests.formats.support import SAMPLES, read
from tests.formats.test_round_trips import MATCHES
from tests.formats.test_workbook import SCORES, unzipped, workbook, zipped

seeded = settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=150,
    suppress_health_check=HealthCheck,
    phases=[Phase.generate],
)
PEOPLE = ["Ann", "Zoë", "José", "Jack", "Mary Ann", "O'Neil", "Lee, Jr", "Player 2"]
SPELLINGS = ["{}".format, "{:+}".format, "{:.1f}".format, " {} ".format, lambda n: f"{n:.2f}".replace(".", ",")]


@st.composite
def four_handed_round(draw):
    cuts = sorted(draw(st.lists(st.integers(0, 13), min_size=3, max_size=3)))
    points = [b - a for a, b in zip([0, *cuts], [*cuts, 13], strict=True)]
    points[draw(st.integers(0, 3))] += 13
    points[draw(st.integers(0, 3))] -= 10
    return tuple(points)


def wide(draw, names, rows, totals, spell):
    counter = draw(st.sampled_from(["Round", "hand", "#", "No.", "round_number", ""]))
    check = [16] * draw(st.booleans())
    body = [[number, *map(spell, row), *check] for number, row in enumerate(rows, 1)]
    ending = draw(st.sampled_from([[], [["Total", *totals]], [["", *totals]], [[], ["Totals"], ["", *totals]]]))
    lines = [[counter, *names], *body, *ending]
    # Without round numbers, a round and its totals look like the same round twice.
    is_bare = len(rows) > 1 and draw(st.booleans())
    return [line[1:] for line in lines] if is_bare else lines


def long(draw, names, rows, _totals, spell):
    lines = [[n, name, spell(row[seat]), seat] for n, row in enumerate(rows, 1) for seat, name in enumerate(names)]
    header = draw(st.sampled_from([["Round", "Player", "Score", "Seat"], ["DEAL_NO", "name", "total", "seat"]]))
    order = draw(st.permutations(range(4)))
    return [[line[column] for column in order] for line in (header, *draw(st.permutations(lines)))]


@pytest.mark.slow
@seeded
@given(st.data(), st.permutations(PEOPLE), st.lists(four_handed_round(), min_size=1, max_size=6))
def test_any_spelling_of_a_sheet_reads_the_same(data, people, rounds):
    def one_of(*choices):
        return data.draw(st.sampled_from(choices))

    running = list(accumulate(rounds, lambda a, b: tuple(map(sum, zip(a, b, strict=True)))))
    lines = one_of(wide, long)(data.draw, people[:4], one_of(rounds, running), running[-1], one_of(*SPELLINGS))
    out = io.StringIO()
    quoting = one_of(csv.QUOTE_MINIMAL, csv.QUOTE_ALL)
    writer = csv.writer(out, delimiter=one_of(*",;\t|"), lineterminator=one_of("\n", "\r\n", "\r"), quoting=quoting)
    writer.writerows([*one_of([], [["Goat night"], []], [["Played", "2024-03-01"]]), *lines])
    encoding = one_of("utf-8", "utf-8-sig", "utf-16", "cp1252")
    text = out.getvalue().replace("-", "-" if encoding == "cp1252" else one_of("-", "−"))
    (match,) = read(text.encode(encoding)).matches
    assert (match.names, match.standings.scores) == (tuple(people[:4]), tuple(rounds))


def is_read_or_refused_in_words(data, **options):
    try:
        reading = read(data, **options)
    except Refusal as refusal:
        return bool(say(refusal) and say(refusal, in_app=True))
    return all(say(caution) for index in range(len(reading.matches)) for caution in reading.cautions(index))


@seeded
@given(st.binary(max_size=200))
def test_arbitrary_bytes(data):
    assert is_read_or_refused_in_words(data)


WORDS = "Ann Ben Cy Di Jack Total Round Game Player Score Date Notes Rank # x - 0 1 2 3 16 -10 1.5 2024-03-01 ²"


@seeded
@given(st.lists(st.lists(st.sampled_from(["", *WORDS.split()]), max_size=6), max_size=7))
def test_arbitrary_cells(rows):
    assert is_read_or_refused_in_words("\n".join(map(",".join, rows)))


FILES = [path.read_bytes() for path in sorted(SAMPLES.glob("*.?sv"))]
FILES += [(SAMPLES / name).read_bytes() for name in ("bg_stats.json", "excel_97.xls", "libreoffice.ods")]
FILES += [write_csv(MATCHES).encode(), write_backup({"matches": map(match_in_backup, MATCHES)}).encode()]
BOOK = unzipped(workbook(Sheet=SCORES))
PIECES = st.binary(max_size=2) | st.sampled_from([b",", b"\n", b'"', b"0", b"-", b"null", b"[]", b"Total", b"\\ud800"])
EDITS = st.lists(st.tuples(st.integers(0, 10_000), st.integers(0, 4), PIECES), min_size=1, max_size=4)


def mutated(data, edits):
    for offset, length, piece in edits:
        at = offset % (len(data) + 1)
        data = data[:at] + piece + data[at + length :]
    return data


@pytest.mark.slow
@settings(seeded, max_examples=100)
@given(st.sampled_from(FILES), EDITS)
def test_mutated_files(data, edits):
    assert is_read_or_refused_in_words(mutated(data, edits))


OPTIONS = [{}, {"totals": "final"}, {"game": "other"}, {"as_typed": True}, {"blanks": "absent"}, {"past_end": "count"}]


@pytest.mark.long
@settings(seeded, max_examples=1200)
@given(st.sampled_from(FILES), EDITS, st.sampled_from([*OPTIONS, {"names": "down"}, {"date_order": "ymd"}]))
def test_many_mutated_files_with_any_answer(data, edits, options):
    assert is_read_or_refused_in_words(mutated(data, edits), **options)


@settings(seeded, max_examples=60)
@given(st.sampled_from(sorted(BOOK)), EDITS)
def test_mutated_workbooks(member, edits):
    assert is_read_or_refused_in_words(zipped(BOOK | {member: mutated(BOOK[member], edits)}))
