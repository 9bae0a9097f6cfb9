"""A dead-end test for Pyramid: each card that must go needs a partner of its own.

Two ranks that add up to 13, such as the fours and nines, are a *class* of eight cards. Two of them
are *mates* if their ranks differ and neither overlaps the other, however remotely. A class can be
cleared only if any n cards of one rank have n mates between them (Hall's condition).

A card's *mark* is its bit in a word that has a byte per class. A node keeps its cards as marks too,
so that the byte of a class can look up the remembered answer for it.
"""

import numpy as np

from dealpool.families.clearing.position import (
    PLACES,
    Place,
    Places,
    Position,
    below,
    card_at,
    rank_at,
    shape_number,
)
from dealpool.families.clearing.rules import PYRAMID
from dealpool.games.cards import DECK, KING, SUITS, Card, rank_of, suit_of
from dealpool.kernels.bits import lowest, popcount, unsigned, widened, without_lowest
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import (
    Array,
    Grid,
    Struct,
    UInt8,
    clear_record,
    sized,
)

SHAPE = shape_number(PYRAMID)
CLASSES = KING // 2

_SIDE = len(SUITS)  # the bits of one rank: half of its class's byte
_BYTE = 2 * _SIDE
_UNTESTED, _MATCHES, _FAILS = range(3)

Marks = int
"""A set of cards with a byte for each *class*, or two ranks that make 13. Kings are left out."""


class Matching(Struct):
    """Which cards could pair with which, and the classes that have been tested for partners."""

    mates: Array[Places] = sized(PLACES)  # those that make 13 with it, and lie not over or under it
    marks: Array[Marks] = sized(PLACES)  # the card at each place
    owed: Marks  # the cards that must go
    mate_marks: Array[Marks] = sized(CLASSES * _BYTE)  # each card's mates, by the bit of its mark
    answers: Grid[UInt8] = sized(CLASSES, 1 << _BYTE)  # of `_test_class`, by class and byte


def _mark(card: Card) -> Marks:
    """A card's mark: bit 0 for AC, bit 4 for QC, bit 8 for 2C. A king has none."""
    rank = rank_of(card)
    side = _SIDE * (rank >= CLASSES)
    first_bit = _BYTE * min(rank, KING - 1 - rank)  # of its class
    return 0 if rank == KING else 1 << (first_bit + side + suit_of(card))


def _over_or_under(place: Place) -> Places:
    """The set of this place and all that lie over or under it, however remotely."""
    places = set()
    for relation in (PYRAMID.over, PYRAMID.under):
        reached = [place]
        for other in reached:
            reached += {*relation[other]} - {*reached}
        places |= {*reached}
    return sum(1 << other for other in places)


_MARKS = np.array([_mark(card) for card in DECK])
_OVER_OR_UNDER = np.zeros(PLACES, np.int64)
_OVER_OR_UNDER[: len(PYRAMID.places)] = [*map(_over_or_under, range(len(PYRAMID.places)))]


@inlined
def note_mates(matching: Matching, root: Position, of_rank: Array[Places], owed: Places) -> None:
    """Fill `matching` with each card's mates and mark, for the position `root`.

    `of_rank` has the set of places of each rank, and `owed` those that must be cleared.
    """
    clear_record(matching)
    places = cards = (root.layout | root.row) & ~of_rank[KING]
    while places:
        place = lowest(places)
        matching.marks[place] = _MARKS[card_at(root, place)]
        matching.mates[place] = of_rank[KING - 1 - rank_at(root, place)] & ~_OVER_OR_UNDER[place]
        places = without_lowest(places)
    matching.owed = marks_of(matching, owed)
    while cards:
        mates = marks_of(matching, matching.mates[lowest(cards)])
        matching.mate_marks[lowest(matching.marks[lowest(cards)])] = mates
        cards = without_lowest(cards)


@inlined
def marks_of(matching: Matching, places: Places) -> Marks:
    """The marks of the cards at a set of places."""
    marks = 0
    while places:
        marks |= matching.marks[unsigned(lowest(places))]
        places = without_lowest(places)
    return marks


@inlined
def can_match(matching: Matching, marks: Marks, changed: Marks) -> bool:
    """Whether each card that must go can still have a partner of its own.

    `marks` is the cards that are left. Only the classes with a card among the `changed` are tested,
    and each answer is remembered.
    """
    while changed:
        group = unsigned(lowest(changed)) // unsigned(_BYTE)
        first_bit = widened(group) * _BYTE
        byte = below(_BYTE) << first_bit  # all eight cards of that class
        cards = unsigned((marks & byte) >> first_bit)  # those that are left
        if matching.answers[group, cards] == _UNTESTED:
            matching.answers[group, cards] = _test_class(matching, marks & byte, first_bit)
        if matching.answers[group, cards] == _FAILS:
            return False
        changed &= ~byte
    return True


@helper
def _test_class(matching: Matching, marks: Marks, first: int) -> int:
    """Whether one class meets Hall's condition, as `_MATCHES` or `_FAILS`.

    Each set of cards of one rank that must go needs as many mates as it has cards. `marks` has the
    cards that are left, and `first` is the lowest bit of the class's byte.
    """
    for start in (first, first + _SIDE):
        one_rank = below(_SIDE) << start
        subset = owed = marks & matching.owed & one_rank
        while subset:
            mates, rest = 0, subset
            while rest:
                mates |= matching.mate_marks[lowest(rest)]
                rest = without_lowest(rest)
            if popcount(mates & marks) < popcount(subset):
                return _FAILS
            subset = (subset - 1) & owed  # the next smaller subset of `owed`
    return _MATCHES
