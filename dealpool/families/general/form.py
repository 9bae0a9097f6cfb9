"""A game's rules as the numbers that compiled code is told at run time."""

from operator import attrgetter
from typing import NamedTuple

import numpy as np

from dealpool.games.cards import DIAMONDS, HEARTS, RUN_LENGTH, SUITS, Card
from dealpool.games.rules import Rules
from dealpool.kernels.bits import unsigned
from dealpool.kernels.cards import ACES, ALL_CARDS, CARDS, KINGS, SUIT, CardSet
from dealpool.kernels.jit import inlined

KEYS = {
    "columns.build": ("suit", "colour", "alternate", "other-suit", "any"),
    "columns.up_too": (),
    "columns.carry": ("one", "run", "suited-run", "any", "by-cells"),
    "columns.spaces": ("any", "king", "none"),
    "foundations.take": ("cards", "runs", "none"),
    "foundations.come_back": (),
    "cells.count": (),
    "reserve.open": (),
    "reserve.fills_spaces": (),
    "stock.to": (None, "waste", "columns"),
    "stock.draw": (),
    "stock.when": ("always", "no-spaces", "stuck"),
}
"""The keys of a `Form` after `suits`, in its order. A word is given as its index here."""
BY_SUIT, BY_COLOUR, BY_ALTERNATE, BY_OTHER_SUIT, BY_ANY = range(5)
ONE_CARD, A_RUN, A_SUITED_RUN, ANY_PILE, BY_CELLS = range(5)
FOR_ANY, FOR_KINGS, FOR_NONE = range(3)
TAKES_CARDS, TAKES_RUNS, TAKES_NONE = range(3)
NO_STOCK, TO_WASTE, TO_COLUMNS = range(3)
ALWAYS, WITH_NO_SPACES, WHEN_STUCK = range(3)

_BITS_PER_SUIT = 4
_COUNT_MASK = (1 << _BITS_PER_SUIT) - 1
_TWO_OR_MORE = 0xEEEE  # all the bits of each suit's count but the lowest


class Form(NamedTuple):
    """The keys of a rules file that play depends on. The rest only lay the cards out."""

    suits: int
    """How many letters of each suit `suits` has, in four bits each, clubs lowest."""
    build: int
    up_too: int
    carry: int
    spaces: int
    take: int
    come_back: int
    cells: int
    is_reserve_open: int
    fills_spaces: int
    stock: int
    """Where it is dealt."""
    draw: int
    when: int


def form_of(rules: Rules) -> Form:
    """The rules as numbers. A word becomes its index in `KEYS`, and a flag 0 or 1."""
    values = attrgetter(*KEYS)(rules)
    numbers = [
        w.index(value) if w else value for w, value in zip(KEYS.values(), values, strict=True)
    ]
    suits = sum(1 << _BITS_PER_SUIT * SUITS.index(suit) for suit in rules.suits)
    return Form(suits, *map(int, numbers))


@inlined
def copies_of(form: Form, suit: int) -> int:
    """How many of each card of this suit the game has."""
    return form.suits >> _BITS_PER_SUIT * suit & _COUNT_MASK


@inlined
def has_repeats(form: Form) -> bool:
    """Whether the game has more than one copy of some card."""
    return form.suits & _TWO_OR_MORE != 0


def _suits_fit(build: int, suit: int, other: int) -> bool:
    """Whether a card of one suit may be built on the other, where `build` is such as `BY_SUIT`."""
    is_alike = (suit in (DIAMONDS, HEARTS)) == (other in (DIAMONDS, HEARTS))  # in colour
    return (suit == other, is_alike, not is_alike, suit != other, True)[build]


# By build and suit: the aces of the suits that it is built on, and that are built on it.
_FITTING_ACES = np.array(
    [
        [
            sum(_suits_fit(build, suit, other) << RUN_LENGTH * other for other in range(4))
            for suit in range(4)
        ]
        for build in range(BY_ANY + 1)
    ]
)

