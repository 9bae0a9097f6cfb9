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
def opposites(cards: int) -> int:
    """For each card, one of the same rank and the other colour."""
    return (cards & (_CLUBS | _HEARTS)) << RUN_LENGTH | cards >> RUN_LENGTH & (_CLUBS | _HEARTS)


@inlined
def parents(cards: int) -> int:
    one_each = opposites(cards & ~KINGS) << 1
    return one_each | twins(one_each)


@inlined
def children(cards: int) -> int:
    one_each = opposites(cards & ~ACES) >> 1
    return one_each | twins(one_each)


@inlined
def due_home(home: int) -> int:
    """The cards that the foundations take next."""
    return (home << 1 | ACES) & EVERY_CARD & ~home
