"""The rules of one-suit Spider."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from dealpool.games.cards import DECK, NAMES, SPADES, Card, suit_of
from dealpool.games.game import Game, RuleError, target_column
from dealpool.games.moves import DEAL, Move
from dealpool.games.table import Table

HEIGHTS = (6, 6, 6, 6, 5, 5, 5, 5, 5, 5)
COLUMNS = len(HEIGHTS)
RUNS = 8
SPADES_DECK = tuple(card for card in DECK if suit_of(card) == SPADES for _ in range(RUNS))


@dataclass(frozen=True)
class Spider(Game):
    @property
    def deck(self) -> tuple[Card, ...]:
        return SPADES_DECK

    @property
    def base(self) -> str:
        return "spider1"

    def lay_out(self, cards: Sequence[Card]) -> Table:
        return Table.dealt(cards, HEIGHTS, [height - 1 for height in HEIGHTS])

    def play(self, table: Table, move: Move) -> None:
        changed = _deal(table) if move == DEAL else _move(table, move)
        for column in changed:
            table.remove_runs(column)


def _deal(table: Table) -> Sequence[int]:
    if not table.stock:
        raise RuleError("the stock is used up")
    if not all(table.columns):
        raise RuleError("the stock is not dealt while a column is empty")
    table.deal_onto(COLUMNS)
    return range(COLUMNS)


def _move(table: Table, move: Move) -> Sequence[int]:
    source, row = _locate_last(table, move)
    if any(under != card + 1 for under, card in pairwise(table.columns[source][row:])):
        raise RuleError("only a run in descending order moves")
    target = target_column(table, source, move.target)
    if target and target[-1] != move.card + 1:
        raise RuleError(
            f"{NAMES[move.card]} goes only onto a card one rank higher, "
            f"not onto {NAMES[target[-1]]}"
        )
    table.carry(source, row, move.target)
    return source, move.target


def _locate_last(table: Table, move: Move) -> tuple[int, int]:
    """Cards repeat, so a move means the last such card in the column that it names."""
    if move.source is None:
        raise RuleError("a move in this game names its source column, as in 7S@2-10")
    if move.source >= COLUMNS:
        raise RuleError(f"there is no column {move.source + 1}")
    from_the_end = table.face_up(move.source)[::-1]
    if move.card not in from_the_end:
        raise RuleError(f"column {move.source + 1} has no face-up {NAMES[move.card]}")
    return move.source, len(table.columns[move.source]) - 1 - from_the_end.index(move.card)


VARIANTS = (Spider(),)
