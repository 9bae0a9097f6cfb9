"""A game's three players, as Python sees them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dealpool.deals.levels import Grade, simulated_elo
from dealpool.games import Game
from dealpool.games.cards import Card
from dealpool.grading.players import Dealer, Players
from dealpool.grading.rounds import CAREFUL, POINT, TALLY, TURN, rate

_NO_JOURNAL = np.empty(0, TURN)
_RECKLESS_GAMES = 48
_LONGEST_GAME = 4  # times the usual length of a win; a player who has not won by then gives up


@dataclass(frozen=True)
class Ladder:
    """Grades the deals of one game, by the games of the three players in `rounds`."""

    game: Game
    players: Players[Any]
    table: np.dtype[np.void]
    """The type of the record that these players play on."""
    dealer: type[Dealer] = Dealer

    def grade(self, cards: Sequence[Card], seed: int = 0) -> Grade:
        """Grade a deal. Another seed gives the players other random choices; pools use 0.

        The dice start from the seed alone: a hash of the deal would let hidden cards sway choices.
        """
        tallies = np.zeros(1, TALLY)
        tally, scale = tallies[0], self.players.scale
        tally["chooser"]["dice"], tally["reckless_games"] = seed, _RECKLESS_GAMES
        rating = self.play(cards, tallies, _NO_JOURNAL)
        moves_per_game = int(tally["moves"][CAREFUL]) / int(tally["games"][CAREFUL])
        reckless_share = int(tally["reckless_wins"]) / _RECKLESS_GAMES
        elo = simulated_elo(
            int(tally["rating"]) / POINT,
            reckless_share,
            min(1.0, moves_per_game / scale.win_length),
        )
        return Grade(rating, scale.level(rating), elo)

    def play(
        self, cards: Sequence[Card], tally: NDArray[np.void], journal: NDArray[np.void]
    ) -> int:
        """Let the players play a deal, and give its rating.

        `tally` is an array of one `Tally`, which gets their counts. `journal` gets as many of their
        turns as it has room for.
        """
        tables: Any = np.empty(_LONGEST_GAME * self.players.scale.win_length, self.table)
        tables[:1].view(np.uint8).fill(0)
        return rate(self.players, self._dealer.deal(cards), tables, tally, journal)

    @cached_property
    def _dealer(self) -> Dealer:
        return self.dealer(self.game)
