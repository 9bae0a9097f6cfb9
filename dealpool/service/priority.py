"""Lowering a worker process's priority, so that serving deals comes before working out hints."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

NICENESS = 10


@cache
def lower_priority() -> None:
    if not hasattr(os, "nice"):
        return
    os.nice(NICENESS)
    # Linux may share time between sessions first, and a worker is alone in a session of its own.
    with suppress(OSError):
        Path("/proc/self/autogroup").write_text(str(NICENESS))
