"""FreeCell. The README here describes how it is decided."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from dealpool.families.family import Family
from dealpool.families.freecell.rules import RULE_SETS
from dealpool.games import Game
from dealpool.games.rules import Rules
from dealpool.games.shuffles import MICROSOFT, PYSOLFC, Numbering

if TYPE_CHECKING:
    from dealpool.grading.ladder import Ladder
    from dealpool.search.solver import Solver


class FreeCellFamily(Family):
    name = "freecell"
    grader_version = 3
    has_blind_player = False
    limit_of_budget = "A larger --budget may yet find a win, but proves no further loss."

    def declares(self, rules: Rules) -> bool:
        return rules in RULE_SETS

    def solver(self, game: Game) -> "Solver":
        from dealpool.families.freecell.par import par_door
        from dealpool.families.freecell.search import WORKSPACE, FreeCellDriver
        from dealpool.search.solver import Solver

        return Solver(game, FreeCellDriver(game.rules.cells.count), WORKSPACE, par_door(game))

    def ladder(self, game: Game) -> "Ladder":
        from dealpool.families.freecell.players import ladder

        return ladder(game)

    def shuffles(self, game: Game) -> Sequence[Numbering]:
        return MICROSOFT, PYSOLFC
