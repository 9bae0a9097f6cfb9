"""Shorter lines, by branch and bound over the positions before the deal.

In Scorpion every card but a king moves at most once, so lines differ only in the kings' moves and
in the stock cards that land on their parents. With all parks put off, each position is reached by
a shortest way, and a search that ends without gaps has found a shortest line. In Wasp a plan's
parks are not kept to the fewest, so the line is only the best that was found.
"""

from dealpool.compiled.bits import popcount
from dealpool.compiled.jit import helper, inlined, kernel
from dealpool.solver.machinery.workspace import Record, copy_record
from dealpool.solver.outcome import LOST
from dealpool.solver.scorpion.frontier import current, keep_current
from dealpool.solver.scorpion.position import ACES, KINGS
from dealpool.solver.scorpion.search import (
    begin_search,
    deal_now,
    move_on,
    plan_verdict,
    steps_taken,
    wins_after_deal,
    write_line,
)

_STEPS_PER_LINE = 500


@kernel
def begin_shortening(workspace: Record) -> None:
    """Get ready to improve on the line that the search has just found."""
    search = workspace[0]
    copy_record(search.best, search.line)
    begin_search(search)
    search.frontier.puts_off_parks = not search.start.any_card_to_space


@kernel
def shorten_until(workspace: Record, last_step: int) -> None:
    """Go on until the search is over or this step is passed. The answer is `search.best`."""
    search = workspace[0]
    while not search.is_over and steps_taken(search) < last_step:
        node = current(search.frontier)
        if _may_beat_best(search, node.position, node.depth):
            moves = node.depth + (node.position.undealt != 0)
            if deal_now(search):
                while _beats_best(search, moves):
                    copy_record(search.best, search.line)
            if node.position.undealt:
                keep_current(search.frontier)
        move_on(search)


@inlined
def _spare_moves(search: Record, position: Record, moves: int) -> int:
    """How many more moves than it must have a line can hold, and still be the shortest yet."""
    joins = position.loose & ~KINGS & ~position.undealt
    # A stock card may land on its parent, unless that is in the stock too.
    joins |= position.undealt & (position.undealt & ~ACES) >> 1
    spare: int = search.best.length - 1 - moves - popcount(joins) - (position.undealt != 0)
    return spare


@helper
def _may_beat_best(search: Record, position: Record, moves: int) -> bool:
    spare = _spare_moves(search, position, moves)
    if position.any_card_to_space:
        return spare >= 0 and plan_verdict(search, position, position.in_play) != LOST
    kings = position.loose & KINGS & ~position.undealt
    movers = kings
    while True:
        # A king in the stock may land in a space, which takes no move.
        cards = movers | position.undealt & KINGS
        if _uses_all(movers, kings, spare) and plan_verdict(search, position, cards) != LOST:
            return True
        if not movers:
            return False
        movers = (movers - 1) & kings


@helper
def _beats_best(search: Record, moves: int) -> bool:
    """Whether a plan from `search.dealt` gives a shorter line, which it then leaves written."""
    position = search.dealt
    spare = _spare_moves(search, position, moves)
    if position.any_card_to_space:
        return spare >= 0 and _is_shorter_with(search, position.in_play)
    kings = position.loose & KINGS
    movers = kings
    while True:
        if _uses_all(movers, kings, spare) and _is_shorter_with(search, movers):
            return True
        if not movers:
            return False
        movers = (movers - 1) & kings


@inlined
def _uses_all(movers: int, kings: int, spare: int) -> bool:
    """Letting more kings move never loses a win, so only the largest sets need trying."""
    return bool(popcount(movers) == min(spare, popcount(kings)))


@helper
def _is_shorter_with(search: Record, cards_that_may_park: int) -> bool:
    if not wins_after_deal(search, cards_that_may_park):
        return False
    write_line(search)
    search.plan.parks.steps += _STEPS_PER_LINE
    return bool(search.line.length < search.best.length)
