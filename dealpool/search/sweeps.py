"""Deciding a position by ever wider sweeps of the beam search."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from itertools import cycle

import numpy as np
from numpy.typing import NDArray

from dealpool.games.table import Table
from dealpool.kernels.codes import decode_line
from dealpool.kernels.records import Record, Workspaces, record_type
from dealpool.search.beam import MOST_POSITIONS, WIDEST, beam_type
from dealpool.search.outcome import SEARCH_ENGINE, UNDECIDED, VERDICTS, WON, Outcome

# Narrow sweeps that break ties differently find wins that wide ones miss; wide ones prove losses.
WIDTHS = (1, 4, 16, 64, 256, *[16, 16, 64] * 24, 1024, 4096, 16384, WIDEST)
_WIDEST_KEPT = 1024  # The memory of a wider sweep is given back.
_NO_NOTES = record_type(unused=np.int64)


class Sweeps:
    """One game's search. `sweep` is the kernel that calls `beam.sweep` with the game's rules."""

    def __init__(
        self,
        sweep: Callable[[NDArray[np.void]], int],
        table: np.dtype[np.void],
        load: Callable[[Record, Table], None],
        notes: np.dtype[np.void] = _NO_NOTES,
    ) -> None:
        """`load` copies the referee's table into a record of the type `table`."""
        self._sweep, self._load = sweep, load
        self._workspaces = Workspaces(beam_type(table, notes))

    def decide(self, table: Table, budget: int, widths: Sequence[int] = WIDTHS) -> Outcome:
        """Look at up to `budget` positions. If that outlasts the widest sweep, start again."""
        workspace = self._workspaces.get()
        work = workspace[0]
        self._load(work["root"], table)
        work["dice"], work["tries_doubtful"] = 0, False
        work["notes"] = np.zeros((), work["notes"].dtype)
        with ExitStack() as cleanup:
            for width in cycle(widths):
                if width > _WIDEST_KEPT:
                    cleanup.enter_context(self._workspaces.released_after())
                work["width"], work["limit"] = width, min(budget, MOST_POSITIONS)
                verdict = self._sweep(workspace)
                budget -= int(work["seen"]["count"])
                if verdict != UNDECIDED or budget <= 0:
                    break
                work["tries_doubtful"] |= not work["was_narrowed"]
        return _outcome(verdict, work["line"])


def _outcome(verdict: int, line: Record) -> Outcome:
    moves = decode_line(line["moves"][: line["length"]]) if verdict == WON else None
    return Outcome(VERDICTS[verdict], SEARCH_ENGINE, moves)
