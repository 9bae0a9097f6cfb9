"""The interface between a family's blind player and the rest of dealpool."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from dealpool.blind.sight import Sight
from dealpool.games.moves import Move


class Advice(NamedTuple):
    move: Move | None
    """None if no move is of any use."""
    chance: float
    """Of going on to win."""


class Advisor(ABC):
    """Chooses a move while some cards are unseen. Following its advice never goes in circles."""

    @abstractmethod
    def advise(self, sight: Sight, seed: int) -> Advice:
        """The answer depends on nothing but the arguments."""


class Calibration(NamedTuple):
    """From the share of samples won to the chance of the real player, as a line in log odds."""

    factor: float = 1.0
    power: float = 1.0

    def chance(self, wins: int, samples: int) -> float:
        """Half a win and half a loss are added, since a sample proves nothing."""
        odds = self.factor * ((wins + 0.5) / (samples - wins + 0.5)) ** self.power
        return round(float(odds / (1 + odds)), 3)
