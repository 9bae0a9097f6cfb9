"""Spider. docs/families/spider.md describes how it is decided."""

from typing import TYPE_CHECKING

from dealpool.families.family import Family
from dealpool.games.spider import Spider

if TYPE_CHECKING:
    from dealpool.grading.ladder import Ladder
    from dealpool.search.solver import Solver


class SpiderFamily(Family[Spider]):
    rules = Spider
    grader_version = 1

    def solver(self, game: Spider) -> "Solver":
        from dealpool.families.spider.solver import SpiderSolver

        return SpiderSolver(game)

    def ladder(self, game: Spider) -> "Ladder":
        from dealpool.families.spider.players import ladder

        return ladder(game)
