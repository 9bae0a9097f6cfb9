"""The rules of FreeCell, with four cells or fewer."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from dealpool.games.building import can_build, check_build, check_foundation, check_last
from dealpool.games.cards import NAMES, Card
from dealpool.games.game import Game, Piles, RuleError, find_face_up, target_column
from dealpool.games.moves import CELL, DEAL, FOUNDATION, Line, Move, parse_line
from dealpool.games.standard_notation import read_standard_line
from dealpool.games.table import Table

HEIGHTS = (7, 7, 7, 7, 6, 6, 6, 6)
COLUMNS = len(HEIGHTS)
MOST_CELLS = 4


@dataclass(frozen=True)
class FreeCell(Game):
    cells: int = MOST_CELLS

    @property
    def base(self) -> str:
        return "freecell"

    @property
    def name(self) -> str:
        fewer = "-1cell" if self.cells == 1 else f"-{self.cells}cells"
        return self.base if self.cells == MOST_CELLS else self.base + fewer

    @property
    def piles(self) -> Piles:
        return Piles(foundations=True, cells=self.cells)

    def lay_out(self, cards: Sequence[Card]) -> Table:
        return Table.dealt(cards, HEIGHTS, [0] * COLUMNS)

    def stage(self, table: Table) -> Hashable:
        return len(table.home)

    def read_line(self, start: Table, text: str) -> Line:
        line = read_standard_line(self, start, text)
        return parse_line(text) if line is None else line

    def play(self, table: Table, move: Move) -> None:
        if move == DEAL:
            raise RuleError("this game has no stock")
        if move.source is None and move.card in table.cells:
            _leave_cell(table, move)
            return
        source, row = find_face_up(table, move)
        if move.target == FOUNDATION:
            check_last(table.columns[source], move.card, "a foundation")
            check_foundation(table, move.card)
            table.home += table.take(source, 1)
        elif move.target == CELL:
            check_last(table.columns[source], move.card, "a free cell")
            if len(table.cells) == self.cells:
                raise RuleError("no cell is free")
            table.cells += table.take(source, 1)
        else:
            target = target_column(table, source, move.target)
            check_build(move.card, target, any_card_to_space=True)
            self._check_run(table, table.columns[source][row:], target)
            table.carry(source, row, move.target)

    def _check_run(self, table: Table, run: list[Card], target: list[Card]) -> None:
        """Raise `RuleError` unless the cards are a run, and could be moved one at a time.

        The free cells allow one card more than their number, and each other space doubles that.
        """
        if not all(can_build(card, under) for under, card in pairwise(run)):
            raise RuleError("only a run that goes down in alternating colours moves")
        spaces = table.columns.count([]) - (not target)
        room = (self.cells - len(table.cells) + 1) << spaces
        if len(run) > room:
            raise RuleError(
                f"the run has {len(run)} cards, and the free cells and empty columns move {room}"
            )


def _leave_cell(table: Table, move: Move) -> None:
    """Play a card from its cell to its foundation or a column."""
    if move.target == CELL:
        raise RuleError(f"{NAMES[move.card]} is already in a cell")
    if move.target == FOUNDATION:
        check_foundation(table, move.card)
        pile = table.home
    else:
        pile = target_column(table, None, move.target)
        check_build(move.card, pile, any_card_to_space=True)
    table.cells.remove(move.card)
    pile.append(move.card)


VARIANTS = tuple(FreeCell(cells) for cells in range(MOST_CELLS, 0, -1))
