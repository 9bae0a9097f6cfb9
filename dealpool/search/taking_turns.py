"""A best-first search for games whose play falls into stretches, as between the deals of Spider.

Positions of different stretches cannot be compared, so each stretch has its own queue of moves, and
the stretches take turns to add a position. No position is looked at twice. If every queue runs
empty, the search has been everywhere and has proved a loss.

The positions of a *group* mostly reach each other, and there may be thousands. A *branch* is the
positions that follow from dealing in one position, until the next deal. The more the search has
seen of a group or a branch, the longer the moves from it wait, so that no single one holds up the
rest.
"""

from typing import Generic, NamedTuple

from dealpool.kernels.bits import highest, mix, widened
from dealpool.kernels.codes import DEAL_CODE, Code
from dealpool.kernels.growing import Growing, reserve
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import (
    Array,
    Int16,
    Int32,
    Notes,
    Position,
    Struct,
    clear_record,
    copy_record,
    sized,
)
from dealpool.limits import MAX_LINE_MOVES
from dealpool.search.call import Call, is_slice_over
from dealpool.search.outcome import LOST, NOT_YET, UNDECIDED, WON
from dealpool.search.queue import Queue, clear, make_room, pop, push
from dealpool.search.rules import DOUBTFUL, Offers
from dealpool.search.stretches import MOST_CLOSING_MOVES, Stretches, deal_into_trail
from dealpool.search.trail import (
    Step,
    Trailed,
    add_to_trail,
    begin_trail,
    pack_candidate,
    trace_line,
    unpack_candidate,
)

_MOST_STRETCHES = 6
_MOST_POSITIONS = 2**22
_POSITION_COST = 4  # how much of a slice one position takes, since a dead-end test may be slow
_GROUP_SLOTS = 2**14


class Costs(NamedTuple):
    """What is added to a move's priority to make it wait, in units of disorder."""

    group: int
    """Added twice for each doubling of the positions seen in the group that the move is from."""
    group_at_the_end: int
    """The same in the last stretch."""
    branch: int
    """The same for the positions seen in its branch."""
    doubtful: int
    """Added if the move was offered as `DOUBTFUL`."""
    move: int = 0
    """Added for every four moves that lead to its position."""


class _Groups(Struct):
    """What has been seen of each group, by its hash."""

    sizes: Array[Int32] = sized(_GROUP_SLOTS)
    least_disorder: Array[Int16] = sized(_GROUP_SLOTS)


class _Kept(Struct, Generic[Position]):
    """A position that the search has reached."""

    table: Position
    step: Int32  # its place in the trail
    branch: Int32  # the index in `Turns.kept` of its branch's first position
    branch_size: Int32  # counted in that first position only


class Turns(Trailed[Step], Generic[Position, Notes]):
    """The workspace of a search."""

    root: Position  # where it starts; the caller sets it
    notes: Notes  # the game's own
    limit: int  # of positions
    turn: int  # the stretch of the newest position, counted from the root's
    stretches: int  # how many the search has come to
    was_narrowed: bool  # Some moves were left out, so finding no win proves nothing.
    offers: Offers
    queues: Array[Queue] = sized(_MOST_STRETCHES)  # the moves that wait, by stretch
    groups: _Groups
    count: int  # of `kept`
    kept: Growing[_Kept[Position]]  # the positions whose moves have been queued


@helper
def begin_turns(work: Turns[Position, Notes], limit: int) -> None:
    """Get ready to look at `limit` positions, starting from `work.root`."""
    work.limit = min(limit, _MOST_POSITIONS)
    work.turn = work.count = work.seen.count = 0
    work.was_narrowed = False
    clear_record(work.notes)
    clear_record(work.groups)
    work.stretches = 1
    clear(work.queues[0])


