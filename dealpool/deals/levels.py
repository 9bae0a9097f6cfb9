"""Ratings and the levels that they fall into."""

import math
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from dealpool.errors import InputError, quote

HIGHEST_RATING = 100
HIGHEST_ELO = 9_999
ELO_PER_LOGIT = 400 / math.log(10)
MIDDLE_ELO = 1_500
"""Of a deal that a casual player wins half of the time."""

_END = 15  # the width of each end of the rating scale
_SURPRISE, _ROUGH_SURPRISE = (
    0.004,
    0.01,
)  # added to both sides of the odds, so that they stay finite
_TAIL_ELO = 500  # how widely the deals that are never won are spread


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
    """The skill of a player who wins it half of the time."""


def parse_difficulty(name: str) -> Difficulty:
    try:
        return Difficulty(name.strip().lower())
    except ValueError:
        levels = ", ".join(Difficulty)
        raise InputError(f"There is no level {quote(name)}; choose from {levels}.") from None


def simulated_elo(share: float, distance: float = 0) -> int:
    """The Elo of a deal of which the casual player wins this share.

    `distance`, from 0 to 1, is how far from a win its games end. It orders the deals never won.
    """
    odds = (1 - share + _SURPRISE) / (share + _SURPRISE)
    return round(MIDDLE_ELO + ELO_PER_LOGIT * math.log(odds) + _TAIL_ELO * distance * (not share))


@cache
def elo_of_rating(rating: int) -> int:
    """A rough Elo for a deal of which only the rating is known. It rises with the rating."""
    middle = max(0, min(rating + 0.5, HIGHEST_RATING))
    share = (1 - middle / HIGHEST_RATING) ** 2
    odds = (1 - share + _ROUGH_SURPRISE) / (share + _ROUGH_SURPRISE)
    # Ratings crowd together at both ends, so those are stretched.
    ends = (
        min(1, max(0, middle - HIGHEST_RATING + _END) / (_END / 2)) - max(0, _END - middle) / _END
    )
    return round(MIDDLE_ELO + ELO_PER_LOGIT * math.log(odds) + _TAIL_ELO / 2 * ends)
