"""The call: the record that carries a question into compiled code, and the answer back out.

It is the same for every family, so its callers, Python and the kit's `solver.js`, know no game.
"""

import numpy as np
from numpy.typing import NDArray

from dealpool.games.table import Table
from dealpool.kernels.jit import inlined
from dealpool.kernels.records import Record, record_type
from dealpool.limits import MAX_LINE_MOVES

DECIDE, SCREEN, FINISH = range(3)
"""The tasks of `decide`: a verdict with its line; verdicts on a batch of deals, with a *draft* of
each win's line; and turning such a draft into a line."""

MOST_CARDS = 104
MOST_COLUMNS = 28
BATCH = 256
"""How many deals one call can screen."""
UNLIMITED = -1
"""The number of passes in a game that does not limit them."""

SLICE = 2**14
"""How many positions a search looks at before it returns, so that its caller can stop it."""
ENDLESS = 2**62
"""A slice or a budget that never ends."""

TABLE = record_type(
    columns=np.int64,  # how many there are
    # How many cards each of these four holds.
    waste=np.int64,
    stock=np.int64,
    cells=np.int64,
    home=np.int64,
    passes=np.int64,  # how often the waste may still be turned over
    heights=(np.int64, MOST_COLUMNS),
    hidden=(np.int64, MOST_COLUMNS),
    # The columns, each from its bottom card; the waste, likewise; the stock, from its next card;
    # the cells; and the cards at home.
    cards=(np.int64, MOST_CARDS),
)
"""A position, as the referee's `Table` has it."""

LINE = record_type(length=np.int64, moves=(np.int16, MAX_LINE_MOVES))

_DEALS = record_type(
    count=np.int64,
    done=np.int64,  # how many have their verdicts
    places=(np.int64, MOST_CARDS),  # where in a deck each of the table's cards comes from
    decks=(np.uint8, (BATCH, MOST_CARDS)),
    verdicts=(np.uint8, BATCH),
    drafts=(LINE, BATCH),
)

CALL = record_type(
    # The question.
    table=TABLE,
    task=np.int64,
    budget=np.float64,  # a multiple of the usual effort
    # For `advise`, whose table has `UNSEEN` in the place of some cards.
    play=np.int64,  # which try at the deal this is: each makes its own random choices
    unseen_count=np.int64,
    unseen=(np.int64, MOST_CARDS),  # the cards that are unseen, in ascending order
    # Progress. The caller clears `is_begun` for a new question, and renews the slice at each call.
    is_begun=np.int64,
    slice=np.int64,  # how many more positions may be looked at before returning
    # The answer, besides the verdict that the kernel returns.
    line=LINE,
    chance=np.int64,  # of winning by following the advice, in thousandths
    is_shortest=np.int64,  # whether the line is proven to be a shortest one
    deals=_DEALS,  # the question and the answer, when screening
)


Words = list[int] | NDArray[np.int64]
"""A `TABLE` as a row of numbers, which may stop at its last card."""


def words_of(table: Table) -> list[int]:
    """The referee's table, laid out as a `TABLE`."""
    piles = (table.waste, table.stock, table.cells, table.home)
    unused = [0] * (MOST_COLUMNS - len(table.columns))
    words = [len(table.columns), *map(len, piles)]
    words.append(UNLIMITED if table.passes is None else table.passes)
    words += [*map(len, table.columns), *unused, *table.hidden, *unused]
    for pile in (*table.columns, *piles):
        words += pile
    return words


def packed(table: Table) -> Record:
    """The referee's table as a new record of the type `TABLE`."""
    records, words = np.zeros(1, TABLE), words_of(table)
    records.view(np.int64)[: len(words)] = words
    return records[0]


@inlined
def is_slice_over(call: Record, cost: int) -> bool:
    """Whether the search must return `NOT_YET` now. If not, count `cost` positions as spent."""
    is_over: bool = call.slice <= 0
    call.slice -= cost
    return is_over


@inlined
def positions_allowed(call: Record, usual: int) -> int:
    """How many positions a search may look at: `usual` times the call's budget."""
    return max(1, int(min(usual * call.budget, ENDLESS)))


@inlined
def first_of_waste(table: Record) -> int:
    """Where the waste starts in `table.cards`, which is after the last column."""
    place = 0
    for column in range(table.columns):
        place += table.heights[column]
    return place


@inlined
def append(line: Record, move: int) -> None:
    line.moves[line.length] = move
    line.length += 1


@inlined
def move_at(line: Record, index: int) -> int:
    """A move of a line, widened to 64 bits so that no helper is compiled again for 16."""
    return np.int64(line.moves[index])  # type: ignore[return-value]


@inlined
def copy_line(target: Record, source: Record) -> None:
    target.length = source.length
    for index in range(source.length):
        target.moves[index] = source.moves[index]
