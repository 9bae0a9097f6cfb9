"""TriPeaks, Golf and Pyramid, of any shape. The README here describes how they are decided."""

import json
from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING

from dealpool.families.clearing.rules import GOLF, PYRAMIDS, TRIPEAKS
from dealpool.families.family import Family, Others
from dealpool.games import GAMES, Game
from dealpool.games.rules import Rules
from dealpool.games.shuffles import PYSOLFC, Numbering

if TYPE_CHECKING:
    from dealpool.blind.player import BlindPlayer
    from dealpool.grading.ladder import Ladder
    from dealpool.grading.players import Scale
    from dealpool.search.solver import Solver


class _ClearingFamily(Family):
    @abstractmethod
    def fitted_ladder(self, game: Game, scale: "Scale") -> "Ladder":
        """The players, with these levels."""

    def fit(self, game: Game) -> str:
        """The levels for new rules, fitted to sample deals, as JSON. Empty if they are known."""
        from dealpool.families.clearing.levels import fit_levels, known_fit

        if known_fit(game):
            return ""
        return json.dumps(fit_levels(self.solver(game), self.fitted_ladder), separators=(",", ":"))

    def ladder(self, game: Game) -> "Ladder":
        from dealpool.families.clearing.levels import fit_levels, known_fit

        fit = known_fit(game) or fit_levels(self.solver(game), self.fitted_ladder)
        return self.fitted_ladder(game, fit)

    def shuffles(self, game: Game) -> Sequence[Numbering]:
        """PySolFC's numbers are for its own layouts."""
        return (PYSOLFC,) if game.rules in (TRIPEAKS, *GOLF.values(), *PYRAMIDS.values()) else ()


class GolfFamily(_ClearingFamily):
    name = "golf"
    grader_version = 2

    def declares(self, rules: Rules) -> bool:
        return rules.clear.by == "chain"

    def others(self) -> Others:
        from dealpool.families.clearing.golf_counts import KINGS

        return Others(GAMES["tripeaks"], {"layout": (), "clear.kings": KINGS})

    def solver(self, game: Game) -> "Solver":
        from dealpool.families.clearing.golf_solver import GolfSolver

        return GolfSolver(game)

    def fitted_ladder(self, game: Game, scale: "Scale") -> "Ladder":
        from dealpool.families.clearing.golf_players import ladder

        return ladder(game, scale)

    def blind_player(self, game: Game) -> "BlindPlayer":
        from dealpool.families.clearing.golf_solver import blind_player

        return blind_player(game)


class PyramidFamily(_ClearingFamily):
    name = "pyramid"
    grader_version = 2

    def declares(self, rules: Rules) -> bool:
        return rules.clear.by == "pairs"

    def others(self) -> Others:
        return Others(GAMES["pyramid"], {"layout": (), "clear.all": ()})

    def solver(self, game: Game) -> "Solver":
        from dealpool.families.clearing.pyramid_solver import PyramidSolver

        return PyramidSolver(game)

    def fitted_ladder(self, game: Game, scale: "Scale") -> "Ladder":
        from dealpool.families.clearing.pyramid_players import ladder

        return ladder(game, scale)

    def blind_player(self, game: Game) -> "BlindPlayer":
        from dealpool.families.clearing.pyramid_solver import blind_player

        return blind_player(game)
