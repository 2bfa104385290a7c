"""The picture cards that teach Goat 'n' Goat. Every score on them comes from the game itself."""

import re
from collections.abc import Sequence
from functools import partial

import flet as ft

from scorekeeper.games.goat_n_goat import GoatNGoat, MountainRound, SeriesRules, goats_each, passes
from scorekeeper.i18n.locale import _, p_
from scorekeeper.ui import theme
from scorekeeper.ui.panels.goat_n_goat.mountains import ASPECT, LOOKS, drawn, mountain_name
from scorekeeper.ui.panels.lessons import (
    ARROW,
    PLUS,
    SPACE,
    Figure,
    Lesson,
    Point,
    face_down,
    fan,
    number,
    ringed,
    total,
    worth,
)
from scorekeeper.ui.widgets.basics import line
from scorekeeper.ui.widgets.cards import SHAPE

_ROW = ("G1", "R2", "B1", "R4", "G2", "B5")
_COLLECTED = ("R5", "B8", "G4")


def _score(mountains: Sequence[str] = (), penalties: int = 0) -> int:
    pile = MountainRound(mountains=(tuple(mountains),), penalties=(penalties,))
    return GoatNGoat().score(pile, SeriesRules())[0]


def _draw_goat(card: str, height: float) -> ft.Control:
    _sign, fill, shape = LOOKS[card[0]]
    head = re.sub(r"</?svg.*?>|\n", "", theme.svg("goat"))
    face = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 72 100">'
        f'<rect x="1.5" y="1.5" width="69" height="96" rx="9" fill="{fill}" stroke="{theme.BADGE}" stroke-width="1.4"/>'
        f'<g fill="{theme.BADGE}"><g transform="translate(9 0) scale(1.5)">{shape}</g>'
        '<rect x="10" y="39" width="52" height="52" rx="8"/></g>'
        f'<g transform="translate(12 41) scale(.4)">{head}</g></svg>'
    )
    width = height * SHAPE
    size = max(theme.SMALLEST, height * 0.31)
    index = line(card[1], size, theme.BADGE, bold=True, grow=1, left=width * 0.13, top=height * 0.02)
    return ft.Stack([ft.Image(face, width=width, height=height), index], width=width, height=height)


def _goat(card: str) -> Figure:
    """A goat card, by its colour's letter and its number."""
    names = {
        "R": p_("goat-n-goat", "Red {number} goat", number=card[1]),
        "B": p_("goat-n-goat", "Blue {number} goat", number=card[1]),
        "G": p_("goat-n-goat", "Green {number} goat", number=card[1]),
    }
    return Figure(names[card[0]], SHAPE, partial(_draw_goat, card))


def _goats(*cards: str) -> Figure:
    return fan([_goat(card) for card in cards])


def _mountain(mountain: str) -> Figure:
    return Figure(mountain_name(mountain), ASPECT * 0.9, lambda height: drawn(mountain, height * 0.9))


def _penalties(count: int) -> Figure:
    return worth(face_down(count), _score(penalties=count), highest_wins=True)


def _trade(goats: Sequence[str], mountain: str) -> list[Figure]:
    numbers = [int(card[1]) for card in goats]
    adding = f"{' + '.join(map(str, numbers))} = {sum(numbers)}"
    won = worth(_mountain(mountain), _score([mountain]), highest_wins=True)
    return [fan([_goat(card) for card in goats], 0.62).captioned(adding), ARROW, won]


def _aim() -> Lesson:
    mountains = [worth(_mountain(each), _score([each]), highest_wins=True) for each in _COLLECTED]
    collect = p_("goat-n-goat", "Collect mountains. Each is worth its number, and the highest score wins.")
    avoid = p_("goat-n-goat", "Some of your goats may get turned face down. These penalty cards cost 1 point each.")
    return Lesson(_("The aim"), [Point(collect, mountains), Point(avoid, [_penalties(1)])])


def _setting_up(seats: int) -> Lesson:
    deal = p_(
        "goat-n-goat",
        "Shuffle the goats. Deal {each} to each player, and lay 6 face up in a row.",
        each=goats_each(seats),
    )
    table = [
        face_down(4, 0.04).captioned(p_("goat-n-goat", "The deck")),
        fan([_goat(card) for card in _ROW], SHAPE + 0.03).captioned(p_("goat-n-goat", "The row")),
    ]
    sort = p_(
        "goat-n-goat",
        "Lay out the red mountains from 3 to 9, and then the blue and the green. Anyone can take the first turn.",
    )
    mountains = [_mountain(f"R{height}") for height in range(3, 10)]
    return Lesson(_("Setting up"), [Point(deal, table), Point(sort, mountains)], depends_on_seats=True)


