"""Lines of move codes: writing a plan out, and removing detours."""

import numpy as np

from dealpool.families.scorpion.position import (
    POSITION,
    TABLE,
    can_deal,
    can_join,
    can_park,
    column_of,
    is_won,
    play,
    position_key,
)
from dealpool.kernels.bits import bit, has, lowest
from dealpool.kernels.codes import DEAL_CODE, NO_MOVE, card_of, move_code, target_of
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Record, copy_record, record_type

MOST_MOVES = 512
LINE = record_type(length=np.int64, codes=(np.int16, MOST_MOVES))
EDITOR = record_type(here=POSITION, trial=POSITION, draft=LINE, keys=(np.int64, MOST_MOVES))


@inlined
def append(line: Record, code: int) -> None:
    line.codes[line.length] = code
    line.length += 1


@inlined
def join_code(position: Record, card: int) -> int:
    return move_code(card, column_of(position, card + 1))


@helper
def append_plan(line: Record, position: Record, plan: Record) -> None:
    """Play a plan on its position, which gives each move its column."""
    for index in range(plan.length):
        card = plan.cards[index]
        if plan.onto[index] == TABLE:
            code = move_code(card, lowest(position.spaces))
        else:
            code = join_code(position, card)
        append(line, code)
        play(position, code)


@helper
def remove_detours(editor: Record, start: Record, line: Record) -> None:
    """Shorten a winning line until no position comes twice and no move can be dropped."""
    has_shrunk = True
    while has_shrunk:
        moved_again = _moved_again(line)
        has_shrunk = _drop_a_move(editor, start, line, moved_again)
        if moved_again and not has_shrunk:
            has_shrunk = _drop_a_loop(editor, start, line)


@inlined
def _moved_again(line: Record) -> int:
    """The cards that move more than once, without which no position can come back."""
    moved = moved_again = 0
    for index in range(line.length):
        moved_again |= moved & bit(card_of(line.codes[index]))
        moved |= bit(card_of(line.codes[index]))
    return moved_again


@inlined
def _drop_a_move(editor: Record, start: Record, line: Record, moved_again: int) -> bool:
    """A card's only join is needed, and so is the deal. Try the line without each other move."""
    copy_record(editor.here, start)
    for index in range(line.length):
        code = line.codes[index]
        may_go = code != DEAL_CODE and (
            has(moved_again, card_of(code)) or has(editor.here.spaces, target_of(code))
        )
        if may_go and _drop(editor, line, index, index + 1):
            return True
        play(editor.here, code)
    return False


@inlined
def _drop_a_loop(editor: Record, start: Record, line: Record) -> bool:
    copy_record(editor.here, start)
    for index in range(line.length):
        editor.keys[index] = position_key(editor.here)
        play(editor.here, line.codes[index])
    for first in range(line.length):
        for stop in range(first + 1, line.length):
            if editor.keys[first] == editor.keys[stop]:
                copy_record(editor.here, start)
                for index in range(first):
                    play(editor.here, line.codes[index])
                if _drop(editor, line, first, stop):
                    return True
    return False


@inlined
def _drop(editor: Record, line: Record, first: int, stop: int) -> bool:
    """Cut these moves out of the line, if those after them still win from `editor.here`."""
    return replace_moves(editor, line, first, stop, np.int64(NO_MOVE))  # type: ignore[arg-type]


@helper
def replace_moves(editor: Record, line: Record, first: int, stop: int, new: int) -> bool:
    """Put a move, or none, in the place of these, if the rest still win from `editor.here`."""
    trial, draft = editor.trial, editor.draft
    copy_record(trial, editor.here)
    draft.length = 0
    if new != NO_MOVE:
        append(draft, new)
        play(trial, new)
    for index in range(stop, line.length):
        code = _adapted(trial, line.codes[index])
        if code != NO_MOVE:
            append(draft, code)
            play(trial, code)
        elif line.codes[index] == DEAL_CODE or has(trial.loose, card_of(line.codes[index])):
            return False
    if not is_won(trial) or first + draft.length > MOST_MOVES:
        return False
    line.length = first
    for index in range(draft.length):
        append(line, draft.codes[index])
    return True


@inlined
def _adapted(position: Record, code: int) -> int:
    """The move itself if it is legal, or else another for its card, as piles may have shifted."""
    if code == DEAL_CODE:
        return code if can_deal(position) else NO_MOVE
    card = card_of(code)
    if has(can_park(position), card) and has(position.spaces, target_of(code)):
        return code
    if has(can_join(position), card):
        return join_code(position, card)
    if has(can_park(position) & position.loose & ~position.bottoms, card):
        return move_code(card, lowest(position.spaces))
    return NO_MOVE
