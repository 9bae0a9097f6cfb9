"""The rules of Yukon."""

from collections.abc import Sequence
from dataclasses import dataclass

from dealpool.games.building import play_from_column
from dealpool.games.cards import Card
from dealpool.games.game import Game, Piles, RuleError
from dealpool.games.moves import DEAL, Move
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
        play_from_column(table, move)


VARIANTS = (Yukon(),)
