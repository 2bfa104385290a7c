"""The picture cards that teach Goat and Hearts. Every score on them comes from the rules in force."""

from collections.abc import Sequence
from functools import partial
from typing import cast

import flet as ft

from scorekeeper.games.goat import Goat
from scorekeeper.games.goat.rules import (
    FACES,
    HEARTS,
    RANKS,
    GoatRules,
    MoonChoice,
    cards_each,
    left_over,
    points_for,
    singles,
)
from scorekeeper.i18n.cards import card_name, rank_letter, the_card
from scorekeeper.i18n.figures import listed, plain
from scorekeeper.i18n.locale import _, np_, p_
from scorekeeper.ui import theme
from scorekeeper.ui.panels.goat.guide import how_to_deal
from scorekeeper.ui.panels.lessons import (
    ARROW,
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
from scorekeeper.ui.widgets.basics import CENTRE
from scorekeeper.ui.widgets.cards import SHAPE, SUITS, playing_card

_FOLLOWED = ("7C", "KC", "4C", "9C", "5C", "TC")
_NOT_FOLLOWED = ("6D", "9D", "AH", "4D", "8D", "5D")
"""Two tricks, each cut short to the number of players."""


def card(face: str) -> Figure:
    def draw(height: float) -> ft.Control:
        drawn = playing_card(rank_letter(face[0]), SUITS[face[1]], "taken", height, goat=face == FACES["queen"])
        cast("ft.Stack", drawn).rotate = 0  # These lie square.
        return drawn

    return Figure(card_name(face), SHAPE, draw)


def cards(*faces: str) -> Figure:
    return fan([card(face) for face in faces], 0.4)


def _score(rules: GoatRules, hearts: int = 0, keys: Sequence[str] = ()) -> int:
    """What a pile with so many hearts and these single cards scores."""
    return points_for((hearts,), dict.fromkeys(keys, 0), rules)[0]


def _singles(rules: GoatRules, *, hurting: bool) -> list[Figure]:
    return [
        worth(card(single.face), _score(rules, keys=[single.key]), highest_wins=False)
        for single in singles(rules)
        if (single.points > 0) == hurting
    ]


def _aim(rules: GoatRules, queen: str) -> Lesson:
    avoid = p_("goat", "Points are bad: the lowest score wins. Try not to take these cards.")
    hearts = worth(card("8H"), _score(rules, hearts=1), highest_wins=False)
    points = [Point(avoid, [hearts, *_singles(rules, hurting=True)]), Point(queen)]
    if helping := _singles(rules, hurting=False):
        wanted = listed([the_card(single.face) for single in singles(rules) if single.points < 0])
        points.append(Point(p_("goat", "Try to take {cards}, to lower your score.", cards=wanted), helping))
    return Lesson(_("The aim"), points)


def _setting_up(rules: GoatRules, seats: int) -> Lesson:
    draw = p_("goat", "Use 52 cards, with no jokers. Everyone turns up one card, and the lowest deals first.")
    turned = [card("9D"), ringed(card("3S")).captioned(p_("goat", "Deals")), card("KC")]
    hands = [face_down(3, 0.08).captioned(str(cards_each(seats)))] * seats
    if spare := left_over(seats):
        hands += [SPACE, face_down(spare, 0.04).captioned(p_("goat", "{number} out", number=spare))]
    points = [Point(draw, turned), Point(how_to_deal(rules, seats), hands)]
    return Lesson(_("Setting up"), points, depends_on_seats=True)


def lead() -> Lesson:
    first = p_("goat", "The player on the dealer’s left plays any card, face up. That is called leading.")
    return follow(Point(first, [card(_FOLLOWED[0])]))


def follow(leading: Point) -> Lesson:
    """The card on playing to a trick, after a game's own way to lead."""
    rule = p_(
        "goat", "Going clockwise, everyone plays one card of the same suit. If you have none, play any card you like."
    )
    hands = [
        cards("8H", "4C", "KC").captioned(p_("goat", "Must play a club")),
        SPACE,
        cards("8H", "6D", "QS").captioned(p_("goat", "No clubs: any card")),
    ]
    return Lesson(p_("goat", "Play a card each"), [leading, Point(rule, hands)])


def _trick(faces: Sequence[str]) -> list[Figure]:
    suit = faces[0][1]
    highest = max((face for face in faces if face[1] == suit), key=lambda face: RANKS.index(face[0]))
    figures = [card(face) for face in faces]
    figures[0] = figures[0].captioned(p_("goat", "Led"))
    figures[faces.index(highest)] = ringed(card(highest)).captioned(p_("goat", "Takes it"), "good")
    return figures


def _take(seats: int) -> Lesson:
    highest = p_("goat", "These cards are a trick. The highest card of the suit led takes them all. Aces are high.")
    other = p_("goat", "A card of another suit cannot win. The winner keeps the trick in a pile, and leads next.")
    points = [Point(highest, _trick(_FOLLOWED[:seats])), Point(other, _trick(_NOT_FOLLOWED[:seats]))]
    return Lesson(p_("goat", "Take the trick"), points)


def _count(rules: GoatRules) -> Lesson:
    def pile(hearts: Sequence[str], keys: Sequence[str]) -> list[Figure]:
        held = [worth(cards(*hearts), _score(rules, len(hearts)), highest_wins=False)]
        for single in singles(rules):
            if single.key in keys:
                held.append(worth(card(single.face), _score(rules, keys=[single.key]), highest_wins=False))
        return [*held, total(_score(rules, len(hearts), keys))]

    count = p_("goat", "When all the cards are played, the round is over. Count the points in your pile.")
    others = [single.key for single in singles(rules)[1:]]
    rest = p_("goat", "Most clubs, diamonds and spades are worth nothing.")
    worthless = [face for face in ("KC", "9D", "4S", "7C") if face not in rules.extras]
    blanks = cards(*worthless[:2]).captioned(plain(_score(rules)))
    points = [Point(count, pile(("3H", "8H", "KH"), ["queen"])), Point(rest, [blanks, *pile(("5H", "AH"), others)])]
    return Lesson(p_("goat", "Count your points"), points)


def _moon(rules: GoatRules) -> Lesson:
    hurting = [single for single in singles(rules) if single.points > 0]

    def paid(choice: MoonChoice) -> list[Figure]:
        mine, theirs = points_for((HEARTS, 0), {single.key: 0 for single in hurting}, rules, choice)
        return [
            _player(0, mine).captioned(p_("goat", "You"), "good"),
            _player(1, theirs).captioned(p_("goat", "The others")),
        ]

    shoot = p_(
        "goat",
        "Take all 13 hearts and {cards} in one round, and you have shot the moon!",
        cards=listed([the_card(single.face) for single in hurting]),
    )
    hearts = cards("2H", "3H", "4H", "KH", "AH").captioned(p_("goat", "All 13 hearts"))
    everything = [hearts, *(card(single.face) for single in hurting)]
    if rules.moon == "choice":
        prize = Point(p_("goat", "Then you choose one of these two scores."), [*paid("add"), SPACE, *paid("subtract")])
    elif rules.moon == "subtract":
        prize = Point(p_("goat", "Then those points come off your total instead."), paid("subtract"))
    else:
        prize = Point(p_("goat", "Then you score nothing, and each of the others gets those points."), paid("add"))
    points = [Point(shoot, everything), prize]
    if rules.sun:
        points.append(Point(p_("goat", "If you took every trick too, it counts double.")))
    return Lesson(p_("goat", "Shooting the moon"), points)


def _draw_player(seat: int, points: int, height: float) -> ft.Control:
    figures = number(plain(points)).draw(height * min(0.9, 2.2 / len(plain(points))))
    edge = ft.Border.all(height * 0.06, theme.DISCS[seat])
    return ft.Container(
        figures,
        width=height,
        height=height,
        alignment=CENTRE,
        bgcolor=theme.CARD,
        border=edge,
        shape=ft.BoxShape.CIRCLE,
    )


def _player(seat: int, points: int) -> Figure:
    """A score, in a ring of a player's colour."""
    return Figure(plain(points), 1.1, partial(_draw_player, seat, points))


def _end(rules: GoatRules) -> Lesson:
    again = p_("goat", "Add each round’s points to your total. The player on the dealer’s left deals next.")
    if rules.target:
        ending = p_(
            "goat",
            "The match ends after a round in which someone reaches {target}. The lowest total wins.",
            target=rules.target,
        )
    else:
        ending = np_(
            "goat",
            "The match ends after {count} round. The lowest total wins.",
            "The match ends after {count} rounds. The lowest total wins.",
            rules.rounds or 0,
        )
    last = rules.target or 100
    totals = (last * 3 // 4 + 2, last // 3, last + 4)
    winners = Goat().leaders(totals, range(len(totals)))
    players = [_player(seat, points) for seat, points in enumerate(totals)]
    for seat in winners:
        players[seat] = players[seat].captioned(p_("goat", "Wins"), "good")
    points = [Point(again), Point(ending, players)]
    if rules.target and rules.exactly != "off":
        dropped = Goat().after_round(rules, (rules.target,))[0]
        drop = p_("goat", "But land on exactly {target}, and your total drops.", target=rules.target)
        points.append(Point(drop, [number(plain(rules.target)), ARROW, number(plain(dropped), "good")]))
    return Lesson(_("The end"), points)


def lessons(rules: GoatRules, seats: int, queen: str, playing: Sequence[Lesson]) -> list[Lesson]:
    """All the cards. A game gives its own sentence about the `queen`, and its own cards for `playing` to a trick."""
    moon = [] if rules.moon == "off" else [_moon(rules)]
    return [_aim(rules, queen), _setting_up(rules, seats), *playing, _take(seats), _count(rules), *moon, _end(rules)]
