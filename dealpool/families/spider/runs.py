"""The table as Spider's players see it: each column is some hidden cards and a stack of runs.

A *run* is face-up cards in suit and in sequence. In 9S 8S 7S, the `high` card is 9S and the `low`
one is 7S.
"""

from dealpool.families.spider.moves import Form, follows
from dealpool.families.spider.rules import COLUMNS
from dealpool.games.cards import RUN_LENGTH, Card
from dealpool.grading.choice import Chooser, consider
from dealpool.kernels.bits import widened
from dealpool.kernels.codes import Code, pack_move, unpack_move
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.plain import MOST_CARDS, FullDeal
from dealpool.kernels.records import Array, Grid, Int8, Struct, sized

NO_CARD = 60
"""Stands for the cards of an empty column. It is no card's neighbour, and is below 64."""

_PIECES_PER_HIDDEN_CARD = 2  # It must be turned up, and then joined like any run.


class Runs(Struct):
    """The table as the players see it. In the *run* 9S 8S 7S, 9S is `high` and 7S is `low`."""

    # By column.
    high: Array[Int8] = sized(COLUMNS)  # the first card of its last run, or `NO_CARD`
    low: Array[Int8] = sized(COLUMNS)  # its last card
    covered: Array[Int8] = sized(COLUMNS)  # how many face-up runs lie under that run
    covered_high: Grid[Int8] = sized(COLUMNS, MOST_CARDS)  # `high` of each of those, bottom first
    covered_low: Grid[Int8] = sized(COLUMNS, MOST_CARDS)
    hidden: Array[Int8] = sized(COLUMNS)  # how many cards are face down
    undealt: Int8  # how many cards the stock has
    runs_left: Int8  # how many runs from king to ace have yet to go home
    is_filling: bool  # Nothing is built until the spaces are filled for a deal.


@inlined
def lay_out_runs(form: Form, table: Runs, deal: FullDeal) -> None:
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
def pieces_left(form: Form, table: Runs) -> int:
    """Roughly how much work is left, or 0 after a win. Grading tells a near win by it.

    A *piece* of work is a suit to send home, a run to join to another, or a card to turn up. Each
    column's last run is left out of the count.
    """
    pieces = widened(table.runs_left)
    for column in range(form.columns):
        pieces += table.covered[column] + _PIECES_PER_HIDDEN_CARD * table.hidden[column]
    return pieces


@inlined
def deal_a_row(form: Form, table: Runs, deal: FullDeal) -> None:
    """Put the stock's next card on each column."""
    for column in range(min(form.columns, table.undealt)):
        card = deal.stock[len(deal.stock) - table.undealt]
        table.undealt -= 1
        _put_down(table, card, card, column, deal)


@inlined
def move_run(table: Runs, move: Code, deal: FullDeal) -> None:
    """Make a move of a column's last run or of its lower part. It is not checked."""
    card, source, target = unpack_move(move)
    low = table.low[source]
    if card == table.high[source]:
        _uncover(table, source, deal)
    else:
        table.low[source] = card + 1
    _put_down(table, card, low, target, deal)


@inlined
def columns_ending_in(width: int, table: Runs, card: Card) -> int:
    """The set of columns, of the first `width`, that end in this card. `NO_CARD` finds spaces."""
    columns = 0
    for column in range(width):
        columns |= (table.low[column] == card) << column
    return columns


@inlined
def is_bare(table: Runs, column: int) -> bool:
    """Whether nothing lies under the column's last run."""
    return not table.covered[column] and not table.hidden[column]


@inlined
def awaits_filling(form: Form, table: Runs) -> bool:
    """Whether the next deal needs every column filled, and each is one run or empty.

    Any space can then be filled only by splitting a run.
    """
    column = 0
    while column < form.columns and is_bare(table, column):
        column += 1
    return column == form.columns and table.undealt > 0 and not form.gaps


@inlined
def weigh_splits(table: Runs, chooser: Chooser) -> None:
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
def _put_down(table: Runs, high: Card, low: Card, column: int, deal: FullDeal) -> None:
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
def _uncover(table: Runs, column: int, deal: FullDeal) -> None:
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
