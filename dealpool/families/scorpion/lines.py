"""Editing lines: writing a schedule out as moves, changing a move, and removing detours.

A card *joins* its parent, the next higher of its suit, or *parks* in a space. A *schedule* is a
winning order of such moves, without their columns: see `schedule`. A card is *loose* until it
lies where it will end.
"""

from typing import NamedTuple

from dealpool.families.scorpion.position import (
    TABLE,
    Position,
    can_deal,
    can_join,
    can_park,
    column_of,
    is_won,
    play,
    position_key,
)
from dealpool.families.scorpion.rules import COLUMNS
from dealpool.families.scorpion.schedule import Schedule
from dealpool.games.cards import Card
from dealpool.kernels.bits import bit, has, lowest, mix
from dealpool.kernels.cards import KINGS
from dealpool.kernels.codes import DEAL_CODE, NO_MOVE, Code, card_of, move_code, target_of
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import local_copy, local_record
from dealpool.search.call import CodedLine, append, move_at
from dealpool.search.detours import remove_detours

MOST_MOVES = 512
"""The longest line that the search writes, or that is edited."""

_NEEDLESS = -2  # in place of a move whose card already lies where it will end


@inlined
def join_code(position: Position, card: Card) -> Code:
    """The move that puts a card on its parent."""
    return move_code(card, column_of(position, card + 1))


@helper
def append_schedule(line: CodedLine, position: Position, schedule: Schedule) -> None:
    """Add a schedule's moves to the line, playing them on the position to find their columns."""
    for index in range(schedule.length):
        card = schedule.cards[index]
        if schedule.onto[index] == TABLE:
            code = move_code(card, lowest(position.spaces))
        else:
            code = join_code(position, card)
        append(line, code)
        play(position, code)


class _LenientRules(NamedTuple):
    """Rules for `remove_detours`. Dropping a move shifts piles, so later moves are `_adapted`."""

    columns: int

    def try_move(self, table: Position, move: Code) -> bool:
        """Make the move, or what it has to become here. False if nothing fits."""
        code = _adapted(table, move)
        if code >= 0:  # It is neither `NO_MOVE` nor `_NEEDLESS`.
            play(table, code)
        return code != NO_MOVE

    def has_won(self, table: Position) -> bool:
        return is_won(table)

    def table_key(self, table: Position, is_exact: bool) -> int:
        """A hash that also tells the columns apart, by their last cards."""
        key = position_key(table)
        for column in range(self.columns):
            rotated = key << 6 ^ key >> 58  # by the six bits of a card, of the key's 64
            key = rotated ^ table.top[column]
        return mix(key)


@helper
def tidy(start: Position, line: CodedLine) -> None:
    """Remove the detours from a line that wins from the position `start`.

    A card that moves only once and is no king needs that move, so dropping it is not tried.
    """
    moved = moved_again = 0
    for index in range(line.length):
        moved_again |= moved & bit(card_of(move_at(line, index)))
        moved |= bit(card_of(move_at(line, index)))
    before, needed = line.length, moved & ~moved_again & ~KINGS
    remove_detours(_LenientRules(COLUMNS), start, line, needed)
    if line.length < before:
        insert_move(start, line, 0, NO_MOVE)  # This only adapts the moves that are left.


@helper
def insert_move(here: Position, line: CodedLine, index: int, new: Code) -> bool:
    """Put the move `new` before the one at `index`, if the line still wins. Say whether it does.

    `here` is the position at that point. The later moves are rewritten to fit, and with `NO_MOVE`
    that is all that happens.
    """
    trial, draft = local_copy(here), local_record(CodedLine)
    draft.length = 0
    if new != NO_MOVE:
        append(draft, new)
        play(trial, new)
    for later in range(index, line.length):
        code = _adapted(trial, move_at(line, later))
        if code == NO_MOVE:
            return False
        if code != _NEEDLESS:
            append(draft, code)
            play(trial, code)
    if not is_won(trial) or index + draft.length > MOST_MOVES:
        return False
    line.length = index
    for place in range(draft.length):
        append(line, draft.moves[place])
    return True


@inlined
def _adapted(position: Position, code: Code) -> Code:
    """A move of an edited line, changed if need be to fit the position that it now meets.

    That is the move itself if it is legal, or else its card's join or park. Failing those, it is
    `_NEEDLESS` if the card lies where it will end, and else `NO_MOVE`.
    """
    if code == DEAL_CODE:
        return code if can_deal(position) else NO_MOVE
    card = card_of(code)
    if has(can_park(position), card) and has(position.spaces, target_of(code)):
        return code
    if has(can_join(position), card):
        return join_code(position, card)
    if has(can_park(position) & position.loose & ~position.bottoms, card):
        return move_code(card, lowest(position.spaces))
    return NO_MOVE if has(position.loose, card) else _NEEDLESS
