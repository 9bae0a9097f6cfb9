"""Deciding Yukon."""

from dealpool.games.table import Table
from dealpool.solver.base import Solver
from dealpool.solver.machinery.budget import positions_allowed
from dealpool.solver.outcome import Effort, Outcome

_USUAL_POSITIONS = 2_000_000


class YukonSolver(Solver):
    def decide(self, table: Table, effort: Effort) -> Outcome:
        from dealpool.solver.yukon.search import SWEEPS  # Numba is slow to load.

        self.check(effort)
        return SWEEPS.decide(table, positions_allowed(effort, _USUAL_POSITIONS))


SOLVER = YukonSolver
