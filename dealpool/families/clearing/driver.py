"""The driver of the clearing games: ever wider sweeps, and last a complete one.

Asked for a shortest line, it goes on after each win to look for one that ends at an earlier time.

A node's *time* is how far the stock has been dealt, or else how many moves were made. See `sweeps`.
"""

from typing import Generic, NamedTuple

from dealpool.families.clearing.form import Form
from dealpool.families.clearing.sweeps import AnyNode, Steps, Sweeps, begin_sweep, set_root, sweep
from dealpool.kernels.bits import widened
from dealpool.kernels.jit import inlined
from dealpool.kernels.records import Notes
from dealpool.search.call import ENDLESS, Call, CodedLine, positions_allowed
from dealpool.search.outcome import NOT_YET, UNDECIDED, WON


class Widths(NamedTuple):
    """The widths of the sweeps: `first`, and then each `factor` times the one before."""

    first: int
    factor: int
    last: int
    """After this width comes the complete sweep."""


class ClearingDriver(NamedTuple, Generic[AnyNode, Notes]):
    """Sweeps ever more widely, until a sweep wins or a complete one fails."""

    form: Form
    steps: Steps[AnyNode, Notes]
    widths: Widths
    usual_nodes: int = 4_000_000
    is_shortening: bool = False
    """Whether to go on after a win, for one that ends at an earlier time."""
    counts_moves: bool = False
    """Whether times are counted in moves, so that the win in the call's line sets a deadline."""

    def set_out(self, call: Call, work: Sweeps[AnyNode, Notes]) -> None:
        """Read the call's position, and begin the narrowest sweep."""
        self.steps.read_root(work.root, self.form, call.table)
        set_root(self.steps, work, call.line.length if self.counts_moves else ENDLESS)
        work.budget, work.has_won = positions_allowed(call, self.usual_nodes), self.counts_moves
        begin_sweep(work, self.widths.first)

    def search(self, call: Call, work: Sweeps[AnyNode, Notes]) -> int:
        """Go on sweeping: more widely after a failure and, when shortening, again after a win.

        Each win then sets the deadline, so that the next must be shorter.
        Gives `NOT_YET` when the slice ends. At the end it gives `WON` if any win is known, `LOST`
        if a complete sweep has failed, and else `UNDECIDED`.
        """
        while True:
            verdict = sweep(self.steps, work, call)
            if verdict == WON:
                _keep_shorter_line(self.steps, work, call.line)
                time = widened(work.nodes[work.goal].time)
                # No win can end before the time of the root, which is node 0.
                if not self.is_shortening or time <= work.nodes[0].time:
                    break
                set_root(self.steps, work, time)
                begin_sweep(work, work.width)
            elif verdict == UNDECIDED and work.budget:
                is_last = work.width >= self.widths.last
                begin_sweep(work, ENDLESS if is_last else work.width * self.widths.factor)
            else:
                break
        if verdict == NOT_YET or not work.has_won:
            return verdict
        call.is_shortest = self.is_shortening & (verdict != UNDECIDED)
        return WON

    def finish(self, call: Call, work: Sweeps[AnyNode, Notes]) -> None:
        """Nothing is left to do, as `write_win` has written the finished line."""


@inlined
def _keep_shorter_line(
    steps: Steps[AnyNode, Notes], work: Sweeps[AnyNode, Notes], line: CodedLine
) -> None:
    """Put the newest win into `line`, unless an earlier win there is at least as short."""
    # The new line is written after the `known` moves of the old one, and then moved to the front.
    line.length = known = line.length if work.has_won else 0
    steps.write_win(work, line)
    length = line.length - known
    line.length = min(known, length) if work.has_won else length
    for index in range(length if length < known else 0):
        line.moves[index] = line.moves[known + index]
    work.has_won = True
