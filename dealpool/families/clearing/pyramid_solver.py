"""Pyramid's solver and blind player, and the reasons for its losses."""

from itertools import combinations

from dealpool.blind.advisor import Calibration
from dealpool.blind.player import BlindPlayer
from dealpool.families.clearing.advisor import AdvisorWork, ClearingAdvisor, Manner
from dealpool.families.clearing.driver import ClearingDriver, Widths
from dealpool.families.clearing.form import form_of
from dealpool.families.clearing.pyramid_par import ParSteps
from dealpool.families.clearing.pyramid_steps import (
    WORKSPACE,
    PyramidNode,
    PyramidNotes,
    PyramidSteps,
    Weights,
)
from dealpool.games import Game
from dealpool.games.cards import KING, SUITS, Card, listed, rank_of
from dealpool.games.clearing import are_a_pair
from dealpool.games.table import Table
from dealpool.kernels.records import dtype_of
from dealpool.search.decide import decide
from dealpool.search.door import Door
from dealpool.search.outcome import Outcome
from dealpool.search.solver import Solver

_ADVISOR_WORKSPACE = dtype_of(AdvisorWork[PyramidNode, PyramidNotes])
_WEIGHTS = Weights(deal=5, card=12, covering_card=2, free_card=-2)
_WIDTHS = Widths(first=1, factor=4, last=256)
_PAR_WIDTHS = Widths(first=64, factor=8, last=32_768)
_PAR_NODES = 12_000_000
_MANNER = Manner(Calibration(1.88, 1.37), width=8, guesses=48, win=60)


def blind_player(game: Game) -> BlindPlayer:
    steps = PyramidSteps(game.rules.clear.all, _WEIGHTS)
    advisor = ClearingAdvisor(form_of(game.rules), steps, _MANNER, _MANNER)
    return BlindPlayer(advisor, _ADVISOR_WORKSPACE)


class PyramidSolver(Solver):
    def __init__(self, game: Game) -> None:
        form, clears_all = form_of(game.rules), game.rules.clear.all
        driver = ClearingDriver(form, PyramidSteps(clears_all, _WEIGHTS), _WIDTHS)
        par = ClearingDriver(
            form,
            ParSteps(clears_all),
            _PAR_WIDTHS,
            _PAR_NODES,
            is_shortening=True,
            counts_moves=True,
        )
        super().__init__(game, driver, WORKSPACE, Door(decide, par, WORKSPACE))

    def explain(self, table: Table, loss: Outcome) -> str:
        """Name the fewest cards of one rank that have too few partners, if there are any."""
        layout = [card for cards in table.columns for card in cards]
        owed = layout + (table.waste + table.stock) * self.game.rules.clear.all
        mates = {card: self._mates(table, card, layout) for card in owed}
        for size in range(1, len(SUITS) + 1):
            for rank in range(KING):
                for cards in combinations([c for c in owed if rank_of(c) == rank], size):
                    partners = sorted(set().union(*(mates[card] for card in cards)))
                    if len(partners) < size:
                        return _too_few_partners(cards, partners)
        return super().explain(table, loss)

    def _mates(self, table: Table, card: Card, layout: list[Card]) -> set[Card]:
        """The cards that make 13 with this one, and lie neither over nor under it."""
        return {
            other
            for other in (*layout, *table.waste, *table.stock)
            if are_a_pair(card, other)
            and other not in self.game.clearing.cards_under(table, card)
            and card not in self.game.clearing.cards_under(table, other)
        }


def _too_few_partners(cards: tuple[Card, ...], partners: list[Card]) -> str:
    """The sentence for cards of one rank that have only these partners between them."""
    if not partners:
        return (
            f"{listed(cards, 'and')} has no partner: each card that makes 13 with it "
            "lies over it, lies under it, or is gone."
        )
    return (
        f"{listed(cards, 'and')} each need a partner, and can pair only with "
        f"{listed(partners, 'or')}: the rest lie over them, lie under them, or are gone."
    )
