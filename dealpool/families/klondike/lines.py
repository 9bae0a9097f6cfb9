"""Turning the solver's steps into moves that the referee can replay.

A *step* names only a card, and whether it goes home or is built. The deals that reach the card, and
the column that it goes to, are worked out here.
"""

from dealpool.families.klondike.position import KlondikeDeal, Position
from dealpool.families.klondike.rules import COLUMNS
from dealpool.families.klondike.steps import GOES_HOME, take_step
from dealpool.games.cards import Card
from dealpool.games.moves import FOUNDATION
from dealpool.kernels.bits import bit, has
from dealpool.kernels.cards import CARDS, parents
from dealpool.kernels.codes import DEAL_CODE, move_code
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.plain import PlainTable
from dealpool.kernels.records import (
    Array,
    Struct,
    local_copy,
    local_record,
    sized,
)
from dealpool.limits import MAX_LINE_MOVES
from dealpool.search.call import CodedLine, append, move_at

_NO_CARD, _NOWHERE = CARDS, -1


class _Columns(Struct):
    """The order of the cards in each column, which the search's positions leave out."""

    count: int
    last: Array[Card] = sized(COLUMNS)  # each column's last card, or `_NO_CARD`
    under: Array[Card] = sized(CARDS)  # the card that each card lies on, or `_NO_CARD`


@helper
def write_moves(
    line: CodedLine, steps: CodedLine, table: PlainTable, root: Position, deal: KlondikeDeal
) -> None:
    """Fill `line` with the moves that carry out `steps`, which must be legal.

    `table` and `root` are both the first position: with its columns, and as the search holds it.
    """
    columns, position = local_record(_Columns), local_copy(root)
    _read_columns(columns, table)
    line.length = 0
    for index in range(steps.length):
        step = move_at(steps, index)
        card, deals = step % GOES_HOME, take_step(position, deal, step) - 1
        # Besides its deals, a step takes at most two moves: its card's, and that of a card on it.
        if line.length + deals + 2 > MAX_LINE_MOVES:
            return
        for _ in range(deals):
            append(line, DEAL_CODE)
        if step < GOES_HOME:
            _move(line, columns, card, _best_target(columns, card, steps, index))
            continue
        child = _find(columns, card)[1]
        if child != _NO_CARD:  # The card on it must first move to this card's twin.
            _move(line, columns, child, _best_target(columns, child, steps, index))
        _move(line, columns, card, FOUNDATION)


@inlined
def _read_columns(columns: _Columns, table: PlainTable) -> None:
    """Fill `columns` from the call's table."""
    columns.count, place = table.columns, 0
    for column in range(table.columns):
        columns.last[column] = _NO_CARD
        for _ in range(table.heights[column]):
            columns.under[table.cards[place]] = columns.last[column]
            columns.last[column] = table.cards[place]
            place += 1


@helper
def _find(columns: _Columns, card: Card) -> tuple[int, Card]:
    """The column that holds a card, or `_NOWHERE`; and the card that lies on it, or `_NO_CARD`."""
    for column in range(columns.count):
        above, here = _NO_CARD, columns.last[column]
        while here != _NO_CARD:
            if here == card:
                return column, above
            above, here = here, columns.under[here]
    return _NOWHERE, _NO_CARD


@helper
def _move(line: CodedLine, columns: _Columns, card: Card, target: int) -> None:
    """Append a card's move to the line, and make it on `columns`."""
    append(line, move_code(card, target))
    source, last = _find(columns, card)[0], card
    if source != _NOWHERE:
        last, columns.last[source] = columns.last[source], columns.under[card]
    if target != FOUNDATION:
        columns.under[card], columns.last[target] = columns.last[target], last


@helper
def _best_target(columns: _Columns, card: Card, steps: CodedLine, index: int) -> int:
    """The column to build a card on: a parent's, or else the first empty one.

    Of two parents it takes the one that the steps from `index` on send home later, which is less
    likely to need uncovering.
    """
    best, latest = _NOWHERE, -1
    for column in range(columns.count):
        last = columns.last[column]
        if last == _NO_CARD and best == _NOWHERE:
            best = column
        elif has(parents(bit(card)), last):
            going_home = index
            while going_home < steps.length and steps.moves[going_home] != last + GOES_HOME:
                going_home += 1
            if going_home >= latest:
                best, latest = column, going_home
    return best
