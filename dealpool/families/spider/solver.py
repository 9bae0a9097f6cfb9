"""Deciding one-suit Spider. The kernels are imported when first needed: Numba is slow to load."""

from dealpool.games.spider import COLUMNS
from dealpool.games.table import Table
from dealpool.search.budget import positions_allowed
from dealpool.search.outcome import Effort, Outcome
from dealpool.search.solver import Solver

_USUAL_POSITIONS = 1_000_000
_NARROWEST = 8  # A narrower beam wins most deals too, but by longer lines.


class SpiderSolver(Solver):
    def decide(self, table: Table, effort: Effort) -> Outcome:
        from dealpool.families.spider.search import SWEEPS
        from dealpool.search.sweeps import WIDTHS

        widths = [max(width, _NARROWEST) for width in WIDTHS]
        return SWEEPS.decide(table, positions_allowed(effort, _USUAL_POSITIONS), widths)

    def explain(self, table: Table, loss: Outcome) -> str:
        if table.stock and sum(map(len, table.columns)) < COLUMNS:
            return (
                f"The stock is dealt only onto {COLUMNS} columns that each hold a card, "
                "and too few cards are left."
            )
        return super().explain(table, loss)
