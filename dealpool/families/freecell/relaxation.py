"""An easier FreeCell with far fewer positions, in which a loss proves the real game lost.

The largest searches are of losses in which the same cards are arranged in countless ways, each on
one or the other of its two parents. Here the piles on two twins may change places at any time, for
nothing, so a position need only say which cards lie on a parent. Cards move one at a time.

*Twins* are the two cards of one rank and colour, such as 7C and 7S. A card is *joined* if it lies
on a parent, and *loose* if it still lies on another card that it started on.
"""

from typing import NamedTuple

from dealpool.families.freecell.position import FLOOR, safe_to_send_home
from dealpool.games.cards import Card
from dealpool.games.moves import CELL, FOUNDATION
from dealpool.kernels.bits import bit, has, lowest, mix, popcount, unsigned, widened, without_lowest
from dealpool.kernels.cards import ALL_CARDS, CARDS, CardSet, children, due_home, parents, twins
from dealpool.kernels.codes import Code, card_of, move_code, target_of
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.plain import PlainTable
from dealpool.kernels.records import (
    Array,
    NoNotes,
    Struct,
    UInt8,
    clear_record,
    sized,
)
from dealpool.search.best_first import BestFirst, begin_attempt
from dealpool.search.rules import Offers, offer

_SPACE, _PARENT = range(2)  # a move's target, in the place of a column
_UNJOINED = 2  # the disorder of a card in a cell or at a bottom; a loose one has twice as much


class RelaxedTable(Struct):
    """A position of the relaxed game. Each card is in one of its first five sets."""

    home: CardSet
    cells: CardSet
    bottoms: CardSet  # It starts a column.
    joined: CardSet  # It lies on a parent, and it does not matter which.
    loose: CardSet  # It lies where it lay at the start, on a card that is not its parent.
    covered: CardSet  # the cards right under loose ones
    under: Array[UInt8] = sized(CARDS)  # the card that each loose one lies on


@helper
def begin_relaxed(search: BestFirst[RelaxedTable], table: PlainTable, limit: int) -> None:
    """Get ready to search at most `limit` positions of the relaxed game, from the call's table.

    Nothing sets `move_cost` or `jitter`, so they stay 0, as in a new workspace. Only a loss counts
    here, so a short line is of no use.
    """
    root, place = search.root, 0
    clear_record(root)
    for column in range(table.columns):
        under = FLOOR
        for _ in range(table.heights[column]):
            _lay(root, table.cards[place], under)
            under, place = table.cards[place], place + 1
    for index in range(table.cells):
        root.cells |= bit(table.cards[place + index])
    root.home = ALL_CARDS & ~(root.cells | root.bottoms | root.joined | root.loose)
    search.limit, search.dice = limit, 0
    # Only the key is needed here, which no number of columns or cells changes.
    begin_attempt(RelaxedRules(0, 0), search)  # type: ignore[arg-type]


@inlined
def _lay(root: RelaxedTable, card: Card, under: Card) -> None:
    """Add a card that lies on `under` to the set in which it belongs."""
    if under == FLOOR:
        root.bottoms |= bit(card)
    elif has(children(bit(under)), card):
        root.joined |= bit(card)
    else:
        root.loose |= bit(card)
        root.covered |= bit(under)
        root.under[card] = under


class RelaxedRules(NamedTuple):
    """The relaxed game, in which the piles on two twins may change places for nothing."""

    columns: int
    cells: int

    def offer_moves(self, table: RelaxedTable, offers: Offers) -> None:
        """Offer each card's move home, onto a parent, to a cell and to a space; or a safe one."""
        showing = ALL_CARDS & ~(table.home | table.cells | table.covered)
        # Piles can change places, so either of two open twins counts as uncovered.
        open_twins = _open_twins(showing, table.joined)
        movable = showing & open_twins | table.cells
        ready = movable & due_home(table.home)
        # A child that is built already may yet need to change parents.
        safe = safe_to_send_home(table.home, ready) & ~parents(table.joined)
        if safe:
            offer(offers, move_code(lowest(safe), FOUNDATION), 0)
            return
        # Each gain is what landing there takes off the `disorder`.
        _offer_each(table, ready, FOUNDATION, 1, offers)
        _offer_each(table, movable & children(open_twins) & ~table.joined, _PARENT, 0, offers)
        if popcount(table.cells) < self.cells:
            _offer_each(table, movable & ~table.cells, CELL, -_UNJOINED, offers)
        if popcount(table.bottoms) < self.columns:
            _offer_each(table, movable & ~table.bottoms, _SPACE, -_UNJOINED, offers)

    def try_move(self, table: RelaxedTable, move: Code) -> bool:
        """Make a move without checking it, since the search makes only those that were offered."""
        card, target = card_of(move), target_of(move)
        if has(table.loose, card):
            table.covered ^= bit(widened(table.under[unsigned(card)]))
        table.loose &= ~bit(card)
        table.home |= (target == FOUNDATION) << card
        table.cells = table.cells & ~bit(card) | (target == CELL) << card
        table.bottoms = table.bottoms & ~bit(card) | (target == _SPACE) << card
        table.joined = table.joined & ~bit(card) | (target == _PARENT) << card
        return True

    def disorder(self, table: RelaxedTable) -> int:
        """A point for each card not home, and more for each that is not on a parent."""
        unjoined = popcount(table.loose | table.cells | table.bottoms)
        return CARDS - popcount(table.home) + _UNJOINED * (unjoined + popcount(table.loose))

    def is_dead_end(self, table: RelaxedTable, notes: NoNotes) -> bool:
        """Never: only running out of moves proves a loss."""
        return False

    def has_won(self, table: RelaxedTable) -> bool:
        return table.home == ALL_CARDS

    def table_key(self, table: RelaxedTable, is_exact: bool) -> int:
        """A hash of which set each card is in. `bottoms` follows from the other four."""
        return mix(mix(mix(mix(table.home) ^ table.cells) ^ table.joined) ^ table.loose)


@inlined
def _open_twins(showing: CardSet, joined: CardSet) -> CardSet:
    """Both cards of each pair of twins that has room for another child.

    `showing` is the columns' cards with no loose card on them, though a joined child may be. With
    7C and 7S showing and only 6H joined, the black sevens are open.
    """
    childless = (showing | twins(showing)) & ~parents(joined)
    two_for_one_child = showing & twins(showing) & ~parents(joined & twins(joined))
    return childless | two_for_one_child


@inlined
def _offer_each(
    table: RelaxedTable, cards: CardSet, target: int, gain: int, offers: Offers
) -> None:
    """Offer each card's move to `target`, adding to `gain` what leaving its place is worth."""
    while cards:
        card = lowest(cards)
        cards = without_lowest(cards)
        relief = _UNJOINED * (has(table.loose, card) + (not has(table.joined, card)))
        offer(offers, move_code(card, target), gain + relief)
