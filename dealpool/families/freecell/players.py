"""The players of FreeCell. Nothing is hidden, so what limits them is how far they look ahead.

None of them takes a card from a column a second time, except home, until the table looks better
than it ever has. So they do not go round in circles, and a player who runs out of ideas has lost.
"""

from typing import NamedTuple

import numpy as np

from dealpool.families.freecell.judging import Weights, disorder_of, offer_moves_of
from dealpool.families.freecell.position import POSITION, add_card, clear_table, make_move
from dealpool.games.freecell import COLUMNS, FreeCell
from dealpool.games.moves import FOUNDATION
from dealpool.grading.choice import consider
from dealpool.grading.ladder import Ladder
from dealpool.grading.players import Scale
from dealpool.grading.rounds import Records, rate
from dealpool.kernels.bits import bit, has
from dealpool.kernels.cards import ALL_CARDS, CARDS
from dealpool.kernels.codes import NO_MOVE, card_of, target_of
from dealpool.kernels.jit import helper, inlined, kernel
from dealpool.kernels.records import Record, copy_record, record_type

_WEIGHTS = Weights(10, 39, 2, 1, 1, 6, 22, 29, 54, 20, 28, 5, 1, 3)
_STUCK = 100  # what one who foresees having no move takes off the gain
_NEVER = -10_000  # in the place of a gain
_A_POINT = 20  # of a move's score, in units of disorder
_TOP_SCORE = 6

# Each card could go to a space, and fewer than that anywhere else.
_OFFERS = record_type(count=np.int64, moves=(np.int16, 2 * CARDS), gains=(np.int16, 2 * CARDS))
_TABLE = record_type(
    position=POSITION,
    least_disorder=np.int64,
    moved=np.int64,  # the cards that have moved since then
    # Room to think in.
    offers=_OFFERS,
    imagined=POSITION,
    replies=_OFFERS,
)


def ladder(game: FreeCell) -> Ladder:
    return Ladder(game, _PLAYERS[game.cells], _TABLE, _rate)


class FreeCellPlayers(NamedTuple):
    scale: Scale
    cells: int
    sight: int
    """How many moves past its own a player who takes care foresees."""
    noticed: int
    """A move that looks so much worse than the best is not thought of."""

    def lay_out(self, table: Record, deal: Record) -> None:
        clear_table(table.position, COLUMNS, self.cells)
        for column in range(COLUMNS):
            for row in range(deal.heights[column]):
                add_card(table.position, int(np.int64(deal.columns[column, row])), column)
        table.least_disorder = disorder_of(table.position, _WEIGHTS)

    def weigh_moves(self, table: Record, chooser: Record) -> None:
        offers = table.offers
        best = _list_moves(table.position, table.moved, offers)
        if best == NO_MOVE:
            return
        _keep_those_near(offers, offers.gains[best] - self.noticed)
        if chooser.care and offers.count > 1:
            for index in range(offers.count):
                move, gain = offers.moves[index], offers.gains[index]
                offers.gains[index] = _foresee(table, self.sight, move, gain)
        _consider_all(offers, chooser)

    def play(self, table: Record, move: int, deal: Record) -> None:
        make_move(table.position, move)
        table.moved |= bit(card_of(move))
        disorder = disorder_of(table.position, _WEIGHTS)
        if disorder < table.least_disorder:
            table.least_disorder, table.moved = disorder, 0

    def is_won(self, table: Record) -> bool:
        return bool(table.position.home == ALL_CARDS)


# Fewer cells leave fewer moves to think about, so the players think harder about them.
_PLAYERS = {
    4: FreeCellPlayers(Scale(12, 22, 38, par=90, most_rounds=6), cells=4, sight=2, noticed=32),
    3: FreeCellPlayers(Scale(32, 50, 72, par=90, most_rounds=4), cells=3, sight=2, noticed=48),
    2: FreeCellPlayers(Scale(64, 80, 95, par=90, most_rounds=6), cells=2, sight=2, noticed=80),
    1: FreeCellPlayers(Scale(65, 84, 96, par=90, most_rounds=8), cells=1, sight=6, noticed=120),
}


@helper
def _list_moves(position: Record, moved: int, offers: Record) -> int:
    """Give the index of the best offer that a player would take, or `NO_MOVE`."""
    offers.count = 0
    offer_moves_of(position, _WEIGHTS, offers)
    best, most = NO_MOVE, _NEVER
    for index in range(offers.count):
        move = offers.moves[index]
        if has(moved & ~position.cells, card_of(move)) and target_of(move) != FOUNDATION:
            offers.gains[index] = _NEVER
        if offers.gains[index] > most:
            best, most = index, offers.gains[index]
    return best


@inlined
def _keep_those_near(offers: Record, least: int) -> None:
    kept = 0
    for index in range(offers.count):
        offers.moves[kept], offers.gains[kept] = offers.moves[index], offers.gains[index]
        kept += offers.gains[index] >= least
    offers.count = kept


@helper
def _foresee(table: Record, sight: int, first: int, gain: int) -> int:
    """The gain of a move and of the most obvious ones after it."""
    copy_record(table.imagined, table.position)
    move, moved, replies = int(np.int64(first)), table.moved, table.replies
    for _ in range(sight):
        make_move(table.imagined, move)
        moved |= bit(card_of(move))
        best = _list_moves(table.imagined, moved, replies)
        if best == NO_MOVE:
            return gain - _STUCK
        move = replies.moves[best]
        gain += replies.gains[best]
    return gain


@inlined
def _consider_all(offers: Record, chooser: Record) -> None:
    most = _NEVER
    for index in range(offers.count):
        most = max(most, offers.gains[index])
    for index in range(offers.count):
        score = _TOP_SCORE - (most - offers.gains[index]) // _A_POINT
        consider(chooser, offers.moves[index], score)


@kernel
def _rate(
    players: FreeCellPlayers, deals: Records, tables: Records, tallies: Records, journal: Records
) -> int:
    return rate(players, deals[0], tables, tallies[0], journal)
