"""The search: choose where to deal the stock, and leave the rest of the game to a plan."""

import numpy as np

from dealpool.families.scorpion.frontier import (
    FRONTIER,
    advance,
    begin_at,
    current,
    expand,
    write_path,
)
from dealpool.families.scorpion.lines import EDITOR, LINE, append, append_plan, remove_detours
from dealpool.families.scorpion.plan import PLAN, find_plan
from dealpool.families.scorpion.position import POSITION, can_deal, deal, may_park
from dealpool.kernels.codes import DEAL_CODE
from dealpool.kernels.jit import helper, inlined, kernel
from dealpool.kernels.records import Record, copy_record, record_type
from dealpool.search.outcome import LOST, UNDECIDED, WON

# A step is one position of the relaxed game. A real one costs about this many.
_STEPS_PER_POSITION = 2
# No plan may take more than this, so that a kernel always returns within seconds.
_MOST_STEPS_FOR_A_PLAN = 20_000_000

SEARCH = record_type(
    start=POSITION,
    budget=np.int64,  # in steps
    is_over=np.bool_,
    has_gaps=np.bool_,  # some plan was left undecided, so finding no win proves nothing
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


@inlined
def steps_for_a_plan(search: Record) -> int:
    steps: int = min(search.budget - steps_taken(search), _MOST_STEPS_FOR_A_PLAN)
    return steps


@inlined
def begin_search(search: Record) -> None:
    """Get ready to decide `search.start`."""
    search.plan.parks.steps = 0
    search.is_over = search.has_gaps = False
    begin_at(search.frontier, search.start)


@kernel
def search_until(workspace: Record, last_step: int) -> int:
    """Go on until there is a verdict, or this step is passed. A win leaves `search.line`."""
    search = workspace[0]
    plan, start, cards = search.plan, search.start, may_park(search.start)
    while not search.is_over and steps_taken(search) < last_step:
        position = current(search.frontier).position
        # A position that is lost with the stock in hand is lost wherever the stock lands.
        if not start.undealt or find_plan(plan, position, cards, steps_for_a_plan(search)) != LOST:
            if deal_now(search):
                verdict = find_plan(plan, search.dealt, cards, steps_for_a_plan(search))
                if verdict == WON:
                    write_line(search)
                    remove_detours(search.editor, start, search.line)
                    return WON
                search.has_gaps |= verdict == UNDECIDED
            if start.undealt:
                count_positions(search, expand(search.frontier))
        search.is_over = not advance(search.frontier)
    return LOST if is_complete(search) else UNDECIDED


@inlined
def count_positions(search: Record, positions: int) -> None:
    search.plan.parks.steps += _STEPS_PER_POSITION * positions


@inlined
def is_complete(search: Record) -> bool:
    return bool(search.is_over and not search.has_gaps and not search.frontier.has_gaps)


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


@helper
def write_line(search: Record) -> None:
    """Put together the way to the current position, the deal, and the plan that wins from there."""
    write_path(search.frontier, search.line)
    if search.start.undealt:
        append(search.line, DEAL_CODE)
    copy_record(search.editor.here, search.dealt)
    append_plan(search.line, search.editor.here, search.plan)
