"""The waste and the stock as one *row* of cards, of which dealing can bring some to the top.

Here a *place* is an index in `deal.order`, which holds the row. The *reserve* is the cards that
have been taken out of the row, and can be had at any time.
"""

from dealpool.families.klondike.position import KlondikeDeal, Position
from dealpool.games.cards import Card
from dealpool.kernels.bits import bit, highest, lowest, popcount, without_lowest
from dealpool.kernels.cards import CARDS, CardSet
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Array, Struct, sized
from dealpool.search.call import UNLIMITED

_LARGEST_DRAW = 3


class Shifts(Struct):
    """For each card of the waste and the stock: the cards that its leaving may bring to the top."""

    alone: Array[CardSet] = sized(CARDS)  # even if no other card leaves
    with_another: Array[CardSet] = sized(CARDS)  # if a second card before them leaves too


@helper
def playable(position: Position, deal: KlondikeDeal) -> tuple[CardSet, CardSet]:
    """Two sets: the cards that dealing brings to the top of the waste in this pass, and next."""
    places, now, later = position.stock, 0, 0
    # `number` counts along the row. The other two are the next number that each pass stops at.
    this_pass, next_pass, number, card = position.turned or deal.draw, deal.draw, 0, 0
    while places:
        card, number = bit(deal.order[lowest(places)]), number + 1
        places = without_lowest(places)
        if number == this_pass:
            now, this_pass = now | card, this_pass + deal.draw
        if number == next_pass:
            later, next_pass = later | card, next_pass + deal.draw
    return now | card, later if position.passes else 0  # Every pass ends on the last card.


@inlined
def place_of(position: Position, deal: KlondikeDeal, card: Card) -> int:
    """The index in `deal.order` of a card that is still in the waste or the stock."""
    places = position.stock
    while deal.order[lowest(places)] != card:
        places = without_lowest(places)
    return lowest(places)


@helper
def deals_to_reach(
    position: Position, deal: KlondikeDeal, place: int, is_in_this_pass: bool
) -> int:
    """How many deals bring the playable card at `place` to the top. Turning the waste is one."""
    up_to_it = bit(place + 1) - 1
    number = popcount(position.stock & up_to_it)  # counted along the row, from 1
    if is_in_this_pass:
        return _deals_for(number - position.turned, deal)
    rest = popcount(position.stock) - position.turned
    return _deals_for(rest, deal) + 1 + _deals_for(number, deal)


@inlined
def take_from_stock(position: Position, place: int, is_in_this_pass: bool) -> None:
    """Deal to the card at a place and remove it, using up a pass if it is not in this one."""
    position.passes -= not is_in_this_pass and position.passes != UNLIMITED
    position.stock &= ~bit(place)
    before_it = bit(place) - 1
    position.turned = popcount(position.stock & before_it)


@helper
def keep_in_order(position: Position, deal: KlondikeDeal, places: int) -> None:
    """Keep only the row's first `places` in order, and put the other cards in the reserve.

    That makes the game no harder, so it loses no win.
    """
    while position.stock >> places:  # Some card lies beyond those places.
        place = highest(position.stock)
        position.stock ^= bit(place)
        position.reserve |= bit(deal.order[place])
    position.turned = min(position.turned, popcount(position.stock))
    # With nothing left to deal, the number of passes makes no difference.
    if not position.stock:
        position.passes = UNLIMITED


@helper
def note_shifts(position: Position, deal: KlondikeDeal, shifts: Shifts) -> CardSet:
    """Fill `shifts` for the dead-end test, and give the cards of the waste and the stock.

    When a card leaves, the one before it is on top. Dealing goes on in threes from there, and in a
    later pass each card after it comes one place sooner. Once two cards have left, any card after
    both is taken to be in reach. The cards are walked from the last to the first.
    """
    # `number` counts along the row from 1. `following` is the card after this one, or -1.
    places, number, following = position.stock, popcount(position.stock), -1
    later = firsts = 0  # the cards after this one, and those of them that start a three
    one_on = two_on = three_on = 0  # those that lie 1, 2 and 3 cards on, plus any multiple of 3
    in_later_passes = -1 if position.passes else 0  # a mask: every card, or none in the last pass
    while places:
        place = highest(places)
        places ^= bit(place)
        card = deal.order[place]
        if following >= 0:
            shifts.alone[following] |= bit(card)
        shifts.alone[card] = (three_on | firsts) & in_later_passes
        shifts.with_another[card] = later & in_later_passes
        one_on, two_on, three_on = three_on | bit(card), one_on, two_on
        firsts |= bit(card) if number % _LARGEST_DRAW == 1 else 0
        later, following, number = later | bit(card), card, number - 1
    return later


@inlined
def _deals_for(cards: int, deal: KlondikeDeal) -> int:
    """How many deals it takes to turn so many cards."""
    return (cards + deal.draw - 1) // deal.draw
