"""Reordering a winning line as a good player would play it: turn cards up early, deal late.

A *join* puts a card on its parent, the next higher of its suit. A *schedule* is an order of moves
that wins after the deal: see `schedule`.
"""

from dealpool.families.scorpion.lines import (
    MOST_MOVES,
    append_schedule,
    insert_move,
    join_code,
)
from dealpool.families.scorpion.position import Position, can_join, deal, may_park, play
from dealpool.families.scorpion.schedule import find_schedule
from dealpool.families.scorpion.search import Search
from dealpool.kernels.bits import has, lowest, without_lowest
from dealpool.kernels.cards import CARDS, CardSet
from dealpool.kernels.codes import DEAL_CODE, Code, card_of
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import copy_record, local_copy
from dealpool.search.call import CodedLine, append, move_at
from dealpool.search.outcome import WON

_STEPS_PER_SCHEDULE = 400  # the budget of each, in positions of the relaxed game
_LONGEST_SCHEDULE = 2 * CARDS


@helper
def make_natural(search: Search, line: CodedLine) -> None:
    """Bring joins forward in a line that wins from `search.start`, wherever it still wins.

    A join that turns a card up goes before a move that does not, and any join before the deal.
    """
    here, index = local_copy(search.start), 0
    while index < line.length:
        code = move_at(line, index)
        joiners = can_join(here) & here.loose
        turning = _turning_up(here, joiners)
        if code == DEAL_CODE:
            if not _play_first(search, here, line, index, turning, True):
                _play_first(search, here, line, index, joiners & ~turning, True)
        elif not has(here.down, here.under[card_of(code)]):
            _play_first(search, here, line, index, turning, False)
        play(here, move_at(line, index))
        index += 1


@inlined
def _turning_up(position: Position, cards: CardSet) -> CardSet:
    """Those of the cards that lie on a face-down one, so that their move turns it up."""
    turning = 0
    while cards:
        card = lowest(cards)
        cards = without_lowest(cards)
        turning |= has(position.down, position.under[card]) << card
    return turning


@helper
def _play_first(
    search: Search, here: Position, line: CodedLine, index: int, cards: CardSet, is_deal: bool
) -> bool:
    """Put the join of one of `cards` before the move at `index`, if the line then still wins.

    Says whether it did. `here` is the position at that point. `is_deal` means that the move at
    `index` is the deal, after which the rest of the line may be found afresh.
    """
    while cards:
        code = join_code(here, lowest(cards))
        cards = without_lowest(cards)
        if insert_move(here, line, index, code):
            return True
        if is_deal and _schedule_afresh(search, here, line, index, code):
            return True
    return False


@inlined
def _schedule_afresh(
    search: Search, here: Position, line: CodedLine, index: int, code: Code
) -> bool:
    """Try the join `code`, the deal and a new schedule. A win replaces the line from `index` on."""
    position = search.dealt  # as scratch space
    if index + 2 + _LONGEST_SCHEDULE > MOST_MOVES:  # The 2 are the join and the deal.
        return False
    copy_record(position, here)
    play(position, code)
    deal(position)
    if find_schedule(search.schedule, position, may_park(position), _STEPS_PER_SCHEDULE) != WON:
        return False
    line.length = index
    append(line, code)
    append(line, DEAL_CODE)
    append_schedule(line, position, search.schedule)
    return True
