"""Taking the detours out of a winning line."""

import numpy as np

from dealpool.kernels.codes import (
    NO_SOURCE,
    card_of,
    move_code,
    source_of,
    target_of,
    with_source,
)
from dealpool.kernels.jit import helper
from dealpool.kernels.records import Record, copy_record, record_type
from dealpool.limits import MAX_LINE_MOVES
from dealpool.search.rules import Rules


def line_type(table: np.dtype[np.void]) -> np.dtype[np.void]:
    return record_type(
        length=np.int64,
        moves=(np.int16, MAX_LINE_MOVES),
        keys=(np.int64, MAX_LINE_MOVES + 1),  # of the position before each move
        table=table,
        trial=table,
    )


@helper
def remove_detours(rules: Rules, root: Record, line: Record) -> None:
    """Shorten the line until no position comes twice and no move can be dropped or merged."""
    before = line.length + 1
    while line.length < before:
        before = line.length
        _walk(rules, root, line)


@helper
def _walk(rules: Rules, root: Record, line: Record) -> None:
    """Play through the line once, and take out each detour on the way."""
    copy_record(line.table, root)
    index = 0
    while index < line.length:
        index = _cut_circle(rules, line, index)
        if _wins_without(rules, line, index) or _merge_with_later(rules, line, index):
            _delete(line, index, index + 1)
        else:
            rules.try_move(line.table, np.int64(line.moves[index]))  # type: ignore[arg-type]
            index += 1


@helper
def _cut_circle(rules: Rules, line: Record, index: int) -> int:
    """If the table was like this before, delete the moves since. Give the next move's index."""
    key = line.keys[index] = rules.table_key(line.table, True)
    first = 0
    while line.keys[first] != key:
        first += 1
    if first < index:
        _delete(line, first, index)
    return first


@helper
def _merge_with_later(rules: Rules, line: Record, index: int) -> bool:
    """Let the card's next move start from where the card lies now, if the line then still wins.

    Where moves name no source, dropping the first of the two does that already.
    """
    move = line.moves[index]
    if source_of(move) == NO_SOURCE:
        return False
    for later in range(index + 1, line.length):
        onward = line.moves[later]
        if card_of(onward) == card_of(move) and source_of(onward) == target_of(move):
            direct = move_code(card_of(move), target_of(onward))
            line.moves[later] = with_source(direct, source_of(move))
            if _wins_without(rules, line, index):
                return True
            line.moves[later] = onward
            break
    return False


@helper
def _wins_without(rules: Rules, line: Record, index: int) -> bool:
    """Whether the moves after this one win from the table before it."""
    copy_record(line.trial, line.table)
    for later in range(index + 1, line.length):
        if not rules.try_move(line.trial, np.int64(line.moves[later])):  # type: ignore[arg-type]
            return False
    return rules.has_won(line.trial)


@helper
def _delete(line: Record, first: int, stop: int) -> None:
    line.length -= stop - first
    for index in range(first, line.length):
        line.moves[index] = line.moves[index + stop - first]
