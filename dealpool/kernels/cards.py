"""Sets of cards, with one bit for each card, and the relations between them.

Where builds alternate in colour, a card's *parents* are the two that it can be built on, and its
*twin* has the same parents.
"""

import numpy as np
from numpy.typing import NDArray

from dealpool.games.cards import CLUBS, DECK, DIAMONDS, HEARTS, KING, RUN_LENGTH, SPADES
from dealpool.kernels.bits import lowest
from dealpool.kernels.jit import inlined

SUIT = (1 << RUN_LENGTH) - 1
_CLUBS, _DIAMONDS, _HEARTS = (SUIT << RUN_LENGTH * suit for suit in (CLUBS, DIAMONDS, HEARTS))
_CLUBS_TO_SPADES = RUN_LENGTH * (SPADES - CLUBS)

CARDS = len(DECK)
ALL_CARDS = (1 << CARDS) - 1
ACES = ALL_CARDS // SUIT
KINGS = ACES << KING
_RED_ACES = ACES & (_DIAMONDS | _HEARTS)
_BLACK_ACES = ACES & ~_RED_ACES


@inlined
def twins(cards: int) -> int:
    """The other card of the same rank and colour, for each of these: 7S for 7C."""
    black = (cards & _CLUBS) << _CLUBS_TO_SPADES | cards >> _CLUBS_TO_SPADES
    return black | (cards & _DIAMONDS) << RUN_LENGTH | (cards & _HEARTS) >> RUN_LENGTH


@inlined
def _opposites(cards: int) -> int:
    """Clubs for diamonds and hearts for spades, and the other way round."""
    return (cards & (_CLUBS | _HEARTS)) << RUN_LENGTH | cards >> RUN_LENGTH & (_CLUBS | _HEARTS)


@inlined
def first_parents(cards: int) -> int:
    """One parent of each card. Its twin is the second."""
    return _opposites(cards & ~KINGS) << 1


@inlined
def first_children(cards: int) -> int:
    """The cards whose first parent is among these."""
    return _opposites(cards & ~ACES) >> 1


@inlined
def _of_the_other_colour(cards: int) -> int:
    black = (cards >> CLUBS * RUN_LENGTH | cards >> SPADES * RUN_LENGTH) & SUIT
    red = (cards >> DIAMONDS * RUN_LENGTH | cards >> HEARTS * RUN_LENGTH) & SUIT
    return black * _RED_ACES | red * _BLACK_ACES


@inlined
def parents(cards: int) -> int:
    return _of_the_other_colour(cards & ~KINGS) << 1


@inlined
def children(cards: int) -> int:
    return _of_the_other_colour(cards & ~ACES) >> 1


@inlined
def due_home(home: int) -> int:
    """The cards that the foundations take next."""
    return (home << 1 | ACES) & ALL_CARDS & ~home


@inlined
def higher_than_any(cards: int) -> int:
    """The cards that outrank one of these."""
    ranks = (cards | cards >> RUN_LENGTH | cards >> 2 * RUN_LENGTH | cards >> 3 * RUN_LENGTH) & SUIT
    return ((ranks ^ -ranks) & SUIT) * ACES


@inlined
def higher_in_suit(cards: int) -> int:
    """The cards that outrank one of these in their own suit."""
    stops = cards | KINGS
    return ALL_CARDS & ~(stops ^ stops - ACES)


@inlined
def union_over(cards: int, sets: NDArray[np.int64]) -> int:
    """Given a set for each card of the deck, the union of those of these cards."""
    union = 0
    while cards:
        union |= sets[lowest(cards)]
        cards &= cards - 1
    return union
