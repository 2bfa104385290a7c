"""Entering a Goat round as a player would: only by keys that are offered, where the highlight goes."""

from scorekeeper.games.goat.draft import Count, Give, read
from tests.support.table import GOAT


def key_in(cards, rules):
    """The finished draft, and the taps it took, without Save."""
    draft, taps, seat = GOAT.new_draft(len(cards["hearts"])), 0, 0
    for card in ("queen", "jack") if rules.jack else ("queen",):
        draft, taps = GOAT.tap(draft, Give(card, "aside" if cards[card] is None else cards[card])), taps + 1
    while None in read(draft, rules).hearts:
        assert cards["hearts"][seat] in read(draft, rules).allowed(seat)
        draft, taps = GOAT.tap(draft, Count(seat, cards["hearts"][seat])), taps + 1
        seat = read(draft, rules).next_seat(seat)
    return draft, taps
