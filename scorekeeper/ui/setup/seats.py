"""What can be done to the seats of a set-up, and what follows from them."""

from scorekeeper.games.game import AnyGame, put
from scorekeeper.games.named import NamedRules
from scorekeeper.games.names import name_key
from scorekeeper.match.match import Match
from scorekeeper.match.players import Player
from scorekeeper.match.standings import dealer_after
from scorekeeper.ui.panels import panel_for
from scorekeeper.ui.setup.choices import Chair, Setup


def typed_in(form: Setup, seat: int, **changes: object) -> Setup:
    if seat >= len(form.chairs):
        return form
    return form.but(chairs=put(form.chairs, seat, form.chairs[seat].model_copy(update=changes)))


def with_game(form: Setup, game: AnyGame) -> Setup:
    spare = [Chair()] * (panel_for(game).usual_seats - len(form.taken))
    return form.but(game_id=game.id).reseated([*form.taken, *spare])


def with_rules(form: Setup, named: NamedRules) -> Setup:
    game = named.game
    rules = form.rules | {game.id: form.rules[game.id].switched(game, named.rules)}
    return form.but(rules=rules)


def with_chair(form: Setup) -> Setup:
    has_room = len(form.chairs) < form.game.players[-1]
    return form.but(chairs=(*form.chairs, Chair()), focus=len(form.chairs)) if has_room else form


def with_player(form: Setup, player: Player) -> Setup:
    chairs = list(form.chairs)
    at = next((seat for seat, chair in enumerate(chairs) if not chair.name.strip()), len(chairs))
    if at >= form.game.players[-1] or any(chair.player_id == player.id for chair in chairs):
        return form
    chairs[at : at + 1] = [Chair(name=player.name, player_id=player.id)]
    return form.reseated(chairs)


def without(form: Setup, seat: int) -> Setup:
    return form.reseated([chair for at, chair in enumerate(form.chairs) if at != seat])


def moved(form: Setup, seat: int, to: int) -> Setup:
    chairs = list(form.chairs)
    if seat < len(chairs):
        chairs.insert(to % len(chairs), chairs.pop(seat))
    return form.reseated(chairs)


def dealt_by(form: Setup, dealer: Chair) -> Setup:
    return form.but(chairs=tuple(chair.model_copy(update={"deals": chair == dealer}) for chair in form.chairs))


def first_dealer(form: Setup, carried: Match | None) -> int:
    """The seat that was chosen to deal. In a new line-up, it is otherwise whoever was to, or the next who stays."""
    if chosen := [seat for seat, chair in enumerate(form.taken) if chair.deals]:
        return chosen[0]
    if not carried:
        return 0
    return dealer_after(carried.seatings[-1], carried.standings.dealer, [_place(each, carried) for each in form.taken])


def _place(chair: Chair, match: Match) -> int | None:
    for place, player in enumerate(match.everyone):
        if player.id == chair.player_id or (not chair.player_id and name_key(player.name) == name_key(chair.name)):
            return place
    return None


def total_for(chair: Chair, match: Match) -> str:
    """What a seat opens with: what was typed, or the total that its player has or left on, or else the worst."""
    if chair.total is not None:
        return chair.total
    standings = match.standings
    worst = min if match.game.highest_wins else max
    place = _place(chair, match)
    return str(worst(standings.totals) if place is None else standings.everyones[place])
