"""Setting a game's scale from the ratings of a sample of its deals."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import accumulate
from statistics import median_low

from dealpool.games.cards import Card
from dealpool.grading.ladder import Ladder
from dealpool.grading.players import Scale

SEED = "levels"
"""Of the shuffles that a sample is drawn from, so that it is the same on every machine."""
FEW_DEALS = 32
"""Enough for a median."""

_FEWEST_ROUNDS, _MOST_ROUNDS = 2, 12  # while the levels are sought, and once they are set
_FEWEST_DEALS = 8  # Fewer say nothing of the levels.
_MIDDLE_RATING, _HIGH_RATING = 60, 95  # the most for half of the deals, and for four in five


def fit_scale(
    ladder: Callable[[Scale], Ladder], deals: Sequence[Sequence[Card]], win_length: int
) -> Scale:
    """Spare the least that leaves most deals gradable, and make the levels quarters.

    Each level keeps at least one rating.
    """
    if len(deals) < _FEWEST_DEALS:
        return Scale(25, 50, 75, win_length, _MOST_ROUNDS)

    def ratings(spare: int, sample: Sequence[Sequence[Card]]) -> list[int]:
        rough = ladder(Scale(25, 50, 75, win_length, _FEWEST_ROUNDS, spare))
        return sorted(rough.grade(cards).rating for cards in sample)

    def is_gradable(spare: int) -> bool:
        rated = ratings(spare, deals[:FEW_DEALS])
        return median_low(rated) <= _MIDDLE_RATING and rated[len(rated) * 4 // 5] <= _HIGH_RATING

    spare = 0 if is_gradable(0) else bisect_left(range(3 * len(deals[0])), True, key=is_gradable)
    rated = ratings(spare, deals)
    quartiles = [min(rated[len(rated) * level // 4], 97 + level) for level in (1, 2, 3)]
    _, medium, hard, expert = accumulate(quartiles, lambda low, at: max(low + 1, at), initial=0)
    return Scale(medium, hard, expert, win_length, _MOST_ROUNDS, spare)
