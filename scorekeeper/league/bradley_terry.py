"""The rating model: Weng and Lin's Bayesian update for Bradley-Terry with full pairing, for teams of one.

It gives the figures of openskill's `BradleyTerryFull(sigma=2)`, which the tests check. openskill itself spends much
of its time on copying ratings and making ids for them, and a phone would have to download and compile it.
"""

from collections.abc import Sequence
from math import exp, sqrt

Skill = tuple[float, float]
"""`mu`, the estimate of a player's skill, and `sigma`, its standard deviation."""

NEWCOMER: Skill = (25.0, 2.0)
BETA = 25 / 6
"""The standard deviation of the luck in one match."""
TAU = 25 / 300
"""How far skill may have drifted before each match, which keeps `sigma` from shrinking to nothing."""
KAPPA = 0.0001
"""The least share of its variance that an estimate keeps after a match."""

_LUCK_OF_A_PAIR = 2 * BETA**2
_DRIFT = TAU**2


def rate(skills: Sequence[Skill], ranks: Sequence[int]) -> list[Skill]:
    """Return the players' skills after a match, which counts as a duel between each pair. Rank 1 is best."""
    players = [(mu, sigma * sigma + _DRIFT, rank) for (mu, sigma), rank in zip(skills, ranks, strict=True)]
    rated = []
    for player in players:
        mu, variance, rank = player
        surprise = 0.0
        information = 0.0
        for other in players:
            if other is player:
                continue
            other_mu, other_variance, other_rank = other
            spread = sqrt(variance + other_variance + _LUCK_OF_A_PAIR)
            expected = 1 / (1 + exp((other_mu - mu) / spread))
            if rank < other_rank:
                outcome = 1.0
            elif rank == other_rank:
                outcome = 0.5
            else:
                outcome = 0.0
            surprise += (outcome - expected) / spread
            information += expected * (1 - expected) / (spread * spread * spread)
        variance_kept = max(1 - variance * sqrt(variance) * information, KAPPA)
        rated.append((mu + variance * surprise, sqrt(variance * variance_kept)))
    return rated
