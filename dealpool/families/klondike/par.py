"""Klondike's search for a short line.

The solver takes many moves as one and forgets the columns, so it cannot count moves. The table here
has the columns, and each deal is a move. No card is brought back from a foundation.

The *row* is the waste and the stock together. A *blocker* is a card that was dealt over a lower
one, in a column or onto the waste.
"""

from typing import NamedTuple

import numpy as np

from dealpool.families.klondike.rules import COLUMNS, STOCK_SIZE
from dealpool.games import Game
from dealpool.games.moves import FOUNDATION
from dealpool.kernels.bits import bit, has, highest, lowest, mix, popcount
from dealpool.kernels.cards import (
    ALL_CARDS,
    KINGS,
    children,
    due_home,
    higher_in_suit,
    higher_than_any,
    parents,
)
from dealpool.kernels.codes import DEAL_CODE, card_of, move_code, target_of
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Record, clear_record, local_copy, record_type
from dealpool.search.call import UNLIMITED
from dealpool.search.door import Door
from dealpool.search.rules import offer
from dealpool.search.shortening import Shortener, shortening_door

_POSITIONS = 500_000
_WASTE = COLUMNS  # in the place of a column

_TABLE = record_type(
    # Sets of cards.
    home=np.int64,
    in_waste=np.int64,
    blockers=np.int64,
    suit_blockers=np.int64,  # the blockers of a lower card of their own suit
    face_up=(np.int64, COLUMNS),
    face_down=(np.int64, COLUMNS),
    # Sets of places in `order`.
    stock=np.int32,
    waste=np.int32,
    passes=np.int16,
    costs=(np.int16, COLUMNS + 1),  # the disorder of each column, and of the waste
    dealt=(np.int8, (COLUMNS, COLUMNS)),  # each column's cards at the start
    order=(np.int8, STOCK_SIZE),  # the stock's cards at the start
)


class Weights(NamedTuple):
    """What each of these adds to the disorder."""

    card: int  # that is not at home
    face_down: int
    last_face_down: int  # more for a column that has any
    blocker: int  # that is face down
    suit_blocker: int  # more, if the lower card is of its suit
    pile_blocks: int  # a face-up pile with a card that outranks a face-down one under it
    pile_blocks_suit: int  # more, if the two are of one suit
    in_pile_blocks_suit: int  # more for each card of the pile that does so in its suit
    column: int  # in use
    deal: int  # for each deal that is left in this pass
    in_stock: int  # a card
    in_waste: int  # a card
    waste_blocker: int
    waste_suit_blocker: int


# By the cards drawn, from `python -m benchmarks.fitting par klondike1`, and `klondike3`.
_WEIGHTS = {
    #                      1,  3
    "card":                (11, 10),
    "face_down":           (6,  5),
    "last_face_down":      (2,  1),
    "blocker":             (3,  2),
    "suit_blocker":        (9,  10),
    "pile_blocks":         (2,  1),
    "pile_blocks_suit":    (7,  7),
    "in_pile_blocks_suit": (1,  1),
    "column":              (1,  1),
    "deal":                (8,  8),
    "in_stock":            (5,  6),
    "in_waste":            (10, 7),
    "waste_blocker":       (2,  1),
    "waste_suit_blocker":  (6,  4),
}  # fmt: skip


def par_door(game: Game) -> Door:
    """The door of the search that shortens a winning line."""
    weights = Weights(**{name: row[game.rules.stock.draw > 1] for name, row in _WEIGHTS.items()})
    return shortening_door(
        Shortener(ShortKlondike(weights, game.rules.stock.draw), _POSITIONS), _TABLE
    )


