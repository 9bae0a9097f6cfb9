"""What a family of games gives to the ladder: its moves, and its players' preferences."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from dealpool.deals.levels import HIGHEST_RATING, Difficulty
from dealpool.errors import InputError
from dealpool.games import Game
from dealpool.games.cards import Card
from dealpool.grading.choice import Chooser
from dealpool.kernels.bits import bit
from dealpool.kernels.codes import Code
from dealpool.kernels.jit import inlined
from dealpool.kernels.methods import compile_methods
from dealpool.kernels.plain import FullDeal, PlainTable
from dealpool.kernels.records import Position, clear_record, dtype_of

_LEVELS: tuple[Difficulty, ...] = tuple(Difficulty)
_LARGEST, _MOST_ROUNDS = 1_000, 48  # of any number in a scale, and of its rounds


class Scale(NamedTuple):
    """The settings by which the deals of one base game are rated."""

    medium: int
    hard: int
    expert: int
    """The ratings at which those levels start."""
    win_length: int
    """About how many moves a win takes."""
    most_rounds: int
    """The most rounds of games that a deal gets, when its rating stays near a level's start."""
    spare: int = 0
    """Where wins are too rare to rate by, a *near win* counts too: a game whose `shortfall` is at
    most a throw of dice with this mean. So the nearer it comes, the more often it counts."""

    @classmethod
    def of(cls, numbers: Iterable[Any]) -> "Scale":
        """A scale from its JSON. A pool may be a stranger's, so each number is held in bounds."""
        *others, spare = (max(0, min(int(number), _LARGEST)) for number in numbers)
        medium, hard, expert, length, rounds = (max(1, number) for number in others)
        return cls(medium, hard, expert, length, min(rounds, _MOST_ROUNDS), spare)

    def level(self, rating: int) -> Difficulty:
        return _LEVELS[bisect_right((self.medium, self.hard, self.expert), rating)]

    def ratings(self, level: Difficulty) -> tuple[int, int]:
        """The lowest and the highest rating of a level."""
        starts = (0, self.medium, self.hard, self.expert, HIGHEST_RATING + 1)
        return starts[_LEVELS.index(level)], starts[_LEVELS.index(level) + 1] - 1


class Weigher(Protocol[Position]):  # type: ignore[misc]
    """The part of a player that picks moves."""

    def weigh_moves(self, table: Position, chooser: Chooser) -> None:
        """`consider` each move that the player might make. With none, the game is over."""


class Players(Weigher[Position], Protocol[Position]):  # type: ignore[misc]
    """A NamedTuple of a scale and any house rules, whose methods Numba compiles.

    `table` is a record of the family's own making, and holds only what a player sees. The other
    cards stay in `deal`, which `weigh_moves` is not given.
    """

    @property
    def scale(self) -> Scale: ...

    def lay_out(self, table: Position, deal: FullDeal) -> None:
        """Set up the position on a table that is all zeros. With `Rollouts` it may be mid-game."""

    def play(self, table: Position, move: Code, deal: FullDeal) -> None:
        """Make a move, and turn up what it uncovers."""

    def shortfall(self, table: Position) -> int:
        """How far a game that is over has stayed from a win, roughly in cards. 0 if it is won."""


compile_methods(Players.lay_out, Players.weigh_moves, Players.play, Players.shortfall, inline=True)


def deal_type(width: int, rows: int, stock: int) -> np.dtype[np.void]:
    """The type of a `FullDeal` of `width` columns of `rows` cards, and `stock` more cards."""
    each = (width,)
    return dtype_of(FullDeal, heights=each, hidden=each, columns=(width, rows), stock=(stock,))


@inlined
def read_deal(deal: FullDeal, table: PlainTable) -> None:
    """Fill `deal` from the call's table: any position of a game without a waste."""
    clear_record(deal)
    deal.undealt, place = table.stock, 0
    for column in range(table.columns):
        deal.heights[column], deal.hidden[column] = table.heights[column], table.hidden[column]
        for row in range(table.heights[column]):
            deal.columns[column, row] = table.cards[place]
            place += 1
    for index in range(table.stock):
        deal.stock[len(deal.stock) - table.stock + index] = table.cards[place + index]
    for index in range(table.home):
        deal.home |= bit(table.cards[place + table.stock + index])


class Dealer:
    """Turns a game's cards into a `FullDeal`, laid out as the referee lays them out."""

    def __init__(self, game: Game) -> None:
        self.game, self._deck = game, sorted(game.deck)
        places = game.lay_out(range(len(game.deck)))
        heights = [len(column) for column in places.columns]
        rows = max(heights)
        self._dtype = deal_type(len(heights), rows, len(places.waste + places.stock))
        nothing_home = bytes(self._dtype["home"].itemsize)
        # A record is these bytes, which every opening shares, and then the cards `_in_order`.
        self._counts = nothing_home + bytes([len(places.stock), *heights, *places.hidden])
        padded = [column + [0] * (rows - len(column)) for column in places.columns]
        self._in_order = itemgetter(*chain(*padded, places.waste, places.stock))

    def deal(self, cards: Sequence[Card]) -> NDArray[np.void]:
        """An array of one `FullDeal`, for the opening of these cards."""
        if sorted(cards) != self._deck:  # Kernels index by card, and check no bounds.
            raise InputError(f"These are not the cards of {self.game.name}, so they have no grade.")
        return self.record_of(cards)

    def record_of(self, cards: Sequence[Card]) -> NDArray[np.void]:
        record = self._counts + bytes(self._in_order(cards))
        return np.frombuffer(record.ljust(self._dtype.itemsize, b"\0"), self._dtype)
