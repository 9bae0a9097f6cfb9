"""Taking the detours out of a winning line."""

from dealpool.kernels.bits import has
from dealpool.kernels.cards import CardSet
from dealpool.kernels.codes import (
    NO_SOURCE,
    card_of,
    pack_move,
    source_of,
    target_of,
)
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import (
    Array,
    Position,
    Struct,
    local_copy,
    local_record,
    sized,
)
from dealpool.limits import MAX_LINE_MOVES
from dealpool.search.call import CodedLine, move_at
from dealpool.search.rules import Replays


class _Past(Struct):
    keys: Array[int] = sized(MAX_LINE_MOVES + 1)  # of the position before each move


@helper
def remove_detours(
    rules: Replays[Position], root: Position, line: CodedLine, needed: CardSet = 0
) -> None:
    """Shorten the line until no position comes twice and no move can be dropped or merged.

    To save time, `needed` may give a set of cards whose moves are known to be needed.
    """
    past, before = local_record(_Past), line.length + 1
    while line.length < before:
        before, index, table = line.length, 0, local_copy(root)
        while index < line.length:
            index = _cut_circle(past, rules.table_key(table, True), line, index)
            may_go = not has(needed, card_of(move_at(line, index)))
            if may_go and (
                _wins_without(rules, table, line, index) or _merges(rules, table, line, index)
            ):
                delete_moves(line, index, index + 1)
            else:
                rules.try_move(table, move_at(line, index))
                index += 1


@inlined
def _cut_circle(past: _Past, key: int, line: CodedLine, index: int) -> int:
    """If the position before move `index` came earlier in the line, delete the moves in between.

    `key` is that position's, and is noted in `past`. Gives the move's new index.
    """
    past.keys[index] = key
    first = 0
    while past.keys[first] != key:
        first += 1
    if first < index:
        delete_moves(line, first, index)
    return first


@inlined
def _merges(rules: Replays[Position], table: Position, line: CodedLine, index: int) -> bool:
    """Whether the line still wins if move `index` is merged into the same card's next move.

    If so, that later move is changed, and the caller deletes this one: 7S@1-4 and then 7S@4-9
    become 7S@1-9. Where moves name no source, dropping the first of the two does that already.
    """
    move = move_at(line, index)
    if source_of(move) == NO_SOURCE:
        return False
    for later in range(index + 1, line.length):
        onward = move_at(line, later)
        if card_of(onward) == card_of(move) and source_of(onward) == target_of(move):
            line.moves[later] = pack_move(card_of(move), source_of(move), target_of(onward))
            if _wins_without(rules, table, line, index):
                return True
            line.moves[later] = onward
            break
    return False


@helper
def _wins_without(rules: Replays[Position], table: Position, line: CodedLine, index: int) -> bool:
    """Whether the line still wins without move `index`. `table` is the position before it."""
    trial = local_copy(table)
    for later in range(index + 1, line.length):
        if not rules.try_move(trial, move_at(line, later)):
            return False
    return rules.has_won(trial)


@helper
def delete_moves(line: CodedLine, first: int, stop: int) -> None:
    """Delete the moves from index `first` up to but not including `stop`."""
    line.length -= stop - first
    for index in range(first, line.length):
        line.moves[index] = line.moves[index + stop - first]