class ShortKlondike(NamedTuple):
    """Klondike's rules, for the search in `search.shortening`."""

    weights: Weights
    draw: int

    def read_root(self, root: Record, table: Record) -> None:
        """Fill the search's `root` from the caller's table, which must be an opening."""
        clear_record(root)
        place = 0
        for column in range(COLUMNS):
            for row in range(table.heights[column]):
                root.dealt[column, row] = table.cards[place]
                _note_blocking(root, table.cards[place], root.face_down[column])
                root.face_down[column] |= bit(table.cards[place])
                place += 1
            _turn_up(root, column)
            _assess_column(self.weights, root, column)
        for index in range(table.stock):
            root.order[index] = table.cards[place + index]
        root.stock, root.passes = bit(table.stock) - 1, table.passes
        _assess_row(self, root)

    def offer_moves(self, table: Record, offers: Record) -> None:
        """Offer each move that can help, or just one safe move home."""
        ends = movable = 0
        due = due_home(table.home)
        for column in range(COLUMNS):
            pile = table.face_up[column]
            ends |= _end_of(pile)
            # A pile moves whole, unless it is a king's that starts a column. Part of it moves only
            # to uncover a card that is due at home.
            settled = 0 if table.face_down[column] else KINGS
            movable |= pile & (~children(pile) & ~settled | children(pile & due))
        safe = ends & due & ~parents(ALL_CARDS & ~table.home & ~due)
        if safe:
            _offer(self, table, move_code(lowest(safe), FOUNDATION), offers)
            return
        ready = (ends | _top_of_waste(table)) & due
        while ready:
            _offer(self, table, move_code(lowest(ready), FOUNDATION), offers)
            ready &= ready - 1
        _offer_builds(self, table, movable | _top_of_waste(table), offers)
        if table.stock or (table.waste and table.passes):
            _offer(self, table, int(np.int64(DEAL_CODE)), offers)

    def try_move(self, table: Record, move: int) -> bool:
        return _make_move(self, table, move)

    def disorder(self, table: Record) -> int:
        return _disorder(self.weights, table)

    def is_dead_end(self, table: Record, notes: Record) -> bool:
        return False

    def has_won(self, table: Record) -> bool:
        return bool(table.home == ALL_CARDS)

    def table_key(self, table: Record, is_exact: bool) -> int:
        key = mix(mix(table.stock + (table.waste << STOCK_SIZE)) + table.passes)
        for column in range(COLUMNS):
            key += mix(mix(table.face_up[column] | table.face_down[column]) + is_exact * column)
        return key

    def group(self, table: Record) -> int:
        cards = 0
        for column in range(COLUMNS):
            cards |= table.face_down[column]
        return mix(mix(cards) + (table.stock | table.waste))


@inlined
def _end_of(pile: int) -> int:
    """The last card of a face-up pile, as a set. It is the one that has no child there."""
    return pile & ~parents(pile)


@inlined
def _top_of_waste(table: Record) -> int:
    return bit(table.order[highest(table.waste)]) if table.waste else 0


@inlined
def _fitting_on(table: Record, column: int) -> int:
    """The set of cards that may be built on a column."""
    return children(_end_of(table.face_up[column])) if table.face_up[column] else KINGS


@inlined
def _offer_builds(rules: ShortKlondike, table: Record, movable: int, offers: Record) -> None:
    for target in range(COLUMNS):
        cards = movable & _fitting_on(table, target)
        movable &= ~(cards & KINGS)  # One space is as good as another.
        while cards:
            _offer(rules, table, move_code(lowest(cards), target), offers)
            cards &= cards - 1


@helper
def _offer(rules: ShortKlondike, table: Record, move: int, offers: Record) -> None:
    """Offer a move, with the gain that is found by making it on a copy."""
    after = local_copy(table)
    _make_move(rules, after, move)
    offer(offers, move, _disorder(rules.weights, table) - _disorder(rules.weights, after))


