"""A best-first search: always make the most promising move that has not been made yet.

It finds a win in fewer positions than the beam where the game's guess at the disorder is good. An
attempt that runs out of moves has been everywhere, so its failure proves a loss.
"""

import numpy as np

from dealpool.kernels.bits import mix
from dealpool.kernels.codes import CODE_BITS
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Record, copy_record, record_type
from dealpool.limits import MAX_LINE_MOVES
from dealpool.search.detours import line_type
from dealpool.search.outcome import LOST, UNDECIDED, WON
from dealpool.search.queue import clear, pop, push, queue_type, room
from dealpool.search.rules import OFFERS, Rules
from dealpool.search.seen import forget_all, remember, seen_type

MOST_POSITIONS = 2**22
"""How many positions one attempt can remember."""

_MOST_CANDIDATES = 2**24
_PRIORITIES = 4096
_MOVE_MASK = (1 << CODE_BITS) - 1
_STEP = record_type(before=np.int32, move=np.int16, depth=np.int16)


def best_first_type(table: np.dtype[np.void], notes: np.dtype[np.void]) -> np.dtype[np.void]:
    return record_type(
        # What is asked.
        root=table,
        limit=np.int64,  # of positions, at most MOST_POSITIONS
        move_cost=np.int64,  # in units of disorder: the higher, the shorter and slower the win
        jitter=np.int64,  # a mask: so much is added to a priority at random
        dice=np.int64,
        # What is found, besides the verdict and the count of `seen`.
        was_narrowed=np.bool_,
        line=line_type(table),
        # Room to work in.
        notes=notes,
        offers=OFFERS,
        candidates=queue_type(_PRIORITIES, _MOST_CANDIDATES),
        seen=seen_type(MOST_POSITIONS),
        steps=(_STEP, MOST_POSITIONS),
        tables=(table, MOST_POSITIONS),
    )


@helper
def attempt(rules: Rules, work: Record) -> int:
    """Search from the root, and give the verdict. `trace_line` then gives the line of a win."""
    _begin(rules, work)
    newest = 0
    while not rules.has_won(work.tables[newest]):
        if not rules.is_dead_end(work.tables[newest], work.notes):
            _list_candidates(rules, work, newest)
        newest += 1
        if newest == work.limit or not _reach_a_new_position(rules, work, newest):
            return UNDECIDED if work.candidates.count or work.was_narrowed else LOST
    return WON


@helper
def trace_line(work: Record) -> None:
    """Follow the steps back from the newest position."""
    step = work.steps[work.seen.count - 1]
    work.line.length = step.depth
    while step.depth:
        work.line.moves[step.depth - 1] = step.move
        step = work.steps[step.before]


@inlined
def _begin(rules: Rules, work: Record) -> None:
    work.was_narrowed = False
    clear(work.candidates)
    forget_all(work.seen)
    remember(work.seen, rules.table_key(work.root, False))
    copy_record(work.tables[0], work.root)
    work.steps[0].depth = 0


@inlined
def _list_candidates(rules: Rules, work: Record, parent: int) -> None:
    """Queue each move. Only those that leave the queue again are ever made."""
    offers, table, depth = work.offers, work.tables[parent], work.steps[parent].depth
    offers.count = 0
    rules.offer_moves(table, offers)
    if room(work.candidates) < offers.count or depth == MAX_LINE_MOVES:
        work.was_narrowed = True
    elif offers.count == 1:  # A forced move is made at once.
        push(work.candidates, work.candidates.best, parent << CODE_BITS | offers.moves[0])
    else:
        cost = rules.disorder(table) + work.move_cost * depth
        work.dice += 1
        chance = mix(work.dice)
        for index in range(offers.count):
            jitter = chance >> (3 * index & 31) & work.jitter  # One word does for all the moves.
            priority = cost - offers.gains[index] + jitter
            push(work.candidates, priority, parent << CODE_BITS | offers.moves[index])


@inlined
def _reach_a_new_position(rules: Rules, work: Record, newest: int) -> bool:
    table, step = work.tables[newest], work.steps[newest]
    while work.candidates.count:
        candidate = pop(work.candidates)
        parent, move = candidate >> CODE_BITS, candidate & _MOVE_MASK
        copy_record(table, work.tables[parent])
        rules.try_move(table, move)
        if remember(work.seen, rules.table_key(table, False)):
            step.before, step.move, step.depth = parent, move, work.steps[parent].depth + 1
            return True
    return False
