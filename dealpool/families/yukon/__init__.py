"""Yukon. The README here describes how it is decided."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from dealpool.families.family import Family
from dealpool.families.yukon.rules import HEIGHTS, RULES
from dealpool.games import Game
from dealpool.games.cards import Card
from dealpool.games.rules import Rules
from dealpool.games.shuffles import PYSOLFC, Numbering, in_our_order, pysolfc_deck

if TYPE_CHECKING:
    from dealpool.blind.player import BlindPlayer
    from dealpool.grading.ladder import Ladder
    from dealpool.search.solver import Solver

# The column that each card goes to in PySolFC. It deals the face-down rows, four rows that pass
# over the first column, and a whole one.
_PYSOLFC_COLUMNS = [
    column for first in (1, 2, 3, 4, 5, 6, 1, 1, 1, 1, 0) for column in range(first, len(HEIGHTS))
]


class YukonFamily(Family):
    name = "yukon"
    grader_version = 2
    advisor_version = 2

    def declares(self, rules: Rules) -> bool:
        return rules == RULES

    def solver(self, game: Game) -> "Solver":
        from dealpool.families.yukon.driver import PAR_DOOR, WORKSPACE, YukonDriver
        from dealpool.families.yukon.solver import YukonSolver

        return YukonSolver(game, YukonDriver(), WORKSPACE, PAR_DOOR)

    def ladder(self, game: Game) -> "Ladder":
        from dealpool.families.yukon.players import ladder

        return ladder(game)

    def blind_player(self, game: Game) -> "BlindPlayer":
        from dealpool.families.yukon.players import blind_player

        return blind_player(game)

    def shuffles(self, game: Game) -> Sequence[Numbering]:
        return (replace(PYSOLFC, deal=_pysolfc_deal),)


def _pysolfc_deal(number: int) -> Sequence[Card]:
    """The cards of the deal that PySolFC gives this game number."""
    return in_our_order(pysolfc_deck(number), _PYSOLFC_COLUMNS)
