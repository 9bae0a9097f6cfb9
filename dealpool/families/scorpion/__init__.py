"""Scorpion and Wasp. docs/families/scorpion.md describes how they are decided."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import TYPE_CHECKING

from dealpool.families.family import EITHER, Family
from dealpool.families.scorpion.engines import CPSAT_ENGINE, has_cpsat_model
from dealpool.games import Game
from dealpool.games.scorpion import Scorpion
from dealpool.games.shuffles import PYSOLFC, Numbering

if TYPE_CHECKING:
    from dealpool.blind.player import BlindPlayer
    from dealpool.grading.ladder import Ladder
    from dealpool.search.solver import Solver

EARLY_STOCK = "early-stock"
"""A label: the deal is proven lost if the stock is held until no move is left."""


class ScorpionFamily(Family[Scorpion]):
    name = "scorpion"
    rules = Scorpion
    house_rules = MappingProxyType(
        {
            "any_card_to_space": EITHER,
            "deal_only_when_stuck": EITHER,
            "runs_stay": EITHER,
            "face_down": ((4, 3), (3, 3), (4, 4)),
        }
    )
    grader_version = 1
    advisor_version = 2

    def solver(self, game: Scorpion) -> "Solver":
        from dealpool.families.scorpion.solver import ScorpionSolver

        return ScorpionSolver(game)

    def ladder(self, game: Scorpion) -> "Ladder":
        from dealpool.families.scorpion.players import ladder

        return ladder(game)

    def blind_player(self, game: Scorpion) -> "BlindPlayer":
        from dealpool.families.scorpion.advisor import blind_player

        return blind_player(game)

    def engines(self, game: Scorpion) -> Mapping[str, str]:
        return {CPSAT_ENGINE: "CP-SAT model"} if has_cpsat_model(game) else {}

    def shuffles(self, game: Scorpion) -> Sequence[Numbering]:
        return (PYSOLFC,)

    def labels(self, game: Scorpion) -> Mapping[str, Game]:
        held = replace(game, deal_only_when_stuck=True)
        return {} if held == game else {EARLY_STOCK: held}
