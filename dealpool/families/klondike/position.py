"""A Klondike position as sets of cards.

A *head* is a face-up card that lies where it was dealt, and any other face-up card is *built*.
*Twins* are the two cards of one rank and colour, such as 7C and 7S.

Which of two twins a built card lies on is left out, since it can move to the other whenever that
one is uncovered. So the position only counts *places*: each face-up card offers one, and each built
card takes one from its parents.
"""

import numpy as np

from dealpool.games.cards import RUN_LENGTH
from dealpool.kernels.bits import bit, mix, popcount
from dealpool.kernels.cards import (
    ACES,
    CARDS,
    KINGS,
    SUIT,
    children,
    first_parents,
    twins,
)
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Record, clear_record, record_type

POSITION = record_type(
    home=np.int64,
    built=np.int64,
    heads=np.int64,
    reserve=np.int64,  # cards of the stock that can be had at any time
    stock=np.int64,  # the rest of the stock and the waste, as a set of indexes in `deal.order`
    turned=np.int16,  # how many of those are in the waste
    passes=np.int16,  # how often the waste may still be turned over, or `UNLIMITED`
    # The choice that led here: see `choices`.
    card=np.int16,
    went_home=np.bool_,
    was_built=np.bool_,
    lowered=np.int64,  # the cards that were built to make room, from a foundation or the reserve
)

DEAL = record_type(
    columns=np.int64,
    draw=np.int64,
    cards_come_back=np.bool_,
    bottoms=np.int64,  # the cards that start a column
    beneath=(np.int64, CARDS),  # the face-down card that each one covers, as a set of one or none
    depth=(np.int8, CARDS),  # how many face-down cards were dealt under it
    order=(np.int8, CARDS),  # the waste from its bottom card, and then the stock
)
"""The rules, and where the cards were dealt: all that stays the same throughout a search."""


@helper
def read_table(position: Record, deal: Record, table: Record, draw: int, come_back: bool) -> None:
    """Fill a `POSITION` and a `DEAL` from the call's table. Face-up cards must be in sequence."""
    clear_record(position)
    clear_record(deal)
    deal.columns, deal.draw, deal.cards_come_back = table.columns, draw, come_back
    place = 0
    for column in range(table.columns):
        for row in range(table.heights[column]):
            card, hidden = table.cards[place], table.hidden[column]
            if 0 < row <= hidden:
                deal.beneath[card], deal.depth[card] = bit(table.cards[place - 1]), row
            deal.bottoms |= (row == 0) << card
            position.heads |= (row == hidden) << card
            position.built |= (row > hidden) << card
            place += 1
    in_row = table.waste + table.stock
    for index in range(in_row):
        deal.order[index] = table.cards[place + index]
    position.stock, position.turned, position.passes = bit(in_row) - 1, table.waste, table.passes
    for index in range(table.home):
        position.home |= bit(table.cards[place + in_row + index])


@inlined
def either(cards: int) -> int:
    """The cards, together with their twins."""
    return cards | twins(cards)


@inlined
def both(cards: int) -> int:
    """The cards whose twin is among the cards too."""
    return cards & twins(cards)


@inlined
def spare_places(face_up: int, built: int) -> int:
    """The pairs of twins that have more cards face up than are built on them.

    With 7C and 7S face up and only 6H built, the black sevens have a place for 6D.
    """
    taken = first_parents(built)
    return either(face_up) & ~either(taken) | both(face_up) & ~both(taken)


@inlined
def missing_places(face_up: int, built: int) -> int:
    """The pairs of twins that have fewer cards face up than are built on them."""
    taken = first_parents(built)
    return either(taken) & ~either(face_up) | both(taken) & ~both(face_up)


@inlined
def spaces(deal: Record, heads: int, built: int) -> int:
    """How many columns are empty. Each head takes up one, and so does each built king."""
    return int(deal.columns - popcount(heads) - popcount(built & KINGS))


@inlined
def within_reach_of_home(position: Record) -> int:
    """The cards that are home or could go next, if the reserve's cards went home as needed."""
    at_hand = (position.home | position.reserve) & ~KINGS
    # Adding the ace's bit flips each suit's cards from the ace up to the first that is not at hand.
    return int((at_hand + ACES) ^ at_hand)


@inlined
def fitting(bases: int, has_space: bool, position: Record, deal: Record) -> int:
    """The cards that could be built on `bases` or in a space, less kings that start a column."""
    return children(bases) | (KINGS & ~(deal.bottoms & position.heads) if has_space else 0)


@inlined
def lowerable(position: Record, deal: Record) -> int:
    """The cards that can be brought into a column at any time, to serve as parents."""
    return int(position.reserve | (position.home if deal.cards_come_back else 0))


@inlined
def suit_cards(card: int) -> int:
    """The set of all 13 cards of this card's suit."""
    return SUIT << card // RUN_LENGTH * RUN_LENGTH


@inlined
def position_key(position: Record) -> int:
    """A hash of where the cards are. It ignores `turned` and `passes`."""
    return mix(mix(mix(mix(position.home) ^ position.built) ^ position.heads) ^ position.stock)


@inlined
def leave_column(position: Record, deal: Record, card: int) -> None:
    """Take a face-up card from where it lies, and turn up any card that it covered."""
    position.built &= ~bit(card)
    if position.heads & bit(card):
        position.heads ^= bit(card) | deal.beneath[card]