@inlined
def take_turns(
    rules: Stretches[Position, Notes], costs: Costs, work: Turns[Position, Notes], call: Call
) -> int:
    """Search until there is a verdict or the slice ends. A win leaves its moves in the call."""
    while not is_slice_over(call, _POSITION_COST):
        reserve(work.kept, work.count + 1)
        new = work.kept[work.count]
        if not work.seen.count:
            begin_trail(work, rules.table_key(work.root, False))
            copy_record(new.table, work.root)
            new.step = new.branch = new.branch_size = 0
        elif work.seen.count >= work.limit:
            return UNDECIDED
        elif not _reach_a_new_position(rules, work, new):
            return UNDECIDED if work.was_narrowed else LOST
        if rules.has_won(new.table):
            trace_line(work.trail, new.step, call.line)
            return WON
        if work.trail[new.step].depth + MOST_CLOSING_MOVES >= MAX_LINE_MOVES:
            work.was_narrowed = True
        elif not rules.is_dead_end(new.table, work.notes):
            _queue_moves(rules, costs, work, new)
            work.count += 1
    return NOT_YET


@inlined
def _reach_a_new_position(
    rules: Stretches[Position, Notes], work: Turns[Position, Notes], new: _Kept[Position]
) -> bool:
    """Fill `new` with an unseen position, from the next stretch whose queue gives one.

    False if every queue is empty. A candidate's parent is an index into `kept`.
    """
    for _ in range(work.stretches):
        work.turn = work.turn + 1 if work.turn + 1 < work.stretches else 0
        while work.queues[work.turn].count:
            parent, move = unpack_candidate(pop(work.queues[work.turn]))
            copy_record(new, work.kept[parent])
            if _play(rules, work, new, move):
                return True
    return False


@inlined
def _play(
    rules: Stretches[Position, Notes],
    work: Turns[Position, Notes],
    new: _Kept[Position],
    move: Code,
) -> bool:
    """Make a move on `new`, and say whether that gives a position not seen before.

    A deal is made with any moves that prepare it, and starts a branch.
    """
    if move == DEAL_CODE:
        new.branch, new.branch_size = work.count, 0
        is_new = deal_into_trail(rules, work, new.step, new.table)
    else:
        rules.try_move(new.table, move)
        is_new = add_to_trail(work, rules.table_key(new.table, False), new.step, move)
    new.step = work.seen.count - 1
    return is_new


@inlined
def _queue_moves(
    rules: Stretches[Position, Notes],
    costs: Costs,
    work: Turns[Position, Notes],
    new: _Kept[Position],
) -> None:
    """Queue the moves of the position `new` in its own stretch, and its deal in the next."""
    table, offers, parent = new.table, work.offers, work.count
    disorder, is_last = rules.disorder(table), rules.is_last_stretch(table)
    if not is_last:
        following = work.queues[work.turn + 1]
        if work.turn + 1 == work.stretches:
            work.stretches += 1
            clear(following)
        make_room(following, 1)
        push(following, disorder + rules.cost_of_closing(table), pack_candidate(parent, DEAL_CODE))
    group_size = _count_in_group(work.groups, mix(rules.group(table) + work.turn), disorder)
    work.kept[new.branch].branch_size += 1
    priority = (
        disorder
        + (costs.group_at_the_end if is_last else costs.group) * _half_doublings(group_size)
        + costs.branch * _half_doublings(work.kept[new.branch].branch_size)
        + (costs.move * work.trail[new.step].depth >> 2)
    )
    offers.count = 0
    rules.offer_moves(table, offers)
    make_room(work.queues[work.turn], offers.count)
    for index in range(offers.count):
        gain = -costs.doubtful if offers.gains[index] == DOUBTFUL else offers.gains[index]
        push(work.queues[work.turn], priority - gain, pack_candidate(parent, offers.moves[index]))


@inlined
def _count_in_group(groups: _Groups, group: int, disorder: int) -> int:
    """Count one more position of a group, and give the group's size.

    A position with the group's least disorder so far is progress, and its moves should not wait. So
    for it the size is given as 1.
    """
    slot = group & _GROUP_SLOTS - 1
    groups.sizes[slot] += 1
    if groups.sizes[slot] == 1 or disorder < groups.least_disorder[slot]:
        groups.least_disorder[slot] = disorder
        return 1
    return groups.sizes[slot]


@inlined
def _half_doublings(count: int) -> int:
    """Twice a count's logarithm to base 2, rounded down: 0 for 1, 2 for 2, 3 for 3, 4 for 4."""
    return highest(widened(count) * count)
