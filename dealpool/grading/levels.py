"""Ratings and the levels that they fall into. Light enough for `fetch` to import."""

from dataclasses import dataclass
from enum import StrEnum

from dealpool.errors import InputError, quote

GRADER_VERSION = 1
"""Raise this with any change that alters a grade; `tag` then regrades the older ones."""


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
