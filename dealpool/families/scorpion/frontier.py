"""The *frontier*: it hands out each position that play can reach before the deal, once.

It goes in short *dives*, each of which follows the cheapest moves. What a dive leaves untried goes
into a *backlog*, and each new dive starts there at the next higher cost, round and round. So an
early mistake does not have to be searched to its end before anything else is tried.

A card *joins* its parent, the next higher of its suit, or *parks* in a space. To *slide* is to move
a whole column into a space, and to *split* is to part a card from its face-up parent.
"""

from dealpool.families.scorpion.lines import MOST_MOVES, join_code
from dealpool.families.scorpion.position import (
    STOCK_COLUMNS,
    Position,
    can_join,
    can_park,
    play,
    position_key,
)
from dealpool.families.scorpion.rules import COLUMNS
from dealpool.families.scorpion.stuck import can_never_deal
from dealpool.kernels.bits import has, lowest, popcount, without_lowest
from dealpool.kernels.cards import CARDS
from dealpool.kernels.codes import Code, card_of, move_code, target_of
from dealpool.kernels.growing import Growing, reserve
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Array, Int32, Struct, copy_record, sized
from dealpool.search.queue import (
    Queue,
    best_priority,
    clear,
    holds,
    make_room,
    pop,
    pop_at,
    push,
)
from dealpool.search.seen import Seen, forget_all, remember
from dealpool.search.trail import Step, pack_candidate, unpack_candidate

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


class Node(Step):
    """A position, and how it was reached."""

    position: Position


class _ShortQueue(Queue):
    firsts: Array[Int32] = sized(_PRIORITIES)


class Frontier(Struct):
    """The positions before the deal. It hands them out in *dives* along the cheapest moves."""

    count: int  # nodes kept; the one after them is the current one
    is_breadth_first: bool  # in place of dives, so that each way found is a shortest one
    has_gaps: bool  # Some position was passed over for lack of room.
    taken: int  # how many moves the dives have made
    level: int  # the cost that the last dive started from
    following: Position  # scratch space for `_queue`
    dive: _ShortQueue  # the candidates of this dive, by cost
    backlog: _ShortQueue  # those that earlier dives left untried
    seen: Seen
    nodes: Growing[Node]


@inlined
def current(frontier: Frontier) -> Node:
    """The node that was handed out last."""
    return frontier.nodes[frontier.count]


@inlined
def begin_at(frontier: Frontier, position: Position) -> None:
    """Start afresh, with this position as the current one.

    The queues and `seen` are left for the first `expand` to clear.
    """
    frontier.count = frontier.taken = frontier.level = 0
    frontier.has_gaps = frontier.is_breadth_first = False
    reserve(frontier.nodes, 1)
    copy_record(current(frontier).position, position)
    current(frontier).depth = 0


@helper
def expand(frontier: Frontier) -> int:
    """Keep the current position and queue its moves. Gives how many moves were tried."""
    reserve(frontier.nodes, frontier.count + 2)  # for this node and the next current one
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
    first_plain = plain & -plain
    spaces = position.spaces & STOCK_COLUMNS | first_plain
    parkers, joiners = can_park(position), can_join(position)
    moves = popcount(parkers) * popcount(spaces) + popcount(joiners)
    make_room(frontier.dive, moves)
    make_room(frontier.backlog, frontier.dive.count + moves)
    while parkers:
        for column in range(COLUMNS):
            if has(spaces, column):
                _queue(frontier, move_code(lowest(parkers), column))
        parkers = without_lowest(parkers)
    while joiners:
        _queue(frontier, join_code(position, lowest(joiners)))
        joiners = without_lowest(joiners)
    frontier.count += 1
    return moves


@helper
def advance(frontier: Frontier) -> bool:
    """Make the next queued move, which gives a new current position. False if none is left."""
    if not frontier.count or not frontier.dive.count + frontier.backlog.count:
        return False
    candidate = pop(frontier.backlog) if frontier.is_breadth_first else _next_of_dives(frontier)
    parent, move = unpack_candidate(candidate)
    node, before = current(frontier), frontier.nodes[parent]
    node.before, node.move, node.depth = parent, move, before.depth + 1
    copy_record(node.position, before.position)
    play(node.position, move)
    return True


@helper
def _queue(frontier: Frontier, code: Code) -> None:
    """Queue a move from the current position, unless it leads to one that is seen or lost."""
    node, following = current(frontier), frontier.following
    copy_record(following, node.position)
    play(following, code)
    if can_never_deal(following) or not remember(frontier.seen, position_key(following)):
        return
    item = pack_candidate(frontier.count, code)
    if frontier.is_breadth_first:
        push(frontier.backlog, node.depth + 1, item)
    else:
        push(frontier.dive, _cost_of_position(following) + _cost_of_move(node.position, code), item)


@inlined
def _next_of_dives(frontier: Frontier) -> int:
    """Take the next move to try: the dive's best, or else one from the backlog.

    After every `_DIVE_LENGTH` moves the dive is emptied into the backlog. The move is given as
    `pack_candidate` packs it, with the index of the node that it is made from.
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
def _cost_of_position(position: Position) -> int:
    """An estimate of how far a position is from a win. The lowest is the most promising.

    It counts the face-down cards, the *loose* ones (not yet where they will end) and the columns in
    use.
    """
    cost = _LEAST_COST + _LOOSE_CARD_COST * popcount(position.loose)
    cost += _HIDDEN_CARD_COST * popcount(position.down)
    piles = _PILE_COST * popcount(position.bottoms)
    if position.deal_only_when_stuck:
        # The deal waits for no move to be left, so here it helps to fill spaces and use up joins.
        cost += _OPEN_JOIN_COST * popcount(can_join(position))
        return cost - piles
    return cost + piles


@inlined
def _cost_of_move(position: Position, code: Code) -> int:
    """The extra cost of moving a whole column to a space, or of parting a card from its parent."""
    if not has(position.spaces, target_of(code)):
        return 0
    if has(position.bottoms, card_of(code)):
        return _SLIDE_COST
    return 0 if has(position.loose, card_of(code)) else _SPLIT_COST
