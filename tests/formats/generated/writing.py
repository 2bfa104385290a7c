"""Writing a history down as people do."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from random import Random
from statistics import fmean

from tests.formats.generated.history import KNOWN_GAMES, OTHER_GAMES, History, history
from tests.formats.test_workbook import workbook

# The words for date, game, round, player, score, total, wins, week and table.
WORDS = [
    "Date|Game|Round|Player|Score|Total|Wins|Week|Table",
    "Datum|Spiel|Runde|Spieler|Punkte|Summe|Siege|Woche|Tisch",
    "Fecha|Juego|Mano|Jugador|Puntos|Total|Victorias|Semana|Mesa",
    "Date|Jeu|Manche|Joueur|Points|Somme|Victoires|Semaine|Table",
    "日付|ゲーム|ラウンド|名前|得点|合計|勝数|週|卓",
]
GERMAN_MONTHS = "Januar Februar März April Mai Juni Juli August September Oktober November Dezember"
DATES = {
    "ymd": [str, lambda day: f"{day.year}年{day.month}月{day.day}日", lambda day: f"{day:%Y/%m/%d} 19:30"],
    "dmy": [
        lambda day: f"{day.day}.{day.month}.{day:%y}",
        lambda day: f"{day:%d/%m/%Y}",
        lambda day: f"{day.day}. {GERMAN_MONTHS.split()[day.month - 1]} {day.year}",
    ],
    "mdy": [lambda day: f"{day.month}/{day.day}/{day.year}", lambda day: f"{day:%a, %b %d, %Y}"],
}
# The reader knows none of these words, so only the cells can give them away.
STRANGE_HEADINGS = ["Uke", "Kerta", "Sache", "Vuosi", "Rad", "Omgång", "Extra", "Ref"]
STRANGE_LABELS = ["Pints owed", "Voitot", "Segre", "Crowns", "So far", "Bragging rights"]
REMARKS = ['# "Duck", "duck again"', "# tea; then 2, 3, 4", '# he said "no', "#3 was a misdeal", "# 5 6 7 8", "#"]
NOTES = ["rainy night;", "at Pia's; 2 pizzas", 'a "close" one', "late, 3 left", "fun|ish", "", "", ""]


@dataclass
class Written:
    """A sheet, and what its writer knows about it."""

    history: History
    totals: str
    data: bytes = b""
    shapes: set[str] = field(default_factory=set)
    """What it has beyond a heading and its scores."""
    names: str = "across"
    names_games: bool = False
    date_order: str | None = None
    no_scores: set[str] = field(default_factory=set)
    """The headings and the labels of what must be left out."""
    footers: set[str] = field(default_factory=set)
    """Each footer's filled cells, with spaces between."""
    tabs: tuple[str, ...] = ()


