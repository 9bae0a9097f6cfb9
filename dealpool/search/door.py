"""A door: how Python runs a family's `decide` or `advise`, slice by slice."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from dealpool.kernels.codes import Codes
from dealpool.kernels.growing import compiled_type
from dealpool.kernels.jit import compiled_for, type_of
from dealpool.kernels.workspace import Workspace
from dealpool.search.call import CALL, SLICE, Words
from dealpool.search.deadline import clock_stopped, seconds_left
from dealpool.search.outcome import NOT_YET

_BYTES_KEPT = 32 * 2**20  # A workspace that has grown past this is given back after its search.


class CallSpace(Workspace):
    """The memory of a `Call`. It keeps a workspace of each type, for later questions."""

    def __init__(self) -> None:
        super().__init__(CALL)
        self.workspaces: dict[int, Workspace] = {}
        self._line, self._moves = self.fields["line"], self.fields["line"]["moves"]

    @property
    def line(self) -> Codes:
        """The move codes in the call, as a view that the next question overwrites."""
        return self._moves[: self._line["length"]]  # type: ignore[no-any-return]

    @line.setter
    def line(self, codes: Codes) -> None:
        self._line["length"], self._moves[: len(codes)] = len(codes), codes


class _Calls(threading.local):
    """Each thread's own call, so that threads can search at the same time."""

    def __init__(self) -> None:
        self.mine = CallSpace()


_calls = _Calls()


def ask(table: Words) -> CallSpace:
    """Begin a question about a table. Gives this thread's call, to fill in the rest."""
    call = _calls.mine
    call.data[: len(table)] = table
    call.fields["is_begun"] = 0
    return call


@dataclass(frozen=True)
class Door:
    """A kernel of the form `kernel(driver, call, work) -> int`, with one game's driver."""

    kernel: Callable[..., int]
    driver: Any
    """A NamedTuple of numbers, or of more such tuples, whose methods do the work."""
    workspace: np.dtype[np.void]

    @property
    def signature(self) -> tuple[Any, ...]:
        """Numba's types of the three arguments. Games with the same ones share compiled code."""
        return type_of(self.driver), compiled_type(CALL), compiled_type(self.workspace)

    def run(self, call: CallSpace, driver: Any = None) -> int:
        """Call the kernel until it has an answer. Ctrl-C and a time limit act between slices.

        `driver` stands in for the door's own, and must be of the same type.
        Raises `MemoryError` if the workspace cannot grow, and has then given its memory back.
        """
        entry, key = self._entry, id(self.workspace)
        work = call.workspaces.pop(key, None) or Workspace(self.workspace)
        slices, answer = 0, NOT_YET
        while answer == NOT_YET:
            seconds_left()  # It raises if the time is up.
            call.fields["slice"] = SLICE
            slices, answer = slices + 1, entry(driver or self.driver, call, work)
        if slices == 1 or work.grown_bytes <= _BYTES_KEPT:
            call.workspaces[key] = work
        return answer

    def compile(self) -> None:
        """Load or compile the kernel now, and not at the first question."""
        _ = self._entry

    @cached_property
    def _entry(self) -> Callable[..., int]:
        with clock_stopped():
            return compiled_for(self.kernel, self.signature)
