"""What a game gives to the searches and the detour remover."""

from typing import Protocol

import numpy as np

from dealpool.kernels.jit import inlined
from dealpool.kernels.methods import compile_methods
from dealpool.kernels.records import Record, record_type

# Each card of two decks could go to each of the nine other columns, or the stock be dealt.
_MOST_MOVES = 104 * 9 + 1

OFFERS = record_type(count=np.int64, moves=(np.int16, _MOST_MOVES), gains=(np.int16, _MOST_MOVES))
DOUBTFUL = -1000
"""Given as the gain of a move that hardly ever helps, so that the searches put it off."""


class Moves(Protocol):
    """A NamedTuple whose methods Numba compiles. `table` is a record of the game's choosing."""

    def offer_moves(self, table: Record, offers: Record) -> None:
        """`offer` the legal moves worth trying. Leaving out the others must lose no win."""

    def try_move(self, table: Record, move: int) -> bool:
        """Make any move if the referee would allow it, and say whether it was made."""

    def disorder(self, table: Record) -> int:
        """A guess at how far the win is: the beam keeps the positions for which it is lowest."""

    def table_key(self, table: Record, is_exact: bool) -> int:
        """A well-mixed hash of every pile. Leaving one out would prove false losses.

        Unless `is_exact`, positions that are won or lost together may share it, such as two that
        differ only in the order of their columns.
        """

    def group(self, table: Record) -> int:
        """A hash that similar positions share. The searches limit the effort spent on each."""


class Rules(Moves, Protocol):
    """A game's moves, and how it tells that a search is over."""

    def read_root(self, root: Record, table: Record) -> None:
        """Fill a search's first position from the call's table."""

    def is_dead_end(self, table: Record, notes: Record) -> bool:
        """True only of a position that is proven lost. `notes` is the game's scratch space."""

    def has_won(self, table: Record) -> bool: ...


@inlined
def offer(offers: Record, move: int, gain: int) -> None:
    """Add a move to the offers. Its gain is by how much it should lower the disorder."""
    offers.moves[offers.count] = move
    offers.gains[offers.count] = gain
    offers.count += 1


compile_methods(Rules.offer_moves, Rules.try_move, Rules.disorder, Rules.is_dead_end)
compile_methods(Rules.read_root, Rules.has_won, Rules.table_key, Rules.group, inline=True)
