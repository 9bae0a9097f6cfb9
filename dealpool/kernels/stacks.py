"""A table as a player sees it, for games of one deck in which a card moves with all that is on it.

A set of cards has one bit for each card. A card's *stack* is the set of it and the face-up cards
under it, and its *pile* is the set of it and the cards on it. Face-down cards are not on the table:
they are read from a `FullDeal` as they are turned up.
"""

from dealpool.games.cards import Card
from dealpool.kernels.bits import bit, lowest
from dealpool.kernels.cards import CARDS, CardSet
from dealpool.kernels.jit import inlined
from dealpool.kernels.plain import FullDeal
from dealpool.kernels.records import Array, Int8, Struct, sized

COLUMNS = 7
NO_CARD = -1
_COLUMN_SHIFT = 56
_COLUMN_MASK = 7  # An index that cannot be negative needs no test for counting from the end.
_RIGHTMOST = COLUMNS - 1


class Stacks(Struct):
    """The cards in sight. Each game extends it with fields of its own."""

    # Each card's stack, with its column's number in the high bits. So a pile is the difference of
    # two stacks, and a move is one XOR for each card.
    stacks: Array[CardSet] = sized(CARDS)
    columns: Array[CardSet] = sized(COLUMNS)  # the stack of each column's last card
    face_up: CardSet
    bottoms: CardSet  # face-up cards that start a column
    ends: CardSet  # cards that end one
    spaces: int  # a bit for each empty column, counted from the right
    under: Array[Int8] = sized(CARDS)  # the face-up card that each card lies on, or `NO_CARD`
    last: Array[Int8] = sized(COLUMNS)  # each column's last card, or `NO_CARD`
    hidden: Array[Int8] = sized(COLUMNS)  # how many face-down cards each column has


@inlined
def set_of(card: Card) -> CardSet:
    """The set that holds just this card. It is empty for `NO_CARD`."""
    return bit(card + 1) >> 1


@inlined
def column_of(table: Stacks, card: Card) -> int:
    return table.stacks[card] >> _COLUMN_SHIFT & _COLUMN_MASK


@inlined
def pile_of(table: Stacks, card: Card) -> CardSet:
    """A card and all that lies on it."""
    return table.columns[column_of(table, card)] ^ table.stacks[card] | bit(card)


@inlined
def rightmost_space(table: Stacks) -> int:
    return _RIGHTMOST - lowest(table.spaces)


@inlined
def lay_out_stacks(table: Stacks, deal: FullDeal) -> None:
    """Set up the position of `deal` on a table that is all zeros."""
    for column in range(COLUMNS):
        table.hidden[column] = deal.hidden[column]
        table.last[column] = NO_CARD
        table.columns[column] = column << _COLUMN_SHIFT
        table.spaces |= bit(_RIGHTMOST - column)
        for row in range(deal.hidden[column], deal.heights[column]):
            put_down(table, deal.columns[column, row], column)


@inlined
def put_down(table: Stacks, card: Card, column: int) -> None:
    """Add a card that was not in sight, such as one just turned up, to the end of a column."""
    below = table.columns[column]
    table.face_up |= bit(card)
    table.stacks[card] = table.columns[column] = below | bit(card)
    table.ends = table.ends & ~below | bit(card)
    _link(table, card, column)
    table.last[column] = card


@inlined
def carry(table: Stacks, card: Card, source: int, target: int, deal: FullDeal) -> None:
    """Move a card and all that lies on it."""
    source, target = source & _COLUMN_MASK, target & _COLUMN_MASK
    under, left, below = table.under[card], table.stacks[card] ^ bit(card), table.columns[target]
    for other in range(CARDS):  # As vector code, this beats a walk up the pile.
        table.stacks[other] ^= left ^ below if table.stacks[other] & bit(card) else 0
    table.columns[target] = table.columns[source] ^ left ^ below
    table.ends &= ~below
    table.bottoms &= ~bit(card)
    _link(table, card, target)
    table.last[target] = table.last[source]
    _uncover(table, source, under, left, deal)


@inlined
def take_away(table: Stacks, card: Card, deal: FullDeal) -> None:
    """Remove a card and all that lies on it from play."""
    pile = pile_of(table, card)
    table.face_up &= ~pile
    table.ends &= ~pile
    _uncover(table, column_of(table, card), table.under[card], table.stacks[card] ^ bit(card), deal)


@inlined
def _link(table: Stacks, card: Card, column: int) -> None:
    """Record that a card now lies on the column's last card, or else starts the column."""
    under = table.under[card] = table.last[column]
    table.bottoms |= ((under == NO_CARD) & (table.hidden[column] == 0)) << card
    table.spaces &= ~bit(_RIGHTMOST - column)


@inlined
def _uncover(table: Stacks, column: int, under: Card, left: CardSet, deal: FullDeal) -> None:
    """Update a column that a pile has left. `under` is its new last card, and `left` its stack.

    If `under` is `NO_CARD`, a face-down card is turned up, or else the column becomes a space.
    """
    table.last[column], table.columns[column] = under, left
    table.ends |= set_of(under)
    if under != NO_CARD:
        return
    if table.hidden[column]:
        table.hidden[column] -= 1
        put_down(table, deal.columns[column, table.hidden[column]], column)
    else:
        table.spaces |= bit(_RIGHTMOST - column)
