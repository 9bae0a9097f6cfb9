"""TriPeaks, Golf and Pyramid. docs/families/clearing.md describes how they are decided."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from dealpool.families.clearing.rules import GOLF, PYRAMIDS, TRIPEAKS
from dealpool.families.family import Family
from dealpool.games import Game
from dealpool.games.rules import Rules
from dealpool.games.shuffles import PYSOLFC, Numbering

if TYPE_CHECKING:
    from dealpool.blind.player import BlindPlayer
    from dealpool.grading.ladder import Ladder
    from dealpool.search.solver import Solver


class GolfFamily(Family):
    name = "golf"
    grader_version = 1

    def declares(self, rules: Rules) -> bool:
        return rules in (TRIPEAKS, *GOLF.values())

    def solver(self, game: Game) -> "Solver":
        from dealpool.families.clearing.golf_solver import GolfSolver

        return GolfSolver(game)

    def ladder(self, game: Game) -> "Ladder":
        from dealpool.families.clearing.golf_players import ladder

        return ladder(game)

    def blind_player(self, game: Game) -> "BlindPlayer":
        from dealpool.families.clearing.golf_solver import blind_player

        return blind_player(game)

    def shuffles(self, game: Game) -> Sequence[Numbering]:
        return (PYSOLFC,)


class PyramidFamily(Family):
    name = "pyramid"
    grader_version = 1

    def declares(self, rules: Rules) -> bool:
        return rules in PYRAMIDS

    def solver(self, game: Game) -> "Solver":
        from dealpool.families.clearing.pyramid_solver import PyramidSolver

        return PyramidSolver(game)

    def ladder(self, game: Game) -> "Ladder":
        from dealpool.families.clearing.pyramid_players import ladder

        return ladder(game)

    def blind_player(self, game: Game) -> "BlindPlayer":
        from dealpool.families.clearing.pyramid_solver import blind_player

        return blind_player(game)

    def shuffles(self, game: Game) -> Sequence[Numbering]:
        return (PYSOLFC,)
