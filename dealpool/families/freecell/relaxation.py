"""An easier FreeCell with far fewer positions. What is lost even there is lost.

The largest searches are of losses in which the same cards are arranged in countless ways, each on
one or the other of its two parents. Here the piles on two twins may change places at any time, for
nothing, so a position need only say which cards lie on a parent. Cards move one at a time.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dealpool.families.freecell.position import FLOOR, card_under, safe_to_send_home
from dealpool.games.building import can_build
from dealpool.games.freecell import FreeCell
from dealpool.games.moves import CELL, FOUNDATION
from dealpool.games.table import Table
from dealpool.kernels.bits import bit, has, lowest, mix, popcount
from dealpool.kernels.cards import ALL_CARDS, CARDS, children, due_home, parents, twins
from dealpool.kernels.codes import card_of, move_code, target_of
from dealpool.kernels.jit import inlined, kernel
from dealpool.kernels.records import Record, record_type
from dealpool.search.best_first import attempt, best_first_type
from dealpool.search.outcome import LOST
from dealpool.search.rules import offer

_SPACE, _PARENT = range(2)  # in the place of a column
_LOOSE = 2  # what a loose card adds to the disorder; any card that is not at home adds 1

_TABLE = record_type(
    # Each card is in one of these sets.
    home=np.int64,
    cells=np.int64,
    bottoms=np.int64,
    joined=np.int64,
    loose=np.int64,  # It lies where it lay at the start, on a card that is not its parent.
    # What follows from them.
    covered=np.int64,  # the cards right under loose ones
    under=(np.uint8, CARDS),
)
_SEARCH = best_first_type(_TABLE, notes=record_type(unused=np.int64))


def is_lost_even_relaxed(game: FreeCell, table: Table, limit: int) -> bool:
    """False also if `limit` positions do not settle it."""
    workspace = np.zeros(1, _SEARCH)
    workspace["limit"], root = limit, workspace[0]["root"]
    root["under"] = FLOOR
    root["home"] = sum(1 << card for card in table.home)
    root["cells"] = sum(1 << card for card in table.cells)
    for column in filter(None, table.columns):
        root["bottoms"] |= 1 << column[0]
        for under, card in pairwise(column):
            if can_build(card, under):
                root["joined"] |= 1 << card
            else:
                root["loose"] |= 1 << card
                root["covered"] |= 1 << under
                root["under"][card] = under
    return _attempt(workspace, len(table.columns), game.cells) == LOST


class _RelaxedRules(NamedTuple):
    columns: int
    cells: int

    def offer_moves(self, table: Record, offers: Record) -> None:
        showing = ALL_CARDS & ~(table.home | table.cells | table.covered)
        roomy = _with_room(showing, table.joined)
        movable = showing & roomy | table.cells
        ready = movable & due_home(table.home)
        # A child that is built already may yet need to change parents.
        safe = safe_to_send_home(table, ready) & ~parents(table.joined)
        if safe:
            offer(offers, move_code(lowest(safe), FOUNDATION), 0)
            return
        _offer_each(table, ready, FOUNDATION, 1, offers)
        _offer_each(table, movable & children(roomy) & ~table.joined, _PARENT, 0, offers)
        if popcount(table.cells) < self.cells:
            _offer_each(table, movable & ~table.cells, CELL, -_LOOSE, offers)
        if popcount(table.bottoms) < self.columns:
            _offer_each(table, movable & ~table.bottoms, _SPACE, -_LOOSE, offers)

    def try_move(self, table: Record, move: int) -> bool:
        """Only ever given a move that was offered."""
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
def _with_room(showing: int, joined: int) -> int:
    """The pairs of twins that have more cards showing than children on them."""
    for_the_first = (showing | twins(showing)) & ~parents(joined)
    return for_the_first | showing & twins(showing) & ~parents(joined & twins(joined))


@inlined
def _offer_each(table: Record, cards: int, target: int, gain: int, offers: Record) -> None:
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        relief = _LOOSE * (has(table.loose, card) + (not has(table.joined, card)))
        offer(offers, move_code(card, target), gain + relief)


@kernel
def _attempt(workspace: NDArray[np.void], columns: int, cells: int) -> int:
    return attempt(_RelaxedRules(columns, cells), workspace[0])  # type: ignore[arg-type]
