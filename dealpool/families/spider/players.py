"""The players of one-suit Spider.

They split a run only to put its lower part on a run that starts higher, or to fill the spaces
before a deal, so they do not go round in circles.
"""

from typing import NamedTuple

import numpy as np

from dealpool.games.cards import ACE, KING, RUN_LENGTH, SPADES
from dealpool.games.spider import COLUMNS, HEIGHTS, RUNS, SPADES_DECK, Spider
from dealpool.grading.choice import consider, has_choice, throw
from dealpool.grading.ladder import Ladder
from dealpool.grading.players import Scale
from dealpool.grading.rounds import Records, rate
from dealpool.kernels.bits import bit, has, lowest
from dealpool.kernels.codes import DEAL_CODE, pack_move, unpack_move
from dealpool.kernels.jit import helper, inlined, kernel
from dealpool.kernels.records import Record

_SCALE = Scale(medium=16, hard=22, expert=33, par=120, most_rounds=24)

# What a move scores if it ...
_TURNS_UP = 3
_EMPTIES = 3
_FREES_A_PARENT = 4  # uncovers a card that another run can then come to
_BURIES = -1  # lands on a column that has hidden cards
_RANKS_A_POINT = 3  # High cards go first, while the lower ones can still follow them.

_OVERLOOKS = 16  # On one turn in this many, the careless player deals with moves still to make.

_STOCK_SIZE = len(SPADES_DECK) - sum(HEIGHTS)
_DEALS = _STOCK_SIZE // COLUMNS
_ACE = SPADES * RUN_LENGTH + ACE
_KING = SPADES * RUN_LENGTH + KING
_NO_CARD = 0

_TABLE = np.dtype(
    [
        ("high", np.int8, (COLUMNS,)),  # the first card of each column's last run
        ("low", np.int8, (COLUMNS,)),  # its last card
        ("covered", np.int8, (COLUMNS,)),  # how many face-up runs lie under it: one a deal, at most
        ("covered_high", np.int8, (COLUMNS, _DEALS)),
        ("covered_low", np.int8, (COLUMNS, _DEALS)),
        ("hidden", np.int8, (COLUMNS,)),
        ("dealt", np.int8),  # cards of the stock
        ("runs_home", np.int8),
        ("is_filling", np.bool_),  # A run has been split to fill a space, so that the stock can go.
    ]
)


def ladder(game: Spider) -> Ladder:
    return Ladder(game, SpiderPlayers(_SCALE), _TABLE, _rate)


class SpiderPlayers(NamedTuple):
    scale: Scale

    def lay_out(self, table: Record, deal: Record) -> None:
        for column in range(COLUMNS):
            table.hidden[column] = deal.heights[column]
            _uncover(table, column, deal)

    def weigh_moves(self, table: Record, chooser: Record) -> None:
        spaces = _columns_ending_in(table, _NO_CARD)
        may_deal = table.dealt < _STOCK_SIZE and not spaces
        # One suit forgives almost any move, so the careless player's fault is to overlook them.
        if may_deal and not chooser.care and throw(chooser, _OVERLOOKS) == 0:
            consider(chooser, DEAL_CODE, 0)
            return
        if not table.is_filling:
            _weigh_builds(table, chooser)
            if not has_choice(chooser):
                _weigh_splits(table, chooser)
        if spaces and not has_choice(chooser):
            _weigh_moves_to_a_space(table, chooser, lowest(spaces))
        if may_deal and not has_choice(chooser):
            consider(chooser, DEAL_CODE, 0)

    def play(self, table: Record, move: int, deal: Record) -> None:
        if move == DEAL_CODE:
            for column in range(COLUMNS):
                card = deal.stock[table.dealt + column]
                _put_down(table, card, card, column, deal)
            table.dealt += COLUMNS
            table.is_filling = False
            return
        card, source, target = unpack_move(move)
        low = table.low[source]
        if card == table.high[source]:
            _uncover(table, source, deal)
        else:
            table.low[source] = card + 1
            table.is_filling = table.low[target] == _NO_CARD
        _put_down(table, card, low, target, deal)

    def is_won(self, table: Record) -> bool:
        return bool(table.runs_home == RUNS)


@helper
def _put_down(table: Record, high: int, low: int, column: int, deal: Record) -> None:
    if table.low[column] != high + 1:
        if table.low[column] != _NO_CARD:
            table.covered_high[column, table.covered[column]] = table.high[column]
            table.covered_low[column, table.covered[column]] = table.low[column]
            table.covered[column] += 1
        table.high[column] = high
    table.low[column] = low
    if table.high[column] == _KING and low == _ACE:
        table.runs_home += 1
        _uncover(table, column, deal)


@helper
def _uncover(table: Record, column: int, deal: Record) -> None:
    """Take a column's last run off it."""
    if table.covered[column]:
        table.covered[column] -= 1
        table.high[column] = table.covered_high[column, table.covered[column]]
        table.low[column] = table.covered_low[column, table.covered[column]]
    elif table.hidden[column]:
        table.hidden[column] -= 1
        table.high[column] = table.low[column] = deal.columns[column, table.hidden[column]]
    else:
        table.high[column] = table.low[column] = _NO_CARD


@inlined
def _columns_ending_in(table: Record, card: int) -> int:
    columns = 0
    for column in range(COLUMNS):
        columns |= (table.low[column] == card) << column
    return columns


@inlined
def _weigh_builds(table: Record, chooser: Record) -> None:
    """Moves of a whole run onto a parent."""
    ends = sources = 0
    for column in range(COLUMNS):
        ends |= bit(table.low[column])
    for column in range(COLUMNS):
        sources |= has(ends, table.high[column] + 1) << column
    while sources:
        source = lowest(sources)
        sources &= sources - 1
        card = table.high[source]
        score = (
            _score_leaving(table, source) + (card - _KING) // _RANKS_A_POINT if chooser.care else 0
        )
        targets = _columns_ending_in(table, card + 1)
        while targets:
            target = lowest(targets)
            targets &= targets - 1
            buries = table.hidden[target] > 0
            consider(chooser, pack_move(card, source, target), score + buries * _BURIES)


@inlined
def _weigh_splits(table: Record, chooser: Record) -> None:
    """Moves of a run's lower part onto a run that starts higher."""
    for source in range(COLUMNS):
        high, low = table.high[source], table.low[source]
        if low == high:
            continue
        for target in range(COLUMNS):
            if low < table.low[target] <= high < table.high[target]:
                consider(chooser, pack_move(table.low[target] - 1, source, target), 0)


@inlined
def _weigh_moves_to_a_space(table: Record, chooser: Record, space: int) -> None:
    for source in range(COLUMNS):
        if table.covered[source] or table.hidden[source]:
            move = pack_move(table.high[source], source, space)
            consider(chooser, move, _score_leaving(table, source))
    if has_choice(chooser) or table.dealt == _STOCK_SIZE:
        return
    for source in range(COLUMNS):
        if table.low[source] != table.high[source]:
            consider(chooser, pack_move(table.low[source], source, space), 0)


@helper
def _score_leaving(table: Record, source: int) -> int:
    if not table.covered[source]:
        return _TURNS_UP if table.hidden[source] else _EMPTIES
    child = table.covered_low[source, table.covered[source] - 1] - 1
    frees_a_parent = False
    for column in range(COLUMNS):
        frees_a_parent |= table.high[column] == child
    return frees_a_parent * _FREES_A_PARENT


@kernel
def _rate(
    players: SpiderPlayers, deals: Records, tables: Records, tallies: Records, journal: Records
) -> int:
    return rate(players, deals[0], tables, tallies[0], journal)
