"""Deciding every Spider. The kernels are imported when first needed: Numba is slow to load."""

from dataclasses import replace
from functools import lru_cache

from dealpool.games.spider import Spider
from dealpool.games.table import Table
from dealpool.search.budget import positions_allowed
from dealpool.search.outcome import Effort, Outcome
from dealpool.search.solver import Solver

_ONE_SUIT_POSITIONS = 1_000_000
_NARROWEST = 8  # A narrower beam wins most deals of one suit too, but by longer lines.

_OPENING_POSITIONS = {1: 600_000, 2: 8_000_000}  # by the number of decks
# A hint may have to look many positions back for its plan, and must come within seconds.
_LATER_POSITIONS = {1: 60_000, 2: 120_000}
_PATIENCE = 24
_REMEMBERED = 256


class SpiderSolver(Solver):
    game: Spider

    def __init__(self, game: Spider) -> None:
        super().__init__(game)
        if game.suits > 1:
            self.patience = _PATIENCE

    def decide(self, table: Table, effort: Effort) -> Outcome:
        if self.game.suits == 1:
            return self._decide_one_suit(table, effort)
        outcome = self._decide_suits(table, effort)
        if outcome.line is None or self.game.has_repeats:
            return outcome
        return replace(outcome, line=tuple(move._replace(source=None) for move in outcome.line))

    def explain(self, table: Table, loss: Outcome) -> str:
        columns = len(table.columns)
        if table.stock and not self.game.gaps and sum(map(len, table.columns)) < columns:
            return (
                f"The stock is dealt only onto {columns} columns that each hold a card, "
                "and too few cards are left."
            )
        return super().explain(table, loss)

    def _decide_one_suit(self, table: Table, effort: Effort) -> Outcome:
        from dealpool.families.spider.one_suit import sweeps
        from dealpool.search.sweeps import WIDTHS

        widths = [max(width, _NARROWEST) for width in WIDTHS]
        budget = positions_allowed(effort, _ONE_SUIT_POSITIONS)
        return sweeps(self.game).decide(table, budget, widths)

    def _decide_suits(self, table: Table, effort: Effort) -> Outcome:
        if self.game.stage(table) == self.game.stage(self.game.lay_out(self.game.deck)):
            budget = positions_allowed(effort, _OPENING_POSITIONS[self.game.decks])
            return _search(self.game, table, budget)
        piles = map(bytes, (table.hidden, table.stock, *table.columns))
        budget = positions_allowed(effort, _LATER_POSITIONS[self.game.decks])
        return _search_once(self.game, budget, *piles)


def _search(game: Spider, table: Table, budget: int) -> Outcome:
    from dealpool.families.spider.suits import WIDTHS, sweeps

    return sweeps(game).decide(table, budget, WIDTHS)


@lru_cache(_REMEMBERED)
def _search_once(
    game: Spider, budget: int, hidden: bytes, stock: bytes, *columns: bytes
) -> Outcome:
    """Each hint of a game asks again about the positions that the last one did."""
    return _search(game, Table([*map(list, columns)], [*hidden], [*stock]), budget)
