"""An easier FreeCell with far fewer positions, in which a loss proves the real game lost.

The largest searches are of losses in which the same cards are arranged in countless ways, each on
one or the other of its two parents. Here the piles on two twins may change places at any time, for
nothing, so a position need only say which cards lie on a parent. Cards move one at a time.

*Twins* are the two cards of one rank and colour, such as 7C and 7S. A card is *joined* if it lies
on a parent, and *loose* if it still lies on another card that it started on.
"""

from typing import NamedTuple

import numpy as np

from dealpool.families.freecell.position import FLOOR, card_under, safe_to_send_home
from dealpool.games.moves import CELL, FOUNDATION
from dealpool.kernels.bits import bit, has, lowest, mix, popcount
from dealpool.kernels.cards import ALL_CARDS, CARDS, children, due_home, parents, twins
from dealpool.kernels.codes import card_of, move_code, target_of
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Record, clear_record, record_type
from dealpool.search.best_first import begin_attempt, best_first_type
from dealpool.search.rules import offer

_SPACE, _PARENT = range(2)  # a move's target, in the place of a column
_LOOSE = 2  # the disorder of a card in a cell or at a bottom; a loose one has twice as much

_TABLE = record_type(
    # Each card is in one of these sets.
    home=np.int64,
    cells=np.int64,
    bottoms=np.int64,  # It starts a column.
    joined=np.int64,
    loose=np.int64,  # It lies where it lay at the start, on a card that is not its parent.
    # What follows from them.
    covered=np.int64,  # the cards right under loose ones
    under=(np.uint8, CARDS),  # the card that each loose one lies on
)
RELAXED_SEARCH = best_first_type(_TABLE)


@helper
def begin_relaxed(search: Record, table: Record, limit: int) -> None:
    """Get ready to search at most `limit` positions of the relaxed game, from the call's table."""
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
def _lay(root: Record, card: int, under: int) -> None:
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
    columns: int
    cells: int

    def offer_moves(self, table: Record, offers: Record) -> None:
        showing = ALL_CARDS & ~(table.home | table.cells | table.covered)
        # Piles can change places, so either of two open twins counts as uncovered.
        open_twins = _open_twins(showing, table.joined)
        movable = showing & open_twins | table.cells
        ready = movable & due_home(table.home)
        # A child that is built already may yet need to change parents.
        safe = safe_to_send_home(table, ready) & ~parents(table.joined)
        if safe:
            offer(offers, move_code(lowest(safe), FOUNDATION), 0)
            return
        _offer_each(table, ready, FOUNDATION, 1, offers)
        _offer_each(table, movable & children(open_twins) & ~table.joined, _PARENT, 0, offers)
        if popcount(table.cells) < self.cells:
            _offer_each(table, movable & ~table.cells, CELL, -_LOOSE, offers)
        if popcount(table.bottoms) < self.columns:
            _offer_each(table, movable & ~table.bottoms, _SPACE, -_LOOSE, offers)

    def try_move(self, table: Record, move: int) -> bool:
        """Make a move without checking it, since the search makes only those that were offered."""
        card, target = card_of(move), target_of(move)
        if has(table.loose, card):
            table.covered ^= bit(card_under(table, card))
        table.loose &= ~bit(card)
        table.home |= (target == FOUNDATION) << card
        table.cells = table.cells & ~bit(card) | (target == CELL) << card
        table.bottoms = table.bottoms & ~bit(card) | (target == _SPACE) << card
        table.joined = table.joined & ~bit(card) | (target == _PARENT) << card
        return True

    def disorder(self, table: Record) -> int:
        unjoined = popcount(table.loose | table.cells | table.bottoms)
        return int(CARDS - popcount(table.home) + _LOOSE * (unjoined + popcount(table.loose)))

    def is_dead_end(self, table: Record, notes: Record) -> bool:
        return False

    def has_won(self, table: Record) -> bool:
        return bool(table.home == ALL_CARDS)

    def table_key(self, table: Record, is_exact: bool) -> int:
        return mix(mix(mix(mix(table.home) ^ table.cells) ^ table.joined) ^ table.loose)


@inlined
def _open_twins(showing: int, joined: int) -> int:
    """Both cards of each pair of twins that has room for another child.

    `showing` is the columns' cards with no loose card on them, though a joined child may be. With
    7C and 7S showing and only 6H joined, the black sevens are open.
    """
    childless = (showing | twins(showing)) & ~parents(joined)
    two_for_one_child = showing & twins(showing) & ~parents(joined & twins(joined))
    return childless | two_for_one_child


@inlined
def _offer_each(table: Record, cards: int, target: int, gain: int, offers: Record) -> None:
    """Offer each card's move to `target`, adding to `gain` what leaving its place is worth."""
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        relief = _LOOSE * (has(table.loose, card) + (not has(table.joined, card)))
        offer(offers, move_code(card, target), gain + relief)
