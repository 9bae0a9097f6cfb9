"""A game of Scorpion or Wasp as a player sees it. A set of cards is one bit for each card."""

import numpy as np

from dealpool.compiled.bits import has, lowest
from dealpool.compiled.jit import helper, inlined
from dealpool.games.cards import ACE, DECK, KING, RUN_LENGTH, rank_of
from dealpool.games.scorpion import COLUMNS, STOCK_SIZE
from dealpool.grading.choice import Record

CARDS = len(DECK)
ALL_CARDS = (1 << CARDS) - 1
ACES = sum(1 << card for card in DECK if rank_of(card) == ACE)
KINGS = ACES << KING
NO_CARD = -1
_RUN = (1 << RUN_LENGTH) - 1
_RUN_BELOW_KING = _RUN >> 1
_COLUMN_SHIFT = 56
_RIGHTMOST = COLUMNS - 1

TABLE = np.dtype(
    [
        # A stack is the face-up cards from one card down, with their column's number in its high
        # bits. That makes a pile a difference of two stacks, and a move one XOR for each card.
        ("stacks", np.int64, (CARDS,)),
        ("columns", np.int64, (COLUMNS,)),  # the stack of each column's last card
        ("wants", np.int64, (COLUMNS,)),  # the card that fits each column, if it is not in it
        ("wanted", np.int64),  # all of those
        ("face_up", np.int64),
        ("joined", np.int64),  # cards that lie on their face-up parent, or left in a run
        ("bottoms", np.int64),  # face-up cards that start a column
        ("spaces", np.int64),  # a bit for each empty column, counted from the right
        ("under", np.int8, (CARDS,)),  # the face-up card that each card lies on
        ("last", np.int8, (COLUMNS,)),
        ("hidden", np.int8, (COLUMNS,)),
        ("is_dealt", np.bool_),
    ],
    align=True,
)


@inlined
def children_of(cards: int) -> int:
    """For each card, the one that builds on it."""
    return (cards & ALL_CARDS & ~ACES) >> 1


@inlined
def column_of(table: Record, card: int) -> int:
    return int(table.stacks[card] >> _COLUMN_SHIFT)


@inlined
def pile_of(table: Record, card: int) -> int:
    """A card and all that lies on it."""
    return int(table.columns[column_of(table, card)] ^ table.stacks[card] | 1 << card)


@inlined
def rightmost_space(table: Record) -> int:
    return int(_RIGHTMOST - lowest(table.spaces))


@inlined
def lay_out(table: Record, deal: Record) -> None:
    for column in range(COLUMNS):
        table.hidden[column] = deal.hidden[column]
        table.last[column] = NO_CARD
        table.columns[column] = column << _COLUMN_SHIFT
        for row in range(deal.hidden[column], deal.heights[column]):
            _put_down(table, deal.columns[column, row], column)


@inlined
def deal_stock(table: Record, deal: Record) -> None:
    table.is_dealt = True
    for column in range(STOCK_SIZE):
        _put_down(table, deal.stock[column], column)


@inlined
def carry(table: Record, card: int, source: int, target: int, deal: Record) -> None:
    """Move a card and all that lies on it."""
    under, last = table.under[card], table.last[source]
    change = table.stacks[card] ^ 1 << card ^ table.columns[target]
    for other in range(CARDS):
        table.stacks[other] ^= change if table.stacks[other] & 1 << card else 0
    table.bottoms &= ~(1 << card)
    _link(table, card, target)
    _end_with(table, target, last)
    _uncover(table, source, under, deal)


@inlined
def ends_in_run(table: Record, column: int) -> bool:
    ace = table.last[column]
    if ace == NO_CARD or not has(ACES, ace):
        return False
    return not ~table.joined & _RUN_BELOW_KING << ace


@helper
def remove_runs(table: Record, column: int, deal: Record) -> None:
    while ends_in_run(table, column):
        ace = table.last[column]
        table.face_up &= ~(_RUN << ace)
        _uncover(table, column, table.under[ace + KING], deal)


@helper
def _put_down(table: Record, card: int, column: int) -> None:
    """Show a new card at the end of a column."""
    table.face_up |= 1 << card
    table.stacks[card] = table.columns[column] | 1 << card
    _link(table, card, column)
    _end_with(table, column, card)


@inlined
def _link(table: Record, card: int, column: int) -> None:
    under = table.under[card] = table.last[column]
    table.joined |= (under == card + 1) << card & ~KINGS
    table.bottoms |= ((under == NO_CARD) & (table.hidden[column] == 0)) << card
    table.spaces &= ~(1 << _RIGHTMOST - column)


@inlined
def _end_with(table: Record, column: int, card: int) -> None:
    table.last[column] = card
    table.columns[column] = table.stacks[card]
    _want(table, column, children_of(1 << card) & ~table.stacks[card])


@inlined
def _want(table: Record, column: int, cards: int) -> None:
    table.wanted ^= table.wants[column] ^ cards
    table.wants[column] = cards


@inlined
def _uncover(table: Record, column: int, under: int, deal: Record) -> None:
    if under != NO_CARD:
        _end_with(table, column, under)
        return
    table.last[column] = NO_CARD
    table.columns[column] = column << _COLUMN_SHIFT
    if table.hidden[column]:
        table.hidden[column] -= 1
        _put_down(table, deal.columns[column, table.hidden[column]], column)
    else:
        table.spaces |= 1 << _RIGHTMOST - column
        _want(table, column, 0)
