"""A compiled table for games of up to ten columns and two decks. It knows no rules.

All cards lie in one array, pile after pile, each from its bottom card up. That keeps a position
small enough to copy, and a card's *place* in the array says all that a move needs to know.
"""

from itertools import pairwise
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from dealpool.games.cards import Card
from dealpool.kernels.bits import bit, mix, popcount, unsigned, widened
from dealpool.kernels.cards import CardSet
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.plain import PlainTable
from dealpool.kernels.records import (
    Array,
    Struct,
    UInt8,
    clear_record,
    sized,
)

MOST_COLUMNS = 10
HOME, STOCK = MOST_COLUMNS, MOST_COLUMNS + 1
"""The numbers of the two piles that follow the columns. The stock is dealt from its end."""
NOWHERE = -1

_MOST_CARDS = 104
_LOW_BITS = 0x0101010101010101  # of each byte of a word
_TOP_BITS = (_LOW_BITS << 7) - 2**64
_PILES = MOST_COLUMNS + 2
_MULTIPLIER = 0x5851F42D4C957F2D  # any large odd number

Place = int
"""An index into `Piles.cards`."""


class Piles(Struct):
    """A position. Its piles are numbered: the columns, then `HOME` and `STOCK`."""

    cards: Array[UInt8] = sized(_MOST_CARDS)  # every pile's, face-down ones too
    starts: Array[UInt8] = sized(_PILES + 1)  # the place of each pile's bottom card, then the end
    hidden: Array[UInt8] = sized(_PILES)  # how many of each pile's cards are face down


@helper
def read_piles(piles: Piles, table: PlainTable) -> None:
    """Fill `piles` from the call's table, which must have no waste and no cells."""
    clear_record(piles)
    place = 0
    for column in range(table.columns):
        piles.hidden[column] = table.hidden[column]
        place += table.heights[column]
        piles.starts[column + 1] = place
    for column in range(table.columns, MOST_COLUMNS):
        piles.starts[column + 1] = place
    piles.starts[STOCK], piles.starts[_PILES] = place + table.home, place + table.home + table.stock
    for index in range(place):
        piles.cards[index] = table.cards[index]
    for index in range(table.home):
        piles.cards[place + index] = table.cards[place + table.stock + index]
    for index in range(table.stock):
        piles.cards[piles.starts[_PILES] - 1 - index] = table.cards[place + index]


@inlined
def card_at(table: Piles, place: Place) -> Card:
    return widened(table.cards[unsigned(place)])


@inlined
def start(table: Piles, pile: int) -> Place:
    """The place of a pile's bottom card."""
    return widened(table.starts[unsigned(pile)])


@inlined
def end(table: Piles, pile: int) -> Place:
    """The place after a pile's last card."""
    return start(table, pile + 1)


@inlined
def height(table: Piles, pile: int) -> int:
    return end(table, pile) - start(table, pile)


@inlined
def face_down(table: Piles, column: int) -> int:
    """How many of a column's cards are face down."""
    return widened(table.hidden[unsigned(column)])


@inlined
def first_face_up(table: Piles, column: int) -> Place:
    """The place of the first card above a column's face-down ones."""
    return start(table, column) + face_down(table, column)


@inlined
def last_card(table: Piles, pile: int) -> Card:
    """The card at the end of a pile, which must not be empty."""
    return card_at(table, end(table, pile) - 1)


@inlined
def cards_between(table: Piles, first: Place, stop: Place) -> CardSet:
    """The set of the cards from `first` up to but not including `stop`."""
    cards = 0
    for place in range(first, stop):
        cards |= bit(card_at(table, place))
    return cards


@inlined
def cards_in_columns(table: Piles) -> int:
    return start(table, HOME)


@inlined
def is_cleared(table: Piles) -> bool:
    return cards_in_columns(table) + height(table, STOCK) == 0


@helper
def carry(table: Piles, source: int, place: Place, target: int) -> None:
    """Move the cards of a pile from `place` on to the end of another, and turn up what shows."""
    transfer(table, source, place, target, end(table, source))


