"""The search of Klondike, and the *scout* that runs ahead of it.

The scout searches a relaxation of each position, with most of the stock in the reserve. That game
is far smaller, and where it is lost the position needs no more searching.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dealpool.families.klondike.choices import ROOM, Scores, add_choices, make_forced_moves
from dealpool.families.klondike.dead_ends import stuck_cards
from dealpool.families.klondike.position import DEAL, POSITION, UNLIMITED, position_key
from dealpool.families.klondike.stock import SHIFTS, keep_in_order, playable
from dealpool.kernels.bits import mix
from dealpool.kernels.jit import helper, inlined, kernel
from dealpool.kernels.records import Record, copy_record, record_type
from dealpool.search.depth_first import (
    MOST_POSITIONS,
    advance,
    depth_first_type,
    search_from_root,
)
from dealpool.search.outcome import LOST, UNDECIDED, WON
from dealpool.search.seen import forget_all, has_seen, is_full, remember, seen_type

NO_SCOUT = -1

_NOTES = record_type(
    deal=DEAL,
    room=ROOM,
    shifts=SHIFTS,
    # For the scout, which keeps what it has seen from one errand to the next.
    errand=np.int64,
    unrefuted=seen_type(MOST_POSITIONS),  # the positions on its path when an errand ended
)
_DEPTH_FIRST = depth_first_type(POSITION, _NOTES)
SEARCH = record_type(main=_DEPTH_FIRST, scout=_DEPTH_FIRST, spent=np.int64, is_over=np.bool_)


class KlondikeTree(NamedTuple):
    scores: Scores

    def visit(self, node: Record, work: Record) -> bool:
        notes, deal = work.notes, work.notes.deal
        make_forced_moves(node, deal)
        if not node.stock and not node.heads & ~deal.bottoms:
            return True  # The lowest card left is always free.
        key = position_key(node)
        if notes.errand and has_seen(notes.unrefuted, key):
            return True
        notes.room.this_pass, next_pass = playable(node, deal)
        cards = notes.room.this_pass | next_pass
        if _is_new(node, work, key, cards) and not stuck_cards(node, deal, cards, notes.shifts):
            add_choices(self.scores, node, work, cards)
        return False


@inlined
def _is_new(node: Record, work: Record, key: int, cards: int) -> bool:
    # A built card's move home may lead back to the path, so it proves nothing for a later errand.
    key += work.notes.errand if node.was_built else 0
    if node.passes == UNLIMITED:
        return remember(work.seen, mix(key ^ cards))
    key = mix(key ^ work.notes.room.this_pass)
    for more_passes in range(node.passes + 1, work.path[0].passes + 1):
        if has_seen(work.seen, mix(key + more_passes)):
            return False
    return remember(work.seen, mix(key + node.passes))


@kernel
def begin(workspace: NDArray[np.void], root: Record, deal: Record, in_order: int) -> None:
    """Get ready to search, with all but so many places of the stock in the reserve."""
    search: Record = workspace[0]
    main = search.main
    copy_record(main.notes.deal, deal)
    copy_record(main.path[0], root)
    keep_in_order(main.path[0], deal, in_order)
    main.depth = main.count = main.notes.room.dice = search.spent = 0
    search.is_over = False
    forget_all(main.seen)
    scout = search.scout
    copy_record(scout.notes.deal, deal)
    scout.notes.errand = scout.notes.room.dice = 0
    forget_all(scout.seen)
    forget_all(scout.notes.unrefuted)


@kernel
def search_until(
    workspace: NDArray[np.void],
    tree: KlondikeTree,
    scouts_tree: KlondikeTree,
    in_order: int,
    limit: int,
) -> int:
    """Go on until there is a verdict, or `limit` positions are spent. A win leaves its path.

    The scout keeps so many places of the stock in order, unless that is `NO_SCOUT`.
    """
    search: Record = workspace[0]
    main = search.main
    while search.spent < limit and not search.is_over:
        waiting, seen = main.count, main.seen.count
        if tree.visit(main.path[main.depth], main):
            return WON
        search.spent += main.seen.count - seen
        has_branches = main.count > waiting and in_order != NO_SCOUT
        if has_branches and _is_refuted(search, scouts_tree, in_order, limit):
            main.count = waiting
        if not main.count:
            return LOST
        search.is_over = not advance(main)
    return UNDECIDED


@helper
def _is_refuted(search: Record, tree: KlondikeTree, in_order: int, limit: int) -> bool:
    scout, notes = search.scout, search.scout.notes
    if is_full(scout.seen) or notes.unrefuted.count + len(scout.path) > MOST_POSITIONS:
        return False
    root, seen = scout.path[0], scout.seen.count
    copy_record(root, search.main.path[search.main.depth])
    keep_in_order(root, notes.deal, in_order)
    root.was_built = False
    notes.errand += 1
    verdict = search_from_root(tree, scout, seen + limit - search.spent)
    search.spent += scout.seen.count - seen
    if verdict == LOST:
        return True
    for depth in range(scout.depth + 1):
        remember(notes.unrefuted, position_key(scout.path[depth]))
    return False


@kernel
def stuck_at(workspace: NDArray[np.void], root: Record, deal: Record) -> int:
    """`stuck_cards`, for Python."""
    now, later = playable(root, deal)
    return stuck_cards(root, deal, now | later, workspace[0].main.notes.shifts)
