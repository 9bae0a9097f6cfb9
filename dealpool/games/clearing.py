"""The rules shared by games in which nothing is built: free cards leave until the layout is clear.

A card is *free* when no other overlaps it.
"""

from abc import abstractmethod
from collections.abc import Iterator

from dealpool.games.cards import NAMES, Card, listed
from dealpool.games.game import Game, RuleError, find_face_up
from dealpool.games.moves import Move
from dealpool.games.shape import Shape
from dealpool.games.table import Table


class Clearing(Game):
    """A game that is won by clearing its layout, such as Golf or Pyramid.

    With a `shape`, each of the table's columns is one place, and holds one card or none.
    """

    @property
    @abstractmethod
    def layout(self) -> Shape:
        """The places that are dealt to, even if the table holds them as ordinary columns."""

    @property
    def shape(self) -> Shape | None:
        return self.layout

    @property
    def removes_runs(self) -> bool:
        return False

    @property
    def hides_covered_cards(self) -> bool:
        """Whether a card lies face down until it is free."""
        return False

    def is_won(self, table: Table) -> bool:
        return not any(table.columns)

    def faults(self, table: Table) -> Iterator[str]:
        """A card cannot be gone while another still overlaps its place."""
        if self.shape and len(table.columns) == len(self.shape.places):
            for place, (row, _) in enumerate(self.shape.places):
                if not table.columns[place] and self.covering(table, place):
                    yield f"a card of row {row + 1} is gone from under one of row {row + 2}"
                    return

    def covering(self, table: Table, column: int) -> list[Card]:
        """The cards that overlap a column's last card."""
        over = self.shape.over[column] if self.shape else ()
        return [card for other in over for card in table.columns[other]]

    def cards_under(self, table: Table, card: Card) -> set[Card]:
        """The cards of the layout that cannot be free until this one has gone."""
        if (found := table.find(card)) is None:
            return set()
        column, row = found
        columns = [*self.shape.under[column]] if self.shape else []
        for other in columns:  # The list grows as it is read.
            columns += {*self.layout.under[other]} - {*columns}
        return {*table.columns[column][:row], *(c for o in columns for c in table.columns[o])}

    def free_cards(self, table: Table) -> list[Card]:
        ends = ((column, cards[-1]) for column, cards in enumerate(table.columns) if cards)
        return [card for column, card in ends if not self.covering(table, column)]

    def column_of_free(self, table: Table, card: Card) -> int:
        """The column that ends in this card. Raises `RuleError` unless the card is free."""
        column, row = find_face_up(table, Move(card, 0))
        if covering := table.columns[column][row + 1 : row + 2] or self.covering(table, column):
            raise RuleError(f"{NAMES[card]} is not free: it lies under {listed(covering, 'and')}")
        return column

    def take(self, table: Table, column: int) -> Card:
        """Lift a free card, and turn up those that it leaves free."""
        card = table.columns[column].pop()
        for other in self.layout.under[column] if self.hides_covered_cards else ():
            if not self.covering(table, other):
                table.hidden[other] = 0
        return card


def check_no_source(move: Move) -> None:
    if move.source is not None:
        raise RuleError("a move in this game names no source column")
