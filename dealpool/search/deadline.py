"""A time limit on the searches of one thread, which look at the clock between their slices."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class OutOfTimeError(Exception):
    """The time limit passed before the search ended."""


class _Clock(threading.local):
    deadline = math.inf


_clock = _Clock()


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Within the block, a search raises `OutOfTimeError` once so many seconds have passed."""
    earlier, _clock.deadline = _clock.deadline, time.monotonic() + seconds
    try:
        yield
    finally:
        _clock.deadline = earlier


@contextmanager
def clock_stopped() -> Iterator[None]:
    """Time in this block does not count, so that compiling cannot use up a hint's time."""
    started = time.monotonic()
    yield
    _clock.deadline += time.monotonic() - started


def seconds_left() -> float:
    """The time until the limit, or infinity. Raises `OutOfTimeError` if it has passed."""
    left = _clock.deadline - time.monotonic()
    if left <= 0:
        raise OutOfTimeError
    return left
