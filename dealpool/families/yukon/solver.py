"""Deciding Yukon. The kernels are imported when first needed, since Numba is slow to load."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from dealpool.games.cards import listed
from dealpool.games.moves import FOUNDATION, Line
from dealpool.games.table import Table
from dealpool.search.budget import positions_allowed
from dealpool.search.outcome import SEARCH_ENGINE, Effort, Outcome, Verdict
from dealpool.search.solver import Solver

_USUAL_BUDGET = 1_000_000  # of positions for a sweep, and of trials for the planner

_FIRST_POSITIONS = 500  # enough for most wins, which then need no planner
_MORE_POSITIONS = 100_000
_COST_OF_A_PLANNED_POSITION = 400

_DITHERING = 3  # More moves of one card between columns look aimless.
_WIDTHS_FOR_A_LINE = (8, 24, 64)


class YukonSolver(Solver):
    def decide(self, table: Table, effort: Effort) -> Outcome:
        budget = positions_allowed(effort, _USUAL_BUDGET)
        for outcome in _attempts(table, budget):
            if outcome.verdict is not Verdict.UNKNOWN:
                break
        return replace(outcome, line=self.natural(table, outcome.line)) if outcome.line else outcome

    def natural(self, table: Table, line: Line) -> Line:
        """The first, narrow sweep may pass a pile to and fro. A wider one seldom needs to."""
        from dealpool.families.yukon.search import SWEEPS

        for width in _WIDTHS_FOR_A_LINE:
            if _most_moves_of_a_card(line) <= _DITHERING:
                break
            other = SWEEPS.decide(table, width * len(line), [width]).line or line
            line = min(line, other, key=_most_moves_of_a_card)
        return line

    def explain(self, table: Table, loss: Outcome) -> str:
        from dealpool.families.yukon.dead_ends import stuck_cards

        stuck = stuck_cards(table)
        blocking = [
            card for cards in table.columns for card in [c for c in cards if c in stuck][-1:]
        ]
        if not blocking:
            return "A complete search of the ways to play the cards found no win."
        return (
            f"No play can move {listed(blocking, 'or')} from where it lies, "
            "even if every card that can be uncovered stayed free for good."
        )


def _attempts(table: Table, budget: int) -> Iterator[Outcome]:
    """Cheapest first."""
    from dealpool.families.yukon.planner import has_no_plan
    from dealpool.families.yukon.search import PLANNED_SWEEPS, SWEEPS

    yield SWEEPS.decide(table, min(budget, _FIRST_POSITIONS))
    if has_no_plan(table, budget):
        yield Outcome(Verdict.LOSS, SEARCH_ENGINE)
    yield SWEEPS.decide(table, min(budget, _MORE_POSITIONS))
    yield PLANNED_SWEEPS.decide(table, max(1, budget // _COST_OF_A_PLANNED_POSITION))
    yield SWEEPS.decide(table, budget)


def _most_moves_of_a_card(line: Line) -> int:
    return max(Counter(move.card for move in line if move.target != FOUNDATION).values(), default=0)
