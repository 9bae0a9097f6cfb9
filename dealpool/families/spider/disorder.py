"""How far a position of several suits is from the win. Each column's part is kept on the table.

A *break* is a card on one that is face down or not a rank higher, such as 5H on 9S. A column's
*foot* is its bottom card.
"""

from typing import NamedTuple

from dealpool.families.spider.moves import rank
from dealpool.games.cards import KING, Card
from dealpool.kernels.bits import mix
from dealpool.kernels.cards import CARDS
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import MOST_COLUMNS, Piles, card_at, end, face_down, start
from dealpool.kernels.records import Array, Int16, UInt8, sized

KEY_OF_FACE_DOWN = 0x5851F42D4C957F2D
"""What each face-down card adds to its column's hash: any large odd number."""

_MOST_HALVINGS = 8  # of `first_breaks`, which leave nothing of it; a huge shift would be undefined


class AssessedPiles(Piles):
    """A position, with notes on each column that are brought up to date when it changes.

    A *break* is a card on one that is face down or not a rank higher. *Disorder* is a guess at how
    far the win is.
    """

    breaks: Array[UInt8] = sized(MOST_COLUMNS)  # how many each column has
    settled: Array[UInt8] = sized(MOST_COLUMNS)  # how many cards lie under its last break
    costs: Array[Int16] = sized(MOST_COLUMNS)  # each column's disorder
    spent: Int16  # the disorder that the moves so far have added
    keys: Array[int] = sized(MOST_COLUMNS)  # each column's hash


class Weights(NamedTuple):
    """What each of these adds to the disorder."""

    other_suit: int
    """A card on the next higher rank of another suit."""
    out_of_order: int
    """A card on any other face-up one."""
    on_lower: int
    """More, if the card under it is of a lower rank."""
    king: int
    """More for a king on any card, since only a space can take it."""
    face_down: int
    in_use: int
    """A column with cards in it."""
    king_at_foot: int
    """In place of `in_use`, if the column starts with a king."""
    first_breaks: int
    """More for a column's first break. It is halved for each later one, since the first few do
    most to keep the column from becoming a space."""
    move: int = 0
    """Each move that has been made, so that shorter lines are preferred."""
    parting: int = 0
    """More for a move that split a run."""


# `python -m benchmarks.fitting spider spider4` goes on fitting these.
WEIGHTS = Weights(
    other_suit=10,
    out_of_order=10,
    on_lower=1,
    king=1,
    face_down=11,
    in_use=6,
    king_at_foot=2,
    first_breaks=2,
)


@inlined
def cost_of_lying(weights: Weights, card: Card, under: Card) -> int:
    """What a card adds by lying on a face-up one: nothing if that is the next of its suit."""
    step = rank(under) - rank(card)
    if step == 1:
        return weights.other_suit * (under != card + 1)
    return (
        weights.out_of_order + weights.on_lower * (step < 0) + weights.king * (rank(card) == KING)
    )


@inlined
def cost_of_foot(weights: Weights, card: Card) -> int:
    """What a column adds by being in use, given its bottom card."""
    return weights.king_at_foot if rank(card) == KING else weights.in_use


@inlined
def cost_of_break(weights: Weights, earlier: int) -> int:
    """What a break adds, in a column that has `earlier` ones: each costs half the last."""
    return weights.first_breaks >> min(earlier, _MOST_HALVINGS)


@inlined
def cost_of_hiding(weights: Weights, card: Card) -> int:
    """What a card adds by lying on a face-down one."""
    return weights.face_down + weights.king * (rank(card) == KING)


@inlined
def key_of_card(card: Card, row: int) -> int:
    """The hash of a card in a row. A column's is the sum of its cards', so it is easy to update."""
    return mix(row * CARDS + card + 1)


@helper
def assess(weights: Weights, table: AssessedPiles, column: int) -> None:
    """Work out a column's disorder, hash and breaks again, after it has changed."""
    first, hidden = start(table, column), face_down(table, column)
    cost = breaks = settled = under = 0
    key = hidden * KEY_OF_FACE_DOWN
    for row in range(end(table, column) - first):
        card = card_at(table, first + row)
        key += key_of_card(card, row)
        if row == 0:
            cost = cost_of_foot(weights, card)
        elif row <= hidden or rank(under) != rank(card) + 1:
            is_hiding = row <= hidden
            cost += (
                cost_of_hiding(weights, card) if is_hiding else cost_of_lying(weights, card, under)
            )
            cost += cost_of_break(weights, breaks)
            breaks, settled = breaks + 1, row
        else:
            cost += weights.other_suit * (under != card + 1)
        under = card
    table.costs[column], table.keys[column] = cost, key
    table.breaks[column], table.settled[column] = breaks, settled
