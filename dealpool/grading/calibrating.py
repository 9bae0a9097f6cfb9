"""Setting a game's levels from the ratings of a sample of its deals."""

from collections.abc import Sequence
from itertools import accumulate

from dealpool.games.cards import Card
from dealpool.grading.ladder import Ladder
from dealpool.grading.players import Scale

SEED = "levels"
"""Of the shuffles that a sample is drawn from, so that it is the same on every machine."""
FEWEST_ROUNDS, MOST_ROUNDS = 2, 12
"""A scale's `most_rounds` while its levels are sought, and once they are set."""


def ratings_of(ladder: Ladder, deals: Sequence[Sequence[Card]]) -> list[int]:
    """The deals' ratings, lowest first."""
    return sorted(ladder.grade(cards).rating for cards in deals)


def quartered(ladder: Ladder, deals: Sequence[Sequence[Card]]) -> Scale:
    """A scale that puts a quarter of the deals in each level, and leaves each level a rating."""
    ratings = ratings_of(ladder, deals)
    quartiles = [min(ratings[len(ratings) * level // 4], 97 + level) for level in (1, 2, 3)]
    _, medium, hard, expert = accumulate(quartiles, lambda low, at: max(low + 1, at), initial=0)
    return Scale(medium, hard, expert, ladder.players.scale.win_length, MOST_ROUNDS)
