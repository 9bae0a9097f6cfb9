"""The rules of Klondike, drawing one card or three, with its house rules."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

from dealpool.games.building import can_build, check_build, check_foundation, play_from_column
from dealpool.games.cards import NAMES, Card
from dealpool.games.game import Game, Piles, RuleError, deal_to_waste, target_column
from dealpool.games.moves import DEAL, FOUNDATION, Move
from dealpool.games.table import Table

HEIGHTS = (1, 2, 3, 4, 5, 6, 7)
COLUMNS = len(HEIGHTS)
STOCK_SIZE = 24


@dataclass(frozen=True)
class Klondike(Game):
    draw: int
    passes: int | None = None
    """How many times the player may go through the stock, where that is limited."""
    cards_come_back: bool = True
    """Whether a card may move from its foundation back to a column."""

    @property
    def base(self) -> str:
        return f"klondike{self.draw}"

    @property
    def name(self) -> str:
        passes = "" if self.passes is None else f"-{self.passes}pass"
        return self.base + passes + ("" if self.cards_come_back else "-noback")

    @property
    def piles(self) -> Piles:
        return Piles(foundations=True, waste=True)

    def lay_out(self, cards: Sequence[Card]) -> Table:
        table = Table.dealt(cards, HEIGHTS, [height - 1 for height in HEIGHTS])
        table.passes = None if self.passes is None else self.passes - 1
        return table

    def stage(self, table: Table) -> Hashable:
        """Progress that cannot be undone: no card turns face down again, or rejoins the stock."""
        return sum(table.hidden), len(table.stock) + len(table.waste), table.passes

    def faults(self, table: Table) -> Iterator[str]:
        """Face-up cards must be in sequence, since a column is dealt only one of them."""
        for column in range(len(table.columns)):
            if not all(can_build(card, under) for under, card in pairwise(table.face_up(column))):
                yield f"the face-up cards of column {column + 1} are out of sequence"

    def play(self, table: Table, move: Move) -> None:
        if move == DEAL:
            deal_to_waste(table, self.draw)
        elif move.source is None and move.card in table.waste:
            _play_from_waste(table, move)
        elif move.source is None and move.card in table.home:
            self._bring_back(table, move)
        else:
            play_from_column(table, move)

    def _bring_back(self, table: Table, move: Move) -> None:
        """Play a foundation's top card back to a column."""
        if move.target == FOUNDATION:
            raise RuleError(f"{NAMES[move.card]} is already on its foundation")
        if not self.cards_come_back:
            raise RuleError("no card comes back from a foundation")
        if move.card not in table.foundation_tops():
            raise RuleError("only the top card of a foundation comes back")
        target = target_column(table, None, move.target)
        check_build(move.card, target)
        table.home.remove(move.card)
        target.append(move.card)


def _play_from_waste(table: Table, move: Move) -> None:
    if move.card != table.waste[-1]:
        raise RuleError(f"only the top card of the waste, {NAMES[table.waste[-1]]}, is played")
    if move.target == FOUNDATION:
        check_foundation(table, move.card)
        table.home.append(table.waste.pop())
    else:
        target = target_column(table, None, move.target)
        check_build(move.card, target)
        target.append(table.waste.pop())


VARIANTS = tuple(Klondike(*rules) for rules in product((1, 3), (None, 1, 2, 3), (True, False)))