@helper
def _make_move(rules: ShortKlondike, table: Record, move: int) -> bool:
    """Make a move if it is legal and takes no card from home, and say whether it was made."""
    if move == DEAL_CODE:
        return _deal(rules, table)
    card, target, source = card_of(move), target_of(move), 0
    while source < COLUMNS and not has(table.face_up[source], card):
        source += 1
    pile = _top_of_waste(table) if source == _WASTE else table.face_up[source]
    moving = pile & ~higher_than_any(bit(card))
    if target == FOUNDATION:
        if moving != bit(card) & due_home(table.home) or not moving:
            return False
        table.home |= moving
    elif has(moving & _fitting_on(table, target), card):
        table.face_up[target] |= moving
        _assess_column(rules.weights, table, target)
    else:
        return False
    _take_away(rules, table, source, moving)
    return True


@inlined
def _take_away(rules: ShortKlondike, table: Record, source: int, cards: int) -> None:
    """Remove a set of cards from the column `source` or the `_WASTE`, and update its disorder."""
    if source == _WASTE:
        table.waste ^= bit(highest(table.waste))
        table.in_waste ^= cards
        _assess_row(rules, table)
        return
    table.face_up[source] ^= cards
    if not table.face_up[source] and table.face_down[source]:
        _turn_up(table, source)
    _assess_column(rules.weights, table, source)


@inlined
def _turn_up(table: Record, column: int) -> None:
    table.face_up[column] = bit(table.dealt[column, popcount(table.face_down[column]) - 1])
    table.face_down[column] ^= table.face_up[column]


@inlined
def _deal(rules: ShortKlondike, table: Record) -> bool:
    """Deal from the stock, or else turn the waste over. False if neither is allowed."""
    if table.stock:
        for _ in range(min(rules.draw, popcount(table.stock))):
            card = table.order[lowest(table.stock)]
            _note_blocking(table, card, table.in_waste)
            table.in_waste |= bit(card)
            table.waste |= table.stock & -table.stock
            table.stock &= table.stock - 1
    elif table.waste and table.passes:
        table.stock, table.waste, table.in_waste = table.waste, 0, 0
        table.passes -= table.passes != UNLIMITED
    else:
        return False
    _assess_row(rules, table)
    return True


@inlined
def _disorder(weights: Weights, table: Record) -> int:
    total = weights.card * popcount(ALL_CARDS & ~table.home)
    for pile in range(len(table.costs)):
        total += table.costs[pile]
    return int(total)


@inlined
def _note_blocking(table: Record, card: int, under: int) -> None:
    """Record whether a card outranks any of the set `under` it, and any of its own suit there."""
    table.blockers = table.blockers & ~bit(card) | higher_than_any(under) & bit(card)
    table.suit_blockers = table.suit_blockers & ~bit(card) | higher_in_suit(under) & bit(card)


@inlined
def _assess_column(weights: Weights, table: Record, column: int) -> None:
    """Work out a column's disorder again."""
    pile, under = table.face_up[column], table.face_down[column]
    in_suit = pile & higher_in_suit(under)
    table.costs[column] = (
        weights.face_down * popcount(under)
        + weights.last_face_down * (under != 0)
        + weights.blocker * popcount(under & table.blockers)
        + weights.suit_blocker * popcount(under & table.suit_blockers)
        + weights.pile_blocks * (pile & higher_than_any(under) != 0)
        + weights.pile_blocks_suit * (in_suit != 0)
        + weights.in_pile_blocks_suit * popcount(in_suit)
        + weights.column * (pile != 0)
    )


@inlined
def _assess_row(rules: ShortKlondike, table: Record) -> None:
    """Work out the disorder of the waste and the stock again."""
    weights, in_stock = rules.weights, popcount(table.stock)
    table.costs[_WASTE] = (
        weights.deal * ((in_stock + rules.draw - 1) // rules.draw)
        + weights.in_stock * in_stock
        + weights.in_waste * popcount(table.in_waste)
        + weights.waste_blocker * popcount(table.in_waste & table.blockers)
        + weights.waste_suit_blocker * popcount(table.in_waste & table.suit_blockers)
    )
