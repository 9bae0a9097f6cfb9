"""TriPeaks, Golf and Pyramid. docs/families/clearing.md describes how they are decided."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING

from dealpool.families.family import EITHER, Family
from dealpool.games.golf import Golf
from dealpool.games.pyramid import Pyramid
from dealpool.games.shuffles import PYSOLFC, Numbering

if TYPE_CHECKING:
    from dealpool.blind.player import BlindPlayer
    from dealpool.grading.ladder import Ladder
    from dealpool.search.solver import Solver


class GolfFamily(Family[Golf]):
    name = "golf"
    rules = Golf
    house_rules = MappingProxyType({"has_peaks": EITHER, "wraps": EITHER, "dead_king": EITHER})
    grader_version = 1

    def solver(self, game: Golf) -> "Solver":
        from dealpool.families.clearing.golf_solver import GolfSolver

        return GolfSolver(game)

    def ladder(self, game: Golf) -> "Ladder":
        from dealpool.families.clearing.golf_players import ladder

        return ladder(game)

    def blind_player(self, game: Golf) -> "BlindPlayer":
        from dealpool.families.clearing.golf_solver import blind_player

        return blind_player(game)

    def shuffles(self, game: Golf) -> Sequence[Numbering]:
        return (PYSOLFC,)


class PyramidFamily(Family[Pyramid]):
    name = "pyramid"
    rules = Pyramid
    house_rules = MappingProxyType({"passes": (1, 2, 3), "clears_all": EITHER})
    grader_version = 1

    def solver(self, game: Pyramid) -> "Solver":
        from dealpool.families.clearing.pyramid_solver import PyramidSolver

        return PyramidSolver(game)

    def ladder(self, game: Pyramid) -> "Ladder":
        from dealpool.families.clearing.pyramid_players import ladder

        return ladder(game)

    def blind_player(self, game: Pyramid) -> "BlindPlayer":
        from dealpool.families.clearing.pyramid_solver import blind_player

        return blind_player(game)

    def shuffles(self, game: Pyramid) -> Sequence[Numbering]:
        return (PYSOLFC,)
