"""Sets of cards, with one bit for each card, and the relations between them.

Where builds alternate in colour, a card's *parents* are the two that it can be built on, and its
*twin* has the same parents.
"""

from dealpool.games.cards import CLUBS, DECK, DIAMONDS, HEARTS, KING, RUN_LENGTH, SPADES
from dealpool.kernels.bits import lowest, without_lowest
from dealpool.kernels.jit import inlined
from dealpool.kernels.records import Array

CardSet = int
"""A set of the cards of one deck: bit `card` is set for each card in it."""

SUIT = (1 << RUN_LENGTH) - 1  # the lowest 13 bits: one for each rank
_CLUBS, _DIAMONDS, _HEARTS = (SUIT << RUN_LENGTH * suit for suit in (CLUBS, DIAMONDS, HEARTS))
_CLUBS_TO_SPADES = RUN_LENGTH * (SPADES - CLUBS)

CARDS = len(DECK)
ALL_CARDS = (1 << CARDS) - 1
ACES = ALL_CARDS // SUIT
KINGS = ACES << KING
_RED_ACES = ACES & (_DIAMONDS | _HEARTS)
_BLACK_ACES = ACES & ~_RED_ACES


@inlined
def twins(cards: CardSet) -> CardSet:
    """The other card of the same rank and colour, for each of these: 7S for 7C."""
    black = (cards & _CLUBS) << _CLUBS_TO_SPADES | cards >> _CLUBS_TO_SPADES
    return black | (cards & _DIAMONDS) << RUN_LENGTH | (cards & _HEARTS) >> RUN_LENGTH


@inlined
def _opposites(cards: CardSet) -> CardSet:
    """Each card in its paired suit: clubs swap with diamonds, and hearts with spades."""
    return (cards & (_CLUBS | _HEARTS)) << RUN_LENGTH | cards >> RUN_LENGTH & (_CLUBS | _HEARTS)


@inlined
def first_parents(cards: CardSet) -> CardSet:
    """The *first* parent of each card: 7S for 6H, and 7C for 6D. Its twin is the *second*."""
    return _opposites(cards & ~KINGS) << 1


@inlined
def first_children(cards: CardSet) -> CardSet:
    """The cards whose first parent is among these."""
    return _opposites(cards & ~ACES) >> 1


@inlined
def _of_the_other_colour(cards: CardSet) -> CardSet:
    """Both cards of the same rank and the other colour, for each of these: 7D and 7H for 7C."""
    black = (cards >> CLUBS * RUN_LENGTH | cards >> SPADES * RUN_LENGTH) & SUIT
    red = (cards >> DIAMONDS * RUN_LENGTH | cards >> HEARTS * RUN_LENGTH) & SUIT
    return black * _RED_ACES | red * _BLACK_ACES


@inlined
def parents(cards: CardSet) -> CardSet:
    """The cards that any of these can be built on: 7C and 7S for 6H."""
    return _of_the_other_colour(cards & ~KINGS) << 1


@inlined
def children(cards: CardSet) -> CardSet:
    """The cards that can be built on any of these: 6D and 6H for 7S."""
    return _of_the_other_colour(cards & ~ACES) >> 1


@inlined
def due_home(home: CardSet) -> CardSet:
    """The cards that the foundations take next, given the set of cards at home."""
    return (home << 1 | ACES) & ALL_CARDS & ~home


@inlined
def higher_than_any(cards: CardSet) -> CardSet:
    """The cards of every suit that outrank the lowest of these. For 9H and JS: tens to kings."""
    ranks = (cards | cards >> RUN_LENGTH | cards >> 2 * RUN_LENGTH | cards >> 3 * RUN_LENGTH) & SUIT
    return ((ranks ^ -ranks) & SUIT) * ACES  # the ranks above the lowest, copied to each suit


@inlined
def higher_in_suit(cards: CardSet) -> CardSet:
    """The cards that outrank one of these in their own suit. For JH and QS: QH, KH and KS."""
    stops = cards | KINGS
    # In each suit, subtracting the ace flips the bits up to and including the lowest stop.
    return ALL_CARDS & ~(stops ^ stops - ACES)


@inlined
def union_over(cards: CardSet, sets: Array[CardSet]) -> CardSet:
    """The union of `sets[card]` for each card among `cards`."""
    union = 0
    while cards:
        union |= sets[lowest(cards)]
        cards = without_lowest(cards)
    return union
