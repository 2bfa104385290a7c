"""Reading a generated sheet as its writer would, who answers each question truthfully."""

from dataclasses import dataclass, field, replace

from scorekeeper.formats.files import read_file
from scorekeeper.formats.reading import Options, SheetQuestion, with_answer
from scorekeeper.i18n.sentences import say
from scorekeeper.refusal import Refusal
from tests.formats.generated.history import KNOWN_GAMES, wins_at

MOST_QUESTIONS = 12


@dataclass
class Outcome:
    asked: list[str] = field(default_factory=list)
    """Each question's code."""
    fault: str = ""
    """Empty where the matches came out right."""


def what_the_writer_knows(sheet):
    """The options that say what the sheet cannot: its game, and what its numbers are where the cards do not show."""
    games = sheet.history.games
    is_proved = sheet.totals != "final" and games[0] in ("Goat", "Hearts")
    options = Options(totals=None if is_proved else sheet.totals, date_order=sheet.date_order)
    if sheet.names_games:
        return replace(options, wins={game: wins_at(game) for game in games})
    if games[0] not in KNOWN_GAMES:
        return replace(options, game="other", rules={"wins": wins_at(games[0])})
    return options if is_proved else replace(options, game=KNOWN_GAMES[games[0]])


def scored_in(match):
    return {name for name, total in match.totals.items() if total}


def is_true(sheet, question, answer):
    ((key, value),) = answer.items()
    games = sheet.history.games
    if question.code == "short-table":
        others = {*question.facts["names"]}
        zeros = [{*match.names} - others for match in sheet.history.matches if others == scored_in(match)]
        name = question.facts["zeros"].get(value[0])
        return {name} in zeros if name else not any(zeros)
    if key in ("skip", "keep"):
        is_no_score = value[0] in sheet.no_scores or question.facts.get("value") in sheet.footers
        return is_no_score == (key == "skip")
    if key == "wins":
        return all(game in games and wins_at(game) == wins for game, wins in value.items())
    if question.code == "game-assumed":
        return value == KNOWN_GAMES.get(games[0], "other")
    if key == "players":
        return {*sheet.history.everyone} <= {*value} and not {*value} & sheet.no_scores
    truths = {
        "totals": sheet.totals,
        "game": None if sheet.names_games else KNOWN_GAMES.get(games[0], "other"),
        "rules": {"wins": wins_at(games[0])},
        "names": sheet.names,
        "zeros": "absent" if "zeros for the absent" in sheet.shapes else "score",
        "date_order": sheet.date_order,
        "tabs": sheet.tabs,
    }
    return key in truths and truths[key] == value


def read_with_answers(sheet, options):
    outcome = Outcome()
    while len(outcome.asked) < MOST_QUESTIONS:
        try:
            reading = read_file(sheet.data, options)
            question = reading.question or reading.assumed
        except SheetQuestion as caught:
            question = caught
        except Refusal as refusal:
            return replace(outcome, fault=f"Dead end: {say(refusal)}")
        if not question:
            return replace(outcome, fault=difference(sheet, reading))
        outcome.asked.append(question.code)
        true = [answer for answer in question.answers if is_true(sheet, question, answer)]
        if not true:
            return replace(outcome, fault=f"Dead end: {say(question)}")
        for answer in true if question.code == "who-wins" else true[:1]:
            options = replace(options, **with_answer(options, answer))
    return replace(outcome, fault=f"Dead end: it goes on asking. {say(question)}")


def difference(sheet, reading):
    """How the matches that were read differ from those that were written, in any order."""

    def facts(day, totals, winners, game):
        return str(day), sorted(totals.items()), sorted(winners), game if sheet.names_games else ""

    wanted = [facts(m.day if sheet.date_order else None, m.totals, m.winners, m.game) for m in sheet.history.matches]
    found = []
    for match in reading.matches:
        totals = dict(zip(match.everyones_names, match.standings.everyones, strict=True))
        winners = [match.names[seat] for seat in match.standings.winners]
        day = match.started_at and match.started_at.date()
        found.append(facts(day, totals, winners, match.game.title.replace("’", "'")))
    if sorted(found) == sorted(wanted):
        return ""
    return f"Misread: {[m for m in found if m not in wanted][:1]} for {[m for m in wanted if m not in found][:1]}"
