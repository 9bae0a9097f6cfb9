"""What a player has seen of a game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

from dealpool.games import Game
from dealpool.games.cards import UNSEEN, Card
from dealpool.games.table import Table


def hidden_in_reserve(game: Game, table: Table) -> int:
    """How many cards of the reserve lie face down."""
    return 0 if game.rules.reserve.open else max(len(table.reserve) - 1, 0)


@dataclass(frozen=True)
class Sight:
    """A position with `UNSEEN` in the place of each card that the player has not seen."""

    game: Game
    table: Table

    @classmethod
    def of(cls, game: Game, table: Table, remembered: Sequence[Card] = ()) -> "Sight":
        """Blank out the face-down cards, and the stock's unless they show or are remembered.

        `remembered` is the stock as far as the player knows it, with `UNSEEN` in other places.
        """
        columns = [*map(_blanked, table.columns, table.hidden)]
        reserve = _blanked(table.reserve, hidden_in_reserve(game, table))
        stock = [*remembered] or [UNSEEN] * len(table.stock)
        stock[: game.piles.open_stock] = table.stock[: game.piles.open_stock]
        return cls(game, replace(table.copy(), columns=columns, stock=stock, reserve=reserve))

    def followed_by(self, table: Table) -> "Sight":
        """The sight of the table after one more move. A card that was seen stays known."""
        known = self.table.stock or self.table.waste  # An empty stock refills from the waste.
        return Sight.of(self.game, table, known[len(known) - len(table.stock) :])

    @property
    def unseen(self) -> list[Card]:
        """The cards that the player has not seen, in play or out of it, in ascending order."""
        table = self.table
        seen = chain(self._hiding_piles(), table.waste, table.cells, table.home)
        return [*(Counter(self.game.deck) - Counter(seen)).elements()]

    @property
    def tells_all(self) -> bool:
        """Whether the blanks, if there are any, can be filled in only one way."""
        return len(set(self.unseen)) <= 1 or UNSEEN not in self._hiding_piles()

    def _hiding_piles(self) -> list[Card]:
        """The cards of the piles that may have blanks."""
        return [*chain(*self.table.columns, self.table.stock, self.table.reserve)]

    def guess(self) -> Table:
        """A whole table, with the unseen cards put into the blanks in ascending order.

        Any other order would give the same legal moves.
        """
        unseen = iter(self.unseen)

        def filled(cards: Sequence[Card]) -> list[Card]:
            return [next(unseen) if card == UNSEEN else card for card in cards]

        table = self.table.copy()
        table.columns, table.stock = [*map(filled, table.columns)], filled(table.stock)
        table.reserve = filled(table.reserve)
        return table


def _blanked(cards: list[Card], count: int) -> list[Card]:
    return [UNSEEN] * count + cards[count:]
