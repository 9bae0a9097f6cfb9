"""Ratings and the levels that they fall into."""

import math
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from dealpool.errors import InputError, quote

HIGHEST_RATING = 100
HIGHEST_ELO = 9_999
ELO_PER_LOGIT = 400 / math.log(10)
TAIL = 15
"""The width of each end of the rating scale, where simulated players win nearly always or never."""

_MIDDLE_ELO = 1_500  # of a deal that the simulated players win half of the time
_SURPRISE = 0.01  # added to both sides of the odds, so that they stay finite
_TAIL_ELO = 500  # the most that a deal's Elo is moved within a tail


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"


@dataclass(frozen=True)
class Grade:
    rating: int
    """From 0 to 100; higher is harder."""
    difficulty: Difficulty
    elo: int
    """A finer scale, which goes on where the rating stops at 0 and 100."""


def parse_difficulty(name: str) -> Difficulty:
    try:
        return Difficulty(name.strip().lower())
    except ValueError:
        levels = ", ".join(Difficulty)
        raise InputError(f"There is no level {quote(name)}; choose from {levels}.") from None


def simulated_elo(rating: float, reckless_share: float, nearness: float) -> int:
    """A deal's Elo, from its unrounded rating and two shares that spread out the scale's ends.

    `reckless_share` is how often even a reckless player wins: the higher, the lower the Elo of the
    easiest deals. `nearness` is how long games last, as a share of a win's length: the lower, the
    higher the Elo of the hardest.
    """
    share = (1 - rating / HIGHEST_RATING) ** 2
    odds = (1 - share + _SURPRISE) / (share + _SURPRISE)
    easiest = max(0, TAIL - rating) / TAIL
    # Full weight from half way into the hard tail: wins there are flukes, and must not change it.
    hardest = min(1, max(0, rating - HIGHEST_RATING + TAIL) / (TAIL / 2))
    tails = hardest * (1 - nearness) - easiest * reckless_share
    return round(_MIDDLE_ELO + ELO_PER_LOGIT * math.log(odds) + _TAIL_ELO * tails)


@cache
def elo_of_rating(rating: int) -> int:
    """The Elo of a deal of which only the rating is known. It rises with the rating."""
    return simulated_elo(max(0, min(rating + 0.5, HIGHEST_RATING)), 0.5, 0.5)
