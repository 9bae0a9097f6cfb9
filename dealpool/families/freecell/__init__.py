"""FreeCell. docs/families/freecell.md describes how it is decided."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING

from dealpool.families.family import Family
from dealpool.games.freecell import FreeCell
from dealpool.games.shuffles import MICROSOFT, PYSOLFC, Numbering

if TYPE_CHECKING:
    from dealpool.grading.ladder import Ladder
    from dealpool.search.solver import Solver


class FreeCellFamily(Family[FreeCell]):
    name = "freecell"
    rules = FreeCell
    house_rules = MappingProxyType({"cells": (1, 2, 3, 4)})
    grader_version = 2
    limit_of_budget = "A larger --budget may yet find a win, but proves no further loss."

    def solver(self, game: FreeCell) -> "Solver":
        from dealpool.families.freecell.par import par_door
        from dealpool.families.freecell.search import WORKSPACE, FreeCellDriver
        from dealpool.search.solver import Solver

        return Solver(game, FreeCellDriver(game.cells), WORKSPACE, par_door(game))

    def ladder(self, game: FreeCell) -> "Ladder":
        from dealpool.families.freecell.players import ladder

        return ladder(game)

    def shuffles(self, game: FreeCell) -> Sequence[Numbering]:
        return MICROSOFT, PYSOLFC
