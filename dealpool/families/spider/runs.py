"""The table as Spider's players see it: each column is some hidden cards and a stack of runs.

A *run* is face-up cards in suit and in sequence. In 9S 8S 7S, the `high` card is 9S and the `low`
one is 7S.
"""

import numpy as np

from dealpool.families.spider.moves import Form, follows
from dealpool.families.spider.rules import COLUMNS
from dealpool.games.cards import RUN_LENGTH
from dealpool.grading.choice import consider
from dealpool.kernels.codes import pack_move, unpack_move
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Record

NO_CARD = 60
"""Stands for the cards of an empty column. It is no card's neighbour, and is below 64."""


def runs_type(depth: int) -> np.dtype[np.void]:
    """A table on which a column's last run covers at most `depth` others."""
    return np.dtype(
        [
            ("high", np.int8, (COLUMNS,)),  # the first card of each column's last run
            ("low", np.int8, (COLUMNS,)),  # its last card
            ("covered", np.int8, (COLUMNS,)),  # how many face-up runs lie under it
            ("covered_high", np.int8, (COLUMNS, depth)),  # `high` and `low` of those, bottom first
            ("covered_low", np.int8, (COLUMNS, depth)),
            ("hidden", np.int8, (COLUMNS,)),
            ("undealt", np.int8),  # how many cards the stock has
            ("runs_left", np.int8),  # how many runs from king to ace have yet to go home
            ("is_filling", np.bool_),  # Nothing is built until the spaces are filled for a deal.
        ]
    )


@inlined
def lay_out_runs(form: Form, table: Record, deal: Record) -> None:
    """Set up the position of `deal` on a table that is all zeros."""
    cards = table.undealt = deal.undealt
    for column in range(form.columns):
        cards += deal.heights[column]
    table.runs_left = cards // RUN_LENGTH
    for column in range(form.columns):
        table.hidden[column] = deal.hidden[column]
        table.high[column] = table.low[column] = NO_CARD
        for row in range(deal.hidden[column], deal.heights[column]):
            _put_down(table, deal.columns[column, row], deal.columns[column, row], column, deal)


@inlined
def deal_a_row(form: Form, table: Record, deal: Record) -> None:
    for column in range(min(form.columns, table.undealt)):
        card = deal.stock[len(deal.stock) - table.undealt]
        table.undealt -= 1
        _put_down(table, card, card, column, deal)


@inlined
def move_run(table: Record, move: int, deal: Record) -> None:
    """Make a move of a column's last run or of its lower part. It is not checked."""
    card, source, target = unpack_move(move)
    low = table.low[source]
    if card == table.high[source]:
        _uncover(table, source, deal)
    else:
        table.low[source] = card + 1
    _put_down(table, card, low, target, deal)


@inlined
def columns_ending_in(width: int, table: Record, card: int) -> int:
    """The set of columns, of the first `width`, that end in this card. `NO_CARD` finds spaces."""
    columns = 0
    for column in range(width):
        columns |= (table.low[column] == card) << column
    return columns


@inlined
def is_bare(table: Record, column: int) -> bool:
    """Whether nothing lies under the column's last run."""
    return not table.covered[column] and not table.hidden[column]


@inlined
def awaits_filling(form: Form, table: Record) -> bool:
    """Whether the next deal needs every column filled, and each is one run or empty.

    Any space can then be filled only by splitting a run.
    """
    column = 0
    while column < form.columns and is_bare(table, column):
        column += 1
    return column == form.columns and table.undealt > 0 and not form.gaps


@inlined
def weigh_splits(table: Record, chooser: Record) -> None:
    """Consider moving a run's lower part onto a run of its suit that starts higher.

    From 8S 7S 6S, that is the 6S onto 9S 8S 7S.
    """
    for source in range(COLUMNS):  # A constant is faster. Spiderette's unused ones offer nothing.
        high, low = table.high[source], table.low[source]
        if low == high:
            continue
        for target in range(COLUMNS):
            if low < table.low[target] <= high < table.high[target]:
                consider(chooser, pack_move(table.low[target] - 1, source, target), 0)


@helper
def _put_down(table: Record, high: int, low: int, column: int, deal: Record) -> None:
    """Add the run from `high` to `low` to a column, and remove any whole suit that it finishes."""
    if not follows(high, table.low[column]):
        if table.low[column] != NO_CARD:
            table.covered_high[column, table.covered[column]] = table.high[column]
            table.covered_low[column, table.covered[column]] = table.low[column]
            table.covered[column] += 1
        table.high[column] = high
    table.low[column] = low
    if table.high[column] - low == RUN_LENGTH - 1:
        table.runs_left -= 1
        _uncover(table, column, deal)


@helper
def _uncover(table: Record, column: int, deal: Record) -> None:
    """Take a column's last run off it, and show what is under it: a run, a new card or a space."""
    if table.covered[column]:
        table.covered[column] -= 1
        table.high[column] = table.covered_high[column, table.covered[column]]
        table.low[column] = table.covered_low[column, table.covered[column]]
    elif table.hidden[column]:
        table.hidden[column] -= 1
        table.high[column] = table.low[column] = deal.columns[column, table.hidden[column]]
    else:
        table.high[column] = table.low[column] = NO_CARD
