"""Budgets, which count positions and never seconds."""

from collections.abc import Iterator

from dealpool.search.outcome import Effort

_MOST_POSITIONS = 2**62


def positions_allowed(effort: Effort, usual: int) -> int:
    """The budget of a search that may look at `usual` positions by default."""
    return max(1, int(min(usual * effort.budget, _MOST_POSITIONS)))


def instalments(budget: int, step: int) -> Iterator[int]:
    """Rising limits that end at the budget.

    Ctrl-C cannot stop a kernel, so a long search is resumed once for each of them.
    """
    yield from range(step, budget, step)
    yield budget
