"""A best-first search: always make the most promising move that has not been made yet.

It finds a win in fewer positions than the beam where the game's disorder is a good guess. An
*attempt* is one search from the root. One that runs out of moves has been everywhere, so its
failure proves a loss.
"""

from typing import Generic

import numpy as np

from dealpool.kernels.bits import mix
from dealpool.kernels.codes import CODE_BITS, CODE_MASK, Code16
from dealpool.kernels.growing import Growing, reserve
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import (
    Array,
    Int16,
    Int32,
    NoNotes,
    Position,
    Struct,
    copy_record,
    dtype_of,
    sized,
)
from dealpool.limits import MAX_LINE_MOVES
from dealpool.search.call import Call, CodedLine, is_slice_over
from dealpool.search.outcome import LOST, NOT_YET, UNDECIDED, WON
from dealpool.search.queue import Queue, clear, make_room, pop, push
from dealpool.search.rules import Offers, Rules
from dealpool.search.seen import Seen, forget_all, remember

MOST_POSITIONS = 2**22
"""How many positions one attempt may remember."""

_MOST_CANDIDATES = 2**24
_PRIORITIES = 4096


class _Step(Struct):
    """How a position was reached."""

    before: Int32  # the index of the position that the move was made from
    move: Code16
    depth: Int16  # after how many moves in all


class _LongQueue(Queue):
    firsts: Array[Int32] = sized(_PRIORITIES)


class Attempt(Struct, Generic[Position]):
    """The workspace of an attempt. The caller sets the first five fields."""

    root: Position
    limit: int  # of positions, at most `MOST_POSITIONS`
    move_cost: int  # disorder per move made: more gives shorter wins, found more slowly
    jitter: int  # a mask: up to this much is added to a priority at random
    dice: int  # a counter, which `mix` turns into random numbers
    was_narrowed: bool  # Some moves were left out, so finding no win proves nothing.
    notes: NoNotes
    offers: Offers
    candidates: _LongQueue
    seen: Seen
    # One of each for every position seen.
    steps: Growing[_Step]
    tables: Growing[Position]


def best_first_type(table: np.dtype[np.void]) -> np.dtype[np.void]:  # UNTYPED
    return dtype_of(Attempt, table)


@inlined
def begin_attempt(rules: Rules[Position, NoNotes], work: Attempt[Position]) -> None:
    """Forget any earlier attempt, and make the root the only position seen."""
    work.was_narrowed = False
    clear(work.candidates)
    forget_all(work.seen)
    remember(work.seen, rules.table_key(work.root, False))
    _make_room_for_a_position(work)
    copy_record(work.tables[0], work.root)
    work.steps[0].depth = 0


@helper
def go_on_with_attempt(rules: Rules[Position, NoNotes], work: Attempt[Position], call: Call) -> int:
    """Search until there is a verdict or the slice ends. A win leaves its moves in the call."""
    while not is_slice_over(call, 1):
        newest = work.seen.count - 1
        if rules.has_won(work.tables[newest]):
            _trace_line(work, call.line)
            return WON
        if not rules.is_dead_end(work.tables[newest], work.notes):
            _list_candidates(rules, work, newest)
        if work.seen.count == work.limit or not _reach_a_new_position(rules, work):
            return UNDECIDED if work.candidates.count or work.was_narrowed else LOST
    return NOT_YET


@inlined
def _trace_line(work: Attempt[Position], line: CodedLine) -> None:
    """Fill `line` with the moves from the root to the newest position."""
    step = work.steps[work.seen.count - 1]
    line.length = step.depth
    while step.depth:
        line.moves[step.depth - 1] = step.move
        step = work.steps[step.before]


@inlined
def _make_room_for_a_position(work: Attempt[Position]) -> None:
    reserve(work.tables, work.seen.count + 1)
    reserve(work.steps, work.seen.count + 1)


@inlined
def _list_candidates(rules: Rules[Position, NoNotes], work: Attempt[Position], parent: int) -> None:
    """Queue each move from the position of index `parent`, with that index. None is made yet."""
    offers, table, depth = work.offers, work.tables[parent], work.steps[parent].depth
    offers.count = 0
    rules.offer_moves(table, offers)
    make_room(work.candidates, offers.count)
    if work.candidates.count + offers.count > _MOST_CANDIDATES or depth == MAX_LINE_MOVES:
        work.was_narrowed = True
    elif offers.count == 1:  # A forced move is made at once.
        push(work.candidates, work.candidates.best, parent << CODE_BITS | offers.moves[0])
    else:
        cost = rules.disorder(table) + work.move_cost * depth
        work.dice += 1
        random_bits = mix(work.dice)  # Each move takes its jitter from three bits further on.
        for index in range(offers.count):
            jitter = random_bits >> (3 * index & 31) & work.jitter
            priority = cost - offers.gains[index] + jitter
            push(work.candidates, priority, parent << CODE_BITS | offers.moves[index])


@inlined
def _reach_a_new_position(rules: Rules[Position, NoNotes], work: Attempt[Position]) -> bool:
    """Make the best candidate moves until one leads somewhere new. False if none does."""
    _make_room_for_a_position(work)
    table, step = work.tables[work.seen.count], work.steps[work.seen.count]
    while work.candidates.count:
        candidate = pop(work.candidates)
        parent, move = candidate >> CODE_BITS, candidate & CODE_MASK
        copy_record(table, work.tables[parent])
        rules.try_move(table, move)
        if remember(work.seen, rules.table_key(table, False)):
            step.before, step.move, step.depth = parent, move, work.steps[parent].depth + 1
            return True
    return False
