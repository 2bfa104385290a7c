"""The round being entered, in a form that any two phones can merge in any order. Pure.

Cards that are claimed one at a time, such as mountains, are `Claim`s. They add up, and one goes only when its id is put
back. The rest of a seat's pile, such as its counts and single cards, is one `Entry`, and the highest-ranked one stands.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from itertools import combinations
from typing import Annotated, Any, Self

from pydantic import Field

from scorekeeper.games.game import AnyGame
from scorekeeper.games.models import Frozen, Seat, parse
from scorekeeper.match.people import Id

Count = Annotated[int, Field(strict=True, ge=0, lt=2**48)]
Short = Annotated[str, Field(strict=True, max_length=300)]
MOST_CLAIMS = 2000
NO_SEAT = -1
"""The key of the entry for what is in nobody's pile, such as the deck's pass."""


class Claim(Frozen):
    seat: Seat
    card: Short
    phone: Id
    besides: tuple[Id, ...] = ()
    """The pile's other claims of this card that its phone had long been showing. This is known to be one more."""


class Entry(Frozen):
    pile: dict[str, Any]
    """A draft of the game that holds nothing else."""
    phone: Id
    sends: Count = 0
    """How often the seat's player has sent it. So a player's pile beats whatever the scorer entered without it."""
    take_overs: Count = 0
    edits: Count = 0
    """How often the scorer has changed it since it was sent."""

    @property
    def rank(self) -> tuple[int, int, int, str]:
        return self.sends, self.take_overs, self.edits, self.phone


class SharedRound(Frozen):
    claims: Annotated[dict[Id, Claim], Field(max_length=MOST_CLAIMS)] = Field(default_factory=dict)
    put_back: Annotated[frozenset[Id], Field(max_length=MOST_CLAIMS)] = frozenset()
    counted_twice: Annotated[frozenset[tuple[Id, Id]], Field(max_length=MOST_CLAIMS)] = frozenset()
    """Pairs of like claims that the scorer has said are two cards."""
    entries: dict[int, Entry] = Field(default_factory=dict)
    """By seat, the latest to arrive last. Where two piles hold one card, the later has it."""
    contested: Annotated[frozenset[Short], Field(max_length=MOST_CLAIMS)] = frozenset()
    """The facts of the entries that displaced something which someone else had entered."""

    def merged(self, other: "SharedRound") -> "SharedRound":
        newer = {
            seat: entry
            for seat, entry in other.entries.items()
            if seat not in self.entries or entry.rank > self.entries[seat].rank
        }
        kept = {seat: entry for seat, entry in self.entries.items() if seat not in newer}
        return SharedRound(
            claims=other.claims | self.claims,
            put_back=self.put_back | other.put_back,
            counted_twice=self.counted_twice | other.counted_twice,
            entries=kept | newer,
            contested=self.contested | other.contested,
        )

    def facts(self) -> frozenset[str]:
        """Name each thing that it holds, so that a phone can tell whether the scorer has what it sent."""
        return frozenset(
            [
                *map(claim_fact, self.claims),
                *map(put_back_fact, self.put_back),
                *(f"two {first} {second}" for first, second in self.counted_twice),
                *(entry_fact(seat, entry) for seat, entry in self.entries.items()),
            ]
        )

    def facts_of(self, seat: int) -> set[str]:
        facts = set()
        for claim_id, claim in self.claims.items():
            if claim.seat == seat:
                facts.add(put_back_fact(claim_id) if claim_id in self.put_back else claim_fact(claim_id))
        if seat in self.entries:
            facts.add(entry_fact(seat, self.entries[seat]))
        return facts

    def held(self, seat: int | None = None) -> dict[str, Claim]:
        """Return the claims that have not been put back, of one seat or of all, oldest first."""
        return {
            claim_id: claim
            for claim_id, claim in sorted(self.claims.items())
            if claim_id not in self.put_back and seat in (None, claim.seat)
        }

    def doubts(self) -> Iterator[tuple[str, str]]:
        """Yield the pairs of claims that may be one card, entered on two phones."""
        for (first_id, first), (second_id, second) in combinations(self.held().items(), 2):
            is_alike = (first.seat, first.card) == (second.seat, second.card) and first.phone != second.phone
            is_settled = first_id in second.besides or (first_id, second_id) in self.counted_twice
            if is_alike and not is_settled:
                yield first_id, second_id

    def with_claims_changed(
        self, seat: int, change: Counter[str], phone: str, new_token: Callable[[], str], recent: Collection[str]
    ) -> Self:
        """Claim each card with a positive count, and put back the latest claims of each with a negative one.

        `recent` are the claims that arrived moments ago, which whoever tapped may not have noticed.
        """
        claims, put_back = dict(self.claims), set(self.put_back)
        for card, count in change.items():
            alike = [claim_id for claim_id, claim in self.held(seat).items() if claim.card == card]
            if count < 0:
                put_back.update(alike[count:])
            for _ in range(count):
                besides = tuple(claim_id for claim_id in alike if claim_id not in recent)
                # An id sorts after that of every claim which its phone had seen.
                claims[f"{len(claims):04}{new_token()}"] = Claim(seat=seat, card=card, phone=phone, besides=besides)
        return self.model_copy(update={"claims": claims, "put_back": frozenset(put_back)})

    def with_entry(self, seat: int, entry: Entry) -> "SharedRound":
        return self.merged(SharedRound(entries={seat: entry}))

    def as_draft(self, game: AnyGame, seats: int) -> Any:
        """Return it as the game's own draft, or refuse it if no taps could have made that."""

        def read(entry: Entry) -> Any:
            pile = parse(game.draft_type, entry.pile)
            game.check_draft(pile, seats)
            return pile

        draft = read(self.entries[NO_SEAT]) if NO_SEAT in self.entries else game.new_draft(seats)
        for seat, entry in self.entries.items():
            if seat in range(seats):
                draft = game.with_pile(draft, read(entry), seat)
        for seat in range(seats):
            draft = game.with_claims(draft, seat, [claim.card for claim in self.held(seat).values()])
        game.check_draft(draft, seats)
        return draft


