"""A game's three players, as Python sees them."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dealpool.games import Game
from dealpool.games.cards import Card
from dealpool.grading.levels import Difficulty, Grade
from dealpool.grading.players import Dealer, Players
from dealpool.grading.rounds import FIRST_TABLE, SITTING, TURN, Records, Scale

_LEVELS = tuple(Difficulty)
_NO_JOURNAL = np.empty(0, TURN)
_LONGEST_GAME = 4  # times par; a player who has not won by then gives up


@dataclass(frozen=True)
class Ladder:
    game: Game
    players: Players
    table: np.dtype[np.void]
    """The record that these players play on."""
    scale: Scale
    rate: Callable[..., int]
    """`rounds.rate` as a kernel of the family's own module, so that an edit there recompiles it."""

    def grade(self, cards: Sequence[Card], seed: int = 0) -> Grade:
        """Another seed gives the players other random choices; a pool's grades all use 0."""
        rating, _ = self.sit(cards, seed, _NO_JOURNAL)
        thresholds = (self.scale.medium, self.scale.hard, self.scale.expert)
        return Grade(rating, _LEVELS[bisect_right(thresholds, rating)])

    def sit(self, cards: Sequence[Card], seed: int, journal: Records) -> tuple[int, np.void]:
        """A deal's rating and its `SITTING`. Each `TURN` goes into the journal, until it is full.

        The dice start from the seed alone: a hash of the deal would let hidden cards sway choices.
        """
        sittings = np.zeros(1, SITTING)
        sittings["mind"]["dice"] = seed
        tables = np.empty(_LONGEST_GAME * self.scale.par, self.table)
        tables[FIRST_TABLE] = self._bare_table
        deals = self._dealer.deal(cards)
        return self.rate(self.players, self.scale, deals, tables, sittings, journal), sittings[0]

    @cached_property
    def _dealer(self) -> Dealer:
        return Dealer(self.game)

    @cached_property
    def _bare_table(self) -> Records:
        return np.zeros((), self.table)
