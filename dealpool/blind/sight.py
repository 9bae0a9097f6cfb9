"""What a player has seen of a game."""

import hashlib
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from dealpool.games import Game
from dealpool.games.cards import UNSEEN, Card
from dealpool.games.table import Table

_SEED_BYTES = 7  # so that adding a count to a seed never leaves 63 bits


@dataclass(frozen=True)
class Sight:
    """A position with `UNSEEN` in the place of each card that the player has not seen."""

    game: Game
    table: Table

    @classmethod
    def of(cls, game: Game, table: Table, remembered: Collection[Card] = ()) -> "Sight":
        """`remembered` holds the cards that have been through the waste."""
        columns = [
            [UNSEEN] * hidden + cards[hidden:]
            for cards, hidden in zip(table.columns, table.hidden, strict=True)
        ]
        stock = [card if card in remembered else UNSEEN for card in table.stock]
        return cls(game, replace(table.copy(), columns=columns, stock=stock))

    @property
    def unseen(self) -> list[Card]:
        """The rest of the deck, in ascending order."""
        table = self.table
        seen = chain(*table.columns, table.stock, table.waste, table.cells, table.home)
        return [*(Counter(self.game.deck) - Counter(seen)).elements()]

    @property
    def tells_all(self) -> bool:
        """Whether the unseen cards, if there are any, can lie in only one way."""
        return len(set(self.unseen)) <= 1

    def guess(self) -> Table:
        """The table with the unseen cards in order. Any order gives the same legal moves."""
        unseen = iter(self.unseen)

        def filled(cards: Sequence[Card]) -> list[Card]:
            return [next(unseen) if card == UNSEEN else card for card in cards]

        table = self.table.copy()
        table.columns, table.stock = [*map(filled, table.columns)], filled(table.stock)
        return table

    def seed(self, play: int) -> int:
        """For the random choices of one play. Turning over cards that are known keeps it."""
        table = self.table
        piles = (table.columns, table.waste + table.stock, sorted(table.cells), sorted(table.home))
        digest = hashlib.sha256(f"{self.game.name}:{play}:{piles}".encode()).digest()
        return int.from_bytes(digest[:_SEED_BYTES])
