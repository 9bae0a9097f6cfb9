"""The rules of Pyramid as Microsoft plays it, with its house rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from dealpool.games.cards import KING, NAMES, Card, rank_of
from dealpool.games.clearing import Clearing, check_no_source
from dealpool.games.game import Piles, RuleError, deal_to_waste
from dealpool.games.moves import DEAL, FOUNDATION, Move, pair
from dealpool.games.shape import Shape
from dealpool.games.table import Table

ROWS = 7
PYRAMID = Shape.of(*(range(ROWS - 1 - row, ROWS + row, 2) for row in range(ROWS)))
USUAL_PASSES = 3


def are_a_pair(card: Card, other: Card) -> bool:
    """Whether they add up to 13. Ranks count from 0 here, so the sum is two less."""
    return rank_of(card) + rank_of(other) == KING - 1


@dataclass(frozen=True)
class Pyramid(Clearing):
    """Two cards that add up to 13 are removed together, and a king alone. They go `home`."""

    passes: int = USUAL_PASSES
    """How many times the player may go through the stock."""
    clears_all: bool = False
    """Whether the stock and the waste must be cleared too."""

    @property
    def base(self) -> str:
        return "pyramid"

    @property
    def name(self) -> str:
        passes = "" if self.passes == USUAL_PASSES else f"-{self.passes}pass"
        return self.base + passes + "-all" * self.clears_all

    @property
    def piles(self) -> Piles:
        return Piles(waste=True, open_stock=True, removed=True)

    @property
    def layout(self) -> Shape:
        return PYRAMID

    def lay_out(self, cards: Sequence[Card]) -> Table:
        table = Table.placed(cards, [0] * len(PYRAMID.places))
        table.passes = self.passes - 1
        return table

    def is_won(self, table: Table) -> bool:
        return super().is_won(table) and not (self.clears_all and table.stock + table.waste)

    def faults(self, table: Table) -> Iterator[str]:
        """Besides the layout's faults, the cards that are gone must make pairs, kings aside."""
        yield from super().faults(table)
        ranks = [rank_of(card) for card in table.home if card in self.deck]
        is_even = all(ranks.count(rank) == ranks.count(KING - 1 - rank) for rank in range(KING))
        if len(ranks) == len(table.home) and not is_even:
            yield "the cards that are gone do not make pairs, so one is missing or mistyped"

    def play(self, table: Table, move: Move) -> None:
        if move == DEAL:
            deal_to_waste(table, 1)
            return
        check_no_source(move)
        if move.partner is None and move.target != FOUNDATION:
            raise RuleError("cards are only removed: a pair as in 7H+6S, and a king as in KH-F")
        cards = [move.card] if move.partner is None else [move.card, move.partner]
        piles = [self._pile_of_usable(table, card) for card in cards]
        if move.partner is None and rank_of(move.card) != KING:
            raise RuleError("only a king is removed alone")
        if move.partner is not None and not are_a_pair(*cards):
            raise RuleError(f"{NAMES[move.card]} and {NAMES[move.partner]} do not add up to 13")
        for card, pile in zip(cards, piles, strict=True):
            pile.remove(card)
        table.home += cards

    def _pile_of_usable(self, table: Table, card: Card) -> list[Card]:
        """The stock, waste or place that the card can be played from. Else raises `RuleError`."""
        if card in table.stock[:1]:
            return table.stock
        if card not in table.waste:
            return table.columns[self.column_of_free(table, card)]
        if card != table.waste[-1]:
            raise RuleError(f"only the top card of the waste, {NAMES[table.waste[-1]]}, is played")
        return table.waste

    def _conceivable_moves(self, table: Table) -> Iterator[Move]:
        usable = [*self.free_cards(table), *table.waste[-1:], *table.stock[:1]]
        yield from (Move(card, FOUNDATION) for card in usable if rank_of(card) == KING)
        yield from (pair(*cards) for cards in combinations(usable, 2) if are_a_pair(*cards))


VARIANTS = tuple(Pyramid(*rules) for rules in product((USUAL_PASSES, 1, 2), (False, True)))
