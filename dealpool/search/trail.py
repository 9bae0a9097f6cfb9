"""The *trail* that a search leaves: a *step* for each position seen, saying how it was reached.

A *candidate* is a move that waits in a queue, packed with the index of the position that it is made
from, its *parent*.
"""

from typing import Generic, TypeVar

from dealpool.kernels.codes import CODE_BITS, CODE_MASK, Code, Code16
from dealpool.kernels.growing import Growing, reserve
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Int16, Int32, Struct
from dealpool.search.call import CodedLine
from dealpool.search.seen import Seen, forget_all, remember


class Step(Struct):
    """How a position was reached."""

    before: Int32  # the step of the position that the move was made from
    move: Code16
    depth: Int16  # after how many moves in all


AnyStep = TypeVar("AnyStep", bound=Step)  # A search may keep more about each position.


class Trailed(Struct, Generic[AnyStep]):
    """The part of a search's workspace from which a win is traced back."""

    seen: Seen
    trail: Growing[AnyStep]  # in the order of `seen`, so the root's step is 0


@inlined
def begin_trail(work: Trailed[AnyStep], key: int) -> None:
    """Forget any earlier search, and make the root, which has this key, the only position seen."""
    forget_all(work.seen)
    remember(work.seen, key)
    reserve(work.trail, 1)
    work.trail[0].depth = 0


@inlined
def add_to_trail(work: Trailed[AnyStep], key: int, before: int, move: Code) -> bool:
    """Note that `move` led from the step `before` to this key. False if it was seen already."""
    if not remember(work.seen, key):
        return False
    reserve(work.trail, work.seen.count)
    step = work.trail[work.seen.count - 1]
    step.before, step.move, step.depth = before, move, work.trail[before].depth + 1
    return True


@helper
def trace_line(trail: Growing[AnyStep], index: int, line: CodedLine) -> None:
    """Fill `line` with the moves from the root to the step at `index`."""
    step = trail[index]
    line.length = step.depth
    while step.depth:
        line.moves[step.depth - 1] = step.move
        step = trail[step.before]


@inlined
def pack_candidate(parent: int, move: Code) -> int:
    return parent << CODE_BITS | move


@inlined
def unpack_candidate(candidate: int) -> tuple[int, Code]:
    """A candidate's parent and move."""
    return candidate >> CODE_BITS, candidate & CODE_MASK
