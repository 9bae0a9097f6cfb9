"""The search of the clearing games: breadth first, keeping the earliest way to each set of cards.

A *node* is a set of cards that are left, and a *time*: how far the stock has been dealt. Dealing is
always allowed, so an earlier time is never worse, and all ways to one set merge into one node. A
*step* removes cards, after whatever deals that takes, and leads from a node to one of its
*children*. The nodes that are equally many steps from the root are a *layer*, and one pass through
the layers is a *sweep*.

A sweep keeps only the most promising nodes of each layer, up to its *width*. One that had to drop
none is a complete search, so its failure proves a loss. `search.beam` works in the same way, but on
single moves, and it cannot merge positions.
"""

from typing import Generic, Protocol, TypeVar

from dealpool.families.clearing.form import Form
from dealpool.families.clearing.position import Places, Position
from dealpool.kernels.bits import highest, unsigned, widened
from dealpool.kernels.growing import Growing, fill_with_zeros, reserve
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.methods import compile_methods
from dealpool.kernels.plain import PlainTable
from dealpool.kernels.records import (
    Array,
    Int32,
    Notes,
    Struct,
    UInt8,
    copy_record,
    sized,
)
from dealpool.search.call import Call, CodedLine, is_slice_over
from dealpool.search.outcome import LOST, NOT_YET, UNDECIDED, WON

SCORES = 256
"""A node's score is below this, and lower is better."""

_MOST_LAYERS = 56
_MOST_CHILDREN = 192  # of one node: two ways to each of 16 pairs, for six pairs of ranks
_SPARE_SLOTS = 64  # A table is under half full even with so many more, so a node's children fit.
_EMPTY = 0  # A slot holds a node's index, and the root is never in one.
_MULTIPLIER = 0x5851F42D4C957F2D  # any large odd number


class Node(Struct):
    """All the ways to one set of cards, merged. Each game adds fields of its own."""

    left: Places  # the cards that have not been removed
    time: UInt8  # how far the stock has been dealt, by the way that deals least
    score: UInt8  # from `Steps.score_node`; lower is better


AnyNode = TypeVar("AnyNode", bound=Node)


class Sweeps(Struct, Generic[AnyNode, Notes]):
    """The workspace of a breadth-first search, or *sweep*.

    A *layer* is the nodes that are equally many steps from the root.
    """

    root: Position
    notes: Notes  # the game's own
    budget: int  # how many more nodes may be expanded
    deadline: int  # Nodes must be reached before this time in the stock.
    has_won: bool  # whether some sweep of this question has won
    width: int  # how many nodes of a layer are kept
    was_narrowed: bool  # This sweep has dropped a node for want of room.
    nodes: Growing[AnyNode]  # layer after layer
    count: int  # of nodes
    depth: int  # the newest whole layer
    starts: Array[int] = sized(_MOST_LAYERS)  # of each layer, and of the one after the newest
    goal: int  # the index of the node that won
    slots: Growing[Int32]  # a hash table of the layer that is being filled, by `Node.left`
    slot_bits: int  # It has 2**slot_bits slots.
    tally: Array[Int32] = sized(SCORES)  # how many nodes have each score, for `_narrow`


class Steps(Protocol[AnyNode, Notes]):
    """A game's part, as a NamedTuple of its rules whose methods Numba compiles."""

    def read_root(self, position: Position, form: Form, table: PlainTable) -> None:
        """Fill a `Position` from the call's table."""

    def plant_root(self, work: Sweeps[AnyNode, Notes]) -> None:
        """Fill `work.notes` and node 0 from `work.root`, a position with every card known."""

    def add_children(self, work: Sweeps[AnyNode, Notes], index: int) -> None:
        """`arrive` at each child of the node at `index`, except those that are proven lost."""

    def score_node(self, node: AnyNode, work: Sweeps[AnyNode, Notes]) -> int:
        """A guess at how far the node is from a win. A sweep keeps the lowest."""

    def is_goal(self, node: AnyNode, work: Sweeps[AnyNode, Notes]) -> bool:
        """Whether the node is won."""

    def write_win(self, work: Sweeps[AnyNode, Notes], line: CodedLine) -> None:
        """Append the moves that lead from the root to the node `work.goal`."""


compile_methods(Steps.read_root, Steps.add_children, Steps.score_node, Steps.is_goal, inline=True)
compile_methods(Steps.plant_root, Steps.write_win)


@inlined
def set_root(steps: Steps[AnyNode, Notes], work: Sweeps[AnyNode, Notes], deadline: int) -> None:
    """Get ready for sweeps from `work.root` that look for a win before the deadline."""
    work.deadline = deadline
    reserve(work.nodes, 1)
    steps.plant_root(work)


