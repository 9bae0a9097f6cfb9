"""What a player has seen of a game."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from dealpool.games import Game
from dealpool.games.cards import UNSEEN, Card
from dealpool.games.table import Table


@dataclass(frozen=True)
class Sight:
    """A position with `UNSEEN` in the place of each card that the player has not seen."""

    game: Game
    table: Table

    @classmethod
    def of(cls, game: Game, table: Table, remembered: Collection[Card] = ()) -> "Sight":
        """Blank out the face-down cards, and the stock's unless they show or are `remembered`."""
        columns = [
            [UNSEEN] * hidden + cards[hidden:]
            for cards, hidden in zip(table.columns, table.hidden, strict=True)
        ]
        seen = [*remembered, *table.stock[: game.piles.open_stock]]
        stock = [card if card in seen else UNSEEN for card in table.stock]
        return cls(game, replace(table.copy(), columns=columns, stock=stock))

    def followed_by(self, table: Table) -> "Sight":
        """The sight of the table after one more move. A card that was seen stays known."""
        return Sight.of(self.game, table, self.table.waste + self.table.stock)

    @property
    def unseen(self) -> list[Card]:
        """The cards that the player has not seen, in ascending order."""
        table = self.table
        seen = chain(*table.columns, table.stock, table.waste, table.cells, table.home)
        return [*(Counter(self.game.deck) - Counter(seen)).elements()]

    @property
    def tells_all(self) -> bool:
        """Whether the unseen cards, if there are any, can lie in only one way."""
        return len(set(self.unseen)) <= 1

    def guess(self) -> Table:
        """A whole table, with the unseen cards put into the blanks in ascending order.

        Any other order would give the same legal moves.
        """
        unseen = iter(self.unseen)

        def filled(cards: Sequence[Card]) -> list[Card]:
            return [next(unseen) if card == UNSEEN else card for card in cards]

        table = self.table.copy()
        table.columns, table.stock = [*map(filled, table.columns)], filled(table.stock)
        return table
