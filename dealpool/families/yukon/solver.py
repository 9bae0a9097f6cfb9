"""Deciding Yukon. The kernels are imported when first needed, since Numba is slow to load."""

from dealpool.games.cards import listed
from dealpool.games.table import Table
from dealpool.search.budget import positions_allowed
from dealpool.search.outcome import SEARCH_ENGINE, Effort, Outcome, Verdict
from dealpool.search.solver import Solver

_FIRST_POSITIONS = 500  # enough for most wins, which then need no planner
_USUAL_TRIALS = 1_000_000
_USUAL_POSITIONS = 1_000_000


class YukonSolver(Solver):
    def decide(self, table: Table, effort: Effort) -> Outcome:
        from dealpool.families.yukon.planner import has_no_plan
        from dealpool.families.yukon.search import SWEEPS

        budget = positions_allowed(effort, _USUAL_POSITIONS)
        outcome = SWEEPS.decide(table, min(budget, _FIRST_POSITIONS))
        if outcome.verdict is not Verdict.UNKNOWN:
            return outcome
        if has_no_plan(table, positions_allowed(effort, _USUAL_TRIALS)):
            return Outcome(Verdict.LOSS, SEARCH_ENGINE)
        return SWEEPS.decide(table, budget)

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
