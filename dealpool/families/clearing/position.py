"""A compiled position of any clearing game. It knows what overlaps what, but no other rule.

The *layout* is the cards that are dealt to the table, and one is *free* if no other overlaps it.
The *row* is the waste, from its bottom card, and then the stock.

Every card keeps one numbered *place* for good: first the layout's, from the top left, and then the
row's. A set of cards is a word with a bit per place. A deal moves no card, only the boundary
between the waste and the stock.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from dealpool.families.clearing.rules import GRID, PEAKS, PYRAMID
from dealpool.games.cards import RUN_LENGTH
from dealpool.games.shape import Shape
from dealpool.kernels.bits import bit, highest, lowest
from dealpool.kernels.cards import CARDS
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Record, clear_record, record_type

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

POSITION = record_type(
    shape=np.int64,  # from `shape_number`
    layout=np.int64,  # the cards that are left in the layout
    free=np.int64,  # those of them that nothing overlaps
    row=np.int64,  # the cards that are left in the waste and the stock
    turned=np.int64,  # The row's places below this one are the waste.
    passes=np.int64,  # how often the waste may still be turned over
    top=np.int64,  # the card that was last put on the waste
    cards=(np.int8, PLACES),
)


def shape_number(layout: Shape) -> int:
    """How compiled code names a game's layout."""
    return _SHAPES.index(layout)


@helper
def read_position(position: Record, shape: int, table: Record, waste: int) -> None:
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
def widened(field: Any) -> int:
    """A narrow or unsigned field as a signed word. In Numba, `int()` would keep its type."""
    return np.int64(field)  # type: ignore[return-value]


@inlined
def below(place: int) -> int:
    """The set of all places before this one."""
    return bit(place) - 1


@inlined
def card_at(position: Record, place: int) -> int:
    return widened(position.cards[np.uint64(place)])


@inlined
def rank_at(position: Record, place: int) -> int:
    """The rank of the card at a place. It means nothing if the card is `UNKNOWN`."""
    return widened(np.uint64(card_at(position, place)) % np.uint64(RUN_LENGTH))


@inlined
def place_of(position: Record, card: int, among: int) -> int:
    """The place of a card, which must be in the set `among`."""
    while card_at(position, lowest(among)) != card:
        among &= among - 1
    return int(lowest(among))


@inlined
def uncovered(shape: int, layout: int, among: int) -> int:
    """The places of the set `among` that no card of the set `layout` overlaps."""
    free = 0
    while among:
        place = lowest(among)
        free |= (OVER[shape, np.uint64(place)] & layout == 0) << place
        among &= among - 1
    return free


@inlined
def freed_by(shape: int, layout: int, place: int) -> int:
    """The cards that have become free, given the layout after a card has left this place."""
    return uncovered(shape, layout, UNDER[shape, np.uint64(place)] & layout)


@inlined
def stock_of(position: Record) -> int:
    return int(position.row & ~below(position.turned))


@inlined
def row_tops(position: Record) -> int:
    """The set of the top cards of the waste and of the stock."""
    waste, stock = position.row & below(position.turned), stock_of(position)
    return (bit(highest(waste)) if waste else 0) | (stock & -stock)


@inlined
def take(position: Record, place: int) -> None:
    """Remove a card from the layout or the row."""
    position.row &= ~bit(place)
    position.layout &= ~bit(place)
    position.free = position.free & ~bit(place) | freed_by(position.shape, position.layout, place)


@inlined
def can_deal(position: Record) -> bool:
    return bool(stock_of(position) != 0 or (position.passes > 0 and position.row != 0))


@inlined
def deal(position: Record) -> None:
    """Turn the stock's top card onto the waste or, if there is none, turn the waste over."""
    stock = stock_of(position)
    if stock:
        position.top, position.turned = card_at(position, lowest(stock)), lowest(stock) + 1
    else:
        position.passes, position.turned = position.passes - 1, SIZES[position.shape]


@inlined
def lay_out_deal(position: Record, shape: int, dealt: Record) -> None:
    """Set up the opening for the ladder's `deal` record, with every card `UNKNOWN` until shown."""
    size = SIZES[shape]
    position.shape, position.layout, position.row = shape, below(size), below(CARDS) & ~below(size)
    position.turned = CARDS - dealt.undealt
    position.free = uncovered(shape, position.layout, position.layout)
    for place in range(PLACES):
        position.cards[place] = UNKNOWN


@inlined
def show(position: Record, dealt: Record, places: int) -> None:
    """Let the player see the cards at these places, from the ladder's `deal` record."""
    size, width = SIZES[position.shape], len(dealt.heights)
    while places:
        place = lowest(places)
        if place < size:
            position.cards[place] = dealt.columns[place % width, place // width]
        else:
            position.cards[place] = dealt.stock[place - size]
        places &= places - 1
