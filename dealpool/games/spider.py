"""The rules of Spider in one, two and four suits, and of Spiderette, with their house rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product

from dealpool.games.cards import (
    CLUBS,
    DECK,
    DIAMONDS,
    HEARTS,
    NAMES,
    RUN_LENGTH,
    SPADES,
    Card,
    format_cards,
    parse_cards,
    rank_of,
    suit_of,
)
from dealpool.games.game import Game, RuleError, find_face_up, target_column
from dealpool.games.moves import DEAL, Move
from dealpool.games.table import Table

_HEIGHTS = (6, 6, 6, 6, 5, 5, 5, 5, 5, 5)
_HEIGHTS_APART = (6, 5, 5, 6, 5, 5, 6, 5, 5, 6)
_SPIDERETTE_HEIGHTS = (1, 2, 3, 4, 5, 6, 7)
COLUMNS = len(_HEIGHTS)
"""How many columns the games of two decks have."""

_SUITS = (SPADES, HEARTS, DIAMONDS, CLUBS)  # A game of fewer suits has the first ones.
_MOST_LIKE_SPADES = (SPADES, CLUBS, DIAMONDS, HEARTS)  # A deal's first of these becomes spades.


@dataclass(frozen=True)
class Spider(Game):
    suits: int = 1
    decks: int = 2
    gaps: bool = False
    """Whether the stock may be dealt while a column is empty."""
    apart: bool = False
    """Whether the long columns are spread out, as in PySolFC."""

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        cards = [card for card in DECK if suit_of(card) in _SUITS[: self.suits]]
        return tuple(sorted(cards * (self.decks * len(_SUITS) // self.suits)))

    @property
    def base(self) -> str:
        return "spiderette" if self.decks == 1 else f"spider{self.suits}"

    @property
    def name(self) -> str:
        return self.base + "-gaps" * self.gaps + "-apart" * self.apart

    @property
    def heights(self) -> tuple[int, ...]:
        if self.decks == 1:
            return _SPIDERETTE_HEIGHTS
        return _HEIGHTS_APART if self.apart else _HEIGHTS

    def lay_out(self, cards: Sequence[Card]) -> Table:
        return Table.dealt(cards, self.heights, [height - 1 for height in self.heights])

    def parse_deal(self, text: str) -> tuple[Card, ...]:
        """Read a deal, renaming its suits to ours: other programs may play one suit in hearts."""
        cards = parse_cards(text)
        written = sorted({*map(suit_of, cards)}, key=_MOST_LIKE_SPADES.index)
        if len(written) == self.suits < len(_SUITS):
            ours = dict(zip(written, _SUITS, strict=False))
            text = format_cards(ours[suit_of(card)] * RUN_LENGTH + rank_of(card) for card in cards)
        return super().parse_deal(text)

    def play(self, table: Table, move: Move) -> None:
        changed = self._deal(table) if move == DEAL else self._move(table, move)
        for column in changed:
            table.remove_runs(column)

    def _deal(self, table: Table) -> Sequence[int]:
        """Deal a card to each column, as far as the stock goes. Gives the columns that got one."""
        if not table.stock:
            raise RuleError("the stock is used up")
        if not self.gaps and not all(table.columns):
            raise RuleError("the stock is not dealt while a column is empty")
        reached = min(len(table.columns), len(table.stock))
        table.deal_onto(reached)
        return range(reached)

    def _move(self, table: Table, move: Move) -> Sequence[int]:
        """Move a run. Gives the two columns that changed."""
        source, row = find_face_up(table, move) if self.decks == 1 else _locate_last(table, move)
        pile = table.columns[source][row:]
        if any(rank_of(under) != rank_of(card) + 1 for under, card in pairwise(pile)):
            raise RuleError("only a run in descending order moves")
        if any(under != card + 1 for under, card in pairwise(pile)):
            raise RuleError("only a run of one suit moves")
        target = target_column(table, source, move.target)
        if target and rank_of(target[-1]) != rank_of(move.card) + 1:
            raise RuleError(
                f"{NAMES[move.card]} goes only onto a card one rank higher, "
                f"not onto {NAMES[target[-1]]}"
            )
        table.carry(source, row, move.target)
        return source, move.target


def _locate_last(table: Table, move: Move) -> tuple[int, int]:
    """The column and row of a move's card. Of equal cards in a column, the last is meant."""
    if move.source is None:
        raise RuleError("a move in this game names its source column, as in 7S@2-10")
    if move.source >= COLUMNS:
        raise RuleError(f"there is no column {move.source + 1}")
    from_the_end = table.face_up(move.source)[::-1]
    if move.card not in from_the_end:
        raise RuleError(f"column {move.source + 1} has no face-up {NAMES[move.card]}")
    return move.source, len(table.columns[move.source]) - 1 - from_the_end.index(move.card)


VARIANTS = (
    *(
        Spider(suits, gaps=gaps, apart=apart)
        for suits, apart, gaps in product((1, 2, 4), (False, True), (False, True))
    ),
    *(Spider(suits=4, decks=1, gaps=gaps) for gaps in (False, True)),
)
