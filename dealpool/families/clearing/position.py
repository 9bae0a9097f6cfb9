"""A compiled position of any clearing game. It knows what overlaps what, but no other rule.

The *layout* is the cards that are dealt to the table, and one is *free* if no other overlaps it.
The *row* is the waste, from its bottom card, and then the stock.

Every card keeps one numbered *place* for good: first the layout's, from the top left, and then the
row's. A set of cards is a word with a bit per place. A deal moves no card, only the boundary
between the waste and the stock.
"""

import numpy as np
from numpy.typing import NDArray

from dealpool.families.clearing.rules import GRID, PEAKS, PYRAMID
from dealpool.games.cards import RUN_LENGTH, Card
from dealpool.games.shape import Shape
from dealpool.kernels.bits import bit, highest, lowest, unsigned, widened, without_lowest
from dealpool.kernels.cards import CARDS
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.plain import FullDeal, PlainTable
from dealpool.kernels.records import Array, Int8, Struct, clear_record, sized

PLACES = 63
"""More than any position needs, even if places of its layout are empty and its row is full."""
UNKNOWN = -1
"""The card at a place that the player has not seen."""

_SHAPES = (GRID, PEAKS, PYRAMID)


def _as_sets(relation: str) -> NDArray[np.int64]:
    """`Shape.over` or `Shape.under` as an array: a set of places, by shape and place."""
    sets = np.zeros((len(_SHAPES), PLACES), np.int64)
    for row, shape in zip(sets, _SHAPES, strict=True):
        row[: len(shape.places)] = [sum(1 << p for p in ps) for ps in getattr(shape, relation)]
    return sets


OVER, UNDER = _as_sets("over"), _as_sets("under")
"""By shape and place: the places that overlap it, and those that it overlaps."""
SIZES = np.array([len(shape.places) for shape in _SHAPES])  # by shape: the row's first place
COVERING = np.array([sum(1 << p for p, ps in enumerate(shape.under) if ps) for shape in _SHAPES])
"""By shape: the places that overlap some other."""

Place = int
"""Where a card lies for good: an index into `Position.cards`."""
Places = int
"""A set of places, or the cards at them: bit `place` is set for each."""


class Position(Struct):
    """The *layout*, which is the cards on the table, and the *row*: the waste, then the stock."""

    shape: int  # of the layout, from `shape_number`
    layout: Places  # the cards that are left in the layout
    free: Places  # those of them that nothing overlaps
    row: Places  # the cards that are left in the waste and the stock
    turned: Place  # The row's places below this one are the waste.
    passes: int  # how often the waste may still be turned over
    top: Card  # the card that was last put on the waste
    cards: Array[Int8] = sized(PLACES)  # the card at each place, or `UNKNOWN`


def shape_number(layout: Shape) -> int:
    """How compiled code names a game's layout."""
    return _SHAPES.index(layout)


@helper
def read_position(position: Position, shape: int, table: PlainTable, waste: int) -> None:
    """Fill a position from the call's table, keeping only the top `waste` cards of its waste.

    A card that is `UNSEEN` there becomes `UNKNOWN`, which is the same byte.
    """
    clear_record(position)
    position.shape, position.passes, index = shape, max(table.passes, 0), 0
    for column in range(table.columns):
        for height in range(table.heights[column]):
            place = column + height * table.columns
            position.cards[place] = table.cards[index]
            position.layout |= bit(place)
            index += 1
    index += table.waste - waste
    for offset in range(waste + table.stock):
        position.cards[SIZES[shape] + offset] = table.cards[index + offset]
    position.row = below(waste + table.stock) << SIZES[shape]
    position.turned = SIZES[shape] + waste
    position.top = card_at(position, position.turned - 1)
    position.free = uncovered(shape, position.layout, position.layout)


@inlined
def first_of(places: Places) -> Places:
    """The set of just the lowest of these places. It is empty if they are."""
    return places & -places


@inlined
def below(place: Place) -> Places:
    """The set of all places before this one."""
    return bit(place) - 1


@inlined
def card_at(position: Position, place: Place) -> Card:
    return widened(position.cards[unsigned(place)])


@inlined
def rank_at(position: Position, place: Place) -> int:
    """The rank of the card at a place. It means nothing if the card is `UNKNOWN`."""
    return widened(unsigned(card_at(position, place)) % unsigned(RUN_LENGTH))


@inlined
def place_of(position: Position, card: Card, among: Places) -> Place:
    """The place of a card, which must be in the set `among`."""
    while card_at(position, lowest(among)) != card:
        among = without_lowest(among)
    return lowest(among)


@inlined
def uncovered(shape: int, layout: Places, among: Places) -> Places:
    """The places of the set `among` that no card of the set `layout` overlaps."""
    free = 0
    while among:
        place = lowest(among)
        is_free = OVER[shape, unsigned(place)] & layout == 0
        free |= is_free << place
        among = without_lowest(among)
    return free


@inlined
def freed_by(shape: int, layout: Places, place: Place) -> Places:
    """The cards that have become free, given the layout after a card has left this place."""
    return uncovered(shape, layout, UNDER[shape, unsigned(place)] & layout)


@inlined
def stock_of(position: Position) -> Places:
    """The cards that are still to be dealt in this pass."""
    return position.row & ~below(position.turned)


@inlined
def row_tops(position: Position) -> Places:
    """The set of the top cards of the waste and of the stock."""
    waste, stock = position.row & below(position.turned), stock_of(position)
    return (bit(highest(waste)) if waste else 0) | first_of(stock)


@inlined
def take(position: Position, place: Place) -> None:
    """Remove a card from the layout or the row."""
    position.row &= ~bit(place)
    position.layout &= ~bit(place)
    position.free = position.free & ~bit(place) | freed_by(position.shape, position.layout, place)


@inlined
def can_deal(position: Position) -> bool:
    """Whether the stock has a card, or the waste may be turned over."""
    return stock_of(position) != 0 or (position.passes > 0 and position.row != 0)


@inlined
def deal(position: Position) -> None:
    """Turn the stock's top card onto the waste or, if there is none, turn the waste over."""
    stock = stock_of(position)
    if stock:
        position.top, position.turned = card_at(position, lowest(stock)), lowest(stock) + 1
    else:
        position.passes, position.turned = position.passes - 1, SIZES[position.shape]


@inlined
def lay_out_deal(position: Position, shape: int, dealt: FullDeal) -> None:
    """Set up the opening of `dealt`, with every card `UNKNOWN` until shown."""
    size = SIZES[shape]
    position.shape, position.layout, position.row = shape, below(size), below(CARDS) & ~below(size)
    position.turned = CARDS - dealt.undealt
    position.free = uncovered(shape, position.layout, position.layout)
    for place in range(PLACES):
        position.cards[place] = UNKNOWN


@inlined
def show(position: Position, dealt: FullDeal, places: Places) -> None:
    """Let the player see the cards at these places, by copying them from `dealt`."""
    size, width = SIZES[position.shape], len(dealt.heights)
    while places:
        place = lowest(places)
        if place < size:
            position.cards[place] = dealt.columns[place % width, place // width]
        else:
            position.cards[place] = dealt.stock[place - size]
        places = without_lowest(places)
