"""What a game gives to the searches and the detour remover."""

from typing import Protocol

from dealpool.kernels.codes import Code, Code16
from dealpool.kernels.jit import inlined
from dealpool.kernels.methods import compile_methods
from dealpool.kernels.plain import PlainTable
from dealpool.kernels.records import (
    Array,
    Int16,
    Notes,
    Position,
    Struct,
    sized,
)

# Each card of two decks could go to each of the nine other columns, or the stock be dealt.
_MOST_MOVES = 104 * 9 + 1

DOUBTFUL = -1000
"""Given as the gain of a move that hardly ever helps, so that the searches put it off."""


class Offers(Struct):
    """The moves that a game offers from one position."""

    count: int
    moves: Array[Code16] = sized(_MOST_MOVES)
    gains: Array[Int16] = sized(_MOST_MOVES)  # by how much each should lower the disorder


class Moves(Protocol[Position]):  # type: ignore[misc]
    """A NamedTuple whose methods Numba compiles. `table` is a record of the game's choosing."""

    def offer_moves(self, table: Position, offers: Offers) -> None:
        """`offer` the legal moves worth trying. Leaving out the others must lose no win."""

    def try_move(self, table: Position, move: Code) -> bool:
        """Make any move if the referee would allow it, and say whether it was made."""

    def disorder(self, table: Position) -> int:
        """A guess at how far the win is: the beam keeps the positions for which it is lowest."""

    def table_key(self, table: Position, is_exact: bool) -> int:
        """A well-mixed hash of every pile. Leaving one out would prove false losses.

        Unless `is_exact`, positions that are won or lost together may share it, such as two that
        differ only in the order of their columns.
        """

    def group(self, table: Position) -> int:
        """A hash that similar positions share. The searches limit the effort spent on each."""


class Rules(Moves[Position], Protocol[Position, Notes]):  # type: ignore[misc]
    """A game's moves, and how it tells that a search is over."""

    def read_root(self, root: Position, table: PlainTable) -> None:
        """Fill a search's first position from the call's table."""

    def is_dead_end(self, table: Position, notes: Notes) -> bool:
        """True only of a position that is proven lost. `notes` is the game's scratch space."""

    def has_won(self, table: Position) -> bool: ...


class Replays(Protocol[Position]):  # type: ignore[misc]
    """The part of `Rules` that is enough to play a line over."""

    def try_move(self, table: Position, move: Code) -> bool: ...
    def table_key(self, table: Position, is_exact: bool) -> int: ...
    def has_won(self, table: Position) -> bool: ...


@inlined
def offer(offers: Offers, move: Code, gain: int) -> None:
    """Add a move to the offers. Its gain is by how much it should lower the disorder."""
    offers.moves[offers.count] = move
    offers.gains[offers.count] = gain
    offers.count += 1


compile_methods(Rules.offer_moves, Rules.try_move, Rules.disorder, Rules.is_dead_end)
compile_methods(Rules.read_root, Rules.has_won, Rules.table_key, Rules.group, inline=True)
