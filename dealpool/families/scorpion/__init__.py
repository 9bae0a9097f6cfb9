"""Scorpion and Wasp. The README here describes how they are decided."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from dealpool.families.family import Family
from dealpool.families.scorpion.rules import (
    CPSAT_ENGINE,
    deals_when_stuck,
    has_cpsat_model,
    rule_sets,
)
from dealpool.games import Game
from dealpool.games.rules import Rules
from dealpool.games.shuffles import PYSOLFC, Numbering

if TYPE_CHECKING:
    from dealpool.blind.player import BlindPlayer
    from dealpool.grading.ladder import Ladder
    from dealpool.search.solver import Solver

EARLY_STOCK = "early-stock"
"""A label: the deal is proven lost if the stock is held until no move is left."""


class ScorpionFamily(Family):
    name = "scorpion"
    grader_version = 2
    advisor_version = 2

    def declares(self, rules: Rules) -> bool:
        return rules in rule_sets()

    def solver(self, game: Game) -> "Solver":
        from dealpool.families.scorpion.solver import ScorpionSolver

        return ScorpionSolver(game)

    def ladder(self, game: Game) -> "Ladder":
        from dealpool.families.scorpion.players import ladder

        return ladder(game)

    def blind_player(self, game: Game) -> "BlindPlayer":
        from dealpool.families.scorpion.advisor import blind_player

        return blind_player(game)

    def engines(self, game: Game) -> Mapping[str, str]:
        return {CPSAT_ENGINE: "CP-SAT model"} if has_cpsat_model(game) else {}

    def shuffles(self, game: Game) -> Sequence[Numbering]:
        return (PYSOLFC,)

    def labels(self, game: Game) -> Mapping[str, Game]:
        return {} if deals_when_stuck(game) else {EARLY_STOCK: game.but(stock={"when": "stuck"})}
