"""The *frontier*: it hands out each position that play can reach before the deal, once.

It goes in short *dives*, each of which follows the cheapest moves. What a dive leaves untried goes
into a *backlog*, and each new dive starts there at the next higher cost, round and round. So an
early mistake does not have to be searched to its end before anything else is tried.

A card *joins* its parent, the next higher of its suit, or *parks* in a space. To *slide* is to move
a whole column into a space, and to *split* is to part a card from its face-up parent.
"""

import numpy as np

from dealpool.families.scorpion.lines import MOST_MOVES, join_code
from dealpool.families.scorpion.position import (
    POSITION,
    STOCK_COLUMNS,
    can_join,
    can_park,
    play,
    position_key,
)
from dealpool.families.scorpion.rules import COLUMNS
from dealpool.families.scorpion.stuck import can_never_deal
from dealpool.kernels.bits import has, lowest, popcount
from dealpool.kernels.cards import CARDS
from dealpool.kernels.codes import CODE_BITS, CODE_MASK, card_of, move_code, target_of
from dealpool.kernels.growing import growing, reserve
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Record, copy_record, record_type
from dealpool.search.queue import (
    best_priority,
    clear,
    holds,
    make_room,
    pop,
    pop_at,
    push,
    queue_type,
)
from dealpool.search.seen import SEEN, forget_all, remember

# Together these keep a search under 400 MB, whatever its budget.
_MOST_NODES = 1_000_000
_MOST_SEEN = 2**22

_LONGEST_PATH = MOST_MOVES - 2 * CARDS - 1  # leaves room for the deal and a schedule
_MOST_CHOICES = CARDS * COLUMNS  # moves from one position
_DIVE_LENGTH = 40

_PRIORITIES = 256
_LEAST_COST = 24  # added to every cost, to keep it above 0
_LOOSE_CARD_COST = 2
_HIDDEN_CARD_COST = 2
_PILE_COST = 3  # per column in use
_OPEN_JOIN_COST = 3  # per card that can join now
_SPLIT_COST = 4
_SLIDE_COST = 10

# A position, the node that it was reached from, the move, and the number of moves from the start.
_NODE = record_type(position=POSITION, previous=np.int32, code=np.int16, depth=np.int16)

FRONTIER = record_type(
    count=np.int64,  # nodes kept; the one after them is the current one
    is_breadth_first=np.bool_,  # in place of dives, so that each way found is a shortest one
    has_gaps=np.bool_,  # some position was passed over for lack of room
    taken=np.int64,  # how many moves the dives have made
    level=np.int64,  # the cost that the last dive started from
    following=POSITION,  # scratch space for `_queue`
    # Moves that wait, each with the index of its node above `CODE_BITS`.
    dive=queue_type(_PRIORITIES),
    backlog=queue_type(_PRIORITIES),
    seen=SEEN,
    nodes=growing(_NODE),
)


@inlined
def current(frontier: Record) -> Record:
    return frontier.nodes[frontier.count]


@inlined
def begin_at(frontier: Record, position: Record) -> None:
    """Start afresh, with this position as the current one."""
    frontier.count = frontier.taken = frontier.level = 0
    frontier.has_gaps = frontier.is_breadth_first = False
    reserve(frontier.nodes, 1)
    copy_record(current(frontier).position, position)
    current(frontier).depth = 0


