"""Ratings and the levels that they fall into."""

from dataclasses import dataclass
from enum import StrEnum

from dealpool.errors import InputError, quote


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


def parse_difficulty(name: str) -> Difficulty:
    try:
        return Difficulty(name.strip().lower())
    except ValueError:
        levels = ", ".join(Difficulty)
        raise InputError(f"There is no level {quote(name)}; choose from {levels}.") from None
