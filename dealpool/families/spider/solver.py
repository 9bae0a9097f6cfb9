"""The solver of every Spider: a driver, and the reasons for its losses."""

from dealpool.families.spider.rules import deals_into_spaces
from dealpool.games.table import Table
from dealpool.search.outcome import Outcome
from dealpool.search.solver import Solver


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