def claim_fact(claim_id: str) -> str:
    return f"claim {claim_id}"


def put_back_fact(claim_id: str) -> str:
    return f"put back {claim_id}"


def entry_fact(seat: int, entry: Entry) -> str:
    return " ".join(map(str, ("entry", seat, *entry.rank)))


def pile_of(game: AnyGame, draft: Any, seat: int, seats: int) -> dict[str, Any]:
    """Return what an `Entry` holds of a draft: one seat's pile without its claims, or what is in no pile."""
    blank = game.new_draft(seats)
    if seat == NO_SEAT:
        for each in range(seats):
            draft = game.with_pile(draft, blank, each)
    else:
        draft = game.with_claims(game.with_pile(blank, draft, seat), seat, ())
    return dict(draft.model_dump(mode="json"))


def change_in_claims(before: Collection[str], after: Collection[str]) -> Counter[str]:
    """Return how many more there are of each card, or how many fewer."""
    change = Counter(after)
    change.subtract(before)
    return change


def rebased(game: AnyGame, current: Any, base: Any, edited: Any, seat: int, seats: int) -> Any:
    """Return `current`, with the changes that were made to one seat's pile on the way from `base` to `edited`."""
    cards = list(game.claims(current, seat))
    for card, count in change_in_claims(game.claims(base, seat), game.claims(edited, seat)).items():
        cards += [card] * count
        for _ in range(min(-count, cards.count(card))):
            cards.remove(card)
    if pile_of(game, edited, seat, seats) != pile_of(game, base, seat, seats):
        current = game.with_pile(current, edited, seat)
    return game.with_claims(current, seat, cards)