def _play() -> Lesson:
    choose = p_("goat-n-goat", "Play one or more goats from your hand. They must all have the same number.")
    pairs = [
        fan([_goat("R3"), _goat("B3")], 0.62).captioned(p_("goat-n-goat", "Allowed"), "good"),
        SPACE,
        fan([_goat("R3"), _goat("G1")], 0.62).captioned(p_("goat-n-goat", "Not allowed"), "bad"),
    ]
    stack = p_("goat-n-goat", "You have one stack for each colour. Put each goat on top of the stack of its colour.")
    stacking = [
        _goats("R1", "R2").captioned(p_("goat-n-goat", "Your stack")),
        PLUS,
        _goat("R3"),
        ARROW,
        _goats("R1", "R2", "R3"),
    ]
    return Lesson(p_("goat-n-goat", "Step 1: Play goats"), [Point(choose, pairs), Point(stack, stacking)])


def _play_lower() -> Lesson:
    safe = p_("goat-n-goat", "A goat is safe on top of the same number, or a smaller one.")
    level = [_goats("G1", "G3"), PLUS, _goat("G3"), ARROW, _goats("G1", "G3", "G3")]
    lower = p_(
        "goat-n-goat",
        "Is your goat smaller than the top card? Then that whole stack turns face down as penalty cards, and your"
        " goat starts a new stack.",
    )
    old = ("B2", "B4")
    new = _goat("B3").captioned(p_("goat-n-goat", "New stack"))
    falling = [_goats(*old), PLUS, _goat("B3"), ARROW, _penalties(len(old)), new]
    return Lesson(p_("goat-n-goat", "Step 1: Watch your stacks"), [Point(safe, level), Point(lower, falling)])


def _take() -> Lesson:
    take = p_(
        "goat-n-goat",
        "What number did you play? Take that many goats from the row into your hand. If you played 3s, take three.",
    )
    row = [ringed(_goat(card)) if at in (0, 2, 3) else _goat(card) for at, card in enumerate(_ROW)]
    limit = p_(
        "goat-n-goat",
        "Fill the row back up to 6 from the deck. You may hold 8 goats: any more become penalty cards.",
    )
    hand = _goats("R1", "B1", "G1", "G1", "R2", "B2", "R4", "G5").captioned(p_("goat-n-goat", "8 in your hand"))
    return Lesson(
        p_("goat-n-goat", "Step 2: Take goats"), [Point(take, row), Point(limit, [hand, PLUS, _penalties(1)])]
    )


def _climb() -> Lesson:
    trade = p_("goat-n-goat", "If you like, trade goats from one stack for one mountain of that colour.")
    price = p_(
        "goat-n-goat",
        "They must add up to the mountain’s number, or more. Discard those goats, and keep the others."
        " Your turn is over.",
    )
    points = [Point(trade, _trade(("R1", "R2", "R3"), "R6")), Point(price, _trade(("G3", "G3"), "G5"))]
    return Lesson(p_("goat-n-goat", "Step 3: Claim a mountain"), points)


def turn() -> list[Point]:
    """The three steps of a turn, in brief."""
    play = p_("goat-n-goat", "1. Play goats of one number onto your stacks.")
    take = p_("goat-n-goat", "2. Take as many goats as that number.")
    climb = p_("goat-n-goat", "3. If you like, trade goats for a mountain.")
    return [
        Point(play, [_goats("R1", "R2"), PLUS, ringed(_goat("R3"))]),
        Point(take, [number("3"), ARROW, _goat("G1"), _goat("B1"), _goat("R4")]),
        Point(climb, [_goats("R1", "R2", "R3"), ARROW, _mountain("R6")]),
    ]


def _end(rules: SeriesRules, seats: int) -> Lesson:
    if passes(seats) == 1:
        ending = p_("goat-n-goat", "The game ends when the deck runs out.")
    else:
        ending = p_(
            "goat-n-goat",
            "When the deck runs out, shuffle the discards into a new deck. When that runs out too, the game ends.",
        )
    penalties = 2
    pile = [worth(_mountain(each), _score([each]), highest_wins=True) for each in _COLLECTED]
    counting = [*pile, _penalties(penalties), total(_score(_COLLECTED, penalties))]
    count = p_(
        "goat-n-goat",
        "Add up your mountains, and take off 1 for each penalty card. Goats that are left over score nothing.",
    )
    return Lesson(_("The end"), [Point(ending), Point(count, counting), Point(who_wins(rules))])


def who_wins(rules: SeriesRules) -> str:
    if rules.target:
        return p_(
            "goat-n-goat",
            "Play more games until someone’s total is {target} or more. The highest total wins.",
            target=rules.target,
        )
    if (rules.games or 1) > 1:
        return p_(
            "goat-n-goat", "Play {games} games, and add up the scores. The highest total wins.", games=rules.games
        )
    return p_("goat-n-goat", "The highest score wins. Players who tie share the win.")


def lessons(rules: SeriesRules, seats: int) -> list[Lesson]:
    whole_turn = Lesson(p_("goat-n-goat", "A whole turn"), turn())
    return [_aim(), _setting_up(seats), _play(), _play_lower(), _take(), _climb(), whole_turn, _end(rules, seats)]
