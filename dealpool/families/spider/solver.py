"""The solver of every Spider: a driver, and the reasons for its losses."""

from functools import lru_cache

from dealpool.families.spider.rules import deals_into_spaces
from dealpool.games.table import Table
from dealpool.search.outcome import Effort, Outcome
from dealpool.search.solver import Solver

_REMEMBERED = 256  # answers


class SpiderSolver(Solver):
    def explain(self, table: Table, loss: Outcome) -> str:
        """Why a position is lost. It says so if too few cards are left to allow a deal."""
        columns = len(table.columns)
        if (
            table.stock
            and not deals_into_spaces(self.game)
            and sum(map(len, table.columns)) < columns
        ):
            return (
                f"The stock is dealt only onto {columns} columns that each hold a card, "
                "and too few cards are left."
            )
        return super().explain(table, loss)


class SuitsSolver(SpiderSolver):
    """The solver for several suits. It caches its answers about positions after the first deal.

    Those get a small budget and are often undecided. A hint then looks far back for its plan, and
    asks about the same positions as the last hint did.
    """

    patience = 24

    def decide(self, table: Table, effort: Effort) -> Outcome:
        """Decide a position. Once the stock has been dealt, the answer is remembered."""
        if not table.home and len(table.stock) == len(self.game.deck) - sum(
            self.game.rules.columns.heights
        ):
            return super().decide(table, effort)
        piles = (table.hidden, table.stock, table.home, *table.columns)
        return _decide_once(self, effort, *map(bytes, piles))


@lru_cache(_REMEMBERED)
def _decide_once(solver: Solver, effort: Effort, *piles: bytes) -> Outcome:
    """Decide a position, whose piles are given as bytes so that the answer can be cached."""
    hidden, stock, home, *columns = map(list, piles)
    return Solver.decide(solver, Table(columns, hidden, stock, home), effort)