class Writer:
    def __init__(self, seed, is_clean):
        self.rng = Random(seed)
        self.is_clean = is_clean
        keys = ("date", "game", "round", "player", "score", "total", "wins", "week", "table")
        self.words = dict(zip(keys, self.rng.choice([WORDS[0], *WORDS]).split("|"), strict=True))

    def has(self, shape, chance):
        """Whether the sheet gets a shape that a clean one lacks."""
        if self.is_clean or self.rng.random() >= chance:
            return False
        self.sheet.shapes.add(shape)
        return True

    def write(self):
        rng = self.rng
        totals = rng.choice(["final"] * 4 + ["per-round", "per-round", "running"])
        if totals == "final":
            every = [*KNOWN_GAMES, *OTHER_GAMES]
            games = rng.sample(every, rng.randint(2, 5)) if rng.random() < 0.45 else [rng.choice(every[:2] * 3 + every)]
            count = rng.choice([3, 4, 5, 6, 8, 12, 20, 40])
        else:
            games = [rng.choice(["Goat", "Hearts"] * 4 + list(OTHER_GAMES))]
            count = rng.choice([1, 1, 2, 3, 5])
        made = history(rng, games, count, is_club=rng.random() < 0.35, has_rounds=totals != "final")
        self.sheet = sheet = Written(made, totals, names_games=len(games) > 1 or rng.random() < 0.15)
        sheet.date_order = rng.choice([*DATES, *DATES, None])
        if sheet.date_order:
            self.spell_date = rng.choice(DATES[sheet.date_order])
        is_long = rng.random() < 0.22
        table = self.long() if is_long else self.wide()
        sheet.data = self.saved(table)
        return sheet

    def lines(self):
        """Each line's match, its number, its round's number and its scores."""
        for number, match in enumerate(self.sheet.history.matches, 1):
            if self.sheet.totals == "final":
                rows = [tuple(match.totals.values())]
            elif self.sheet.totals == "running":
                rows = accumulate(match.rounds, lambda a, b: tuple(map(sum, zip(a, b, strict=True))))
            else:
                rows = match.rounds
            for turn, row in enumerate(rows, 1):
                yield match, number, turn, dict(zip(match.names, row, strict=True))

    def keys(self, lines, must_part_matches):
        """The columns that say when, what and which, as a heading and a cell for each line."""
        sheet, words = self.sheet, self.words
        columns = []
        if sheet.date_order:
            columns.append([words["date"], *(self.spell_date(match.day) for match, *_ in lines)])
        if sheet.names_games:
            columns.append([words["game"], *(match.game for match, *_ in lines)])
        has_rounds = sheet.totals != "final" and self.rng.random() < 0.7
        if (must_part_matches and not has_rounds) or self.rng.random() < 0.2:
            heading = "Match" if sheet.names_games else words["game"]
            columns.insert(self.rng.choice([0, len(columns)]), [heading, *(number for _, number, *_ in lines)])
        if has_rounds:
            columns.append([words["round"], *(turn for _, _, turn, _ in lines)])
        return columns

    def wide(self):
        sheet, rng = self.sheet, self.rng
        lines = list(self.lines())
        is_final = sheet.totals == "final"
        keys = self.keys(lines, must_part_matches=not is_final and len(sheet.history.matches) > 1)
        is_club = len(sheet.history.roster) > len(sheet.history.matches[0].names)
        away = 0 if is_club and self.has("zeros for the absent", 0.35) else rng.choice(["", "", "-", "x"])
        players = [[name, *(scores.get(name, away) for *_, scores in lines)] for name in sheet.history.roster]
        if sheet.date_order and self.has("a date only where it changes", 0.15):
            dates = next(column for column in keys if column[0] == self.words["date"])
            dates[2:] = ["" if day == above else day for above, day in pairwise(dates[1:])]
        before, after = [], []
        headings = rng.sample(STRANGE_HEADINGS, 2)
        for heading in headings:
            if self.has("an extra column", 0.25):
                column = self.extra_column(lines, heading)
                sheet.no_scores.add(column[0])
                rng.choice([before, keys, after]).append(column)
        if self.has("notes", 0.2):
            after.append(["Notes", *(rng.choice(NOTES) for _ in lines)])
        if is_final and self.has("a column of winners", 0.1):
            after.append(["Winner", *(min(match.winners) for match, *_ in lines)])
        rows = [list(row) for row in zip(*before, *keys, *players, *after, strict=True)]
        left = len(before) + len(keys)
        rows += self.footers(left, len(after))
        if is_final and sheet.date_order and len(lines) > 7 and not sheet.footers and self.has("tabs", 0.2):
            return self.by_year(rows, lines)
        if len(rows) < 60 and len(keys) == 1 and not (before or after) and rng.random() < 0.3:
            sheet.names = "down"
            rows[0][0] = rng.choice([self.words["player"], rows[0][0]]) if not is_final else rows[0][0]
            return {"": [list(row) for row in zip(*rows, strict=True)]}
        return {"": rows}

    def extra_column(self, lines, strange):
        rng = self.rng
        first = lines[0][0].day
        kinds = [
            (self.words["week"], [(match.day - first).days // 7 + 1 for match, *_ in lines]),
            (self.words["week"], [match.day.isocalendar().week for match, *_ in lines]),
            ("Year", [match.day.year for match, *_ in lines]),
            (self.words["table"], [match.table for match, *_ in lines]),
            ("Players", [len(match.names) for match, *_ in lines]),
            ("ID", [4100 + number for _, number, *_ in lines]),
            ("No.", list(range(1, len(lines) + 1))),
            (self.words["total"], [sum(scores.values()) for *_, scores in lines]),
            ("Minutes", [rng.choice([30, 45, 60, 90]) for _ in lines]),
            ("Beers", [rng.randint(1, 8) for _ in lines]),
            ("Highest", [max(scores.values()) for *_, scores in lines]),
        ]
        # Among scores as small as itself, nothing could tell a column of small counts from a player's.
        is_low = min(score for *_, scores in lines for score in scores.values()) < 17
        heading, values = rng.choice([kind for kind in kinds if kind[0] != "Beers" or not is_low])
        is_strange = rng.random() < 0.6 or heading in self.sheet.no_scores
        return [strange if is_strange else heading, *values]

    def footers(self, left, right):
        sheet, rng = self.sheet, self.rng
        matches, roster = sheet.history.matches, sheet.history.roster
        totals = [[match.totals[name] for match in matches if name in match.names] or [0] for name in roster]
        wins = Counter(name for match in matches for name in match.winners)
        kinds = [(self.words["total"], [sum(each) for each in totals])]
        if sheet.totals == "final":
            kinds += [
                (self.words["wins"], [wins[name] for name in roster]),
                ("Games played", [len([match for match in matches if name in match.names]) for name in roster]),
                ("Average", [round(fmean(each), rng.choice([None, 1])) for each in totals]),
                ("Best", [min(each) for each in totals]),
            ]
        elif len(matches) > 1:
            return []
        rows = []
        for (label, values), strange in zip(rng.sample(kinds, len(kinds)), STRANGE_LABELS[:2], strict=False):
            if self.has("a footer", 0.3):
                margin = [""] * left
                if left:
                    margin[rng.choice([0, 0, left - 1])] = rng.choice([label, label, strange, ""])
                rows += [[""] * (left + len(roster) + right)] if rng.random() < 0.3 else []
                rows.append([*margin, *values, *[""] * right])
                sheet.no_scores |= {label, strange}
                sheet.footers.add(" ".join(str(cell) for cell in rows[-1] if cell != ""))
        return rows

    def by_year(self, rows, lines):
        tabs = {}
        for row, (match, *_) in zip(rows[1:], lines, strict=True):
            tabs.setdefault(str(match.day.year), [rows[0]]).append(row)
        self.sheet.tabs = tuple(tabs)
        if self.has("a tab of standings", 0.4):
            tabs["League"] = [["Name", "Played", "Won", "Points"], *([n, 9, 2, 14] for n in self.sheet.history.roster)]
        return tabs

    def long(self):
        sheet, rng = self.sheet, self.rng
        sheet.names = "down"
        lines = list(self.lines())
        keys = self.keys(lines, must_part_matches=True)
        has_parts = sheet.totals == "final" and self.has("a score in parts", 0.4)
        has_sum = not has_parts or rng.random() < 0.7
        who = "Competitor" if has_parts and rng.random() < 0.3 else self.words["player"]
        rows = [[*(column[0] for column in keys), who]]
        rows[0] += ["tricks", "bonus", "melds"] if has_parts else []
        rows[0] += [self.words[rng.choice(["score", "total"])]] if has_sum else []
        for at, (*_, scores) in enumerate(lines, 1):
            for name, score in scores.items():
                bonus, melds = rng.randrange(10), rng.randrange(15)
                parts = [score - bonus - melds, bonus, melds] if has_parts else []
                rows.append([*(column[at] for column in keys), name, *parts, *([score] if has_sum else [])])
        return {"": rows}

    def saved(self, tabs):
        rng = self.rng
        if "" not in tabs:
            return workbook(**tabs)
        rows = tabs[""]
        if self.has("a title", 0.2):
            rows = [[rng.choice(["Cards, at ours", "Our league since 2019", "Thursdays; top 10"])], [], *rows]
        if self.has("a workbook", 0.04):
            self.sheet.footers = {re.sub(r"\.0\b", "", footer) for footer in self.sheet.footers}  # 3.0 shows as 3.
            return workbook(Scores=rows)
        out = io.StringIO()
        quoting = rng.choice([csv.QUOTE_MINIMAL] * 4 + [csv.QUOTE_ALL])
        csv.writer(out, delimiter=rng.choice(",,,;\t|"), quoting=quoting, lineterminator="\n").writerows(rows)
        lines = out.getvalue().splitlines()
        while self.has("a remark", 0.2):
            lines.insert(rng.choice([0, rng.randrange(len(lines) + 1)]), rng.choice(REMARKS))
        return rng.choice(["\n", "\r\n"]).join(lines).encode(rng.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16"]))


def written(seed):
    """One sheet in four is clean."""
    return Writer(seed, is_clean=seed % 4 == 0).write()
