"""Scorpion and Wasp. docs/families/scorpion.md describes how they are decided."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from dealpool.families.family import Family
from dealpool.families.scorpion.engines import CPSAT_ENGINE, has_cpsat_model
from dealpool.games import Game
from dealpool.games.scorpion import Scorpion
from dealpool.games.shuffles import PYSOLFC, Numbering

if TYPE_CHECKING:
    from dealpool.blind.advisor import Advisor
    from dealpool.grading.ladder import Ladder
    from dealpool.search.solver import Solver

EARLY_STOCK = "early-stock"
"""A label: the deal is proven lost if the stock is held until no move is left."""


class ScorpionFamily(Family[Scorpion]):
    rules = Scorpion
    grader_version = 1
    finds_shortest = True

    def solver(self, game: Scorpion) -> "Solver":
        from dealpool.families.scorpion.solver import ScorpionSolver

        return ScorpionSolver(game)

    def ladder(self, game: Scorpion) -> "Ladder":
        from dealpool.families.scorpion.players import ladder

        return ladder(game)

    def advisor(self, game: Scorpion) -> "Advisor":
        from dealpool.families.scorpion.advisor import advisor

        return advisor(game)

    def engines(self, game: Scorpion) -> Mapping[str, str]:
        return {CPSAT_ENGINE: "CP-SAT model"} if has_cpsat_model(game) else {}

    def shuffles(self, game: Scorpion) -> Sequence[Numbering]:
        return (PYSOLFC,)

    def labels(self, game: Scorpion) -> Mapping[str, Game]:
        held = replace(game, deal_only_when_stuck=True)
        return {} if held == game else {EARLY_STOCK: held}
