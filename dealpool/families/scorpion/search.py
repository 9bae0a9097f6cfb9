"""The search: choose where to deal the stock, and leave the rest of the game to a schedule.

At each position before the deal it looks for up to two schedules. The first has the stock in hand;
if even that is lost, so is all that follows. The second deals now, and a win of it is a real one.

A *schedule* is an order of moves that wins (see `schedule`). With the stock *in hand*, its cards
can be played at any time and cover nothing. The `frontier` gives the positions before the deal.
"""

from dealpool.families.scorpion.frontier import (
    Frontier,
    advance,
    begin_at,
    current,
    expand,
)
from dealpool.families.scorpion.lines import append_schedule
from dealpool.families.scorpion.position import Position, can_deal, deal, may_park
from dealpool.families.scorpion.schedule import Schedule, begin_schedule, go_on_with_schedule
from dealpool.kernels.codes import DEAL_CODE
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Struct, copy_record, local_copy
from dealpool.search.call import Call, CodedLine, append
from dealpool.search.outcome import LOST, NOT_YET, UNDECIDED, WON
from dealpool.search.trail import trace_line

# A step is one position of the relaxed game. A real position costs about this many.
_STEPS_PER_POSITION = 2
# A schedule is given up after this many, so that one hard position cannot use up the whole budget.
_MOST_STEPS_FOR_A_SCHEDULE = 20_000_000


class Search(Struct):
    """The workspace: the positions before the deal, and a *schedule* of moves to win from each."""

    start: Position  # the one to decide
    budget: int  # in steps, which are positions of the relaxed game
    is_over: bool  # The frontier has no position left.
    has_gaps: bool  # Some schedule was left undecided, so finding no win proves nothing.
    is_scheduling: bool  # A schedule for the frontier's current position has been begun.
    is_dealt: bool  # That schedule is for `dealt`, and not for the stock in hand.
    dealt: Position  # the current position, after the deal
    schedule: Schedule
    frontier: Frontier


@inlined
def steps_taken(search: Search) -> int:
    """How much of the budget has been spent."""
    return search.schedule.parks.steps


@inlined
def steps_for_a_schedule(search: Search) -> int:
    """The budget of the next schedule: what is left of the search's, up to a limit."""
    return min(search.budget - steps_taken(search), _MOST_STEPS_FOR_A_SCHEDULE)


@inlined
def begin_search(search: Search, budget: int) -> None:
    """Get ready to decide `search.start`."""
    search.budget, search.schedule.parks.steps = budget, 0
    search.is_over = search.has_gaps = search.is_scheduling = False
    begin_at(search.frontier, search.start)


@inlined
def go_on(search: Search, call: Call) -> int:
    """Search until there is a verdict or the slice ends. A win leaves its moves in the call.

    Each position gets a schedule with the stock in hand, whose loss rules out all that follows it.
    Unless that is lost, it gets one after the deal, and then its moves are queued.
    Gives `WON` or `LOST`; `UNDECIDED` if something was left untried; or `NOT_YET` after a slice.
    """
    while search.is_scheduling or _begin_position(search):
        position = search.dealt if search.is_dealt else current(search.frontier).position
        before = steps_taken(search)
        verdict = go_on_with_schedule(search.schedule, position, before + call.slice)
        call.slice -= steps_taken(search) - before
        if verdict == NOT_YET:
            return NOT_YET
        if search.is_dealt and verdict == WON:
            write_line(search, call.line)
            return WON
        if not search.is_dealt and verdict != LOST and deal_now(search):
            _begin_schedule(search, True)
            continue
        search.has_gaps |= search.is_dealt and verdict == UNDECIDED
        if search.start.undealt and (search.is_dealt or verdict != LOST):
            count_positions(search, expand(search.frontier))
        search.is_scheduling, search.is_over = False, not advance(search.frontier)
    return LOST if is_complete(search) else UNDECIDED


@inlined
def _begin_position(search: Search) -> bool:
    """Begin the current position's first schedule. False if no position or no budget is left."""
    if search.is_over or steps_taken(search) >= search.budget:
        return False
    # With no stock left there is nothing to hold in hand, so the one schedule is the real one.
    _begin_schedule(search, not search.start.undealt and deal_now(search))
    return True


@inlined
def _begin_schedule(search: Search, is_dealt: bool) -> None:
    """Begin a schedule for the current position: after the deal, or with the stock in hand."""
    search.is_scheduling, search.is_dealt = True, is_dealt
    begin_schedule(search.schedule, may_park(search.start), steps_for_a_schedule(search))


@inlined
def count_positions(search: Search, positions: int) -> None:
    """Charge the budget for so many real positions."""
    search.schedule.parks.steps += _STEPS_PER_POSITION * positions


@inlined
def is_complete(search: Search) -> bool:
    """Whether the search has ended without leaving anything out."""
    return search.is_over and not search.has_gaps and not search.frontier.has_gaps


@helper
def deal_now(search: Search) -> bool:
    """Set `search.dealt` to the current position after the deal. False if it may not deal yet."""
    position = current(search.frontier).position
    if position.undealt and not can_deal(position):
        return False
    copy_record(search.dealt, position)
    if position.undealt:
        deal(search.dealt)
    return True


@helper
def write_line(search: Search, line: CodedLine) -> None:
    """Write down the way to the current position, the deal, and the schedule that wins."""
    trace_line(search.frontier.nodes, search.frontier.count, line)
    if search.start.undealt:
        append(line, DEAL_CODE)
    append_schedule(line, local_copy(search.dealt), search.schedule)
