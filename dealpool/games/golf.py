"""The rules of Golf, with its house rules, and of TriPeaks, which is Golf on another layout."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dealpool.games.cards import ACE, KING, NAMES, Card, rank_of
from dealpool.games.clearing import Clearing, check_no_source
from dealpool.games.game import Piles, RuleError
from dealpool.games.moves import DEAL, WASTE, Move
from dealpool.games.shape import Shape
from dealpool.games.table import Table

COLUMNS, ROWS = 7, 5
# Each row is its places' offsets from the left, in half cards.
GRID = Shape.of(*[range(0, 14, 2)] * ROWS)
PEAKS = Shape.of((3, 9, 15), (2, 4, 8, 10, 14, 16), range(1, 18, 2), range(0, 19, 2))


@dataclass(frozen=True)
class Golf(Clearing):
    """A free card goes onto the waste if it is one rank from the top card there."""

    has_peaks: bool = False
    """TriPeaks: three peaks, mostly face down, in the place of seven open columns."""
    wraps: bool = False
    """Whether king and ace are neighbours."""
    dead_king: bool = False
    """Whether nothing but a deal covers a king."""

    @property
    def base(self) -> str:
        return "tripeaks" if self.has_peaks else "golf"

    @property
    def name(self) -> str:
        rules = "-wrap" * self.wraps + "-deadking" * self.dead_king
        return self.base if self.has_peaks else self.base + rules

    @property
    def piles(self) -> Piles:
        return Piles(waste=True)

    @property
    def layout(self) -> Shape:
        return PEAKS if self.has_peaks else GRID

    @property
    def shape(self) -> Shape | None:
        return PEAKS if self.has_peaks else None

    @property
    def hides_covered_cards(self) -> bool:
        return self.has_peaks

    def lay_out(self, cards: Sequence[Card]) -> Table:
        if self.has_peaks:
            table = Table.placed(cards, [int(bool(over)) for over in PEAKS.over])
        else:
            table = Table.dealt(cards, [ROWS] * COLUMNS, [0] * COLUMNS)
        table.waste.append(table.stock.pop(0))
        return table

    def faults(self, table: Table) -> Iterator[str]:
        yield from super().faults(table)
        if not table.waste:
            yield "it has no card on the waste (write its top card after Waste:)"

    def follows(self, card: Card, top: Card) -> bool:
        """Whether a card may be played onto this top card of the waste."""
        gap = abs(rank_of(card) - rank_of(top))
        is_neighbour = gap == 1 or (self.wraps and gap == KING - ACE)
        return is_neighbour and not (self.dead_king and rank_of(top) == KING)

    def play(self, table: Table, move: Move) -> None:
        if move == DEAL:
            if not table.stock:
                raise RuleError("the stock is used up")
            table.waste.append(table.stock.pop(0))
            return
        check_no_source(move)
        if move.target != WASTE:
            raise RuleError("a card goes only to the waste, as in 7H-W")
        if move.card in table.waste:
            raise RuleError(f"{NAMES[move.card]} is already in the waste")
        column = self.column_of_free(table, move.card)
        if not self.follows(move.card, table.waste[-1]):
            raise RuleError(self._why_it_does_not_follow(move.card, table.waste[-1]))
        table.waste.append(self.take(table, column))

    def _why_it_does_not_follow(self, card: Card, top: Card) -> str:
        if self.dead_king and rank_of(top) == KING:
            return "nothing but a deal covers a king"
        if {rank_of(card), rank_of(top)} == {ACE, KING}:
            return "a king and an ace are not neighbours"
        return f"{NAMES[card]} is not one rank from {NAMES[top]}, the top card of the waste"

    def _conceivable_moves(self, table: Table) -> Iterator[Move]:
        return (Move(card, WASTE) for card in self.free_cards(table))


TRIPEAKS = Golf(has_peaks=True, wraps=True)
VARIANTS = (TRIPEAKS, Golf(), Golf(wraps=True), Golf(dead_king=True))
