"""Yukon. docs/families/yukon.md describes how it is decided."""

from typing import TYPE_CHECKING

from dealpool.families.family import Family
from dealpool.games.yukon import Yukon

if TYPE_CHECKING:
    from dealpool.grading.ladder import Ladder
    from dealpool.search.solver import Solver


class YukonFamily(Family[Yukon]):
    rules = Yukon
    grader_version = 1

    def solver(self, game: Yukon) -> "Solver":
        from dealpool.families.yukon.solver import YukonSolver

        return YukonSolver(game)

    def ladder(self, game: Yukon) -> "Ladder":
        from dealpool.families.yukon.players import ladder

        return ladder(game)
