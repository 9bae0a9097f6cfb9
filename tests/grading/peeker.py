"""A Spider player who cheats a little, to show that the test of blindness can fail."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dealpool.compiled.jit import kernel
from dealpool.games import GAMES
from dealpool.games.spider import COLUMNS
from dealpool.grading import ladder_for
from dealpool.grading.choice import unpack_move
from dealpool.grading.players import Scale
from dealpool.grading.rounds import rate
from dealpool.grading.spider import SpiderPlayers


class Peeker(NamedTuple):
    """Thinks again if its move would turn up an odd card, which it would see a moment later."""

    scale: Scale
    honest: SpiderPlayers

    def lay_out(self, table, deal):
        self.honest.lay_out(table.seen, deal)
        for column in range(COLUMNS):
            for row in range(deal.hidden[column]):
                table.peeked[column, row] = deal.columns[column, row]

    def weigh_moves(self, table, mind):
        self.honest.weigh_moves(table.seen, mind)
        if mind.choice >= 0:
            _, source, _ = unpack_move(mind.choice)
            row = table.seen.hidden[source] - 1
            if row >= 0 and not table.seen.covered[source] and table.peeked[source, row] % 2:
                mind.weight = 0
                self.honest.weigh_moves(table.seen, mind)

    def play(self, table, move, deal):
        self.honest.play(table.seen, move, deal)

    def is_won(self, table):
        return self.honest.is_won(table.seen)


@kernel
def _rate(players, deals, tables, sittings, journal):
    return rate(players, deals[0], tables, sittings[0], journal)


def peeking_ladder():
    honest = ladder_for(GAMES["spider1"])
    table = np.dtype([("seen", honest.table), ("peeked", np.int8, (COLUMNS, COLUMNS))])
    players = Peeker(honest.players.scale, honest.players)
    return replace(honest, players=players, table=table, rate=_rate)
