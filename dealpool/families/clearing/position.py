"""A compiled position of any clearing game. It knows what overlaps what, but no other rule.

The *layout* is the cards that are dealt to the table, and one is *free* if no other overlaps it.
The *row* is the waste, from its bottom card, and then the stock.

Every card keeps one numbered *place* for good: first the layout's, from the top left, and then the
row's. A set of cards is a word with a bit per place. A deal moves no card, only the boundary
between the waste and the stock.
"""

from dealpool.families.clearing.form import Form, line_of
from dealpool.games.cards import RUN_LENGTH, Card
from dealpool.kernels.bits import bit, highest, lowest, popcount, unsigned, widened, without_lowest
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.plain import PlainTable
from dealpool.kernels.records import Array, Int8, Struct, UInt8, clear_record, sized
from dealpool.search.call import UNLIMITED

PLACES = 63
"""More than the cards of a deck, and fewer than the bits of a word."""
UNKNOWN = -1
"""The card at a place that the player has not seen."""
ENDLESS_PASSES = 99
"""Stands for no limit: it is more than any game needs, or any rules allow as a number."""

Place = int
"""Where a card lies for good: an index into `Position.cards`."""
Places = int
"""A set of places, or the cards at them: bit `place` is set for each."""
Span = UInt8
"""Up to two places in a line: the first of them, above two bits that say which are meant."""


class Position(Struct):
    """The *layout*, which is the cards on the table, and the *row*: the waste, then the stock."""

    size: int  # how many places the layout has, and so the row's first place
    covering: Places  # the places that overlap some other
    layout: Places  # the cards that are left in the layout
    free: Places  # those of them that nothing overlaps
    row: Places  # the cards that are left in the waste and the stock
    turned: Place  # The row's places below this one are the waste.
    passes: int  # how often the waste may still be turned over
    top: Card  # the card that was last put on the waste
    cards: Array[Int8] = sized(PLACES)  # the card at each place, or `UNKNOWN`
    over: Array[Span] = sized(PLACES)  # by place: those that overlap it
    under: Array[Span] = sized(PLACES)  # and those that it overlaps


@inlined
def read_form(position: Position, form: Form) -> None:
    """Work out what overlaps what, on a position that is all zeros."""
    # The cards of `line` overlap those of the `earlier` line, and lie under the `later` one's.
    earlier, line, number = 0, line_of(form, 0), 0
    while line:
        number += 1
        later, first, offsets = line_of(form, number), position.size, line
        while offsets:
            offset, place = lowest(offsets), position.size
            position.over[place] = _span(later, first + popcount(line), offset)
            position.under[place] = _span(earlier, first - popcount(earlier), offset)
            position.covering |= (under(position, place) != 0) << place
            position.size, offsets = place + 1, without_lowest(offsets)
        earlier, line = line, later


@inlined
def _span(line: int, first: Place, offset: int) -> int:
    """The `Span` of a line's places that are at most half a card to the side of `offset`.

    `first` is the line's first place. Offsets count half cards, so three of them are that near.
    """
    to_the_left, near = below(offset) >> 1, 0b111 << offset >> 1
    return (first + popcount(line & to_the_left)) << 2 | below(popcount(line & near))


@inlined
def over(position: Position, place: Place) -> Places:
    """The places that overlap this one."""
    span = widened(position.over[unsigned(place)])
    return (span & 0b11) << (span >> 2)


@inlined
def under(position: Position, place: Place) -> Places:
    """The places that this one overlaps."""
    span = widened(position.under[unsigned(place)])
    return (span & 0b11) << (span >> 2)


@helper
def read_position(position: Position, form: Form, table: PlainTable, waste: int) -> None:
    """Fill a position from the call's table, keeping only the top `waste` cards of its waste.

    A card that is `UNSEEN` there becomes `UNKNOWN`, which is the same byte.
    """
    clear_record(position)
    read_form(position, form)
    position.passes = ENDLESS_PASSES if table.passes == UNLIMITED else table.passes
    index = bottom = 0  # in `table.cards`; and the place of this column's first card
    for column in range(table.columns):
        place = bottom
        for _ in range(table.heights[column]):
            position.cards[place] = table.cards[index]
            position.layout |= bit(place)
            index, place = index + 1, lowest(over(position, place))
        # Each place of a picture is a column. Otherwise a column that is dealt no card has none.
        bottom += form.is_picture or form.lines[column] > 0
    index += table.waste - waste
    for offset in range(waste + table.stock):
        position.cards[position.size + offset] = table.cards[index + offset]
    position.row = below(waste + table.stock) << position.size
    position.turned = position.size + waste
    position.top = card_at(position, position.turned - 1)
    position.free = uncovered(position, position.layout, position.layout)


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
def uncovered(position: Position, layout: Places, among: Places) -> Places:
    """The places of the set `among` that no card of the set `layout` overlaps."""
    free = 0
    while among:
        place = lowest(among)
        is_free = over(position, place) & layout == 0
        free |= is_free << place
        among = without_lowest(among)
    return free


@inlined
def freed_by(position: Position, layout: Places, place: Place) -> Places:
    """The cards that have become free, given the layout after a card has left this place."""
    first = widened(position.under[unsigned(place)]) >> 2  # Testing both of a span needs no branch.
    free = (over(position, first) & layout == 0) | (over(position, first + 1) & layout == 0) << 1
    return free << first & under(position, place) & layout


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
    position.free = position.free & ~bit(place) | freed_by(position, position.layout, place)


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
        position.passes, position.turned = position.passes - 1, position.size
