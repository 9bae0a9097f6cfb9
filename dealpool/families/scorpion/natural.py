"""Reordering a winning line as a good player would play it: turn cards up, and hold the stock."""

from dealpool.families.scorpion.lines import (
    MOST_MOVES,
    append,
    append_plan,
    join_code,
    remove_detours,
    replace_moves,
)
from dealpool.families.scorpion.plan import find_plan
from dealpool.families.scorpion.position import can_join, deal, may_park, play
from dealpool.kernels.bits import bit, has, lowest
from dealpool.kernels.cards import ALL_CARDS, CARDS
from dealpool.kernels.codes import DEAL_CODE, card_of
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Record, copy_record
from dealpool.search.outcome import WON

_STEPS_A_PLAN = 400
_LONGEST_PLAN = 2 * CARDS


@helper
def make_natural(search: Record) -> None:
    """`search.line` wins from `search.start`. A join is played early wherever the win survives."""
    here, line = search.editor.here, search.line
    copy_record(here, search.start)
    index = 0
    while index < line.length:
        code = line.codes[index]
        joiners = can_join(here) & here.loose
        turning = _turning_up(here, joiners)
        if code == DEAL_CODE:
            if not _play_first(search, index, turning, True):
                _play_first(search, index, joiners & ~turning, True)
        elif not has(here.down, here.under[card_of(code)]):
            _play_first(search, index, turning, False)
        play(here, line.codes[index])
        index += 1
    remove_detours(search.editor, search.start, line)


@inlined
def _turning_up(position: Record, cards: int) -> int:
    turning = 0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        turning |= (bit(position.under[card]) & ALL_CARDS & position.down != 0) << card
    return turning


@helper
def _play_first(search: Record, index: int, cards: int, is_deal: bool) -> bool:
    """Put the join of one of these cards before this move of the line, if one keeps the win."""
    while cards:
        code = join_code(search.editor.here, lowest(cards))
        cards &= cards - 1
        if replace_moves(search.editor, search.line, index, index, code):
            return True
        if is_deal and _plan_afresh(search, index, code):
            return True
    return False


@inlined
def _plan_afresh(search: Record, index: int, code: int) -> bool:
    """After the join the stock lands elsewhere, so the rest of the line may need another order."""
    position, line = search.dealt, search.line
    if index + 2 + _LONGEST_PLAN > MOST_MOVES:
        return False
    copy_record(position, search.editor.here)
    play(position, code)
    deal(position)
    if find_plan(search.plan, position, may_park(position), _STEPS_A_PLAN) != WON:
        return False
    line.length = index
    append(line, code)
    append(line, DEAL_CODE)
    append_plan(line, position, search.plan)
    return True
