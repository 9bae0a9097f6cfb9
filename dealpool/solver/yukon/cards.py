"""Yukon's relations between cards, for whole sets of cards at once.

A card's *parents* are the two that it can be built on, and its *twin* has the same parents.
"""

from dealpool.compiled.jit import inlined
from dealpool.games.cards import CLUBS, DECK, DIAMONDS, HEARTS, KING, RUN_LENGTH, SPADES

_SUIT = (1 << RUN_LENGTH) - 1
_CLUBS, _DIAMONDS, _HEARTS = (_SUIT << RUN_LENGTH * suit for suit in (CLUBS, DIAMONDS, HEARTS))
_CLUBS_TO_SPADES = RUN_LENGTH * (SPADES - CLUBS)

EVERY_CARD = (1 << len(DECK)) - 1
ACES = EVERY_CARD // _SUIT
KINGS = ACES << KING


@inlined
def twins(cards: int) -> int:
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
def parents(cards: int) -> int:
    return first_parents(cards) | twins(first_parents(cards))


@inlined
def children(cards: int) -> int:
    return first_children(cards) | twins(first_children(cards))


@inlined
def due_home(home: int) -> int:
    """The cards that the foundations take next."""
    return (home << 1 | ACES) & EVERY_CARD & ~home
