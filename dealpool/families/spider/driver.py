"""The driver of Spider in several suits, and of Spiderette."""

from typing import NamedTuple

import numpy as np

from dealpool.families.spider.dead_ends import NOTES
from dealpool.families.spider.disorder import ASSESSED_PILES, WEIGHTS
from dealpool.families.spider.moves import form_of
from dealpool.families.spider.suits import SuitRules
from dealpool.games.spider import Spider
from dealpool.kernels.records import Record
from dealpool.search.beam import WIDEST, beam_type, begin_sweeps
from dealpool.search.call import positions_allowed
from dealpool.search.detours import remove_detours
from dealpool.search.stretches import Pace, run_stretches

_WIDTHS = np.array([32, 64, 128, 256, 1024, 4096, 16384, WIDEST])
_PACE = Pace(stale_layers=8, stale_layers_at_the_end=20, shares=16, ending_shares=64, endings=1)
# Spiderette leaves so few choices that the best-looking ones often fail, and variety pays.
_ONE_DECK_PACE = _PACE._replace(stale_layers=14, shares=1024, ending_shares=1024, endings=4)

# It keeps two suits' runs whole, as a person would. With four suits it would lose wins.
_COST_OF_PARTING = 2

WORKSPACE = beam_type(ASSESSED_PILES, NOTES)


class SuitsDriver(NamedTuple):
    rules: SuitRules
    pace: Pace
    unseen_at_first: int
    """How many cards a deal has face down or in the stock."""
    opening_positions: int
    """The usual budget while all those are still there."""
    later_positions: int
    """The usual budget afterwards. A hint may search many such positions, and must be quick."""

    def set_out(self, call: Record, work: Record) -> None:
        self.rules.read_root(work.root, call.table)
        unseen = call.table.stock
        for column in range(call.table.columns):
            unseen += call.table.hidden[column]
        is_opening = unseen == self.unseen_at_first and not call.table.home
        usual = self.opening_positions if is_opening else self.later_positions
        begin_sweeps(work, positions_allowed(call, usual), _WIDTHS)

    def search(self, call: Record, work: Record) -> int:
        return run_stretches(self.rules, self.pace, work, call, _WIDTHS)

    def finish(self, call: Record, work: Record) -> None:
        remove_detours(self.rules, work.root, call.line)


def driver(game: Spider) -> SuitsDriver:
    rules, unseen = SuitRules(form_of(game), WEIGHTS), len(game.deck) - len(game.heights)
    if game.decks == 1:
        return SuitsDriver(rules, _ONE_DECK_PACE, unseen, 600_000, 60_000)
    if game.suits == 2:
        rules = rules._replace(weights=WEIGHTS._replace(parting=_COST_OF_PARTING))
    return SuitsDriver(rules, _PACE, unseen, 8_000_000, 120_000)