@inlined
def begin_sweep(work: Sweeps[AnyNode, Notes], width: int) -> None:
    """Start again from the root, keeping at most `width` nodes of each layer."""
    work.width, work.was_narrowed, work.count, work.depth = width, False, 1, 0
    work.starts[0], work.starts[1] = 0, 1


@helper
def sweep(steps: Steps[AnyNode, Notes], work: Sweeps[AnyNode, Notes], call: Call) -> int:
    """Go on with the sweep. Gives `WON`, `LOST`, or `NOT_YET` if the slice ends first.

    `UNDECIDED` means that it was too narrow, or the budget ended. A win sets `work.goal`.
    """
    while work.starts[work.depth] < work.count:
        first, end = work.starts[work.depth], work.count
        size = end - first
        if work.budget < size:
            work.budget = 0
            return UNDECIDED
        if is_slice_over(call, size):
            return NOT_YET
        work.budget -= size
        _fill_slots(work, end, size + size // 2)  # a guess at the next layer's size
        for index in range(first, end):
            if steps.is_goal(work.nodes[index], work):
                work.goal = index
                return WON
            make_room(work)
            steps.add_children(work, index)
        if work.count - end > work.width:
            _narrow(steps, work, end)
        work.depth += 1
        work.starts[work.depth + 1] = work.count
    return UNDECIDED if work.was_narrowed else LOST


@inlined
def make_room(work: Sweeps[AnyNode, Notes]) -> None:
    """Let the next layer take `_MOST_CHILDREN` more nodes. This may move the nodes in memory."""
    first = work.starts[work.depth + 1]
    reserve(work.nodes, work.count + _MOST_CHILDREN)
    if 2 * (work.count - first + _SPARE_SLOTS) >= 1 << work.slot_bits:
        _fill_slots(work, first, work.count - first)


@inlined
def arrive(work: Sweeps[AnyNode, Notes], left: Places) -> tuple[int, bool]:
    """Find or add the next layer's node whose cards are `left`.

    Gives its index, and whether it is new. The caller fills in the other fields of a new one.
    """
    slot = _slot_of(work, left)
    is_new = work.slots[slot] == _EMPTY
    if is_new:
        work.slots[slot] = work.count
        work.nodes[work.count].left = left
        work.count += 1
    return widened(work.slots[slot]), is_new


@inlined
def _slot_of(work: Sweeps[AnyNode, Notes], left: Places) -> int:
    """The slot of the node with these cards, or else the empty one where it belongs."""
    mask = (1 << work.slot_bits) - 1
    slot = (left * _MULTIPLIER) >> (64 - work.slot_bits) & mask  # the product's top bits
    while work.slots[slot] != _EMPTY and work.nodes[work.slots[slot]].left != left:
        slot = (slot + 1) & mask
    return slot


@helper
def _fill_slots(work: Sweeps[AnyNode, Notes], first: int, expected: int) -> None:
    """Make a new hash table with room for `expected` nodes, and enter those from `first` on."""
    work.slot_bits = highest(expected + _SPARE_SLOTS) + 2  # so that it is under half full
    reserve(work.slots, 1 << work.slot_bits)
    fill_with_zeros(work.slots, 1 << work.slot_bits)
    for index in range(first, work.count):
        work.slots[_slot_of(work, work.nodes[index].left)] = index


@inlined
def _narrow(steps: Steps[AnyNode, Notes], work: Sweeps[AnyNode, Notes], first: int) -> None:
    """Keep only the `width` best nodes of the new layer, which starts at the index `first`.

    Counting the nodes of each score finds the worst score that is kept, with no sorting.
    """
    best = SCORES
    for index in range(first, work.count):
        score = min(max(steps.score_node(work.nodes[index], work), 0), SCORES - 1)
        work.nodes[index].score, best = score, min(best, score)
        work.tally[unsigned(score)] += 1
    worst, room = best, work.width  # Of the nodes with the worst score kept, `room` fit.
    while work.tally[unsigned(worst)] < room:
        room -= work.tally[unsigned(worst)]
        worst += 1
    kept = first
    for index in range(first, work.count):
        score = widened(work.nodes[index].score)
        work.tally[unsigned(score)] = 0  # for the next call
        room -= score == worst
        if score < worst or (score == worst and room >= 0):
            if kept < index:
                copy_record(work.nodes[kept], work.nodes[index])
            kept += 1
    work.count, work.was_narrowed = kept, True
