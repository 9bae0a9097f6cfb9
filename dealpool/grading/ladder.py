"""A game's three players, as Python sees them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dealpool.games import Game
from dealpool.games.cards import Card
from dealpool.grading.players import Dealer, Players
from dealpool.grading.rounds import FIRST_TABLE, TALLY, TURN, Records
from dealpool.levels import Grade

_NO_JOURNAL = np.empty(0, TURN)
_LONGEST_GAME = 4  # times par; a player who has not won by then gives up


@dataclass(frozen=True)
class Ladder:
    game: Game
    players: Players
    table: np.dtype[np.void]
    """The record that these players play on."""
    rate: Callable[..., int]
    """`rounds.rate` as a kernel of the family's own module, so that an edit there recompiles it."""

    def grade(self, cards: Sequence[Card], seed: int = 0) -> Grade:
        """Another seed gives the players other random choices; a pool's grades all use 0.

        The dice start from the seed alone: a hash of the deal would let hidden cards sway choices.
        """
        tally = np.zeros(1, TALLY)
        tally["chooser"]["dice"] = seed
        rating = self.play(cards, tally, _NO_JOURNAL)
        return Grade(rating, self.players.scale.level(rating))

    def play(self, cards: Sequence[Card], tally: Records, journal: Records) -> int:
        """Rate a deal. The one `TALLY` gets the players' counts, and the journal each `TURN`."""
        tables = np.empty(FIRST_TABLE + _LONGEST_GAME * self.players.scale.par, self.table)
        tables[FIRST_TABLE] = self._bare_table
        return self.rate(self.players, self._dealer.deal(cards), tables, tally, journal)

    @cached_property
    def _dealer(self) -> Dealer:
        return Dealer(self.game)

    @cached_property
    def _bare_table(self) -> Records:
        return np.zeros((), self.table)
