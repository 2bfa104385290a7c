"""The names of playing cards. A card is given by its face, such as "KS", or as "queen" or "jack"."""

from scorekeeper.games.goat.rules import face_of
from scorekeeper.i18n.locale import p_


def suit_name(suit: str) -> str:
    names = {
        "C": p_("suit", "clubs"),
        "D": p_("suit", "diamonds"),
        "H": p_("suit", "hearts"),
        "S": p_("suit", "spades"),
    }
    return names[suit]


def rank_letter(rank: str) -> str:
    """What is printed in a card's corner."""
    letters = {"T": "10", "J": p_("goat", "J"), "Q": p_("goat", "Q"), "K": p_("goat", "K"), "A": p_("goat", "A")}
    return letters.get(rank, rank)


def card_name(card: str) -> str:
    """As a label."""
    face = face_of(card)
    suit = suit_name(face[1])
    names = {
        "J": p_("card", "Jack of {suit}", suit=suit),
        "Q": p_("card", "Queen of {suit}", suit=suit),
        "K": p_("card", "King of {suit}", suit=suit),
        "A": p_("card", "Ace of {suit}", suit=suit),
    }
    return names.get(face[0]) or p_("card", "{number} of {suit}", number=rank_letter(face[0]), suit=suit)


def the_card(card: str) -> str:
    """As the object of a sentence."""
    if card in ("queen", "jack"):
        return p_("card", "the queen") if card == "queen" else p_("card", "the jack")
    suit = suit_name(card[1])
    names = {
        "J": p_("card", "the jack of {suit}", suit=suit),
        "Q": p_("card", "the queen of {suit}", suit=suit),
        "K": p_("card", "the king of {suit}", suit=suit),
        "A": p_("card", "the ace of {suit}", suit=suit),
    }
    return names.get(card[0]) or p_("card", "the {number} of {suit}", number=rank_letter(card[0]), suit=suit)
