"""Shorter lines, by branch and bound over the positions before the deal.

In Scorpion every card but a king moves at most once, so lines differ only in the kings' moves and
in the stock cards that land on their parents. Breadth first, each position is reached by a
shortest way, so a search that ends without gaps has found a shortest line. In Wasp a plan's
parks are not kept to the fewest, so the line is only the best that was found.
"""

from dealpool.families.scorpion.frontier import advance, current, expand
from dealpool.families.scorpion.lines import remove_detours
from dealpool.families.scorpion.plan import find_plan
from dealpool.families.scorpion.position import may_park
from dealpool.families.scorpion.search import (
    begin_search,
    count_positions,
    deal_now,
    is_complete,
    steps_for_a_plan,
    steps_taken,
    write_line,
)
from dealpool.kernels.bits import popcount
from dealpool.kernels.cards import ACES, KINGS
from dealpool.kernels.jit import helper, inlined, kernel
from dealpool.kernels.records import Record, copy_record
from dealpool.search.outcome import LOST, UNDECIDED, WON

_POSITIONS_TO_TIDY_A_LINE = 250


@kernel
def begin_shortening(workspace: Record) -> None:
    """Get ready to improve on `search.line`, which wins from `search.start`."""
    search = workspace[0]
    copy_record(search.best, search.line)
    begin_search(search)
    search.frontier.is_breadth_first = not search.start.any_card_to_space


@kernel
def shorten_until(workspace: Record, last_step: int) -> bool:
    """Improve `search.best` until this step is passed, and say whether the search is complete."""
    search = workspace[0]
    while not search.is_over and steps_taken(search) < last_step:
        node = current(search.frontier)
        if _plan_to_beat_best(search, node.position) != LOST:
            may_improve = deal_now(search)
            while may_improve:
                verdict = _plan_to_beat_best(search, search.dealt)
                search.has_gaps |= verdict == UNDECIDED
                if verdict != WON:
                    break
                write_line(search)
                remove_detours(search.editor, search.start, search.line)
                count_positions(search, _POSITIONS_TO_TIDY_A_LINE)
                may_improve = search.line.length < search.best.length
                if may_improve:
                    copy_record(search.best, search.line)
            if search.start.undealt:
                count_positions(search, expand(search.frontier))
        search.is_over = not advance(search.frontier)
    return is_complete(search)


@helper
def _plan_to_beat_best(search: Record, position: Record) -> int:
    """Plan from the current position, dealt or not, with no more king moves than are spare."""
    spare = _spare_moves(search, position)
    kings = 0 if position.any_card_to_space else position.loose & KINGS & ~position.undealt
    verdict, movers = LOST, kings
    while spare >= 0:
        # Letting more kings move never loses a win, so only the largest sets need trying.
        if popcount(movers) == min(spare, popcount(kings)):
            cards = may_park(position) & ~kings | movers
            found = find_plan(search.plan, position, cards, steps_for_a_plan(search))
            if found == WON:
                return WON
            verdict = verdict if found == LOST else UNDECIDED
        if not movers:
            break
        movers = (movers - 1) & kings
    return verdict


@inlined
def _spare_moves(search: Record, position: Record) -> int:
    """How many parks a line through the current position can have, and be the shortest yet."""
    joins = position.loose & ~KINGS & ~position.undealt
    # A stock card may land where it belongs, unless its parent is in the stock too.
    joins |= position.undealt & (position.undealt & ~ACES) >> 1
    least = current(search.frontier).depth + (search.start.undealt != 0) + popcount(joins)
    spare: int = search.best.length - 1 - least
    return spare
