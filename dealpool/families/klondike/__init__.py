"""Klondike. docs/families/klondike.md describes how it is decided."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from dealpool.families.family import Family
from dealpool.games.cards import Card
from dealpool.games.klondike import COLUMNS, Klondike
from dealpool.games.shuffles import PYSOLFC, Numbering, in_our_order, pysolfc_deck

if TYPE_CHECKING:
    from dealpool.blind.advisor import Advisor
    from dealpool.grading.ladder import Ladder
    from dealpool.search.solver import Solver

# PySolFC deals the face-down rows and then the face-up one, each from the right.
_PYSOLFC_COLUMNS = [
    column for first in (*range(1, COLUMNS), 0) for column in reversed(range(first, COLUMNS))
]


class KlondikeFamily(Family[Klondike]):
    rules = Klondike
    grader_version = 1

    def solver(self, game: Klondike) -> "Solver":
        from dealpool.families.klondike.solver import KlondikeSolver

        return KlondikeSolver(game)

    def ladder(self, game: Klondike) -> "Ladder":
        from dealpool.families.klondike.players import ladder

        return ladder(game)

    def advisor(self, game: Klondike) -> "Advisor":
        from dealpool.families.klondike.advisor import advisor

        return advisor(game)

    def shuffles(self, game: Klondike) -> Sequence[Numbering]:
        return (replace(PYSOLFC, deal=_pysolfc_deal),)


def _pysolfc_deal(number: int) -> Sequence[Card]:
    return in_our_order(pysolfc_deck(number), _PYSOLFC_COLUMNS)
