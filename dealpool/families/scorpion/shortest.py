"""Shorter lines, by branch and bound over the positions before the deal.

In Scorpion every card but a king moves at most once, so lines differ only in the kings' moves and
in the stock cards that land on their parents. Breadth first, each position is reached by a
shortest way, so a search that ends without gaps has found a shortest line. In Wasp a schedule's
parks are not kept to the fewest, so the line is only the best that was found.

A card *joins* its parent, or *parks* in a space. A *schedule* is an order of such moves that wins
(see `schedule`). A search has *gaps* if it left some position undecided or untried.
"""

from dealpool.families.scorpion.frontier import advance, current, expand
from dealpool.families.scorpion.lines import tidy
from dealpool.families.scorpion.position import Position, may_park
from dealpool.families.scorpion.schedule import find_schedule
from dealpool.families.scorpion.search import (
    Search,
    count_positions,
    deal_now,
    is_complete,
    steps_for_a_schedule,
    steps_taken,
    write_line,
)
from dealpool.kernels.bits import popcount
from dealpool.kernels.cards import ACES, KINGS
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import local_record
from dealpool.search.call import Call, CodedLine, copy_line
from dealpool.search.outcome import LOST, NOT_YET, UNDECIDED, WON

_POSITIONS_TO_TIDY_A_LINE = 250  # its cost to the budget


@inlined
def go_on_shortening(search: Search, call: Call) -> int:
    """Shorten the winning line in the call. Gives `NOT_YET` after a slice, and `WON` at the end."""
    pause = steps_taken(search) + call.slice
    while not search.is_over and steps_taken(search) < search.budget:
        if steps_taken(search) >= pause:
            return NOT_YET
        if _schedule_to_beat(search, current(search.frontier).position, call.line) != LOST:
            if deal_now(search):
                _improve_by_dealing_now(search, call.line)
            if search.start.undealt:
                count_positions(search, expand(search.frontier))
        search.is_over = not advance(search.frontier)
    call.is_shortest = is_complete(search) and not search.start.any_card_to_space
    return WON


@inlined
def _improve_by_dealing_now(search: Search, best: CodedLine) -> None:
    """Replace `best` by lines that deal at the current position, while they get shorter."""
    line = local_record(CodedLine)
    while True:
        verdict = _schedule_to_beat(search, search.dealt, best)
        search.has_gaps |= verdict == UNDECIDED
        if verdict != WON:
            return
        write_line(search, line)
        tidy(search.start, line)
        count_positions(search, _POSITIONS_TO_TIDY_A_LINE)
        if line.length >= best.length:
            return
        copy_line(best, line)


@helper
def _schedule_to_beat(search: Search, position: Position, best: CodedLine) -> int:
    """Look for a schedule that could give a line shorter than `best`, and give the verdict.

    `position` is the current one, dealt or not. In Scorpion, only as many kings may park as there
    are moves to spare, so each such set of kings is tried.
    The verdict is `WON` if some set has a schedule, `LOST` if none can, and else `UNDECIDED`.
    """
    spare = _spare_moves(search, position, best)
    kings = 0 if position.any_card_to_space else position.loose & KINGS & ~position.undealt
    verdict, movers = LOST, kings
    while spare >= 0:
        # Letting more kings move never loses a win, so only the largest sets need trying.
        if popcount(movers) == min(spare, popcount(kings)):
            cards = may_park(position) & ~kings | movers
            found = find_schedule(search.schedule, position, cards, steps_for_a_schedule(search))
            if found == WON:
                return WON
            verdict = verdict if found == LOST else UNDECIDED
        if not movers:
            break
        movers = (movers - 1) & kings  # the next subset of the kings
    return verdict


@inlined
def _spare_moves(search: Search, position: Position, best: CodedLine) -> int:
    """How many parks a line through `position` can afford, and still be shorter than `best`."""
    joins = position.loose & ~KINGS & ~position.undealt
    # A stock card may land where it belongs, unless its parent is in the stock too.
    children_of_stock = (position.undealt & ~ACES) >> 1
    joins |= position.undealt & children_of_stock
    # The moves so far, the deal if there is one, and a move for each card that must join.
    least = current(search.frontier).depth + (search.start.undealt != 0) + popcount(joins)
    return best.length - 1 - least
