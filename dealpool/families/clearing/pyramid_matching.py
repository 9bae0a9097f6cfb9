"""A dead-end test for Pyramid: each card that must go needs a partner of its own.

Two ranks that add up to 13, such as the fours and nines, are a *class* of eight cards. Two of them
are *mates* if their ranks differ and neither overlaps the other, however remotely. A class can be
cleared only if any n cards of one rank have n mates between them (Hall's condition).

A card's *mark* is its bit in a word that has a byte per class. A node keeps its cards as marks too,
so that the byte of a class can look up the remembered answer for it.
"""

import numpy as np

from dealpool.families.clearing.position import PLACES, card_at, rank_at, shape_number, widened
from dealpool.families.clearing.rules import PYRAMID
from dealpool.games.cards import DECK, KING, SUITS, rank_of, suit_of
from dealpool.kernels.bits import bit, lowest, popcount
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Record, clear_record, record_type

SHAPE = shape_number(PYRAMID)
CLASSES = KING // 2

_SIDE = len(SUITS)  # the bits of one rank: half of its class's byte
_BYTE = 2 * _SIDE
_UNTESTED, _MATCHES, _FAILS = range(3)

MATCHING = record_type(
    mates=(np.int64, PLACES),  # as a set of places
    marks=(np.int64, PLACES),  # the mark of the card at each place
    owed=np.int64,  # the marks of the cards that must go
    mate_marks=(np.int64, CLASSES * _BYTE),  # each card's mates as marks, by the bit of its own
    answers=(np.uint8, (CLASSES, 1 << _BYTE)),  # of `_test_class`, by class and byte
)


def _mark(card: int) -> int:
    """A card's mark: bit 0 for AC, bit 4 for QC, bit 8 for 2C. A king has none."""
    rank = rank_of(card)
    side = _SIDE * (rank >= CLASSES)
    return 0 if rank == KING else 1 << _BYTE * min(rank, KING - 1 - rank) + side + suit_of(card)


def _over_or_under(place: int) -> int:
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
def note_mates(matching: Record, root: Record, of_rank: Record, owed: int) -> None:
    """Fill a `MATCHING` with each card's mates and mark, for the position `root`.

    `of_rank` has the set of places of each rank, and `owed` those that must be cleared.
    """
    clear_record(matching)
    places = cards = (root.layout | root.row) & ~of_rank[KING]
    while places:
        place = lowest(places)
        matching.marks[place] = _MARKS[card_at(root, place)]
        matching.mates[place] = of_rank[KING - 1 - rank_at(root, place)] & ~_OVER_OR_UNDER[place]
        places &= places - 1
    matching.owed = marks_of(matching, owed)
    while cards:
        mates = marks_of(matching, matching.mates[lowest(cards)])
        matching.mate_marks[lowest(matching.marks[lowest(cards)])] = mates
        cards &= cards - 1


@inlined
def marks_of(matching: Record, places: int) -> int:
    """The marks of the cards at a set of places."""
    marks = 0
    while places:
        marks |= matching.marks[np.uint64(lowest(places))]
        places &= places - 1
    return marks


@inlined
def can_match(matching: Record, marks: int, changed: int) -> bool:
    """Whether the cards left, given as `marks`, pass the test in each class that has `changed`.

    `changed` is marks too: a class is tested if it has any of them.
    """
    while changed:
        group = np.uint64(lowest(changed)) // np.uint64(_BYTE)
        byte = (bit(_BYTE) - 1) << widened(group) * _BYTE
        cards = np.uint64((marks & byte) >> widened(group) * _BYTE)
        if matching.answers[group, cards] == _UNTESTED:
            matching.answers[group, cards] = _test_class(matching, marks & byte, lowest(byte))
        if matching.answers[group, cards] == _FAILS:
            return False
        changed &= ~byte
    return True


@helper
def _test_class(matching: Record, marks: int, first: int) -> int:
    """Whether one class meets Hall's condition, as `_MATCHES` or `_FAILS`.

    Each set of cards of one rank that must go needs as many mates as it has cards. `marks` has the
    cards that are left, and `first` is the lowest bit of the class's byte.
    """
    for start in (first, first + _SIDE):
        subset = owed = marks & matching.owed & (bit(_SIDE) - 1) << start
        while subset:
            mates, rest = 0, subset
            while rest:
                mates |= matching.mate_marks[lowest(rest)]
                rest &= rest - 1
            if popcount(mates & marks) < popcount(subset):
                return _FAILS
            subset = subset - 1 & owed
    return _MATCHES
