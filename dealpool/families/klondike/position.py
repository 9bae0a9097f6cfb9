"""A Klondike position as sets of cards.

A card is *unmoved* while it lies where it was dealt, and a column's last unmoved card is its
*head*. Any other card in a column is *built*. Which of two twins a built card lies on is left out,
since it can cross to the other whenever that one is uncovered. So a rank and colour simply has a
*place* to spare if more of its cards are face up than are built on them.
"""

import numpy as np

from dealpool.games.cards import RUN_LENGTH
from dealpool.games.klondike import Klondike
from dealpool.games.table import Table
from dealpool.kernels.bits import bit, mix, popcount
from dealpool.kernels.cards import (
    ACES,
    CARDS,
    KINGS,
    SUIT,
    children,
    first_parents,
    twins,
)
from dealpool.kernels.jit import inlined
from dealpool.kernels.records import Record, record_type

UNLIMITED = -1

POSITION = record_type(
    home=np.int64,
    built=np.int64,
    heads=np.int64,
    reserve=np.int64,  # cards of the stock that can be had at any time
    stock=np.int64,  # the rest of the stock and the waste, as a set of places in `order`
    turned=np.int16,  # how many of those are in the waste
    passes=np.int16,
    # The choice that led here.
    card=np.int16,
    went_home=np.bool_,
    was_built=np.bool_,
    lowered=np.int64,  # the cards that were built to make room, from a foundation or the reserve
)

DEAL = record_type(
    columns=np.int64,
    draw=np.int64,
    cards_come_back=np.bool_,
    bottoms=np.int64,
    beneath=(np.int64, CARDS),  # the face-down card that each one covers, if any
    depth=(np.int8, CARDS),  # how many lie under it
    order=(np.int8, CARDS),  # the waste from its bottom card, and then the stock
)
"""What stays the same throughout a search."""


def as_records(game: Klondike, table: Table) -> tuple[Record, Record]:
    """The `POSITION` and `DEAL` of a table whose face-up cards are all in sequence."""
    beneath, depth = [0] * CARDS, [0] * CARDS
    heads = bottoms = built = 0
    for cards, hidden in zip(table.columns, table.hidden, strict=True):
        for row, card in enumerate(cards[1 : hidden + 1]):
            beneath[card], depth[card] = 1 << cards[row], row + 1
        heads |= set_of(cards[hidden : hidden + 1])
        bottoms |= set_of(cards[:1])
        built |= set_of(cards[hidden + 1 :])
    order = table.waste + table.stock
    stock = ((1 << len(order)) - 1, len(table.waste))
    passes = UNLIMITED if table.passes is None else table.passes
    position = (set_of(table.home), built, heads, 0, *stock, passes, 0, False, False, 0)
    order += [0] * (CARDS - len(order))
    deal = (len(table.columns), game.draw, game.cards_come_back, bottoms, beneath, depth, order)
    return np.array([position], POSITION)[0], np.array([deal], DEAL)[0]


def set_of(cards: list[int]) -> int:
    return sum([1 << card for card in cards])


@inlined
def either(cards: int) -> int:
    """Both twins, wherever one is among the cards."""
    return cards | twins(cards)


@inlined
def both(cards: int) -> int:
    return cards & twins(cards)


@inlined
def spare_places(face_up: int, built: int) -> int:
    """The ranks and colours that could take one more card, or spare one."""
    taken = first_parents(built)
    return either(face_up) & ~either(taken) | both(face_up) & ~both(taken)


@inlined
def missing_places(face_up: int, built: int) -> int:
    """The ranks and colours that have too few cards face up for those built on them."""
    taken = first_parents(built)
    return either(taken) & ~either(face_up) | both(taken) & ~both(face_up)


@inlined
def spaces(deal: Record, heads: int, built: int) -> int:
    return int(deal.columns - popcount(heads) - popcount(built & KINGS))


@inlined
def within_reach_of_home(position: Record) -> int:
    """Each suit up to its first card that is neither home nor in the reserve."""
    steps = (position.home | position.reserve) & ~KINGS
    return int((steps + ACES) ^ steps)


@inlined
def fitting(bases: int, has_space: bool, position: Record, deal: Record) -> int:
    """The cards that could be built on these. A king that starts a column has no need to be."""
    return children(bases) | (KINGS & ~(deal.bottoms & position.heads) if has_space else 0)


@inlined
def lowerable(position: Record, deal: Record) -> int:
    return int(position.reserve | (position.home if deal.cards_come_back else 0))


@inlined
def suit_cards(card: int) -> int:
    return SUIT << card // RUN_LENGTH * RUN_LENGTH


@inlined
def position_key(position: Record) -> int:
    """A hash of where the cards are, whatever has been dealt."""
    return mix(mix(mix(mix(position.home) ^ position.built) ^ position.heads) ^ position.stock)


@inlined
def leave_column(position: Record, deal: Record, card: int) -> None:
    """Take a face-up card from where it lies, and turn up any card that it covered."""
    position.built &= ~bit(card)
    if position.heads & bit(card):
        position.heads ^= bit(card) | deal.beneath[card]
