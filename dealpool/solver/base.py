"""The interface between a family of games' solver and the rest of dealpool."""

from abc import ABC, abstractmethod

import numpy as np
from numpy.typing import NDArray

from dealpool.errors import UnsupportedError
from dealpool.games import Game
from dealpool.games.table import Table
from dealpool.solver.outcome import VERDICTS, Effort, Engine, Outcome, Screening

Decks = NDArray[np.uint8]
"""One deal a row."""


class Solver(ABC):
    """Decides the deals of one game.

    An answer depends on nothing but the position and the effort. A line has no detours: no
    position twice, and no move that can simply be dropped. Lines are claims, which the caller
    gives to the referee. A solver may be called from several threads at once.
    """

    def __init__(self, game: Game) -> None:
        self.game = game

    def check(self, effort: Effort, *, shortest: bool = False) -> None:
        """Raise `UnsupportedError` for a request that this solver cannot meet. Loads no kernel."""
        if effort.engine is Engine.CPSAT:
            raise UnsupportedError(
                f"There is no CP-SAT model of {self.game.name}; use the engine auto or search."
            )
        if shortest:
            raise UnsupportedError(f"There is no search for shortest lines of {self.game.name}.")

    @abstractmethod
    def decide(self, table: Table, effort: Effort) -> Outcome:
        """Decide any position that play can reach. The table is left as it is."""

    def screen(self, decks: Decks, effort: Effort) -> Screening:
        """Decide many deals from their first positions, with the same answers as `decide`."""
        outcomes = [self.decide(self.game.lay_out(deck), effort) for deck in decks.tolist()]
        verdicts = bytes(VERDICTS.index(outcome.verdict) for outcome in outcomes)
        return Screening(verdicts, lambda index: outcomes[index].line or ())

    def shorten(self, table: Table, effort: Effort) -> Outcome:
        """Decide a deal's first position with the shortest line that can be found."""
        self.check(effort, shortest=True)
        return self.decide(table, effort)

    def explain(self, table: Table, loss: Outcome) -> str:
        """One sentence on why a position is lost."""
        return "A complete search of the positions that play can reach found no win."
