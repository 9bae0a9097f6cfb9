"""FreeCell. docs/families/freecell.md describes how it is decided."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from dealpool.families.family import Family
from dealpool.games.freecell import FreeCell
from dealpool.games.shuffles import MICROSOFT, PYSOLFC, Numbering

if TYPE_CHECKING:
    from dealpool.grading.ladder import Ladder
    from dealpool.search.solver import Solver


class FreeCellFamily(Family[FreeCell]):
    rules = FreeCell
    grader_version = 1

    def solver(self, game: FreeCell) -> "Solver":
        from dealpool.families.freecell.solver import FreeCellSolver

        return FreeCellSolver(game)

    def ladder(self, game: FreeCell) -> "Ladder":
        from dealpool.families.freecell.players import ladder

        return ladder(game)

    def shuffles(self, game: FreeCell) -> Sequence[Numbering]:
        return MICROSOFT, PYSOLFC
