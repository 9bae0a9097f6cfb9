"""The positions that play can reach before the deal, each given once, the most orderly first.

Some moves are *put off*: they are tried only when nothing else is left, and from the oldest
position first. So each position is reached with as few of them as it can be.
"""

import numpy as np

from dealpool.compiled.bits import has, lowest, popcount
from dealpool.compiled.jit import helper, inlined
from dealpool.games.scorpion import COLUMNS
from dealpool.solver.machinery.codes import CODE_BITS, move_code
from dealpool.solver.machinery.queue import clear, pop, push, queue_type, room
from dealpool.solver.machinery.seen import forget_all, is_full, remember, seen_type
from dealpool.solver.machinery.workspace import Record, copy_record, record_type
from dealpool.solver.scorpion.lines import MOST_MOVES, join_code
from dealpool.solver.scorpion.position import (
    ALL,
    CARDS,
    POSITION,
    STOCK_COLUMNS,
    can_join,
    can_park,
    play,
    position_key,
)

# Together these keep a search under 400 MB, whatever its budget.
_MOST_NODES = 1_000_000
_MOST_SEEN = 2**22
_MOST_QUEUED = 2**21

_LONGEST_PATH = MOST_MOVES - 2 * CARDS - 1  # leaves room for the deal and a plan
_MOST_CHOICES = CARDS * COLUMNS
_CODE_MASK = (1 << CODE_BITS) - 1

_LOOSE_CARD_COST = 2
_HIDDEN_CARD_COST = 2
_PILE_COST = 3
_PRIORITIES = 192

_NODE = record_type(position=POSITION, previous=np.int32, code=np.int16, depth=np.int16)

FRONTIER = record_type(
    count=np.int64,  # nodes kept; the one after them is the current one
    revisited=np.int64,  # nodes whose put-off moves have been queued
    puts_off_parks=np.bool_,
    is_out_of_room=np.bool_,
    queue=queue_type(_PRIORITIES, _MOST_QUEUED),
    seen=seen_type(_MOST_SEEN),
    nodes=(_NODE, _MOST_NODES),
)


@inlined
def current(frontier: Record) -> Record:
    return frontier.nodes[frontier.count]


@helper
def begin_at(frontier: Record, position: Record) -> None:
    frontier.count = frontier.revisited = 0
    frontier.is_out_of_room = False
    copy_record(current(frontier).position, position)
    current(frontier).depth = 0


@helper
def keep_current(frontier: Record) -> None:
    """Go on, later, from the current position."""
    index, node = frontier.count, current(frontier)
    if not index:  # Most searches end before this, and need not pay for it.
        clear(frontier.queue)
        forget_all(frontier.seen)
        remember(frontier.seen, position_key(node.position))
    has_room = index + 1 < _MOST_NODES and room(frontier.queue) >= _MOST_CHOICES
    if not has_room or node.depth == _LONGEST_PATH:
        frontier.is_out_of_room = True
        return
    frontier.count += 1
    position = node.position
    _queue_parks(frontier, index, can_park(position) & ~_put_off(frontier, position))
    _queue_joins(frontier, index)


@helper
def advance(frontier: Record) -> int:
    """Make a new position the current one. Return how many were looked at, or 0 if none is left."""
    node, looked_at = current(frontier), 0
    while frontier.count and not frontier.is_out_of_room:
        if frontier.queue.count:
            item = pop(frontier.queue)
            node.previous, node.code = item >> CODE_BITS, item & _CODE_MASK
            node.depth = frontier.nodes[node.previous].depth + 1
            copy_record(node.position, frontier.nodes[node.previous].position)
            play(node.position, item & _CODE_MASK)
            looked_at += 1
            if remember(frontier.seen, position_key(node.position)):
                frontier.is_out_of_room = is_full(frontier.seen)
                return looked_at
        elif frontier.revisited < frontier.count:
            position = frontier.nodes[frontier.revisited].position
            parkers = can_park(position) & _put_off(frontier, position)
            _queue_parks(frontier, frontier.revisited, parkers)
            frontier.revisited += 1
        else:
            break
    return 0


@helper
def write_path(frontier: Record, line: Record) -> None:
    """The moves that lead to the current position."""
    node = current(frontier)
    line.length = node.depth
    while node.depth:
        line.codes[node.depth - 1] = node.code
        node = frontier.nodes[node.previous]


@inlined
def _put_off(frontier: Record, position: Record) -> int:
    """Sliding a whole column and parting a card from its parent are the moves that undo others."""
    return ALL if frontier.puts_off_parks else position.bottoms | ~position.loose


@helper
def _queue_parks(frontier: Record, index: int, parkers: int) -> None:
    position = frontier.nodes[index].position
    # Spaces that the stock does not reach are all alike, so one of them stands for the rest.
    plain = position.spaces & ~STOCK_COLUMNS
    spaces = position.spaces & STOCK_COLUMNS | plain & -plain
    while parkers:
        card = lowest(parkers)
        parkers &= parkers - 1
        priority = _disorder_after_lifting(position, card) + _PILE_COST
        for column in range(COLUMNS):
            if has(spaces, column):
                push(frontier.queue, priority, index << CODE_BITS | move_code(card, column))


@inlined
def _queue_joins(frontier: Record, index: int) -> None:
    position = frontier.nodes[index].position
    joiners = can_join(position)
    while joiners:
        card = lowest(joiners)
        joiners &= joiners - 1
        priority = _disorder_after_lifting(position, card) - _LOOSE_CARD_COST
        push(frontier.queue, priority, index << CODE_BITS | join_code(position, card))


@inlined
def _disorder_after_lifting(position: Record, card: int) -> int:
    hidden = popcount(position.down) - has(position.down, position.under[card])
    piles = popcount(position.bottoms) - has(position.bottoms, card)
    disorder: int = _LOOSE_CARD_COST * popcount(position.loose)
    disorder += _HIDDEN_CARD_COST * hidden + _PILE_COST * piles
    return disorder
