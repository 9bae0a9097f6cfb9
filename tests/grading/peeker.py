"""A Spider player who cheats a little, to show that the test of blindness can fail."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from dealpool.families import ladder_for
from dealpool.families.spider.one_suit_players import OneSuitPlayers
from dealpool.families.spider.rules import COLUMNS
from dealpool.games import GAMES
from dealpool.grading.players import Scale
from dealpool.kernels.codes import DEAL_CODE, NO_MOVE, unpack_move


class Peeker(NamedTuple):
    """Thinks again if its move would turn up an odd card, which it would see a moment later."""

    scale: Scale
    honest: OneSuitPlayers

    def lay_out(self, table, deal):
        self.honest.lay_out(table.seen, deal)
        for column in range(COLUMNS):
            for row in range(deal.hidden[column]):
                table.peeked[column, row] = deal.columns[column, row]

    def weigh_moves(self, table, chooser):
        self.honest.weigh_moves(table.seen, chooser)
        if chooser.choice not in (NO_MOVE, DEAL_CODE):
            _, source, _ = unpack_move(chooser.choice)
            row = table.seen.hidden[source] - 1
            if row >= 0 and not table.seen.covered[source] and table.peeked[source, row] % 2:
                chooser.weight = 0
                self.honest.weigh_moves(table.seen, chooser)

    def play(self, table, move, deal):
        self.honest.play(table.seen, move, deal)

    def shortfall(self, table):
        return self.honest.shortfall(table.seen)


def peeking_ladder():
    honest = ladder_for(GAMES["spider1"])
    table = np.dtype([("seen", honest.table), ("peeked", np.int8, (COLUMNS, COLUMNS))])
    players = Peeker(honest.players.scale, honest.players)
    return replace(honest, players=players, table=table)
