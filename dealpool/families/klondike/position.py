"""A Klondike position as sets of cards.

A *head* is a face-up card that lies where it was dealt, and any other face-up card is *built*.
*Twins* are the two cards of one rank and colour, such as 7C and 7S.

Which of two twins a built card lies on is left out, since it can move to the other whenever that
one is uncovered. So the position only counts *places*: each face-up card offers one, and each built
card takes one from its parents.
"""

from dealpool.games.cards import RUN_LENGTH, Card
from dealpool.kernels.bits import bit, mix, popcount
from dealpool.kernels.cards import (
    ACES,
    CARDS,
    KINGS,
    SUIT,
    CardSet,
    children,
    first_parents,
    twins,
)
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.plain import PlainTable
from dealpool.kernels.records import (
    Array,
    Int8,
    Int16,
    Struct,
    clear_record,
    sized,
)


class Position(Struct):
    """Where the cards are. It leaves out the columns, and which twin a built card lies on."""

    home: CardSet
    built: CardSet  # face-up cards that have been moved onto a parent, or into a space
    heads: CardSet  # face-up cards that lie where they were dealt
    reserve: CardSet  # cards that were taken out of the stock's order, and can be had at any time
    stock: int  # the *row*, or the rest of the waste and stock: a set of indexes in `deal.order`
    turned: Int16  # how many of the row's cards are in the waste
    passes: Int16  # how often the waste may still be turned over, or `UNLIMITED`
    # The search's choice that led here.
    card: Int16  # the card that it moved
    went_home: bool  # Otherwise that card was built.
    was_built: bool  # The card was a built one before it moved.
    lowered: CardSet  # built first to serve as parents, from a foundation or the reserve


class KlondikeDeal(Struct):
    """The rules, and where the cards were dealt: all that stays the same throughout a search."""

    columns: int  # how many there are
    draw: int  # how many cards one deal turns
    cards_come_back: bool  # from the foundations
    bottoms: CardSet  # the cards that start a column
    beneath: Array[CardSet] = sized(CARDS)  # the face-down card that each one covers, if any
    depth: Array[Int8] = sized(CARDS)  # how many face-down cards were dealt under each
    order: Array[Int8] = sized(CARDS)  # the waste from its bottom card, and then the stock


@helper
def read_table(
    position: Position, deal: KlondikeDeal, table: PlainTable, draw: int, come_back: bool
) -> None:
    """Fill `position` and `deal` from the call's table. Face-up cards must be in sequence."""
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
def either_twin(cards: CardSet) -> CardSet:
    """The cards, together with their twins."""
    return cards | twins(cards)


@inlined
def both_twins(cards: CardSet) -> CardSet:
    """The cards whose twin is among the cards too."""
    return cards & twins(cards)


@inlined
def spare_places(face_up: CardSet, built: CardSet) -> CardSet:
    """The pairs of twins that have more cards face up than are built on them.

    With 7C and 7S face up and only 6H built, the black sevens have a place for 6D.
    """
    taken = first_parents(built)  # one parent for each built card
    return either_twin(face_up) & ~either_twin(taken) | both_twins(face_up) & ~both_twins(taken)


@inlined
def missing_places(face_up: CardSet, built: CardSet) -> CardSet:
    """The pairs of twins that have fewer cards face up than are built on them.

    With 6H and 6D built and only 7C face up, the black sevens are missing a place.
    """
    taken = first_parents(built)  # one parent for each built card
    return either_twin(taken) & ~either_twin(face_up) | both_twins(taken) & ~both_twins(face_up)


@inlined
def spaces(deal: KlondikeDeal, heads: CardSet, built: CardSet) -> int:
    """How many columns are empty. Each head takes up one, and so does each built king."""
    return deal.columns - popcount(heads) - popcount(built & KINGS)


@inlined
def within_reach_of_home(position: Position) -> CardSet:
    """The cards that are home or could go next, if the reserve's cards went home as needed."""
    at_hand = (position.home | position.reserve) & ~KINGS
    # Adding the ace's bit flips each suit's cards from the ace up to the first that is not at hand.
    return (at_hand + ACES) ^ at_hand


@inlined
def fitting(bases: CardSet, has_space: bool, position: Position, deal: KlondikeDeal) -> CardSet:
    """The cards that could be built on `bases` or in a space, less kings that start a column."""
    return children(bases) | (KINGS & ~(deal.bottoms & position.heads) if has_space else 0)


@inlined
def lowerable(position: Position, deal: KlondikeDeal) -> CardSet:
    """The cards that can be brought into a column at any time, to serve as parents."""
    return position.reserve | (position.home if deal.cards_come_back else 0)


@inlined
def suit_cards(card: Card) -> CardSet:
    """The set of all 13 cards of this card's suit."""
    return SUIT << card // RUN_LENGTH * RUN_LENGTH


@inlined
def suit_up_to(card: Card) -> CardSet:
    """This card and the lower ones of its suit."""
    return suit_cards(card) & bit(card + 1) - 1


@inlined
def foundation_tops(home: CardSet, gone: CardSet) -> CardSet:
    """The cards at `home` with no other on them, once those that are `gone` have come back."""
    covered = (home & ~gone & ~ACES) >> 1
    return home & ~covered


@inlined
def position_key(position: Position) -> int:
    """A hash of where the cards are. It ignores `turned` and `passes`."""
    return mix(mix(mix(mix(position.home) ^ position.built) ^ position.heads) ^ position.stock)


@inlined
def leave_column(position: Position, deal: KlondikeDeal, card: Card) -> None:
    """Take a face-up card from where it lies, and turn up any card that it covered."""
    position.built &= ~bit(card)
    if position.heads & bit(card):
        position.heads ^= bit(card) | deal.beneath[card]
