"""How far a position looks from a win: a cost for each card, by where it lies."""

from typing import NamedTuple

from dealpool.families.general.form import (
    LOWER,
    LOWER_IN_SUIT,
    SUIT_OF,
    TAKES_CARDS,
    TO_WASTE,
    Form,
    parents_of,
)
from dealpool.families.general.position import CELLS, HOME, RESERVE, TALON, Tableau, rank
from dealpool.games.cards import KING, Card
from dealpool.kernels.bits import bit, has, popcount, unsigned
from dealpool.kernels.cards import CardSet
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import Place, card_at, end, face_down, height, start
from dealpool.search.call import UNLIMITED


class Weights(NamedTuple):
    """What each thing costs. `fitting` finds those that suit a game."""

    card: int = 12
    """Each card in a column or a cell."""
    unbuilt: int = 10
    """A card that lies on another, and not on a parent."""
    over_lower: int = 8
    """Such a card, if a lower one lies anywhere under it; and so on for the next two."""
    over_lower_in_suit: int = 8
    over_parent: int = 4
    other_suit: int = 2
    """A card that is built on one of another suit."""
    built_over_lower: int = 4
    built_over_lower_in_suit: int = 4
    each_lower: int = 2
    """Any card, for every four lower ones that lie under it; and the same for those of its suit."""
    each_lower_in_suit: int = 4
    over_due: int = 3
    """Any card, for each one under it that is due home."""
    face_down: int = 6
    column: int = 16
    """A column that is not empty, unless it starts with a king."""
    low_foot: int = 2
    """Such a column, for every four ranks that its first card is short of a king."""
    kings_column: int = 4
    no_space: int = 8
    """A table with no space."""
    cell: int = 8
    no_cell: int = 4
    """Every cell being full."""
    reserve: int = 18
    stock: int = 16
    waste: int = 22
    """A card on a waste that cannot be turned over at will."""
    waste_over_lower: int = 8
    """Such a card, if a lower one of its suit lies under it."""
    waste_low: int = 2
    """Such a card, for every four ranks that it is short of a king."""


@inlined
def card_cost(
    form: Form, weights: Weights, card: Card, under: Card, below: CardSet, due: CardSet
) -> int:
    """The cost of a card in a column, on the card `under` and over all the cards `below`.

    `due` is the cards that the foundations take next. `>> 2` is for the weights that are charged
    for every four.
    """
    if not below:  # The card starts its column.
        short = KING - rank(card)
        return weights.card + (
            weights.column + (weights.low_foot * short >> 2) if short else weights.kings_column
        )
    lower, in_suit = below & LOWER[unsigned(card)], below & LOWER_IN_SUIT[unsigned(card)]
    parents = parents_of(form, card)
    built = (
        weights.other_suit * (SUIT_OF[unsigned(card)] != SUIT_OF[unsigned(under)])
        + weights.built_over_lower * (lower != 0)
        + weights.built_over_lower_in_suit * (in_suit != 0)
    )
    unbuilt = (
        weights.unbuilt
        + weights.over_lower * (lower != 0)
        + weights.over_lower_in_suit * (in_suit != 0)
        + weights.over_parent * (below & parents != 0)
    )
    counted = weights.each_lower * popcount(lower) + weights.each_lower_in_suit * popcount(in_suit)
    cost = weights.card + (counted >> 2) + weights.over_due * popcount(below & due)
    return int(cost + (built if has(parents, under) else unbuilt))


@inlined
def pile_cost(
    form: Form,
    weights: Weights,
    table: Tableau,
    first: Place,
    stop: Place,
    under: Card,
    below: CardSet,
) -> int:
    """What the cards from `first` to `stop` would cost on the card `under`, over those `below`."""
    cost = 0
    for place in range(first, stop):
        card = card_at(table, place)
        cost += card_cost(form, weights, card, under, below, table.due)
        under, below = card, below | bit(card)
    return cost


@inlined
def waste_cost(weights: Weights, card: Card, below: CardSet) -> int:
    """The cost of a card on a waste with limited passes, over the waste's cards `below`."""
    is_over_lower = below & LOWER_IN_SUIT[unsigned(card)] != 0
    low = weights.waste_low * (KING - rank(card)) >> 2
    return int(weights.waste + weights.waste_over_lower * is_over_lower + low)


@helper
def disorder_of(form: Form, weights: Weights, table: Tableau) -> int:
    """The cost of a position. A stock for the columns costs nothing: a stretch never changes it."""
    cost, has_space = 0, False
    for column in range(table.columns):
        cost += pile_cost(form, weights, table, start(table, column), end(table, column), 0, 0)
        cost += weights.face_down * face_down(table, column)
        has_space |= not height(table, column)
    cells = height(table, CELLS)
    cost += weights.no_space * (not has_space) + weights.no_cell * (cells == form.cells)
    cost += (weights.card + weights.cell) * cells + weights.reserve * height(table, RESERVE)
    if table.passes == UNLIMITED:
        return cost + weights.stock * height(table, TALON) * (form.stock == TO_WASTE)
    below = 0
    for place in range(start(table, TALON), start(table, TALON) + table.turned):
        cost += waste_cost(weights, card_at(table, place), below)
        below |= bit(card_at(table, place))
    return cost + weights.stock * (height(table, TALON) - table.turned)


@helper
def distance_of(form: Form, table: Tableau) -> int:
    """Roughly how far a win is, on a scale that no fit changes, so that weights can be compared.

    A card costs 3 in the talon and 2 anywhere else but home. It costs 1 less on a parent and, where
    cards do not go home singly, 1 less on the next of its suit. A column's first card is taken to
    lie on the last card of the column before.
    """
    distance = 2 * start(table, HOME) + height(table, TALON)
    for place in range(1, start(table, CELLS)):
        card, under = card_at(table, place), card_at(table, place - 1)
        distance -= has(parents_of(form, card), under) + (
            form.take != TAKES_CARDS and under == card + 1
        )
    return distance
