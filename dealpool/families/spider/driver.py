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
from dealpool.search.beam import WIDEST, Beam, begin_sweeps
from dealpool.search.call import Call, positions_allowed
from dealpool.search.detours import remove_detours
from dealpool.search.stretches import Pace, run_stretches

_WIDTHS = np.array([32, 64, 128, 256, 1024, 4096, 16384, WIDEST])
PACE = Pace(stale_layers=8, stale_layers_at_the_end=20, shares=16, ending_shares=64, endings=1)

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
        return cls(opening, later, len(game.deck) - len(game.rules.columns.heights))


@inlined
def positions_for(budgets: Budgets, call: Call) -> int:
    """How many positions the call's search may look at, by whether it is from an opening."""
    unseen = call.table.stock
    for column in range(call.table.columns):
        unseen += call.table.hidden[column]
    is_opening = unseen == budgets.unseen_at_first and not call.table.home
    return positions_allowed(call, budgets.opening if is_opening else budgets.later)


class SuitsDriver(NamedTuple):
    """The `Driver` that sweeps ever wider beams, stretch by stretch between the deals."""

    rules: SuitRules
    pace: Pace
    budgets: Budgets

    def set_out(self, call: Call, work: SuitsBeam) -> None:
        self.rules.read_root(work.root, call.table)
        begin_sweeps(work, positions_for(self.budgets, call), _WIDTHS)

    def search(self, call: Call, work: SuitsBeam) -> int:
        return run_stretches(self.rules, self.pace, work, call, _WIDTHS)

    def finish(self, call: Call, work: SuitsBeam) -> None:
        remove_detours(self.rules, work.root, call.line)


def driver(game: Game) -> SuitsDriver:
    """The driver of a game of two decks. With two suits, it prefers to keep runs whole."""
    weights = (
        WEIGHTS._replace(parting=_COST_OF_PARTING) if game.rules.suits == TWO_SUITS else WEIGHTS
    )
    budgets = Budgets.of(game, opening=8_000_000, later=1_300_000)
    return SuitsDriver(SuitRules(form_of(game), weights), PACE, budgets)
