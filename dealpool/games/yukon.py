"""The rules of Yukon."""

from collections.abc import Sequence
from dataclasses import dataclass

from dealpool.games.building import check_build, check_foundation, check_last
from dealpool.games.cards import Card
from dealpool.games.game import Game, Piles, RuleError, locate, target_column
from dealpool.games.moves import DEAL, FOUNDATION, Move
from dealpool.games.table import Table

HEIGHTS = (1, 6, 7, 8, 9, 10, 11)
FACE_DOWN = (0, 1, 2, 3, 4, 5, 6)


@dataclass(frozen=True)
class Yukon(Game):
    @property
    def piles(self) -> Piles:
        return Piles(foundations=True)

    @property
    def base(self) -> str:
        return "yukon"

    def lay_out(self, cards: Sequence[Card]) -> Table:
        return Table.dealt(cards, HEIGHTS, FACE_DOWN)

    def play(self, table: Table, move: Move) -> None:
        if move == DEAL:
            raise RuleError("this game has no stock")
        source, row = locate(table, move)
        if move.target == FOUNDATION:
            check_last(table.columns[source], move.card, "a foundation")
            check_foundation(table, move.card)
            table.home += table.take(source, 1)
        else:
            check_build(move.card, target_column(table, source, move.target))
            table.carry(source, row, move.target)


VARIANTS = (Yukon(),)
