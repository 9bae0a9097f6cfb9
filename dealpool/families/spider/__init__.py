"""Spider and Spiderette. docs/families/spider.md describes how they are decided."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import TYPE_CHECKING

from dealpool.families.family import EITHER, Family
from dealpool.games.cards import HEARTS, RUN_LENGTH, SPADES, Card, is_red, rank_of
from dealpool.games.shuffles import PYSOLFC, Numbering, in_our_order, pysolfc_deck
from dealpool.games.spider import COLUMNS, Spider

if TYPE_CHECKING:
    from dealpool.blind.player import BlindPlayer
    from dealpool.grading.ladder import Ladder
    from dealpool.search.solver import Solver

# The column that each card goes to in PySolFC: the face-down rows, and then the face-up one.
_PYSOLFC_COLUMNS = [*range(COLUMNS)] * 4 + [0, 3, 6, 9] + [*range(COLUMNS)]
_PYSOLFC_SPIDERETTE_COLUMNS = [
    column for first in (1, 2, 3, 4, 5, 6, 0) for column in range(first, 7)
]


class SpiderFamily(Family[Spider]):
    """The games of several suits."""

    name = "spider"
    rules = Spider
    house_rules = MappingProxyType(
        {"suits": (2, 4), "decks": (1, 2), "gaps": EITHER, "apart": EITHER}
    )
    grader_version = 1
    advisor_version = 3

    def solver(self, game: Spider) -> "Solver":
        from dealpool.families.spider import driver, spiderette
        from dealpool.families.spider.par import par_door
        from dealpool.families.spider.solver import SuitsSolver

        search = spiderette if game.decks == 1 else driver
        return SuitsSolver(game, search.driver(game), search.WORKSPACE, par_door(game))

    def ladder(self, game: Spider) -> "Ladder":
        from dealpool.families.spider.players import ladder

        return ladder(game)

    def blind_player(self, game: Spider) -> "BlindPlayer":
        from dealpool.families.spider.planning import blind_player

        return blind_player(game)

    def shuffles(self, game: Spider) -> Sequence[Numbering]:
        if game.decks == 1:
            return (replace(PYSOLFC, deal=_pysolfc_spiderette),)
        return (replace(PYSOLFC, deal=partial(_pysolfc_spider, game.suits)),) if game.apart else ()


class OneSuitSpiderFamily(SpiderFamily):
    """One suit has a search of its own, which is faster and finds shorter lines."""

    name = "spider1"
    house_rules = MappingProxyType({**SpiderFamily.house_rules, "suits": (1,), "decks": (2,)})

    def solver(self, game: Spider) -> "Solver":
        from dealpool.families.spider.moves import form_of
        from dealpool.families.spider.one_suit import WORKSPACE, OneSuitRules
        from dealpool.families.spider.par import par_door
        from dealpool.families.spider.solver import SpiderSolver

        return SpiderSolver(game, OneSuitRules(form_of(game)), WORKSPACE, par_door(game))


def _pysolfc_spiderette(number: int) -> Sequence[Card]:
    return in_our_order(pysolfc_deck(number), _PYSOLFC_SPIDERETTE_COLUMNS)


def _pysolfc_spider(suits: int, number: int) -> Sequence[Card]:
    """PySolFC's deal of a number. With two suits, red cards are hearts and black ones spades."""
    cards = in_our_order(pysolfc_deck(number, decks=2), _PYSOLFC_COLUMNS)
    if suits == 4:
        return cards
    red = HEARTS if suits == 2 else SPADES
    return [(red if is_red(card) else SPADES) * RUN_LENGTH + rank_of(card) for card in cards]
