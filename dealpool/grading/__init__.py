"""Grading deals by simulated players who cannot see hidden cards.

Each family of games has a module here that defines `ladder(game)`. None is imported, and so
neither is Numba, until a deal is graded.
"""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from dealpool.games import Game
from dealpool.games.cards import Card
from dealpool.grading.levels import Grade

if TYPE_CHECKING:
    from dealpool.grading.ladder import Ladder


def grade(game: Game, cards: Sequence[Card]) -> Grade:
    """How hard a winnable deal is. The same everywhere, and safe to call from several threads."""
    return ladder_for(game).grade(cards)


@cache
def ladder_for(game: Game) -> "Ladder":
    ladder: Ladder = import_module(f"{__name__}.{game.family}").ladder(game)
    return ladder
