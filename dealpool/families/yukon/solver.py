"""Yukon's solver: its driver, and the reasons for its losses."""

from dealpool.families.yukon.dead_ends import stuck_cards
from dealpool.games.cards import listed
from dealpool.games.table import Table
from dealpool.search.outcome import Outcome
from dealpool.search.solver import Solver


class YukonSolver(Solver):
    reworks_lines = True

    def explain(self, table: Table, loss: Outcome) -> str:
        """Why a position is lost. It names the last card in each column that can never move."""
        stuck = stuck_cards(table)
        blocking = [
            card for cards in table.columns for card in [c for c in cards if c in stuck][-1:]
        ]
        if not blocking:
            return "A complete search of the ways to play the cards found no win."
        return (
            f"No play can move {listed(blocking, 'or')} from where it lies, "
            "even if every card that can be uncovered stayed free for good."
        )
