"""A baseline for the beam searches: the game's own rules, in sweeps of one fixed width."""

from typing import Any, NamedTuple

import numpy as np

from dealpool.families.spider.driver import PACE
from dealpool.families.spider.suits import SuitRules
from dealpool.kernels.piles import read_piles
from dealpool.search.beam import Beam, begin_sweeps, run_sweeps
from dealpool.search.call import Call
from dealpool.search.stretches import Pace, run_stretches

_WIDTHS = np.arange(2_000)  # A slice of it is a series of one width.


class OneWidth(NamedTuple):
    rules: Any
    width: int
    positions: int

    def set_out(self, call: Call, work: Beam[Any, Any]) -> None:
        read_piles(work.root, call.table)
        begin_sweeps(work, self.positions, _WIDTHS[self.width : self.width + 1])

    def search(self, call: Call, work: Beam[Any, Any]) -> int:
        return run_sweeps(self.rules, work, call, _WIDTHS[self.width : self.width + 1])

    def finish(self, call: Call, work: Beam[Any, Any]) -> None:
        pass


class StretchesOfOneWidth(NamedTuple):
    rules: SuitRules
    width: int
    positions: int
    pace: Pace = PACE

    def set_out(self, call: Call, work: Beam[Any, Any]) -> None:
        self.rules.read_root(work.root, call.table)
        begin_sweeps(work, self.positions, _WIDTHS[self.width : self.width + 1])

    def search(self, call: Call, work: Beam[Any, Any]) -> int:
        widths = _WIDTHS[self.width : self.width + 1]
        return run_stretches(self.rules, self.pace, work, call, widths)

    def finish(self, call: Call, work: Beam[Any, Any]) -> None:
        pass