@inlined
def transfer(table: Piles, source: int, place: Place, target: int, source_end: Place) -> None:
    """As `carry`, for the cards from `place` up to `source_end`."""
    target_end = end(table, target)
    if source < target:
        _rotate(table, place, source_end, target_end)
    else:
        _rotate(table, target_end, place, source_end)
    for pile in range(len(table.starts)):  # The piles between the two have shifted.
        table.starts[pile] += (source_end - place) * ((pile > target) - (pile > source))
    if 0 < face_down(table, source) == height(table, source):
        table.hidden[source] -= 1


@intrinsic  # type: ignore[untyped-decorator]
def _rotate(_typing: Any, table: Any, _first: Any, _middle: Any, _stop: Any) -> Any:
    """Swap two neighbouring blocks of cards: from `first` to `middle`, and from there to `stop`.

    Numba has no block copy, and LLVM takes half a minute over the same thing written as loops.
    """

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        record, *places = arguments
        cards = cgutils.get_record_member(builder, record, table.offset("cards"), cgutils.int8_t)
        first, middle = (builder.gep(cards, [place]) for place in places[:2])
        before, after = (builder.sub(high, low) for low, high in pairwise(places))
        hand = cgutils.alloca_once(builder, cgutils.int8_t, size=_MOST_CARDS)
        cgutils.raw_memcpy(builder, hand, first, before, 1)
        cgutils.raw_memmove(builder, first, middle, after, 1)
        cgutils.raw_memcpy(builder, builder.gep(first, [after]), hand, before, 1)

    return types.none(table, types.int64, types.int64, types.int64), generate


@intrinsic  # type: ignore[untyped-decorator]
def _eight_bytes(_typing: Any, table: Any, _place: Any) -> Any:
    """The bytes from a place on as a word, the first lowest. The `starts` follow the cards."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        cards = cgutils.get_record_member(
            builder, arguments[0], table.offset("cards"), cgutils.int8_t
        )
        word = context.get_data_type(types.int64).as_pointer()
        return builder.load(builder.bitcast(builder.gep(cards, [arguments[1]]), word), align=1)

    return types.int64(table, types.int64), generate


@inlined
def pile_of(table: Piles, place: Place) -> int:
    """The pile that holds a place. `starts` must fill whole words, and end with an unused 0.

    It counts the starts that are no higher than the place, eight at a time: subtracting one of
    those from a byte that has its top bit set leaves the bit set.
    """
    count = 0
    for first in range(0, len(table.starts), 8):
        starts = _eight_bytes(table, _MOST_CARDS + first)
        count += popcount((place * _LOW_BITS | _TOP_BITS) - starts & _TOP_BITS)
    return count - 2


@inlined
def pile_key(table: Piles, pile: int, salt: int) -> int:
    """A hash of a pile's cards in their order, and of `salt`. It reads them eight at a time."""
    place, stop = start(table, pile), end(table, pile)
    key = (salt << 8 | stop - place) * _MULTIPLIER
    while stop - place > 7:
        key, place = mix(key ^ _eight_bytes(table, place)), place + 8
    return mix(key ^ _eight_bytes(table, place) & (1 << 8 * (stop - place)) - 1)


@helper
def unseen_key(table: Piles) -> int:
    """A hash of how many cards are left in the stock, and face down in each column."""
    key = height(table, STOCK)
    for column in range(MOST_COLUMNS):
        key = key * _MULTIPLIER + face_down(table, column)
    return mix(key)


@helper
def position_key(table: Piles, columns: int, in_any_order: bool) -> int:
    """A hash of the position. With `in_any_order`, swapping two columns does not change it."""
    key = height(table, STOCK)
    for column in range(columns):
        cards = mix(face_down(table, column) * MOST_COLUMNS + (0 if in_any_order else column))
        for place in range(start(table, column), end(table, column)):
            cards = (cards ^ card_at(table, place)) * _MULTIPLIER + 1
        key += mix(cards)
    return key
