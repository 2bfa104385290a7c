"""What one phone stores of a round being entered, and whether the round that was saved has all of it. Pure."""

from pydantic import BaseModel, Field

from scorekeeper.match.entries import CardRound, PointsRound, score_entry
from scorekeeper.match.match import Match
from scorekeeper.refusal import Refusal
from scorekeeper.sync.group.shared_round import SharedRound, claim_fact, put_back_fact


class StoredRound(BaseModel):
    match: str
    name: str
    played: int
    """How many rounds came before it."""
    scorer: str
    """The phone that was scoring when this was last brought up to date."""
    is_current: bool = True
    shared: SharedRound = Field(default_factory=SharedRound)
    own: frozenset[str] = frozenset()
    """The facts that this phone must see to the scorer: those that it entered, or took in while it was scoring."""
    received: frozenset[str] = frozenset()
    """The facts that the scorer has said it has."""
    is_unsent: bool = False
    is_overruled: bool = False

    @property
    def unconfirmed(self) -> frozenset[str]:
        return (self.own & self.shared.facts()) - self.received


def is_missed(stored: StoredRound, match: Match, phone: str) -> bool:
    """Return whether a round that has ended lacks something that this phone answers for."""
    if match.deleted or match.ending == "abandoned":
        return False
    if match.played <= stored.played:
        return bool(stored.own if match.ending else stored.unconfirmed)
    saved = [entry for entry in match.entries if isinstance(entry, CardRound | PointsRound)][stored.played]
    try:
        return not _has_claims(saved, stored, match) or not _has_entries(saved, stored, match, phone)
    except (Refusal, LookupError):  # With this pile, it is not even a possible round.
        return True


def _has_claims(saved: CardRound | PointsRound, stored: StoredRound, match: Match) -> bool:
    shared = stored.shared
    if not isinstance(saved, CardRound):
        return not any(claim_fact(claim_id) in stored.own for claim_id in shared.held())
    draft = match.game.new_draft(match.seats, saved.cards)
    for claim_id, claim in shared.claims.items():
        here = sum(other.card == claim.card for other in shared.held(claim.seat).values())
        there = match.game.claims(draft, claim.seat).count(claim.card)
        if claim_id in shared.put_back:
            if put_back_fact(claim_id) in stored.unconfirmed and there > here:
                return False
        elif claim_fact(claim_id) in stored.own and there < here:
            return False
    return True


def _has_entries(saved: CardRound | PointsRound, stored: StoredRound, match: Match, phone: str) -> bool:
    game, rules = match.game, match.rules
    for seat, entry in stored.shared.entries.items():
        if entry.phone != phone or entry.edits:
            continue
        pile = game.draft_type.model_validate(entry.pile)
        if isinstance(saved, CardRound):
            draft = game.new_draft(match.seats, saved.cards)
            with_pile = game.with_claims(game.with_pile(draft, pile, seat), seat, game.claims(draft, seat))
            is_in = game.preview(with_pile, rules) == game.preview(draft, rules)
        else:
            is_in = game.preview(pile, rules)[seat] == score_entry(game, saved, rules)[seat]
        if not is_in:
            return False
    return True