@helper
def expand(frontier: Record) -> int:
    """Keep the current position and queue its moves. Gives how many moves were tried."""
    reserve(frontier.nodes, frontier.count + 2)
    node = current(frontier)
    position = node.position
    if not frontier.count:  # Most searches end before this, and need not pay for it.
        clear(frontier.dive)
        clear(frontier.backlog)
        forget_all(frontier.seen)
        remember(frontier.seen, position_key(position))
    is_full = frontier.count + 1 == _MOST_NODES or frontier.seen.count + _MOST_CHOICES > _MOST_SEEN
    if is_full or node.depth == _LONGEST_PATH:
        frontier.has_gaps = True
        return 0
    # Spaces that the stock does not reach are all alike, so one of them stands for the rest.
    plain = position.spaces & ~STOCK_COLUMNS
    spaces = position.spaces & STOCK_COLUMNS | plain & -plain
    parkers, joiners = can_park(position), can_join(position)
    moves = popcount(parkers) * popcount(spaces) + popcount(joiners)
    make_room(frontier.dive, moves)
    make_room(frontier.backlog, frontier.dive.count + moves)
    while parkers:
        for column in range(COLUMNS):
            if has(spaces, column):
                _queue(frontier, move_code(lowest(parkers), column))
        parkers &= parkers - 1
    while joiners:
        _queue(frontier, join_code(position, lowest(joiners)))
        joiners &= joiners - 1
    frontier.count += 1
    return int(moves)


@helper
def advance(frontier: Record) -> bool:
    """Make the next queued move, which gives a new current position. False if none is left."""
    if not frontier.count or not frontier.dive.count + frontier.backlog.count:
        return False
    item = pop(frontier.backlog) if frontier.is_breadth_first else _next_of_dives(frontier)
    node, previous = current(frontier), frontier.nodes[item >> CODE_BITS]
    node.previous, node.code, node.depth = item >> CODE_BITS, item & CODE_MASK, previous.depth + 1
    copy_record(node.position, previous.position)
    play(node.position, item & CODE_MASK)
    return True


@inlined
def write_path(frontier: Record, line: Record) -> None:
    """Fill `line` with the moves that lead to the current position."""
    node = current(frontier)
    line.length = node.depth
    while node.depth:
        line.moves[node.depth - 1] = node.code
        node = frontier.nodes[node.previous]


@helper
def _queue(frontier: Record, code: int) -> None:
    """Queue a move from the current position, unless it leads to one that is seen or lost."""
    node, following = current(frontier), frontier.following
    copy_record(following, node.position)
    play(following, code)
    if can_never_deal(following) or not remember(frontier.seen, position_key(following)):
        return
    item = frontier.count << CODE_BITS | code
    if frontier.is_breadth_first:
        push(frontier.backlog, node.depth + 1, item)
    else:
        push(frontier.dive, _cost_of_position(following) + _cost_of_move(node.position, code), item)


@inlined
def _next_of_dives(frontier: Record) -> int:
    """Take the next move to try: the dive's best, or else one from the backlog.

    After every `_DIVE_LENGTH` moves the dive is emptied into the backlog.
    """
    dive, backlog = frontier.dive, frontier.backlog
    frontier.taken += 1
    while dive.count and not frontier.taken % _DIVE_LENGTH:
        priority = best_priority(dive)
        push(backlog, priority, pop_at(dive, priority))
    if dive.count:
        return pop(dive)
    while True:
        frontier.level = (frontier.level + 1) % _PRIORITIES
        if holds(backlog, frontier.level):
            return pop_at(backlog, frontier.level)


@inlined
def _cost_of_position(position: Record) -> int:
    """An estimate of how far a position is from a win. The lowest is the most promising.

    It counts the face-down cards, the *loose* ones (not yet where they will end) and the columns in
    use.
    """
    cost: int = _LEAST_COST + _LOOSE_CARD_COST * popcount(position.loose)
    cost += _HIDDEN_CARD_COST * popcount(position.down)
    piles: int = _PILE_COST * popcount(position.bottoms)
    if position.deal_only_when_stuck:
        # The deal waits for no move to be left, so here it helps to fill spaces and use up joins.
        cost += _OPEN_JOIN_COST * popcount(can_join(position))
        return cost - piles
    return cost + piles


@inlined
def _cost_of_move(position: Record, code: int) -> int:
    """The extra cost of a slide or a split, since those are seldom of use."""
    if not has(position.spaces, target_of(code)):
        return 0
    if has(position.bottoms, card_of(code)):
        return _SLIDE_COST
    return 0 if has(position.loose, card_of(code)) else _SPLIT_COST
