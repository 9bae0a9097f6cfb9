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
    Places,
    Position,
    below,
    card_at,
    rank_at,
    under,
)
from dealpool.games.cards import DECK, KING, SUITS, Card, rank_of, suit_of
from dealpool.kernels.bits import highest, lowest, popcount, unsigned, widened, without_lowest
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import (
    Array,
    Grid,
    Struct,
    UInt8,
    clear_record,
    sized,
)

CLASSES = KING // 2

_SIDE = len(SUITS)  # the bits of one rank: half of its class's byte
_BYTE = 2 * _SIDE
_LOW_SIDES, _ONES = 0x0F0F0F0F0F0F, 0x010101010101  # in each class's byte
_UNTESTED, _MATCHES, _FAILS = range(3)

Marks = int
"""A set of cards with a byte for each *class*, or two ranks that make 13. Kings are left out."""


class Matching(Struct):
    """Which cards could pair with which, and the classes that have been tested for partners."""

    mates: Array[Places] = sized(PLACES)  # those that make 13 with it, and lie not over or under it
    marks: Array[Marks] = sized(PLACES)  # the card at each place
    buried: Array[Places] = sized(PLACES)  # those that lie under it, however remotely
    owed: Marks  # the cards that must go
    in_layout: Marks
    mate_marks: Array[Marks] = sized(CLASSES * _BYTE)  # each card's mates, by the bit of its mark
    answers: Grid[UInt8] = sized(CLASSES, 1 << _BYTE)  # of `_test_class`, by class and byte


def _mark(card: Card) -> Marks:
    """A card's mark: bit 0 for AC, bit 4 for QC, bit 8 for 2C. A king has none."""
    rank = rank_of(card)
    side = _SIDE * (rank >= CLASSES)
    first_bit = _BYTE * min(rank, KING - 1 - rank)  # of its class
    return 0 if rank == KING else 1 << (first_bit + side + suit_of(card))


_MARKS = np.array([_mark(card) for card in DECK])


@inlined
def note_mates(matching: Matching, root: Position, of_rank: Array[Places], owed: Places) -> None:
    """Fill `matching` with each card's mates and mark, for the position `root`.

    `of_rank` has the set of places of each rank, and `owed` those that must be cleared.
    """
    clear_record(matching)
    _note_buried(matching, root)
    places = cards = (root.layout | root.row) & ~of_rank[KING]
    while places:
        place = lowest(places)
        matching.marks[place] = _MARKS[card_at(root, place)]
        mates = of_rank[KING - 1 - rank_at(root, place)]
        matching.mates[place] = mates & ~matching.buried[place]
        mates &= matching.buried[place]
        while mates:  # These have lower places, so their own mates are noted already.
            matching.mates[lowest(mates)] &= ~(1 << place)
            mates = without_lowest(mates)
        places = without_lowest(places)
    matching.owed, matching.in_layout = marks_of(matching, owed), marks_of(matching, root.layout)
    while cards:
        mates = marks_of(matching, matching.mates[lowest(cards)])
        matching.mate_marks[lowest(matching.marks[lowest(cards)])] = mates
        cards = without_lowest(cards)


@inlined
def _note_buried(matching: Matching, root: Position) -> None:
    """Fill in `buried` from the top line down, as a card overlaps only those of lower places."""
    places = root.layout & root.covering
    while places:
        near = under(root, lowest(places))
        further = matching.buried[lowest(near)] | matching.buried[highest(near)]
        matching.buried[lowest(places)], places = near | further, without_lowest(places)


@inlined
def fewest_pairs(marks: Marks) -> int:
    """The fewest pairs that can take these cards: for each class, the count of its fuller rank."""
    # All classes are counted at once, with no branch: the bits in twos, and then in fours.
    counts = marks - (marks >> 1 & 0x555555555555)
    counts = (counts & 0x333333333333) + (counts >> 2 & 0x333333333333)  # of each rank
    low, high = counts & _LOW_SIDES, counts >> _SIDE & _LOW_SIDES
    # A guard bit above each `low` survives the subtraction only if `low` is at least `high`.
    is_low_fuller = ((low | _ONES << _SIDE) - high) >> _SIDE & _ONES
    fuller = high ^ (low ^ high) & is_low_fuller * below(_SIDE)
    return fuller * _ONES >> _BYTE * (CLASSES - 1) & below(_BYTE)  # the sum of the bytes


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
