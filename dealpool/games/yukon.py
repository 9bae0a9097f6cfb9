"""The rules of Yukon."""

from collections.abc import Sequence
from dataclasses import dataclass

from dealpool.games.cards import ACE, KING, NAMES, Card, is_red, rank_of
from dealpool.games.game import Game, RuleError, locate, target_column
from dealpool.games.moves import DEAL, FOUNDATION, Move
from dealpool.games.table import Table

HEIGHTS = (1, 6, 7, 8, 9, 10, 11)
FACE_DOWN = (0, 1, 2, 3, 4, 5, 6)


@dataclass(frozen=True)
class Yukon(Game):
    family = "yukon"
    has_foundations = True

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
            _check_foundation(table, move.card, source)
            table.send_home(source, 1)
        else:
            _check_build(move.card, target_column(table, source, move.target))
            table.carry(source, row, move.target)


def _check_foundation(table: Table, card: Card, source: int) -> None:
    if table.columns[source][-1] != card:
        raise RuleError("only a column's last card goes to a foundation")
    if rank_of(card) != ACE and card - 1 not in table.home:
        raise RuleError(f"a foundation is built up from the ace, and lacks {NAMES[card - 1]}")


def _check_build(card: Card, column: list[Card]) -> None:
    if not column:
        if rank_of(card) != KING:
            raise RuleError("an empty column takes only a king")
    elif rank_of(column[-1]) != rank_of(card) + 1 or is_red(column[-1]) == is_red(card):
        raise RuleError(
            f"{NAMES[card]} goes only onto a card one rank higher and of the other colour, "
            f"not onto {NAMES[column[-1]]}"
        )
