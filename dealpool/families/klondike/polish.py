"""Making a winning line of steps short and easy to follow."""

import numpy as np
from numpy.typing import NDArray

from dealpool.families.klondike.steps import GOES_HOME, ILLEGAL, take_step
from dealpool.kernels.cards import ALL_CARDS
from dealpool.kernels.jit import helper, inlined, kernel
from dealpool.kernels.records import Record, copy_record

_NONE = -1


@kernel
def polish(lines: NDArray[np.void], root: Record, deal: Record) -> int:
    """Drop and reorder steps for as long as that saves moves. Gives how many are left."""
    line: Record = lines[0]
    copy_record(line.here, root)
    before, moves = ILLEGAL, _moves_to_win(line, deal, 0, _NONE, _NONE)
    while moves < before:
        before, moves = moves, _walk(line, root, deal, moves)
    return moves


@helper
def _walk(line: Record, root: Record, deal: Record, total: int) -> int:
    copy_record(line.here, root)
    index, made, left = 0, 0, total
    while index < line.length:
        shorter = _drop(line, deal, index, left)
        if shorter < left:
            left = shorter
            continue
        left = _bring_forward(line, deal, index, left)
        moves = take_step(line.here, deal, np.int64(line.steps[index]))  # type: ignore[arg-type]
        index, made, left = index + 1, made + moves, left - moves
    return made


@inlined
def _drop(line: Record, deal: Record, index: int, left: int) -> int:
    """Leave out a step, alone or with the card's next one, if the line is then shorter."""
    moves = _moves_to_win(line, deal, index + 1, _NONE, _NONE)
    later = index + 1
    while later < line.length and line.steps[later] % GOES_HOME != line.steps[index] % GOES_HOME:
        later += 1
    if moves >= left and later < line.length:
        moves = _moves_to_win(line, deal, index + 1, _NONE, later)
        if moves < left:
            _delete(line, later)
    if moves >= left:
        return left
    _delete(line, index)
    return moves


@inlined
def _bring_forward(line: Record, deal: Record, index: int, left: int) -> int:
    """Take the step that needs the fewest deals next, of those that make the line no longer."""
    best, soonest, moves = index, _moves_of(line, deal, index), left
    for later in range(index + 1, line.length):
        if soonest == 1:
            break
        needed = _moves_of(line, deal, later)
        if needed < soonest:
            total = _moves_to_win(line, deal, index, later, later)
            if total <= left:
                best, soonest, moves = later, needed, total
    step = line.steps[best]
    for place in range(best, index, -1):
        line.steps[place] = line.steps[place - 1]
    line.steps[index] = step
    return moves


@helper
def _moves_of(line: Record, deal: Record, index: int) -> int:
    copy_record(line.trial, line.here)
    return take_step(line.trial, deal, np.int64(line.steps[index]))  # type: ignore[arg-type]


@helper
def _moves_to_win(line: Record, deal: Record, start: int, first: int, skipped: int) -> int:
    """The length from `line.here`, with one step taken first and one skipped, where given."""
    copy_record(line.trial, line.here)
    moves = 0 if first == _NONE else _moves_of(line, deal, first)
    for index in range(start, line.length):
        if moves < ILLEGAL and index != skipped:
            moves += take_step(line.trial, deal, np.int64(line.steps[index]))  # type: ignore[arg-type]
    return moves if moves < ILLEGAL and line.trial.home == ALL_CARDS else ILLEGAL


@inlined
def _delete(line: Record, index: int) -> None:
    line.length -= 1
    for place in range(index, line.length):
        line.steps[place] = line.steps[place + 1]
