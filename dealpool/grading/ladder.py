"""A game's three players, as Python sees them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dealpool.games import Game
from dealpool.games.cards import Card
from dealpool.grading.players import Dealer, Players
from dealpool.grading.rounds import CAREFUL, FIRST_TABLE, POINT, TALLY, TURN, Records
from dealpool.levels import Grade, simulated_elo

_NO_JOURNAL = np.empty(0, TURN)
_RECKLESS_GAMES = 48
_FINDINGS = ["games", "moves", "rating", "reckless_wins"]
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
        tally["chooser"]["dice"], tally["reckless_games"] = seed, _RECKLESS_GAMES
        rating, scale = self.play(cards, tally, _NO_JOURNAL), self.players.scale
        games, moves, hundredths, reckless_wins = (tally[name][0].tolist() for name in _FINDINGS)
        nearness = min(1.0, float(moves[CAREFUL] / games[CAREFUL]) / scale.par)
        elo = simulated_elo(hundredths / POINT, reckless_wins / _RECKLESS_GAMES, nearness)
        return Grade(rating, scale.level(rating), elo)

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
