"""Deciding Klondike."""

from itertools import pairwise

from dealpool.families.klondike.driver import Search
from dealpool.families.klondike.reasons import reason_for_loss
from dealpool.games.building import can_build
from dealpool.games.klondike import Klondike
from dealpool.games.shuffles import Decks
from dealpool.games.table import Table
from dealpool.search.budget import positions_allowed
from dealpool.search.outcome import (
    LOST,
    SEARCH_ENGINE,
    VERDICTS,
    WON,
    Effort,
    Outcome,
    Screening,
    Verdict,
)
from dealpool.search.solver import Solver

_USUAL_POSITIONS = 16_000_000
_POSITIONS_FOR_A_REASON = 100_000


class KlondikeSolver(Solver):
    game: Klondike

    def decide(self, table: Table, effort: Effort) -> Outcome:
        if not _is_in_sequence(table):  # No play leads there, and the kernels cannot hold it.
            return Outcome(Verdict.UNKNOWN, SEARCH_ENGINE)
        search = Search(self.game, table)
        verdict = search.decide(positions_allowed(effort, _USUAL_POSITIONS))
        return Outcome(VERDICTS[verdict], SEARCH_ENGINE, search.line() if verdict == WON else None)

    def screen(self, decks: Decks, effort: Effort) -> Screening:
        """A short line costs more than most verdicts, so it is made only when it is asked for."""
        budget = positions_allowed(effort, _USUAL_POSITIONS)
        searches = [Search(self.game, self.game.lay_out(deck)) for deck in decks.tolist()]
        verdicts = bytes(search.decide(budget) for search in searches)
        return Screening(verdicts, lambda index: searches[index].line())

    def explain(self, table: Table, loss: Outcome) -> str:
        search = Search(self.game, table)
        if stuck := search.stuck_cards():
            return reason_for_loss(table, stuck)
        if search.decide(_POSITIONS_FOR_A_REASON, in_hand=True) == LOST:
            return "A complete search found no win, even with every card of the stock in hand."
        return super().explain(table, loss)


def _is_in_sequence(table: Table) -> bool:
    runs = (table.face_up(column) for column in range(len(table.columns)))
    return all(can_build(card, under) for run in runs for under, card in pairwise(run))
