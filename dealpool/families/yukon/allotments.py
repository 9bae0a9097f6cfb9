"""The ways in which a win can share out Yukon's parents and spaces.

A card *rests* from when it is first built on a parent until it goes home. Every win answers each
question below in one of the listed ways, and each answer only makes some moves wait for others.
An *allotment* is a set of such waits: for each kind of wait, the set of cards that it binds.

A card's *twin* is the other card of its rank and colour. 6H and 6D share the parents 7C and 7S, so
one question is which of the two 6H is built on, if either.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple, cast

import numpy as np

from dealpool.games.cards import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    KING,
    RUN_LENGTH,
    SPADES,
    SUITS,
    Card,
    suit_of,
)
from dealpool.kernels.cards import CardSet
from dealpool.kernels.records import Array, Grid, Struct, dtype_of, sized

# The kinds of wait. See `cards.first_parents` for which parent is which.
(
    NEVER_RESTS,
    NEEDS_FIRST,  # The card is built only once its first parent has been uncovered.
    NEEDS_SECOND,
    HOLDS_FIRST,  # Its first parent goes home only after it.
    HOLDS_SECOND,
    LEAVES_FIRST,  # Its first parent goes home only once the second has been uncovered.
    LEAVES_SECOND,
    FOLLOWS_TWIN,  # It is built only once its twin is home.
    RESTS_WITH_TWIN,  # Neither parent goes home before it or its twin does.
    KINGS_AHEAD,  # Plus a suit's number: the kings that get a space before that suit's king.
) = range(10)
ALLOTMENT_SIZE = KINGS_AHEAD + len(SUITS)

Allotment = Array[CardSet]
"""For each kind of wait, the cards that it binds."""

_MOST_ANSWERS = 6


class Question(Struct):
    """A `_Question`, as compiled code holds it."""

    cards: CardSet  # those that its answers can hold up, or whose parents they can
    count: int  # of answers
    answers: Grid[CardSet] = sized(_MOST_ANSWERS, ALLOTMENT_SIZE)  # each is an `Allotment`


class _Question(NamedTuple):
    cards: tuple[Card, ...]
    """The cards that its answers can hold up, or whose parents they can."""
    answers: list[dict[int, Card]]
    """Each maps some kinds of wait to the card that must wait in that way."""


def _where_it_rests(card: Card, twin: Card) -> _Question:
    """Ask which parent a card is built on, if any, and from which of the two it goes home.

    The answers are: the first, the second, the first and then the second, the reverse, or neither.
    """
    ways = [
        (NEEDS_FIRST, HOLDS_FIRST),
        (NEEDS_SECOND, HOLDS_SECOND),
        (NEEDS_FIRST, LEAVES_FIRST, HOLDS_SECOND),
        (NEEDS_SECOND, LEAVES_SECOND, HOLDS_FIRST),
        (NEVER_RESTS,),
    ]
    return _Question((card, twin), [dict.fromkeys(way, card) for way in ways])


def _how_twins_share(*pair: Card) -> _Question:
    """Ask whether twins rest at the same time, or one after the other, or one never does.

    Each way gives two answers, since either twin may be the one that is built later, or never.
    """
    ways = [(NEEDS_FIRST, NEEDS_SECOND, RESTS_WITH_TWIN), (FOLLOWS_TWIN,), (NEVER_RESTS,)]
    return _Question(pair, [dict.fromkeys(way, card) for way in ways for card in pair])


def _which_is_ahead(one: Card, other: Card) -> _Question:
    """Ask which of two kings takes a space first. One that needs none counts as last."""
    orders = [(one, other), (other, one)]
    return _Question(
        (one, other), [{KINGS_AHEAD + suit_of(later): ahead} for ahead, later in orders]
    )


def _questions() -> Iterator[_Question]:
    """Three questions for each pair of twins below the kings, and one for each two kings."""
    for suits in ((CLUBS, SPADES), (DIAMONDS, HEARTS)):
        for rank in range(KING):
            one, other = (RUN_LENGTH * suit + rank for suit in suits)
            yield _where_it_rests(one, other)
            yield _where_it_rests(other, one)
            yield _how_twins_share(one, other)
    for one, other in combinations(range(KING, RUN_LENGTH * len(SUITS), RUN_LENGTH), 2):
        yield _which_is_ahead(one, other)


def _tabulate(questions: list[_Question]) -> Array[Question]:
    """The questions as an array for compiled code, with each answer as an allotment."""
    rows = np.zeros(len(questions), dtype_of(Question))
    for row, (cards, answers) in zip(rows, questions, strict=True):
        row["cards"], row["count"] = sum(1 << card for card in cards), len(answers)
        for allotment, answer in zip(row["answers"], answers, strict=False):
            allotment[[*answer]] = [1 << card for card in answer.values()]
    return cast(Array[Question], rows)


QUESTIONS = _tabulate([*_questions()])
