"""A depth-first search, which needs little memory and so suits small positions and long proofs.

If it runs out of positions to visit, that proves a loss.
"""

from typing import Generic, Protocol

from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.methods import compile_methods
from dealpool.kernels.records import (
    Array,
    Int32,
    Notes,
    Position,
    Struct,
    copy_record,
    sized,
)
from dealpool.search.call import Call, is_slice_over
from dealpool.search.outcome import LOST, NOT_YET, UNDECIDED, WON
from dealpool.search.seen import Seen

MOST_POSITIONS = 2**24
"""How many positions one search may remember, at 24 bytes each."""

_DEEPEST = 1024
_MOST_WAITING = 2**15
_MOST_BRANCHES = 2**12  # of one position


class Descent(Struct, Generic[Position, Notes]):
    """The workspace of a search. A *node* is a position, with what the game keeps about it."""

    depth: int  # of the current node
    path: Array[Position] = sized(_DEEPEST)  # the nodes from the root to the current one
    notes: Notes  # the game's own
    # A stack of the nodes that wait to be visited.
    count: int
    depths: Array[Int32] = sized(_MOST_WAITING)  # where in the path each will go
    scores: Array[Int32] = sized(_MOST_WAITING)  # as given to `add_branch`
    waiting: Array[Position] = sized(_MOST_WAITING)
    seen: Seen


class Tree(Protocol[Position, Notes]):
    """A NamedTuple whose methods Numba compiles."""

    def visit(self, node: Position, work: Descent[Position, Notes]) -> bool:
        """Say whether the node is won. If not, and it is new, `add_branch` for each move."""


compile_methods(Tree.visit)


@inlined
def begin_at(work: Descent[Position, Notes], root: Position) -> Position:
    """Start a search from `root`, and give its copy in the path. `work.seen` is not cleared."""
    work.depth = work.count = 0
    copy_record(work.path[0], root)
    return work.path[0]


@helper
def go_deeper(
    tree: Tree[Position, Notes], work: Descent[Position, Notes], limit: int, call: Call
) -> int:
    """Search until there is a verdict, `limit` positions have been seen, or the slice ends.

    A win leaves its nodes in the path.
    """
    while not is_slice_over(call, 1):
        if tree.visit(work.path[work.depth], work):
            return WON
        if not work.count:
            return LOST
        if work.seen.count >= limit or not advance(work):
            return UNDECIDED
    return NOT_YET


@inlined
def advance(work: Descent[Position, Notes]) -> bool:
    """Make the next waiting node the current one. False if there is no room to go on."""
    if work.depth + 1 == _DEEPEST or work.count + _MOST_BRANCHES > _MOST_WAITING:
        return False
    work.count -= 1
    work.depth = work.depths[work.count]
    copy_record(work.path[work.depth], work.waiting[work.count])
    return work.seen.count < MOST_POSITIONS


@inlined
def add_branch(work: Descent[Position, Notes], score: int) -> Position:
    """Stack a copy of the current node, and give it for the caller to make a move on.

    Of one node's branches, that with the highest score is visited first.
    """
    place = work.count
    while place and work.depths[place - 1] > work.depth and work.scores[place - 1] > score:
        copy_record(work.waiting[place], work.waiting[place - 1])
        work.scores[place] = work.scores[place - 1]
        place -= 1
    work.depths[work.count], work.scores[place] = work.depth + 1, score
    work.count += 1
    copy_record(work.waiting[place], work.path[work.depth])
    return work.waiting[place]
