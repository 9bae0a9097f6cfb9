"""A game's players, as Python sees them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import mul
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dealpool.deals.levels import Grade, simulated_elo
from dealpool.games import Game
from dealpool.games.cards import Card
from dealpool.grading.players import Dealer, Players
from dealpool.grading.rounds import CAREFUL, CARELESS, RECKLESS, TALLY, TURN, UNDOING, rate

_NO_JOURNAL = np.empty(0, TURN)
_GAMES_PER_ROUND = 16
_LEAST_WEIGHT = 0.1  # of any player's wins, in `ease`
_LONGEST_GAME = 4  # times the usual length of a win; a player who has not won by then gives up


def new_tally(seed: int, round_games: int, most_rounds: int) -> NDArray[np.void]:
    """An array of one `Tally`, with no game counted yet."""
    tally = np.zeros(1, TALLY)
    tally["chooser"]["dice"] = seed
    tally["round_games"], tally["most_rounds"] = round_games, most_rounds
    return tally


class Casual(NamedTuple):
    """The casual player of a game, as the share of its games in which it plays like each other.

    `python -m benchmarks.win_rates --fit` sets them by a player who shares no code with these.
    """

    careless: float = 0.2
    careful: float = 0.25
    reckless: float = 0.55


@dataclass(frozen=True)
class Ladder:
    """Grades the deals of one game, by the games of the players in `rounds`."""

    game: Game
    players: Players[Any]
    table: np.dtype[np.void]
    """The type of the record that these players play on."""
    dealer: type[Dealer] = Dealer
    casual: Casual = field(default_factory=Casual)

    def grade(self, cards: Sequence[Card], seed: int = 0) -> Grade:
        """Grade a deal. Another seed gives the players other random choices; pools use 0.

        The dice start from the seed alone: a hash of the deal would let hidden cards sway choices.
        """
        rating, shares, shortfall = self.record(cards, seed)
        share = min(1.0, sum(map(mul, self.casual, shares)))
        elo = simulated_elo(share, shortfall / (shortfall + len(cards)))
        return Grade(rating, self.players.scale.level(rating), elo)

    def record(self, cards: Sequence[Card], seed: int = 0) -> tuple[int, list[float], float]:
        """The rating, and the `_outcome` of the games that gave it."""
        tally = new_tally(seed, _GAMES_PER_ROUND, self.players.scale.most_rounds)
        return self.play(cards, tally, _NO_JOURNAL), *_outcome(tally)

    def ease(self, cards: Sequence[Card], seed: int, games: int) -> float:
        """The casual player's share of wins in a few games, less a little for each card short.

        It is for comparing like deals under one seed, which is not 0.
        """
        tally = new_tally(0, games, 1)
        tally["pairing"] = seed
        # Those with no share in the casual player sit out, by starting with their games done.
        tally["moves"][0, UNDOING] = games * self.players.scale.win_length
        for player, share in zip((CARELESS, CAREFUL), self.casual, strict=False):
            tally["games"][0, player] = tally["real_wins"][0, player] = games * (not share)
        self.play(cards, tally, _NO_JOURNAL)
        shares, shortfall = _outcome(tally)
        weights = (weight + _LEAST_WEIGHT for weight in self.casual)
        return float(sum(map(mul, weights, shares))) - shortfall / len(cards)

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


def _outcome(tally: NDArray[np.void]) -> tuple[list[float], float]:
    """The share that each player of `Casual` really won, and their mean shortfall."""
    games, wins, short = (tally[name][0].tolist() for name in ("games", "real_wins", "shortfall"))
    shares = [wins[each] / max(1, games[each]) for each in (CARELESS, CAREFUL, RECKLESS)]
    careless, careful, reckless = (
        short[p] / max(1, games[p]) for p in (CARELESS, CAREFUL, RECKLESS)
    )
    # Where the careless player never wins, the reckless one does not play.
    return shares, (careless + careful + (reckless if games[RECKLESS] else careless)) / 3