# These tables have a place for a card that a player cannot see, which is related to no other.
HIDDEN: Card = CARDS
RANK = np.array([*(card % RUN_LENGTH for card in range(CARDS)), 0])
SUIT_OF = np.array([*(card // RUN_LENGTH for card in range(CARDS)), 0])
LOWER = np.array([*((ACES << card % RUN_LENGTH) - ACES for card in range(CARDS)), 0])
"""By card: the cards of lower rank."""
LOWER_IN_SUIT = LOWER & SUIT << RUN_LENGTH * SUIT_OF


def _parents(build: int, up_too: int, card: Card) -> CardSet:
    """The cards that this one can be built on: a rank higher or, with `up_too`, also one lower."""
    same_rank = int(_FITTING_ACES[build, card // RUN_LENGTH]) << card % RUN_LENGTH
    return (same_rank & ~KINGS) << 1 | up_too * (same_rank & ~ACES) >> 1


# This and `_CHILDREN` are by `2 * build + up_too`, and then by card.
_PARENTS = np.array(
    [
        [*(_parents(build, up_too, card) for card in range(CARDS)), 0]
        for build in range(BY_ANY + 1)
        for up_too in range(2)
    ]
)


_CHILDREN = np.array(
    [
        [
            sum((int(row[child]) >> card & 1) << child for child in range(CARDS))
            for card in range(CARDS + 1)
        ]
        for row in _PARENTS
    ]
)
# By build and card: the card of that rank in the first suit that fits the same suits.
_FIRST_TWIN = np.array(
    [
        [
            RUN_LENGTH * aces.index(aces[card // RUN_LENGTH]) + card % RUN_LENGTH
            for card in range(CARDS)
        ]
        for aces in _FITTING_ACES.tolist()
    ]
)


@inlined
def parents_of(form: Form, card: Card) -> CardSet:
    """The cards that this one can be built on."""
    return int(_PARENTS[unsigned(2 * form.build + form.up_too), unsigned(card)])


@inlined
def children_of(form: Form, card: Card) -> CardSet:
    """The cards that can be built on this one."""
    return int(_CHILDREN[unsigned(2 * form.build + form.up_too), unsigned(card)])


@inlined
def first_twin(form: Form, card: Card) -> Card:
    """The lowest-numbered of a card and its twins, which stands for them all in a hash."""
    return int(_FIRST_TWIN[unsigned(form.build), unsigned(card)])


@inlined
def for_spaces(form: Form) -> CardSet:
    """The cards that a space takes."""
    return ALL_CARDS if form.spaces == FOR_ANY else KINGS * (form.spaces == FOR_KINGS)


@inlined
def leaders_of(form: Form, card: Card) -> CardSet:
    """The cards that take this one along when they move, if it lies on them. -1 is every card."""
    if form.carry == A_SUITED_RUN:
        return int(_PARENTS[2 * BY_SUIT, unsigned(card)])  # its parent in suit, building down only
    return -1 if form.carry == ANY_PILE else 0 if form.carry == ONE_CARD else parents_of(form, card)


@inlined
def _of_fitting_suits(form: Form, cards: CardSet) -> CardSet:
    """For each of these cards, those of its rank in the suits that it fits."""
    fitting = 0
    for suit in range(4):
        fitting |= (cards >> RUN_LENGTH * suit & SUIT) * _FITTING_ACES[unsigned(form.build), suit]
    return fitting


@inlined
def parents_of_any(form: Form, cards: CardSet) -> CardSet:
    """The cards that any of these can be built on."""
    fitting = _of_fitting_suits(form, cards)
    return (fitting & ~KINGS) << 1 | form.up_too * (fitting & ~ACES) >> 1


@inlined
def children_of_any(form: Form, cards: CardSet) -> CardSet:
    """The cards that can be built on any of these."""
    fitting = _of_fitting_suits(form, cards)
    return (fitting & ~ACES) >> 1 | form.up_too * (fitting & ~KINGS) << 1


@inlined
def twins_of_any(form: Form, cards: CardSet) -> CardSet:
    """These cards and their *twins*, which have the same parents and children.

    A twin's suit fits a suit that the card's own fits. By `other-suit`, no two suits are alike.
    """
    return (
        cards
        if form.build == BY_OTHER_SUIT
        else _of_fitting_suits(form, _of_fitting_suits(form, cards))
    )
