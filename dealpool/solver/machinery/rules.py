"""What a game gives to the beam search and the detour remover."""

from typing import Protocol

import numpy as np

from dealpool.compiled.jit import inlined
from dealpool.compiled.methods import compile_methods
from dealpool.solver.machinery.workspace import Record, record_type

# Each of Spider's 104 cards could go to each of the nine other columns, or the stock be dealt.
_MOST_MOVES = 104 * 9 + 1

OFFERS = record_type(count=np.int64, moves=(np.int16, _MOST_MOVES), gains=(np.int16, _MOST_MOVES))
DOUBTFUL = -1000
"""In place of a gain: a move that hardly ever helps. It is tried once the others have run out."""


class Rules(Protocol):
    """A NamedTuple whose methods Numba compiles. `table` is a record of `piles.PILES`.

    A game is won when its columns and its stock are empty. Once the stock is empty, the order of
    the columns must make no difference.
    """

    @property
    def columns(self) -> int: ...

    def offer_moves(self, table: Record, offers: Record) -> None:
        """`offer` legal moves. If a position can be won, one must lead closer to the win."""

    def try_move(self, table: Record, move: int) -> bool:
        """Make any move if the referee would allow it, and say whether it was made."""

    def disorder(self, table: Record) -> int:
        """A guess at how far the win is: the beam keeps the positions for which it is lowest."""

    def is_dead_end(self, table: Record, notes: Record) -> bool:
        """True only of a position that is proven lost. `notes` is room to work in."""


@inlined
def offer(offers: Record, move: int, gain: int) -> None:
    """The gain is by how much the move is expected to lower the disorder."""
    offers.moves[offers.count] = move
    offers.gains[offers.count] = gain
    offers.count += 1


compile_methods(Rules.offer_moves, Rules.try_move, Rules.disorder, Rules.is_dead_end)
