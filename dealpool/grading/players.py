"""What a family of games gives to the ladder: its moves, and its players' preferences."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from dealpool.errors import InputError
from dealpool.games import Game
from dealpool.games.cards import Card
from dealpool.kernels.methods import compile_methods
from dealpool.kernels.records import Record
from dealpool.levels import Difficulty

_LEVELS: tuple[Difficulty, ...] = tuple(Difficulty)


class Scale(NamedTuple):
    """How one base game is rated."""

    medium: int
    hard: int
    expert: int
    """The ratings at which those levels start."""
    par: int
    """About how many moves a win takes."""
    most_rounds: int
    """How long the players go on with a deal that stays near a threshold."""

    def level(self, rating: int) -> Difficulty:
        return _LEVELS[bisect_right((self.medium, self.hard, self.expert), rating)]


class Players(Protocol):
    """A NamedTuple of a scale and any house rules, whose methods Numba compiles.

    `table` is a record of the family's own making, and holds only what a player sees. The other
    cards stay in `deal`, which `weigh_moves` is not given.
    """

    @property
    def scale(self) -> Scale: ...

    def lay_out(self, table: Record, deal: Record) -> None:
        """Set up the first position, on a table that is all zeros."""

    def weigh_moves(self, table: Record, chooser: Record) -> None:
        """`consider` each move that the player might make. With none, the game is over."""

    def play(self, table: Record, move: int, deal: Record) -> None:
        """Make a move, and turn up what it uncovers."""

    def is_won(self, table: Record) -> bool:
        """Whether a game that is over has been won."""


compile_methods(Players.lay_out, Players.weigh_moves, Players.play, Players.is_won, inline=True)


class Dealer:
    """Turns a game's cards into the `deal` record, laid out as the referee lays them out."""

    def __init__(self, game: Game) -> None:
        self._name, self._deck = game.name, sorted(game.deck)
        places = game.lay_out(range(len(game.deck)))
        heights = [len(column) for column in places.columns]
        width, rows = len(heights), max(heights)
        self._dtype = np.dtype(
            [
                ("heights", np.int8, (width,)),
                ("hidden", np.int8, (width,)),
                ("columns", np.int8, (width, rows)),
                ("stock", np.int8, (len(places.stock),)),
            ]
        )
        self._counts = bytes(heights + places.hidden)
        padded = [column + [0] * (rows - len(column)) for column in places.columns]
        self._places = [place for part in (*padded, places.stock) for place in part]

    def deal(self, cards: Sequence[Card]) -> NDArray[np.void]:
        if sorted(cards) != self._deck:  # Kernels index by card, and check no bounds.
            raise InputError(f"These are not the cards of {self._name}, so they have no grade.")
        dealt = bytes([cards[place] for place in self._places])
        return np.frombuffer(self._counts + dealt, self._dtype)
