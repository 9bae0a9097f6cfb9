"""The interface between a family of games' solver and the rest of dealpool."""

from abc import ABC, abstractmethod

from dealpool.games import Game
from dealpool.games.moves import Line
from dealpool.games.shuffles import Decks
from dealpool.games.table import Table
from dealpool.search.outcome import VERDICTS, Effort, Outcome, Screening


class Solver(ABC):
    """Decides the deals of one game.

    An answer depends on nothing but the position and the effort. A line has no detours: no
    position twice, and no move that can simply be dropped. Lines are claims, which the caller
    gives to the referee. A solver may be called from several threads at once.
    """

    patience = 2
    """After so many undecided positions, each at the full budget, a hint leaves the past alone."""

    def __init__(self, game: Game) -> None:
        self.game = game

    @abstractmethod
    def decide(self, table: Table, effort: Effort) -> Outcome:
        """Decide any position that play can reach. The table is left as it is."""

    def screen(self, decks: Decks, effort: Effort) -> Screening:
        """Decide many deals from their first positions, with the same answers as `decide`."""
        outcomes = [self.decide(self.game.lay_out(deck), effort) for deck in decks.tolist()]
        verdicts = bytes(VERDICTS.index(outcome.verdict) for outcome in outcomes)
        return Screening(verdicts, lambda index: outcomes[index].line or ())

    def natural(self, table: Table, line: Line) -> Line:
        """A winning line from elsewhere, such as an older pool, made as natural as `decide`'s."""
        return line

    def shorten(self, table: Table, effort: Effort) -> Outcome:
        """Decide a deal's first position with the shortest line that can be found."""
        return self.decide(table, effort)

    def explain(self, table: Table, loss: Outcome) -> str:
        """One sentence on why a position is lost."""
        return "A complete search of the positions that play can reach found no win."
