"""Yukon. docs/families/yukon.md describes how it is decided."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from dealpool.families.family import Family
from dealpool.games.cards import Card
from dealpool.games.shuffles import PYSOLFC, Numbering, in_our_order, pysolfc_deck
from dealpool.games.yukon import HEIGHTS, Yukon

if TYPE_CHECKING:
    from dealpool.blind.player import BlindPlayer
    from dealpool.grading.ladder import Ladder
    from dealpool.search.solver import Solver

# The column that each card goes to in PySolFC. It deals the face-down rows, four rows that pass
# over the first column, and a whole one.
_PYSOLFC_COLUMNS = [
    column for first in (1, 2, 3, 4, 5, 6, 1, 1, 1, 1, 0) for column in range(first, len(HEIGHTS))
]


class YukonFamily(Family[Yukon]):
    name = "yukon"
    rules = Yukon
    grader_version = 1
    advisor_version = 2

    def solver(self, game: Yukon) -> "Solver":
        from dealpool.families.yukon.driver import PAR_DOOR, WORKSPACE, YukonDriver
        from dealpool.families.yukon.solver import YukonSolver

        return YukonSolver(game, YukonDriver(), WORKSPACE, PAR_DOOR)

    def ladder(self, game: Yukon) -> "Ladder":
        from dealpool.families.yukon.players import ladder

        return ladder(game)

    def blind_player(self, game: Yukon) -> "BlindPlayer":
        from dealpool.families.yukon.players import blind_player

        return blind_player(game)

    def shuffles(self, game: Yukon) -> Sequence[Numbering]:
        return (replace(PYSOLFC, deal=_pysolfc_deal),)


def _pysolfc_deal(number: int) -> Sequence[Card]:
    return in_our_order(pysolfc_deck(number), _PYSOLFC_COLUMNS)
