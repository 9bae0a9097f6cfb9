"""Klondike's search for a short line.

The solver takes many moves as one and forgets the columns, so it cannot count moves. The table here
has the columns, and each deal is a move. No card is brought back from a foundation.

The *row* is the waste and the stock together. A *blocker* is a card that was dealt over a lower
one, in a column or onto the waste.
"""

from typing import NamedTuple

from dealpool.families.klondike.rules import COLUMNS, STOCK_SIZE
from dealpool.games import Game
from dealpool.games.cards import Card
from dealpool.games.moves import FOUNDATION
from dealpool.kernels.bits import bit, has, highest, lowest, mix, popcount, widened, without_lowest
from dealpool.kernels.cards import (
    ALL_CARDS,
    KINGS,
    CardSet,
    children,
    due_home,
    higher_in_suit,
    higher_than_any,
    parents,
)
from dealpool.kernels.codes import DEAL_CODE, Code, card_of, move_code, target_of
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.plain import PlainTable
from dealpool.kernels.records import (
    Array,
    Grid,
    Int8,
    Int16,
    Int32,
    NoNotes,
    Struct,
    clear_record,
    dtype_of,
    local_copy,
    sized,
)
from dealpool.search.call import UNLIMITED
from dealpool.search.decide import decide
from dealpool.search.door import Door
from dealpool.search.rules import Offers, offer
from dealpool.search.shortening import Shortener, Shortening

_POSITIONS = 500_000
_WASTE = COLUMNS  # in the place of a column


class ParTable(Struct):
    """A position with its columns, so that each move and each deal can be counted."""

    home: CardSet
    in_waste: CardSet
    blockers: CardSet  # the cards that were dealt over a lower one, in a column or the waste
    suit_blockers: CardSet  # those over a lower card of their own suit
    face_up: Array[CardSet] = sized(COLUMNS)  # each column's *pile*
    face_down: Array[CardSet] = sized(COLUMNS)
    stock: Int32  # its cards, as a set of indexes in `order`; the lowest is dealt next
    waste: Int32  # likewise; the highest is on top
    passes: Int16  # how often the waste may still be turned over, or `UNLIMITED`
    costs: Array[Int16] = sized(COLUMNS + 1)  # the disorder of each column, then of waste and stock
    dealt: Grid[Int8] = sized(COLUMNS, COLUMNS)  # each column's cards at the start
    order: Array[Int8] = sized(STOCK_SIZE)  # the stock's cards at the start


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
    shortener = Shortener(ShortKlondike(weights, game.rules.stock.draw), _POSITIONS)
    return Door(decide, shortener, dtype_of(Shortening[ParTable, NoNotes]))


class ShortKlondike(NamedTuple):
    """Klondike's rules, for the search in `search.shortening`."""

    weights: Weights
    draw: int

    def read_root(self, root: ParTable, table: PlainTable) -> None:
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

    def offer_moves(self, table: ParTable, offers: Offers) -> None:
        """Offer each move that can help, or just one safe move home."""
        ends = movable = 0
        due = due_home(table.home)
        for column in range(COLUMNS):
            pile = table.face_up[column]
            ends |= _end_of(pile)
            # A pile moves whole, unless it is a king's that starts a column. Part of it moves only
            # to uncover a card that is due at home.
            settled = 0 if table.face_down[column] else KINGS
            first, on_a_due_card = pile & ~children(pile), pile & children(pile & due)
            movable |= first & ~settled | on_a_due_card
        needed = parents(ALL_CARDS & ~table.home & ~due)  # by cards that cannot go home yet
        safe = ends & due & ~needed
        if safe:
            _offer(self, table, move_code(lowest(safe), FOUNDATION), offers)
            return
        ready = (ends | _top_of_waste(table)) & due
        while ready:
            _offer(self, table, move_code(lowest(ready), FOUNDATION), offers)
            ready = without_lowest(ready)
        _offer_builds(self, table, movable | _top_of_waste(table), offers)
        if table.stock or (table.waste and table.passes):
            _offer(self, table, widened(DEAL_CODE), offers)

    def try_move(self, table: ParTable, move: Code) -> bool:
        return _make_move(self, table, move)

    def disorder(self, table: ParTable) -> int:
        return _disorder(self.weights, table)

    def is_dead_end(self, table: ParTable, notes: NoNotes) -> bool:
        """Never: the deal is known to be winnable, and this search proves nothing."""
        return False

    def has_won(self, table: ParTable) -> bool:
        return table.home == ALL_CARDS

    def table_key(self, table: ParTable, is_exact: bool) -> int:
        """A hash of the position. Unless `is_exact`, the order of the columns is left out."""
        key = mix(mix(table.stock + (table.waste << STOCK_SIZE)) + table.passes)
        for column in range(COLUMNS):
            key += mix(mix(table.face_up[column] | table.face_down[column]) + is_exact * column)
        return key

    def group(self, table: ParTable) -> int:
        """A hash of which cards are still face down, and which are in the waste or the stock."""
        cards = 0
        for column in range(COLUMNS):
            cards |= table.face_down[column]
        return mix(mix(cards) + (table.stock | table.waste))


