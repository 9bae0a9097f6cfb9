"""A depth-first search, which needs little memory and so suits small positions and long proofs.

If it runs out of positions to visit, that proves a loss.
"""

from typing import Protocol

import numpy as np

from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.methods import compile_methods
from dealpool.kernels.records import Record, copy_record, record_type
from dealpool.search.outcome import LOST, UNDECIDED, WON
from dealpool.search.seen import is_full, seen_type

MOST_POSITIONS = 2**24
"""How many positions one search can remember, at up to 24 bytes each."""

_DEEPEST = 1024
_MOST_WAITING = 2**15
_MOST_BRANCHES = 2**12  # of one position


class Tree(Protocol):
    """A NamedTuple whose methods Numba compiles. A `node` is a record of the game's choosing."""

    def visit(self, node: Record, work: Record) -> bool:
        """Say whether the node is won. If not, `add_branch` each way on, unless it was `seen`."""


compile_methods(Tree.visit)


def depth_first_type(node: np.dtype[np.void], notes: np.dtype[np.void]) -> np.dtype[np.void]:
    return record_type(
        depth=np.int64,
        path=(node, _DEEPEST),  # from the root, which the caller puts first, to the current node
        notes=notes,
        count=np.int64,  # of the nodes that wait
        depths=(np.int32, _MOST_WAITING),
        scores=(np.int32, _MOST_WAITING),
        waiting=(node, _MOST_WAITING),
        seen=seen_type(MOST_POSITIONS),
    )


@helper
def search_from_root(tree: Tree, work: Record, limit: int) -> int:
    """The verdict, unless `limit` positions are seen first. A win leaves its nodes in the path."""
    work.depth = work.count = 0
    while not tree.visit(work.path[work.depth], work):
        if not work.count:
            return LOST
        if work.seen.count >= limit or not advance(work):
            return UNDECIDED
    return WON


@inlined
def advance(work: Record) -> bool:
    """Make the next waiting node the current one, if there is room to go on."""
    if work.depth + 1 == _DEEPEST or work.count + _MOST_BRANCHES > _MOST_WAITING:
        return False
    work.count -= 1
    work.depth = work.depths[work.count]
    copy_record(work.path[work.depth], work.waiting[work.count])
    return not is_full(work.seen)


@inlined
def add_branch(work: Record, score: int) -> Record:
    """A copy of the current node, for the caller to make a move on. The best is visited first."""
    place = work.count
    while place and work.depths[place - 1] > work.depth and work.scores[place - 1] > score:
        copy_record(work.waiting[place], work.waiting[place - 1])
        work.scores[place] = work.scores[place - 1]
        place -= 1
    work.depths[work.count], work.scores[place] = work.depth + 1, score
    work.count += 1
    copy_record(work.waiting[place], work.path[work.depth])
    return work.waiting[place]
