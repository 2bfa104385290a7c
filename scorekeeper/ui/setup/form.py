"""The set-up screen, drawn."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import flet as ft

from scorekeeper.games import GAMES
from scorekeeper.games.game import AnyGame
from scorekeeper.games.named import NamedRules
from scorekeeper.games.names import name_key
from scorekeeper.i18n.figures import shortened, spoken
from scorekeeper.i18n.locale import _, n_
from scorekeeper.i18n.matches import direction
from scorekeeper.i18n.sentences import say, title_of
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player, check_names, colours_of
from scorekeeper.refusal import Refusal
from scorekeeper.services.protocol import TableInfo
from scorekeeper.ui import theme
from scorekeeper.ui.display import Action, display
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.setup import seats as chairs
from scorekeeper.ui.setup.choices import Setup
from scorekeeper.ui.setup.house_rules import folded_rules_form
from scorekeeper.ui.setup.named_rules import NamedRulesActions, keeping_form, named_chips, standard_rules
from scorekeeper.ui.setup.rule_choices import RuleChoices
from scorekeeper.ui.widgets.basics import (
    CENTRE,
    CENTRED,
    apart,
    button,
    chip,
    chips,
    column,
    emblem,
    heading,
    icon_button,
    line,
    problem,
    row,
    seat_mark,
    squeezed,
    tappable,
    text,
)
from scorekeeper.ui.widgets.components import component
from scorekeeper.ui.widgets.fields import Typed, field
from scorekeeper.ui.widgets.frames import GUTTER, READABLE, framed, header, scrolling

TWO_COLUMNS_FROM = 960
WIDEST = 1100
Change = Callable[[Callable[[Setup], Setup]], object]


@dataclass(frozen=True)
class Offers:
    players: Sequence[Player]
    tables: Sequence[tuple[TableInfo, bool]]
    """Each with whether it is free."""
    at_table: Callable[[Setup, TableInfo | None], Setup]
    named: Sequence[NamedRules] = ()
    keeping: NamedRulesActions | None = None
    how_to_play: Action | None = None


def setup_screen(
    form: Setup, carried: Match | None, offers: Offers, change: Change, start: Action, back: Action
) -> ft.Control:
    """The set-up screen. `carried` is the match that goes on under this line-up, if one does."""
    size = display().size
    is_wide = size.width >= TWO_COLUMNS_FROM and not carried
    width = min(size.width, WIDEST if is_wide else READABLE) - 2 * GUTTER
    rules: list[ft.Control | None]
    if carried:
        rules = [text(_("Everyone keeps their total. New players start level with last place."), 14, theme.MUTED)]
    else:
        rules = _game_and_rules(form, offers, change, width / 2 if is_wide else width)
    # With every table busy, this match would leave the others' devices behind, so the choice comes first.
    tables = _tables(form, offers, change)
    is_pressing = not any(is_free for _table, is_free in offers.tables)
    add = chip(_("+ Add a player"), partial(change, chairs.with_chair), label=_("Add a player"))
    # A low screen gives its room to the seats.
    is_low = size.height < 600
    dealing = _dealing(form, carried)
    players = [
        tables if is_pressing else None,
        _EarlierPlayers(form, offers.players, change),
        _Chairs(form, carried, offers.players, change),
        chips([add]) if len(form.chairs) < form.game.players[-1] else None,
        _dealers(form, carried, change),
        None if is_pressing else tables,
        dealing if is_low else None,
    ]
    # The seats keep their place in the tree, so that turning a tablet does not take the keyboard from a name.
    beside = ft.Container(_sections(rules) if is_wide else None, expand=True, visible=is_wide)
    above = [None if is_wide else section for section in rules]
    body = row([beside, _sections([*above, *players])], 24, expand=True)
    title = _("Change the line-up") if carried else _("New game")
    foot = [None if is_low else dealing, button(_("Carry on") if carried else _("Start"), start, "main", height=50)]
    top = header(title, "", back, _how_to_play(offers.how_to_play))
    return framed(top, body, column(foot, 6), WIDEST if is_wide else READABLE)


def _sections(sections: Sequence[ft.Control | None]) -> ft.Control:
    """Every section keeps its place, so that one coming or going does not take the keyboard from a field."""
    return scrolling([ft.Container(each, padding=ft.Padding.only(bottom=8 if each else 0)) for each in sections], 0)


def _game_and_rules(form: Setup, offers: Offers, change: Change, width: float) -> list[ft.Control | None]:
    game = form.game
    choices = form.rules[form.game_id]

    def change_rules(change_them: Callable[[RuleChoices], RuleChoices]) -> None:
        change(lambda now: now.but(rules=now.rules | {now.game_id: change_them(now.rules[now.game_id])}))

    def choose_named(named: NamedRules) -> None:
        change(partial(chairs.with_rules, named=named))

    foot = None
    if choices.is_unfolded:
        reset = chip(_("Back to the standard rules"), partial(choose_named, standard_rules(game)))
        keeping = keeping_form(game, choices, change_rules, offers.keeping) if offers.keeping else None
        foot = column([chips([reset]), keeping], 4, margin=ft.Margin.only(top=14))
    return [
        row([_game(other, other is game, change, width / len(GAMES) - 14) for other in GAMES.values()], 4),
        named_chips(game, choices.rules_so_far(game), offers.named, choose_named),
        folded_rules_form(game, choices, change_rules, foot),
    ]


def _dealing(form: Setup, carried: Match | None) -> ft.Control | None:
    """How to deal to this many players, or how many the game is for."""
    game = form.game
    panel = panel_for(game)
    if seats := next((count for count in (len(form.taken), len(form.chairs)) if count in game.players), None):
        rules = form.rules[form.game_id].rules_so_far(game)
        words = "\n".join(filter(None, [panel.how_to_deal(rules, seats), "" if carried else panel.first_deal()]))
    else:
        fewest = game.players[0]
        most = game.players[-1]
        words = _("{game} is for {fewest} to {most} players.", game=title_of(game), fewest=fewest, most=most)
    return apart(text(words, 13, theme.MUTED, margin=ft.Margin.symmetric(horizontal=4))) if words else None


def _how_to_play(on_tap: Action | None) -> ft.Control | None:
    if not on_tap:
        return None
    face = [
        ft.Icon(ft.Icons.HELP_OUTLINE, size=20, color=theme.ACCENT),
        squeezed(_("How to play"), 15, 120, theme.ACCENT, bold=True),
    ]
    return tappable(
        _("How to play"),
        row(face, 6, tight=True),
        on_tap,
        height=theme.TOUCH,
        padding=ft.Padding.symmetric(horizontal=8),
    )


def _game(game: AnyGame, chosen: bool, change: Change, room: float) -> ft.Control:
    panel = panel_for(game)
    lines = [
        emblem(panel.art, 28),
        ft.Container(squeezed(title_of(game), 15, room, bold=True, text_align=CENTRED), height=28, alignment=CENTRE),
    ]
    return tappable(
        spoken(title_of(game), direction(game), panel.blurb()),
        column(lines, 1, horizontal_alignment=ft.CrossAxisAlignment.CENTER),
        partial(change, partial(chairs.with_game, game=game)),
        selected=chosen,
        expand=1,
        padding=ft.Padding(2, 4, 2, 0),
        bgcolor=theme.LIT if chosen else theme.CARD,
        border=ft.Border.all(2, theme.RING if chosen else theme.CARD),
        border_radius=16,
    )


@component
def _EarlierPlayers(form: Setup, players: Sequence[Player], change: Change) -> ft.Control:
    """Chips that seat earlier players, the latest first. The rest are folded away, to leave the seats in view."""
    seated = {name_key(chair.name) for chair in form.taken}
    # A chip that was tapped stays where it is, or the next would slide under the finger.
    tapped: set[str] = ft.use_memo(set, [])
    known = [player for player in players if player.id in tapped or name_key(player.name) not in seated]
    is_full = len(form.taken) >= form.game.players[-1]
    if not known or (is_full and not tapped):
        return ft.Container(visible=False)

    def seat(player: Player) -> None:
        tapped.add(player.id)
        change(partial(chairs.with_player, player=player))

    if display().size.width >= 600:
        room = 12
    elif display().size.height > 640:
        room = 8
    else:
        room = 6
    shown = known if form.offers_everyone or len(known) <= room else known[: room - 1]
    offers = [
        chip(
            f"+ {short}",
            None if is_full or name_key(player.name) in seated else partial(seat, player),
            label=_("Add {name}", name=player.name),
        )
        for player, short in zip(shown, shortened(tuple(player.name for player in shown)), strict=True)
    ]
    if rest := len(known) - len(shown):
        offers.append(
            chip(
                n_("{count} more player", "{count} more players", rest),
                partial(change, lambda now: now.but(offers_everyone=True)),
            )
        )
    if display().size.height <= 640 and not form.offers_everyone:
        return row(offers, 6, scroll=ft.ScrollMode.AUTO)
    return chips(offers)


@component
def _Chairs(form: Setup, carried: Match | None, known: Sequence[Player], change: Change) -> ft.Control:
    """A row for each seat. The rows stay where they are, and the names move between them."""
    fields: list[ft.Ref[ft.TextField]] = ft.use_memo(lambda: [ft.Ref() for _seat in range(len(theme.SEATS) + 1)], [])
    by_name = {name_key(player.name): player for player in reversed(known)}
    colours = colours_of(
        [
            by_name.get(name_key(chair.name), Player("", number=len(known) + seat + 1))
            for seat, chair in enumerate(form.chairs)
        ]
    )
    if carried:  # Nobody's colour changes within a match.
        theirs = dict(zip((player.id for player in carried.everyone), carried.everyones_colours, strict=True))
        colours = tuple(theirs.get(chair.player_id, colour) for chair, colour in zip(form.chairs, colours, strict=True))
    faults: dict[int, str] = {}
    try:
        check_names([chair.player for chair in form.taken])
    except Refusal as refusal:
        seats = [seat for seat, chair in enumerate(form.chairs) if chair.name.strip()]
        faults[seats[refusal.where["position"] - 1]] = say(refusal, where=False)
    rows = [
        _chair(form, seat, colours[seat], carried, faults.get(seat), fields, change) for seat in range(len(form.chairs))
    ]
    return column([heading(_("Players, clockwise")), *rows], 8)


def _chair(
    form: Setup,
    seat: int,
    colour: int,
    carried: Match | None,
    fault: str | None,
    fields: list[ft.Ref[ft.TextField]],
    change: Change,
) -> ft.Control:
    def dropped(event: ft.DragTargetEvent) -> None:
        change(partial(chairs.moved, seat=event.src.data, to=seat))

    def move_on() -> None:
        if following := fields[seat + 1].current:
            task = asyncio.create_task(following.focus())
            _focusing.add(task)
            task.add_done_callback(_focusing.discard)

    chair = form.chairs[seat]
    label = _("Player {number}", number=seat + 1)
    who = chair.name.strip() or label
    name = Typed(
        chair.name,
        lambda words: change(lambda now: chairs.typed_in(now, seat, name=words, player_id="")),
        form.version,
        move_on,
        fields[seat],
    )
    total = None
    if carried:
        offered = chairs.total_for(chair.model_copy(update={"total": None}), carried)
        typed = Typed(
            chairs.total_for(chair, carried),
            lambda words: change(lambda now: chairs.typed_in(now, seat, total=words)),
            (form.version, seat, offered),
        )
        total = field(typed, _("Total"), numeric=True, width=72)
    handle = icon_button(
        ft.Icons.DRAG_INDICATOR,
        _("Move {name} up", name=who),
        partial(change, partial(chairs.moved, seat=seat, to=seat - 1)),
        theme.MUTED,
    )
    lifted = ft.Container(
        line(who, 16, theme.ON_GOLD, bold=True),
        bgcolor=theme.GOLD,
        border_radius=12,
        width=200,
        height=theme.TOUCH,
        alignment=CENTRE,
    )
    cells = [
        ft.Draggable(content=handle, content_feedback=lifted, axis=ft.Axis.VERTICAL, data=seat),
        seat_mark(colour, 36),
        field(name, label, focus=form.focus == seat),
        total,
        icon_button(
            ft.Icons.CLOSE,
            _("Remove {name}", name=who),
            partial(change, partial(chairs.without, seat=seat)),
            theme.MUTED,
        ),
    ]
    return ft.DragTarget(content=column([row(cells, 4), problem(fault)], 2), on_accept=dropped)


_focusing: set[asyncio.Task[None]] = set()


def _dealers(form: Setup, carried: Match | None, change: Change) -> ft.Control | None:
    panel = panel_for(form.game)
    dealer = chairs.first_dealer(form, carried)
    names = tuple(chair.name.strip() for chair in form.taken)
    offers = [
        chip(
            short,
            partial(change, partial(chairs.dealt_by, dealer=chair)),
            seat == dealer,
            label=panel.begins(names[seat]),
        )
        for seat, (chair, short) in enumerate(zip(form.taken, shortened(names, 16), strict=True))
    ]
    return column([heading(panel.who_begins(first=not carried)), chips(offers)], 6) if len(offers) > 1 else None


def _tables(form: Setup, offers: Offers, change: Change) -> ft.Control | None:
    """The choice of which table's phones follow this match. With one free table there is none."""
    if len(offers.tables) < 2 and all(is_free for _table, is_free in offers.tables):
        return None

    def choose(table: TableInfo | None) -> Action:
        return partial(change, lambda now: offers.at_table(now, table))

    tables = [
        chip(
            _("Table {number}", number=table.number) if is_free else _("Table {number} (in play)", number=table.number),
            choose(table),
            form.table == table.number,
        )
        for table, is_free in sorted(offers.tables[:30], key=lambda pair: pair[0].number)
    ]
    hint = text(_("The phones and tablets at the table you choose will show this match."), 13, theme.MUTED)
    return column(
        [heading(_("Table")), chips([*tables, chip(_("New table"), choose(None), form.table is None)]), hint], 6
    )
