"""Ratings and the levels that they fall into."""

import math
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from dealpool.errors import InputError, quote

HIGHEST_RATING = 100
HIGHEST_ELO = 9_999
ELO_A_LOGIT = 400 / math.log(10)
TAIL = 15
"""So many ratings at each end say little, since the players win nearly always or hardly ever."""

_MIDDLE_ELO = 1_500  # of a deal that the simulated players win half of the time
_SURPRISE = 0.01  # Nothing is certain.
_TAIL_ELO = 500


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


def simulated_elo(rating: float, slack: float, nearness: float) -> int:
    """From an unrounded rating, and from two shares that speak where that is silent.

    `slack` is how often even a reckless player wins. `nearness` is how far lost games get.
    """
    share = (1 - rating / HIGHEST_RATING) ** 2
    odds = (1 - share + _SURPRISE) / (share + _SURPRISE)
    easiest = max(0, TAIL - rating) / TAIL
    # Half way into the hard tail wins are flukes, which must not scale how near the losses come.
    hardest = min(1, max(0, rating - HIGHEST_RATING + TAIL) / (TAIL / 2))
    tails = hardest * (1 - nearness) - easiest * slack
    return round(_MIDDLE_ELO + ELO_A_LOGIT * math.log(odds) + _TAIL_ELO * tails)


@cache
def elo_of_rating(rating: int) -> int:
    """For a deal of which no more is known. It rises with the rating."""
    return simulated_elo(max(0, min(rating + 0.5, HIGHEST_RATING)), 0.5, 0.5)
