"""What is asked of a solver, and what it answers."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from dealpool.games.moves import Line


class Verdict(StrEnum):
    """`WIN` comes with a line and `LOSS` with a proof. `UNKNOWN` means that the budget ended."""

    WIN = "win"
    LOSS = "loss"
    UNKNOWN = "unknown"


# The engines that every game has. `auto` may also call on those of the game's family.
AUTO_ENGINE, SEARCH_ENGINE = "auto", "search"

# Verdicts as kernels and `Screening.verdicts` hold them. `NOT_YET` means that a slice ended.
UNDECIDED, WON, LOST, NOT_YET = range(4)
VERDICTS = (Verdict.UNKNOWN, Verdict.WIN, Verdict.LOSS)

OUT_OF_MEMORY = "The search needed more memory than this process could get."


@dataclass(frozen=True)
class Effort:
    """Which engine decides, and how hard it tries."""

    engine: str = AUTO_ENGINE
    budget: float = 1.0
    """A multiple of the usual effort. Effort is never counted in seconds, so that a verdict
    does not depend on the machine or its load."""


@dataclass(frozen=True)
class Outcome:
    """The answer about one position."""

    verdict: Verdict
    engine: str
    """The engine that decided, or the last one that tried; never `auto`."""
    line: Line | None = None
    shortest: bool = False
    """Whether the line is proven to be a shortest one."""
    is_out_of_memory: bool = False
    """Whether the verdict is unknown because memory ran out, and not the budget."""


@dataclass(frozen=True)
class Screening:
    """The verdicts on many deals, in a form that costs almost nothing for each loss."""

    verdicts: bytes
    """`UNDECIDED`, `WON` or `LOST` for each deal."""
    line: Callable[[int], Line]
    """The line of a won deal, by its index."""
