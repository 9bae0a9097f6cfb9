"""Spider and Spiderette. The README here describes how they are decided."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from dealpool.families.family import Family
from dealpool.families.spider.rules import (
    COLUMNS,
    FOUR_SUITS,
    HEIGHTS_APART,
    ONE_SUIT,
    SPIDERETTE,
    TWO_SUITS,
    rule_sets,
)
from dealpool.games import Game
from dealpool.games.cards import HEARTS, RUN_LENGTH, SPADES, Card, is_red, rank_of
from dealpool.games.rules import Rules
from dealpool.games.shuffles import PYSOLFC, Numbering, in_our_order, pysolfc_deck

if TYPE_CHECKING:
    from dealpool.blind.player import BlindPlayer
    from dealpool.grading.ladder import Ladder
    from dealpool.search.solver import Solver

# The column that each card goes to in PySolFC: the face-down rows, and then the face-up one.
_PYSOLFC_COLUMNS = [*range(COLUMNS)] * 4 + [0, 3, 6, 9] + [*range(COLUMNS)]
_PYSOLFC_SPIDERETTE_COLUMNS = [
    column for first in (1, 2, 3, 4, 5, 6, 0) for column in range(first, 7)
]


class SpiderFamily(Family):
    """The games of several suits."""

    name = "spider"
    grader_version = 2
    advisor_version = 5

    def declares(self, rules: Rules) -> bool:
        return rules.suits in (TWO_SUITS, FOUR_SUITS, SPIDERETTE) and rules in rule_sets(
            rules.suits
        )

    def solver(self, game: Game) -> "Solver":
        from dealpool.families.spider import driver, spiderette
        from dealpool.families.spider.par import par_door
        from dealpool.families.spider.solver import SpiderSolver

        search = spiderette if game.rules.suits == SPIDERETTE else driver
        return SpiderSolver(game, search.driver(game), search.WORKSPACE, par_door(game))

    def ladder(self, game: Game) -> "Ladder":
        from dealpool.families.spider.players import ladder

        return ladder(game)

    def blind_player(self, game: Game) -> "BlindPlayer":
        from dealpool.families.spider.planning import blind_player

        return blind_player(game)

    def shuffles(self, game: Game) -> Sequence[Numbering]:
        """PySolFC's game numbers, for the games whose columns are as high as PySolFC's."""
        if game.rules.suits == SPIDERETTE:
            return (replace(PYSOLFC, deal=_pysolfc_spiderette),)
        if game.rules.columns.heights != HEIGHTS_APART:
            return ()
        return (replace(PYSOLFC, deal=partial(_pysolfc_spider, game.rules.suits)),)


class OneSuitSpiderFamily(SpiderFamily):
    """One suit has a search of its own, which is faster and finds shorter lines."""

    name = "spider1"

    def declares(self, rules: Rules) -> bool:
        return rules in rule_sets(ONE_SUIT)

    def solver(self, game: Game) -> "Solver":
        from dealpool.families.spider.moves import form_of
        from dealpool.families.spider.one_suit import WORKSPACE, OneSuitRules
        from dealpool.families.spider.par import par_door
        from dealpool.families.spider.solver import SpiderSolver

        return SpiderSolver(game, OneSuitRules(form_of(game)), WORKSPACE, par_door(game))


def _pysolfc_spiderette(number: int) -> Sequence[Card]:
    """The cards of the Spiderette deal that PySolFC gives this game number."""
    return in_our_order(pysolfc_deck(number), _PYSOLFC_SPIDERETTE_COLUMNS)


def _pysolfc_spider(suits: str, number: int) -> Sequence[Card]:
    """PySolFC's deal of a number. With two suits, red cards are hearts and black ones spades."""
    cards = in_our_order(pysolfc_deck(number, decks=2), _PYSOLFC_COLUMNS)
    if suits == FOUR_SUITS:
        return cards
    red = HEARTS if suits == TWO_SUITS else SPADES
    return [(red if is_red(card) else SPADES) * RUN_LENGTH + rank_of(card) for card in cards]
