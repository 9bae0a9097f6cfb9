"""A best-first search: always make the most promising move that has not been made yet.

It finds a win in fewer positions than the beam where the game's disorder is a good guess. An
*attempt* is one search from the root. One that runs out of moves has been everywhere, so its
failure proves a loss.
"""

from typing import Generic

from dealpool.kernels.bits import mix
from dealpool.kernels.growing import Growing, reserve
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import (
    Array,
    Int32,
    NoNotes,
    Position,
    copy_record,
    sized,
)
from dealpool.limits import MAX_LINE_MOVES
from dealpool.search.call import Call, is_slice_over
from dealpool.search.outcome import LOST, NOT_YET, UNDECIDED, WON
from dealpool.search.queue import Queue, clear, make_room, pop, push
from dealpool.search.rules import Offers, Rules
from dealpool.search.trail import (
    Step,
    Trailed,
    add_to_trail,
    begin_trail,
    pack_candidate,
    trace_line,
    unpack_candidate,
)

MOST_POSITIONS = 2**22
"""How many positions one attempt may remember."""

_MOST_CANDIDATES = 2**24
_PRIORITIES = 4096


class _LongQueue(Queue):
    firsts: Array[Int32] = sized(_PRIORITIES)


class BestFirst(Trailed[Step], Generic[Position]):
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
    tables: Growing[Position]  # one for each step of the trail


@inlined
def begin_attempt(rules: Rules[Position, NoNotes], work: BestFirst[Position]) -> None:
    """Forget any earlier attempt, and make the root the only position seen."""
    work.was_narrowed = False
    clear(work.candidates)
    begin_trail(work, rules.table_key(work.root, False))
    reserve(work.tables, 1)
    copy_record(work.tables[0], work.root)


@helper
def go_on_with_attempt(
    rules: Rules[Position, NoNotes], work: BestFirst[Position], call: Call
) -> int:
    """Search until there is a verdict or the slice ends. A win leaves its moves in the call."""
    while not is_slice_over(call, 1):
        newest = work.seen.count - 1
        if rules.has_won(work.tables[newest]):
            trace_line(work.trail, newest, call.line)
            return WON
        if not rules.is_dead_end(work.tables[newest], work.notes):
            _list_candidates(rules, work, newest)
        if work.seen.count == work.limit or not _reach_a_new_position(rules, work):
            return UNDECIDED if work.candidates.count or work.was_narrowed else LOST
    return NOT_YET


@inlined
def _list_candidates(
    rules: Rules[Position, NoNotes], work: BestFirst[Position], parent: int
) -> None:
    """Queue each move from the position of index `parent`, with that index. None is made yet."""
    offers, table, depth = work.offers, work.tables[parent], work.trail[parent].depth
    offers.count = 0
    rules.offer_moves(table, offers)
    make_room(work.candidates, offers.count)
    if work.candidates.count + offers.count > _MOST_CANDIDATES or depth == MAX_LINE_MOVES:
        work.was_narrowed = True
    elif offers.count == 1:  # A forced move is made at once.
        push(work.candidates, work.candidates.best, pack_candidate(parent, offers.moves[0]))
    else:
        cost = rules.disorder(table) + work.move_cost * depth
        work.dice += 1
        random_bits = mix(work.dice)  # Each move takes its jitter from three bits further on.
        for index in range(offers.count):
            jitter = random_bits >> (3 * index & 31) & work.jitter
            priority = cost - offers.gains[index] + jitter
            push(work.candidates, priority, pack_candidate(parent, offers.moves[index]))


@inlined
def _reach_a_new_position(rules: Rules[Position, NoNotes], work: BestFirst[Position]) -> bool:
    """Make the best candidate moves until one leads somewhere new. False if none does."""
    reserve(work.tables, work.seen.count + 1)
    table = work.tables[work.seen.count]
    while work.candidates.count:
        parent, move = unpack_candidate(pop(work.candidates))
        copy_record(table, work.tables[parent])
        rules.try_move(table, move)
        if add_to_trail(work, rules.table_key(table, False), parent, move):
            return True
    return False
