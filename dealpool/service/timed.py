"""Running a task in a worker process, at low priority and against the clock."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")

NICENESS = 10
_TICK_SECONDS = 0.05

_compiling = threading.Event()


def within(seconds: float, task: Callable[[], Result]) -> Result:
    """A kernel cannot be interrupted, so when the time is up the whole process exits."""
    _prepare()
    finished = threading.Event()
    threading.Thread(target=_exit_after, args=[seconds, finished], daemon=True).start()
    try:
        return task()
    finally:
        finished.set()


def _exit_after(seconds: float, finished: threading.Event) -> None:
    """The clock stops for Numba. A compile that was cut short would only start over next time."""
    while not finished.wait(min(seconds, _TICK_SECONDS)):
        if not _compiling.is_set():
            seconds -= _TICK_SECONDS
        if seconds <= 0:
            os._exit(1)


def _lower_priority() -> None:
    if not hasattr(os, "nice"):
        return
    os.nice(NICENESS)
    # Linux may share time between sessions first, and a worker is alone in a session of its own.
    with suppress(OSError):
        Path("/proc/self/autogroup").write_text(str(NICENESS))


@cache
def _prepare() -> None:
    _lower_priority()

    from numba.core import event

    class CompilerWatch(event.Listener):  # type: ignore[misc]
        depth = 0

        def on_start(self, _event: object) -> None:
            self.depth += 1
            _compiling.set()

        def on_end(self, _event: object) -> None:
            self.depth -= 1
            if not self.depth:
                _compiling.clear()

    event.register("numba:compiler_lock", CompilerWatch())
