"""Deciding one-suit Spider."""

from dealpool.games.table import Table
from dealpool.solver.base import Solver
from dealpool.solver.machinery.budget import positions_allowed
from dealpool.solver.outcome import Effort, Outcome

_USUAL_POSITIONS = 2_000_000


class SpiderSolver(Solver):
    def decide(self, table: Table, effort: Effort) -> Outcome:
        from dealpool.solver.spider.search import SWEEPS  # Numba is slow to load.

        self.check(effort)
        return SWEEPS.decide(table, positions_allowed(effort, _USUAL_POSITIONS))


SOLVER = SpiderSolver
