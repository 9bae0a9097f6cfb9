"""The moves of one-suit Spider, on a table of `piles.PILES`."""

from dealpool.games.cards import RUN_LENGTH
from dealpool.games.spider import COLUMNS
from dealpool.kernels.codes import DEAL_CODE, unpack_move
from dealpool.kernels.jit import helper
from dealpool.kernels.piles import (
    HOME,
    NOWHERE,
    STOCK,
    card_at,
    carry,
    end,
    first_face_up,
    height,
    last_card,
)
from dealpool.kernels.records import Record


@helper
def run_start(table: Record, column: int) -> int:
    """The place of the highest card that can leave a column. An empty one has only its end."""
    place = end(table, column) - (height(table, column) > 0)
    first = first_face_up(table, column)
    while place > first and card_at(table, place - 1) == card_at(table, place) + 1:
        place -= 1
    return place


@helper
def first_space(table: Record) -> int:
    for column in range(COLUMNS):
        if not height(table, column):
            return column
    return NOWHERE


@helper
def can_deal(table: Record) -> bool:
    return height(table, STOCK) > 0 and first_space(table) == NOWHERE


@helper
def make_move(table: Record, move: int) -> bool:
    """Make a move if it is legal, and say whether it was."""
    if move == DEAL_CODE:
        return _deal(table)
    card, source, target = unpack_move(move)
    if source == target or not height(table, source):
        return False
    if height(table, target) and last_card(table, target) != card + 1:
        return False
    place = end(table, source) - 1 - (card - last_card(table, source))
    if not run_start(table, source) <= place < end(table, source):
        return False
    carry(table, source, place, target)
    _remove_run(table, target)
    return True


@helper
def _deal(table: Record) -> bool:
    if not can_deal(table):
        return False
    for column in range(COLUMNS):
        carry(table, STOCK, end(table, STOCK) - 1, column)
        _remove_run(table, column)
    return True


@helper
def _remove_run(table: Record, column: int) -> None:
    """A run leaves with the card that completes it, so no other can lie hidden beneath."""
    place = run_start(table, column)
    if end(table, column) - place == RUN_LENGTH:
        carry(table, column, place, HOME)