@inlined
def _end_of(pile: CardSet) -> CardSet:
    """The last card of a face-up pile, as a set. It is the one that has no child there."""
    return pile & ~parents(pile)


@inlined
def _top_of_waste(table: ParTable) -> CardSet:
    """The card that shows on the waste, as a set of one or none."""
    return bit(table.order[highest(table.waste)]) if table.waste else 0


@inlined
def _fitting_on(table: ParTable, column: int) -> CardSet:
    """The set of cards that may be built on a column."""
    return children(_end_of(table.face_up[column])) if table.face_up[column] else KINGS


@inlined
def _offer_builds(rules: ShortKlondike, table: ParTable, movable: CardSet, offers: Offers) -> None:
    """Offer each of the `movable` cards to each column that it fits."""
    for target in range(COLUMNS):
        cards = movable & _fitting_on(table, target)
        movable &= ~(cards & KINGS)  # One space is as good as another.
        while cards:
            _offer(rules, table, move_code(lowest(cards), target), offers)
            cards = without_lowest(cards)


@helper
def _offer(rules: ShortKlondike, table: ParTable, move: Code, offers: Offers) -> None:
    """Offer a move, with the gain that is found by making it on a copy."""
    after = local_copy(table)
    _make_move(rules, after, move)
    offer(offers, move, _disorder(rules.weights, table) - _disorder(rules.weights, after))


@helper
def _make_move(rules: ShortKlondike, table: ParTable, move: Code) -> bool:
    """Make a move if it is legal and takes no card from home, and say whether it was made."""
    if move == DEAL_CODE:
        return _deal(rules, table)
    card, target, source = card_of(move), target_of(move), 0
    # If no column has the card, `source` ends as `_WASTE`.
    while source < COLUMNS and not has(table.face_up[source], card):
        source += 1
    pile = _top_of_waste(table) if source == _WASTE else table.face_up[source]
    moving = pile & ~higher_than_any(bit(card))  # the card, and those on it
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
def _take_away(rules: ShortKlondike, table: ParTable, source: int, cards: CardSet) -> None:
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
def _turn_up(table: ParTable, column: int) -> None:
    """Turn up the last face-down card of a column that has no face-up one."""
    table.face_up[column] = bit(table.dealt[column, popcount(table.face_down[column]) - 1])
    table.face_down[column] ^= table.face_up[column]


@inlined
def _deal(rules: ShortKlondike, table: ParTable) -> bool:
    """Deal from the stock, or else turn the waste over. False if neither is allowed."""
    if table.stock:
        for _ in range(min(rules.draw, popcount(table.stock))):
            card = table.order[lowest(table.stock)]
            _note_blocking(table, card, table.in_waste)
            table.in_waste |= bit(card)
            rest = without_lowest(widened(table.stock))
            table.waste, table.stock = table.waste | table.stock & ~rest, rest
    elif table.waste and table.passes:
        table.stock, table.waste, table.in_waste = table.waste, 0, 0
        table.passes -= table.passes != UNLIMITED
    else:
        return False
    _assess_row(rules, table)
    return True


@inlined
def _disorder(weights: Weights, table: ParTable) -> int:
    """A guess at the moves that are left: a weight per card not home, plus the piles' costs."""
    total = weights.card * popcount(ALL_CARDS & ~table.home)
    for pile in range(len(table.costs)):
        total += table.costs[pile]
    return total


@inlined
def _note_blocking(table: ParTable, card: Card, under: CardSet) -> None:
    """Record whether a card outranks any of the set `under` it, and any of its own suit there."""
    table.blockers = table.blockers & ~bit(card) | higher_than_any(under) & bit(card)
    table.suit_blockers = table.suit_blockers & ~bit(card) | higher_in_suit(under) & bit(card)


@inlined
def _assess_column(weights: Weights, table: ParTable, column: int) -> None:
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
def _assess_row(rules: ShortKlondike, table: ParTable) -> None:
    """Work out the disorder of the waste and the stock again."""
    weights, in_stock = rules.weights, popcount(table.stock)
    table.costs[_WASTE] = (
        weights.deal * ((in_stock + rules.draw - 1) // rules.draw)
        + weights.in_stock * in_stock
        + weights.in_waste * popcount(table.in_waste)
        + weights.waste_blocker * popcount(table.in_waste & table.blockers)
        + weights.waste_suit_blocker * popcount(table.in_waste & table.suit_blockers)
    )
