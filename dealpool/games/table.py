"""The cards as they lie, and the handling that all games have in common."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product

from dealpool.games.cards import ACE, DECK, RUN_LENGTH, Card, next_in_suit, rank_of

_RUN_ENDING_IN = {ace: [*reversed(range(ace, ace + RUN_LENGTH))] for ace in DECK[::RUN_LENGTH]}


@dataclass(slots=True)
class Table:
    """A position. It knows no rules: a `Game` says what may be done with it."""

    columns: list[list[Card]]
    """Each column's cards, bottom card first. In a game with a `Shape`, a column per place."""
    hidden: list[int]
    """How many cards at the bottom of each column lie face down."""
    stock: list[Card]
    """The cards still to be dealt, next card first."""
    home: list[Card] = field(default_factory=list)
    """Cards in finished runs, on foundations, or otherwise out of play."""
    waste: list[Card] = field(default_factory=list)
    """Bottom card first."""
    cells: list[Card] = field(default_factory=list)
    """The cards in free cells, whose order means nothing."""
    passes: int | None = None
    """How many more times the waste may be turned over, where that is limited."""
    reserve: list[Card] = field(default_factory=list)
    """Bottom card first."""
    lowest: int = ACE
    """The rank that the foundations start with, which is the lowest for every rule."""

    @classmethod
    def dealt(cls, cards: Sequence[Card], heights: Sequence[int], hidden: Sequence[int]) -> "Table":
        """Deal row by row, passing over full columns. What is left over is the stock."""
        columns = [[cards[place] for place in places] for places in _places(tuple(heights))]
        return cls(columns, list(hidden), list(cards[sum(heights) :]))

    @classmethod
    def placed(cls, cards: Sequence[Card], hidden: Sequence[int]) -> "Table":
        """Deal one card to each place of a shape. What is left over is the stock."""
        count = len(hidden)
        return cls([[card] for card in cards[:count]], list(hidden), list(cards[count:]))

    def copy(self) -> "Table":
        return Table(
            [*map(list, self.columns)],
            self.hidden[:],
            self.stock[:],
            self.home[:],
            self.waste[:],
            self.cells[:],
            self.passes,
            self.reserve[:],
            self.lowest,
        )

    def key(self) -> Hashable:
        """Equal for two tables of one deal exactly when they are the same position."""
        piles = (self.hidden, self.stock, self.waste, sorted(self.cells), sorted(self.home))
        return (*map(bytes, self.columns), *map(bytes, piles), bytes(self.reserve), self.passes)

    def face_up(self, column: int) -> list[Card]:
        return self.columns[column][self.hidden[column] :]

    def foundation_tops(self) -> list[Card]:
        """The top card of each foundation that has one, in the order of the deck."""
        tops, covers = [*self.home], cards_covered(self.lowest)
        for card in self.home:
            if covers.get(card) in tops:
                tops.remove(covers[card])
        return sorted(tops)

    def find(self, card: Card) -> tuple[int, int] | None:
        """The column and row of a card, in a game that has only one of each."""
        column = 0
        for cards in self.columns:
            if card in cards:
                return column, cards.index(card)
            column += 1  # noqa: SIM113 (`enumerate` would cost a replay a twentieth of its time)
        return None

    def carry(self, source: int, row: int, target: int) -> None:
        """Move the card in this row, with everything on it, to the end of another column."""
        cards = self.columns[source]
        self.columns[target] += cards[row:]
        del cards[row:]
        if row == self.hidden[source]:
            self.turn_up(source)

    def deal_onto(self, columns: int) -> None:
        """Put one card of the stock on each of the first columns."""
        for column in range(columns):
            self.columns[column].append(self.stock.pop(0))

    def deal_to_waste(self, count: int) -> None:
        """Turn cards of the stock onto the waste or, if the stock is empty, turn the waste over."""
        if self.stock:
            self.waste += self.stock[:count]
            del self.stock[:count]
        else:
            self.stock, self.waste = self.waste, []
            self.passes = self.passes and self.passes - 1

    def take(self, column: int, count: int) -> list[Card]:
        """Lift the last cards off a column, and turn up what shows."""
        cards = self.columns[column][-count:]
        del self.columns[column][-count:]
        self.turn_up(column)
        return cards

    def ends_in_run(self, column: int) -> bool:
        """Whether the column ends in thirteen face-up cards of one suit, king down to ace."""
        cards = self.columns[column]
        return (
            len(cards) - self.hidden[column] >= RUN_LENGTH
            and cards[-1] in _RUN_ENDING_IN
            and cards[-RUN_LENGTH:] == _RUN_ENDING_IN[cards[-1]]
        )

    def remove_runs(self, column: int) -> None:
        """Send home each run from king to ace that ends the column."""
        while self.ends_in_run(column):
            self.home += self.take(column, RUN_LENGTH)

    def turn_up(self, column: int) -> None:
        """Turn the column's last card face up, if it is face down."""
        if 0 < self.hidden[column] == len(self.columns[column]):
            self.hidden[column] -= 1


@cache
def _places(heights: tuple[int, ...]) -> list[list[int]]:
    """Where in the deck each column's cards come from."""
    rows_and_columns = product(range(max(heights)), range(len(heights)))
    order = [column for row, column in rows_and_columns if row < heights[column]]
    return [
        [place for place, target in enumerate(order) if target == column]
        for column in range(len(heights))
    ]


@cache
def cards_covered(lowest: int) -> dict[Card, Card]:
    """The card that each lies on in a foundation, unless it is of the lowest rank."""
    return {card: next_in_suit(card, -1) for card in DECK if rank_of(card) != lowest}
