"""Klondike. The README here describes how it is decided."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from dealpool.families.family import Family
from dealpool.families.klondike.rules import COLUMNS, rule_sets
from dealpool.games import Game
from dealpool.games.cards import Card
from dealpool.games.rules import Rules
from dealpool.games.shuffles import PYSOLFC, Numbering, in_our_order, pysolfc_deck

if TYPE_CHECKING:
    from dealpool.blind.player import BlindPlayer
    from dealpool.grading.ladder import Ladder
    from dealpool.search.solver import Solver

# The column that each card goes to, as PySolFC deals: the face-down rows and then the face-up one,
# each from the right.
_PYSOLFC_COLUMNS = [
    column for first in (*range(1, COLUMNS), 0) for column in reversed(range(first, COLUMNS))
]


class KlondikeFamily(Family):
    name = "klondike"
    grader_version = 2
    advisor_version = 3
    limit_of_budget = "A larger --budget cannot help: the search remembers no more positions."

    def declares(self, rules: Rules) -> bool:
        return rules in rule_sets()

    def solver(self, game: Game) -> "Solver":
        from dealpool.families.klondike.solver import KlondikeSolver

        return KlondikeSolver(game)

    def ladder(self, game: Game) -> "Ladder":
        from dealpool.families.klondike.players import ladder

        return ladder(game)

    def blind_player(self, game: Game) -> "BlindPlayer":
        from dealpool.families.klondike.advisor import blind_player

        return blind_player(game)

    def shuffles(self, game: Game) -> Sequence[Numbering]:
        return (replace(PYSOLFC, deal=_pysolfc_deal),)


def _pysolfc_deal(number: int) -> Sequence[Card]:
    """The cards of PySolFC's game of this number, in the order in which we deal."""
    return in_our_order(pysolfc_deck(number), _PYSOLFC_COLUMNS)
