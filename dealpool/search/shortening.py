"""The search for a short line, which gives a deal its par. It improves on a line that is known.

A beam reaches each position by the fewest moves that it has kept. So where the disorder is a good
guess at the moves that are left, a wide beam comes close to the shortest line. It proves nothing.
"""

from typing import Any, Generic, NamedTuple, Protocol

import numpy as np

from dealpool.kernels.jit import inlined
from dealpool.kernels.methods import compile_methods
from dealpool.kernels.records import (
    Notes,
    Position,
    Struct,
)
from dealpool.search.beam import WIDEST, WIDTHS, Beam, begin_sweeps, sweep
from dealpool.search.call import Call, CodedLine, copy_line, positions_allowed
from dealpool.search.detours import remove_detours
from dealpool.search.outcome import NOT_YET, WON
from dealpool.search.rules import Rules

# Each sweep's share of the budget. There are three, as a wide one may fail where a narrow one wins.
_PERCENTS = np.array([4, 16, 80])
_LEEWAY = 3  # A sweep is stopped after this many times its share.


class Shortening(Struct, Generic[Position, Notes]):
    """The workspace of a `Shortener`."""

    sweeps: int  # how many have ended
    best: CodedLine  # the shortest line so far
    beam: Beam[Position, Notes]


class Sweeper(Protocol):
    """How a game's beam is swept: as `WholeGame`, or stretch by stretch with `stretches.Pace`."""

    def sweep_on(self, rules: Any, beam: Beam[Position, Notes], call: Call) -> int:
        """Go on with one sweep, until it ends or the slice does."""


compile_methods(Sweeper.sweep_on, inline=True)


class WholeGame(NamedTuple):
    """The sweeper of a game that is not played in stretches."""

    unused: int = 0

    def sweep_on(
        self, rules: Rules[Position, Notes], beam: Beam[Position, Notes], call: Call
    ) -> int:
        return sweep(rules, beam, call)


class Shortener(NamedTuple, Generic[Position, Notes]):
    """A driver that is given a winning line in the call, and replaces it if it finds a shorter."""

    rules: Rules[Position, Notes]
    """Their disorder must grow with the number of moves that a win needs."""
    usual_positions: int
    sweeper: Sweeper = WholeGame()

    def set_out(self, call: Call, work: Shortening[Position, Notes]) -> None:
        self.rules.read_root(work.beam.root, call.table)
        copy_line(work.best, call.line)
        work.sweeps = 0
        _begin_sweep(work, positions_allowed(call, self.usual_positions))

    def search(self, call: Call, work: Shortening[Position, Notes]) -> int:
        while True:
            verdict = self.sweeper.sweep_on(self.rules, work.beam, call)
            if verdict == NOT_YET:
                return NOT_YET
            if verdict == WON:
                remove_detours(self.rules, work.beam.root, call.line)
                if call.line.length < work.best.length:
                    copy_line(work.best, call.line)
            work.sweeps += 1
            if work.sweeps == len(_PERCENTS):
                return WON
            _begin_sweep(work, positions_allowed(call, self.usual_positions))

    def finish(self, call: Call, work: Shortening[Position, Notes]) -> None:
        copy_line(call.line, work.best)


@inlined
def _begin_sweep(work: Shortening[Position, Notes], positions: int) -> None:
    """Begin the next sweep. Its width is its share of `positions` per move of the best line."""
    width = min(positions // 100 * _PERCENTS[work.sweeps] // work.best.length + 1, WIDEST)
    begin_sweeps(work.beam, _LEEWAY * width * work.best.length, WIDTHS)
    work.beam.width, work.beam.dice = width, work.sweeps
