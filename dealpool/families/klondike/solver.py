"""Klondike's solver: its driver, and the reasons for its losses."""

from dataclasses import replace

from dealpool.families.klondike.dead_ends import stuck_cards
from dealpool.families.klondike.driver import (
    USUAL_POSITIONS,
    WORKSPACE,
    KlondikeDriver,
    quick_tree,
)
from dealpool.families.klondike.par import par_door
from dealpool.families.klondike.position import KlondikeDeal, Position, read_table
from dealpool.families.klondike.reasons import reason_for_loss
from dealpool.families.klondike.stock import Shifts, playable
from dealpool.games import Game
from dealpool.games.cards import DECK, Card
from dealpool.games.table import Table
from dealpool.kernels.cards import CardSet
from dealpool.kernels.jit import kernel
from dealpool.kernels.plain import PlainTable
from dealpool.kernels.records import local_record
from dealpool.search.call import packed
from dealpool.search.outcome import SEARCH_ENGINE, Effort, Outcome, Verdict
from dealpool.search.solver import Solver

_EFFORT_FOR_A_REASON = Effort(budget=100_000 / USUAL_POSITIONS)


class KlondikeSolver(Solver):
    def __init__(self, game: Game) -> None:
        driver = KlondikeDriver(
            game.rules.stock.draw, game.rules.foundations.come_back, quick_tree(game)
        )
        super().__init__(game, driver, WORKSPACE, par_door(game))

    def decide(self, table: Table, effort: Effort) -> Outcome:
        if any(self.game.faults(table)):  # The kernels hold only what play can reach.
            return Outcome(Verdict.UNKNOWN, SEARCH_ENGINE)
        return super().decide(table, effort)

    def explain(self, table: Table, loss: Outcome) -> str:
        """Why a position is lost: by its stuck cards if it has any, or else by a search."""
        if stuck := self.stuck_cards(table):
            return reason_for_loss(table, stuck)
        if self.is_lost_with_the_stock_in_hand(table):
            return "A complete search found no win, even with every card of the stock in hand."
        return super().explain(table, loss)

    def stuck_cards(self, table: Table) -> set[Card]:
        """The cards that not even the relaxed game can move from where they lie."""
        stuck = _stuck_cards(
            packed(table), self.game.rules.stock.draw, self.game.rules.foundations.come_back
        )
        return {card for card in DECK if stuck & 1 << card}

    def is_lost_with_the_stock_in_hand(self, table: Table) -> bool:
        """Whether a short search proves a loss even with single draws and endless passes."""
        easier = KlondikeSolver(self.game.but(stock={"draw": 1, "passes": "unlimited"}))
        outcome = easier.decide(replace(table, passes=None), _EFFORT_FOR_A_REASON)
        return outcome.verdict is Verdict.LOSS


@kernel
def _stuck_cards(table: PlainTable, draw: int, cards_come_back: bool) -> CardSet:
    """Run the dead-end test on a table. Gives the cards that no play can move."""
    root, deal = local_record(Position), local_record(KlondikeDeal)
    read_table(root, deal, table, draw, cards_come_back)
    now, later = playable(root, deal)
    return stuck_cards(root, deal, now | later, local_record(Shifts))
