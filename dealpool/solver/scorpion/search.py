"""The search: choose where to deal the stock, and leave the rest of the game to a plan."""

import numpy as np

from dealpool.compiled.jit import helper, inlined
from dealpool.solver.machinery.codes import DEAL_CODE
from dealpool.solver.machinery.workspace import Record, copy_record, record_type
from dealpool.solver.outcome import LOST, UNDECIDED, WON
from dealpool.solver.scorpion.frontier import (
    FRONTIER,
    advance,
    begin_at,
    current,
    keep_current,
    write_path,
)
from dealpool.solver.scorpion.lines import EDITOR, LINE, append, append_plan, remove_detours
from dealpool.solver.scorpion.plan import PLAN, find_plan
from dealpool.solver.scorpion.position import POSITION, can_deal, deal, may_park

# A step is one position of the relaxed game. A real one costs about this many.
_STEPS_PER_POSITION = 3
# No plan may take more than this, so that a kernel always returns within seconds.
_MOST_STEPS_FOR_A_PLAN = 20_000_000

SEARCH = record_type(
    start=POSITION,
    budget=np.int64,  # in steps
    is_over=np.bool_,
    has_gaps=np.bool_,  # something was left undecided, so finding no win proves nothing
    dealt=POSITION,
    line=LINE,
    best=LINE,  # the shortest line so far, when that is what is sought
    editor=EDITOR,
    plan=PLAN,
    frontier=FRONTIER,
)


@inlined
def steps_taken(search: Record) -> int:
    steps: int = search.plan.parks.steps
    return steps


@helper
def begin_search(search: Record) -> None:
    """Get ready to decide `search.start`."""
    search.plan.parks.steps = 0
    search.is_over = search.has_gaps = search.frontier.puts_off_parks = False
    begin_at(search.frontier, search.start)


@helper
def run_search(search: Record, last_step: int) -> int:
    """Go on until there is a verdict, or this step is passed. A win leaves `search.line`."""
    while not search.is_over and steps_taken(search) < last_step:
        position = current(search.frontier).position
        cards = may_park(position)
        # A position that is lost with the stock in hand is lost wherever the stock lands.
        if not position.undealt or plan_verdict(search, position, cards) != LOST:
            if deal_now(search) and wins_after_deal(search, cards):
                write_line(search)
                return WON
            if position.undealt:
                keep_current(search.frontier)
        move_on(search)
    return LOST if search.is_over and not search.has_gaps else UNDECIDED


@inlined
def plan_verdict(search: Record, position: Record, cards_that_may_park: int) -> int:
    steps = min(search.budget - steps_taken(search), _MOST_STEPS_FOR_A_PLAN)
    return find_plan(search.plan, position, cards_that_may_park, steps)


@helper
def deal_now(search: Record) -> bool:
    """Set `search.dealt` to the current position with no stock left, if the rules allow that."""
    position = current(search.frontier).position
    if position.undealt and not can_deal(position):
        return False
    copy_record(search.dealt, position)
    if position.undealt:
        deal(search.dealt)
    return True


@inlined
def wins_after_deal(search: Record, cards_that_may_park: int) -> bool:
    verdict = plan_verdict(search, search.dealt, cards_that_may_park)
    search.has_gaps |= verdict == UNDECIDED
    return verdict == WON


@helper
def write_line(search: Record) -> None:
    """Put together the way to the current position, the deal, and the plan that wins from there."""
    write_path(search.frontier, search.line)
    if search.start.undealt:
        append(search.line, DEAL_CODE)
    copy_record(search.editor.here, search.dealt)
    append_plan(search.line, search.editor.here, search.plan)
    remove_detours(search.editor, search.start, search.line)


@inlined
def move_on(search: Record) -> None:
    looked_at = advance(search.frontier)
    search.plan.parks.steps += _STEPS_PER_POSITION * looked_at
    search.is_over = not looked_at
    search.has_gaps |= search.frontier.is_out_of_room
