"""The call: the record that carries a question into compiled code, and the answer back out.

It is the same for every family, so its callers, Python and the kit's `solver.js`, know no game.
"""

from typing import cast

import numpy as np
from numpy.typing import NDArray

from dealpool.games.cards import Card
from dealpool.games.table import Table
from dealpool.kernels.bits import widened
from dealpool.kernels.codes import Code, Code16
from dealpool.kernels.jit import inlined
from dealpool.kernels.plain import MOST_CARDS, MOST_COLUMNS, PlainTable
from dealpool.kernels.records import (
    Array,
    Grid,
    Struct,
    UInt8,
    dtype_of,
    sized,
)
from dealpool.limits import MAX_LINE_MOVES

DECIDE, SCREEN, FINISH, DRAFT = range(4)
"""The tasks of `decide`: a verdict with its line; verdicts on a batch of deals, with a *draft* of
each win's line; turning such a draft into a line; and a verdict with only its draft."""

BATCH = 256
"""How many deals one call can screen."""
UNLIMITED = -1
"""The number of passes in a game that does not limit them."""

SLICE = 2**14
"""How many positions a search looks at before it returns, so that its caller can stop it."""
ENDLESS = 2**62
"""A slice or a budget that never ends."""


class CodedLine(Struct):
    """A line of play."""

    length: int
    moves: Array[Code16] = sized(MAX_LINE_MOVES)


class Batch(Struct):
    """The deals that one call screens, and the answers about them."""

    count: int
    done: int  # how many have their verdicts
    places: Array[int] = sized(MOST_CARDS)  # where in a deck each of the table's cards comes from
    decks: Grid[UInt8] = sized(BATCH, MOST_CARDS)
    verdicts: Array[UInt8] = sized(BATCH)
    drafts: Array[CodedLine] = sized(BATCH)  # of each win's line


class Call(Struct):
    """A question about a position, the progress made on it, and the answer."""

    # The question.
    table: PlainTable
    task: int  # such as `DECIDE`
    budget: float  # a multiple of the usual effort
    # For `advise`, whose table has `UNSEEN` in the place of some cards.
    play: int  # which try at the deal this is: each makes its own random choices
    unseen_count: int
    unseen: Array[Card] = sized(MOST_CARDS)  # the cards that are unseen, in ascending order
    # Progress. The caller clears `is_begun` for a new question, and renews the slice at each call.
    is_begun: int
    slice: int  # how many more positions may be looked at before returning
    # The answer, besides the verdict that the kernel returns.
    line: CodedLine
    chance: int  # of winning by following the advice, in thousandths
    is_shortest: int  # whether the line is proven to be a shortest one
    # For fitting weights, from the general family alone.
    positions: int  # how many were looked at
    nearest: int  # how near an undecided search came to a win
    deals: Batch  # the question and the answer, when screening


CALL = dtype_of(Call)

Words = list[int] | NDArray[np.int64]
"""A `PlainTable` as a row of numbers, which may stop at its last card."""


def words_of(table: Table) -> list[int]:
    """The referee's table, laid out as a `PlainTable`."""
    piles = (table.waste, table.stock, table.cells, table.home, table.reserve)
    unused = [0] * (MOST_COLUMNS - len(table.columns))
    words = [len(table.columns), *map(len, piles), table.lowest]
    words.append(UNLIMITED if table.passes is None else table.passes)
    words += [*map(len, table.columns), *unused, *table.hidden, *unused]
    for pile in (*table.columns, *piles):
        words += pile
    return words


def packed(table: Table) -> PlainTable:
    """The referee's table as a new record to hand to a kernel."""
    records, words = np.zeros(1, dtype_of(PlainTable)), words_of(table)
    records.view(np.int64)[: len(words)] = words
    return cast(PlainTable, records[0])


@inlined
def is_slice_over(call: Call, cost: int) -> bool:
    """Whether the search must return `NOT_YET` now. If not, count `cost` positions as spent."""
    is_over = call.slice <= 0
    call.slice -= cost
    return is_over


@inlined
def positions_allowed(call: Call, usual: int) -> int:
    """How many positions a search may look at: `usual` times the call's budget."""
    return max(1, int(min(usual * call.budget, ENDLESS)))


@inlined
def first_of_waste(table: PlainTable) -> int:
    """Where the waste starts in `table.cards`, which is after the last column."""
    place = 0
    for column in range(table.columns):
        place += table.heights[column]
    return place


@inlined
def append(line: CodedLine, move: Code) -> None:
    line.moves[line.length] = move
    line.length += 1


@inlined
def move_at(line: CodedLine, index: int) -> Code:
    """A move of a line, widened to 64 bits so that no helper is compiled again for 16."""
    return widened(line.moves[index])


@inlined
def copy_line(target: CodedLine, source: CodedLine) -> None:
    target.length = source.length
    for index in range(source.length):
        target.moves[index] = source.moves[index]
