"""The driver of Spider in several suits."""

from typing import NamedTuple, Self

import numpy as np

from dealpool.families.spider.disorder import WEIGHTS, AssessedPiles
from dealpool.families.spider.moves import form_of
from dealpool.families.spider.rules import TWO_SUITS
from dealpool.families.spider.suits import SuitRules
from dealpool.games import Game
from dealpool.kernels.jit import inlined
from dealpool.kernels.records import NoNotes, dtype_of
from dealpool.search.beam import WIDEST, Beam, Widths, begin_sweeps
from dealpool.search.call import Call, positions_allowed
from dealpool.search.detours import remove_detours
from dealpool.search.stretches import Pace, run_stretches

_WIDTHS = np.array([32, 64, 128, 256, 1024, 4096, 16384, WIDEST])
PACE = Pace(stale_layers=8, stale_layers_at_the_end=20, shares=16, ending_shares=64, endings=1)

# Ordinary play leaves few ways out, and they seldom look best. So later positions get more variety
# and more patience, and a space counts for more than a tidy column.
# A width is repeated because a sweep much wider would not fit in the kit's usual memory.
_LATER_WIDTHS = np.array([32, 256, 1024, 4096, 4096, 4096, 8192, 8192, 16384, 65536, WIDEST])
_LATER_PACE = Pace(
    stale_layers=14,
    stale_layers_at_the_end=40,
    shares=2048,
    ending_shares=2048,
    endings=2,
    least_share=2,
)
_LATER_WEIGHTS = WEIGHTS._replace(out_of_order=8, on_lower=2, king=3, in_use=10, king_at_foot=6)

# With two suits, splitting a run costs this much, so that lines keep runs whole as a person would.
# With four suits, such a cost would miss wins.
_COST_OF_PARTING = 2

SuitsBeam = Beam[AssessedPiles, NoNotes]
WORKSPACE = dtype_of(SuitsBeam)


class Budgets(NamedTuple):
    """How many positions a search usually looks at."""

    opening: int
    """From a position in which no card has been turned up or dealt yet."""
    later: int
    """From any other. A player waits for the hint."""
    unseen_at_first: int
    """How many cards a deal has face down or in the stock."""

    @classmethod
    def of(cls, game: Game, opening: int, later: int) -> Self:
        """A game's budgets. Its deal shows one card in each column, and the rest are unseen."""
        return cls(opening, later, len(game.deck) - len(game.rules.columns.heights))


@inlined
def _is_opening(budgets: Budgets, call: Call) -> bool:
    """Whether no card of the call's position has been turned up, dealt or sent home yet."""
    unseen = call.table.stock
    for column in range(call.table.columns):
        unseen += call.table.hidden[column]
    return unseen == budgets.unseen_at_first and not call.table.home


@inlined
def positions_for(budgets: Budgets, call: Call) -> int:
    """How many positions the call's search may look at, by whether it is from an opening."""
    return positions_allowed(call, budgets.opening if _is_opening(budgets, call) else budgets.later)


class SuitsDriver(NamedTuple):
    """The `Driver` that sweeps ever wider beams, stretch by stretch between the deals."""

    rules: SuitRules
    pace: Pace
    later_rules: SuitRules
    """For any position but an opening. They differ only in their weights."""
    later_pace: Pace
    budgets: Budgets

    def set_out(self, call: Call, work: SuitsBeam) -> None:
        rules, _, widths = _way_for(self, call)
        rules.read_root(work.root, call.table)
        begin_sweeps(work, positions_for(self.budgets, call), widths)

    def search(self, call: Call, work: SuitsBeam) -> int:
        """Gives `WON`, `LOST` or `UNDECIDED`, or `NOT_YET` if the call's slice ends first."""
        rules, pace, widths = _way_for(self, call)
        return run_stretches(rules, pace, work, call, widths)

    def finish(self, call: Call, work: SuitsBeam) -> None:
        remove_detours(self.rules, work.root, call.line)


@inlined
def _way_for(driver: SuitsDriver, call: Call) -> tuple[SuitRules, Pace, Widths]:
    """How the call's position is searched, by whether it is an opening."""
    if _is_opening(driver.budgets, call):
        return driver.rules, driver.pace, _WIDTHS
    return driver.later_rules, driver.later_pace, _LATER_WIDTHS


def driver(game: Game) -> SuitsDriver:
    """The driver of a game of two decks. With two suits, it prefers to keep runs whole."""
    parting = _COST_OF_PARTING if game.rules.suits == TWO_SUITS else 0
    rules, later_rules = (
        SuitRules(form_of(game), weights._replace(parting=parting))
        for weights in (WEIGHTS, _LATER_WEIGHTS)
    )
    budgets = Budgets.of(game, opening=8_000_000, later=2_600_000)
    return SuitsDriver(rules, PACE, later_rules, _LATER_PACE, budgets)
