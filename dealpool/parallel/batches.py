"""Cutting work into batches, and getting their results back in order.

A batch's size follows the speed of those before it. No result depends on where the cuts fall, so
one process, many processes and a cluster all give the same answers.
"""

import math
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence, Sized
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from itertools import chain, islice
from typing import Generic, NamedTuple, TypeVar

from dealpool.parallel import start_executor
from dealpool.parallel.executor import Executor

Batch = TypeVar("Batch", bound=Sized)
Item = TypeVar("Item")
Result = TypeVar("Result")

_GROWTH = 4  # how many times larger than a timed batch the next may be
_MOST_SHUFFLES = 131_072  # per batch
_MOST_ITEMS = 2_500  # per batch; the queued batches keep workers busy during a large commit
_BACKLOG = 16  # times an executor's capacity: how far others may run ahead of one slow batch
_WAKE_SECONDS = 1.0  # the longest wait before the loop looks again
_LONGEST_BATCH_SECONDS = 4.0
_SHARE_OF_ELAPSED = 0.05  # of the job's time so far, which one batch may take
_SHARE_OF_LEFT = 0.1  # of the time before a deadline


class _Timed(NamedTuple, Generic[Result]):
    result: Result
    size: int
    seconds: float


def in_batches(
    executor: Executor,
    work: Callable[[Batch], Result],
    cut: Callable[[int], Batch],
    *,
    largest: int = _MOST_SHUFFLES,
    deadline: float = math.inf,
) -> Generator[Result, None, None]:
    """Yield `work(cut(size))` in order, until a cut is empty or `time.monotonic()` is `deadline`.

    `cut` takes the next `size` items, up to `largest`. Closing the generator ends the executor.
    """
    pending: deque[Future[_Timed[Result]]] = deque()
    size, start = 1, time.monotonic()
    try:
        while (seconds_left := deadline - time.monotonic()) > 0:
            while _has_room(executor, pending) and len(batch := cut(size)):
                pending.append(executor.submit(partial(_timed, work, batch)))
            if not pending:
                return
            if pending[0].done():
                timed = executor.result(pending.popleft())
                seconds = _target_seconds(executor, time.monotonic() - start, seconds_left)
                size = min(largest, _next_size(size, timed, seconds))
                yield timed.result
            else:
                running = [pending[0], *(future for future in pending if not future.done())]
                wait(running, min(seconds_left, _WAKE_SECONDS), FIRST_COMPLETED)
    finally:
        executor.shutdown()


def each(
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int
) -> Generator[list[Result], None, None]:
    """Run `work` on every item, reading only as far ahead as needed. Yields a list per batch."""
    stream = iter(items)
    first_two = list(islice(stream, 2))
    stream = chain(first_two, stream)
    executor = start_executor(jobs if len(first_two) > 1 else 1)
    yield from in_batches(
        executor,
        partial(_on_each, work),
        lambda size: list(islice(stream, size)),
        largest=_MOST_ITEMS,
    )


def _on_each(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    return [work(item) for item in items]


def _timed(work: Callable[[Batch], Result], batch: Batch) -> _Timed[Result]:
    start = time.perf_counter()
    result = work(batch)
    return _Timed(result, len(batch), time.perf_counter() - start)


def _has_room(executor: Executor, pending: deque[Future[Result]]) -> bool:
    """Whether to submit another batch. More may wait while the oldest holds up their results."""
    capacity = executor.capacity
    if len(pending) < capacity:
        return True
    is_held_up = not pending[0].done()
    running = sum(not future.done() for future in pending)
    return is_held_up and running < capacity and len(pending) < _BACKLOG * capacity


def _target_seconds(executor: Executor, elapsed: float, left: float) -> float:
    """How long a batch should take. It grows as the job goes on, which makes fewer commits.

    It shrinks again towards a deadline, so that storing the last batch does not overrun that.
    """
    longest = min(_LONGEST_BATCH_SECONDS, min(elapsed, left) * _SHARE_OF_ELAPSED)
    return max(min(executor.batch_seconds, left * _SHARE_OF_LEFT), longest)


def _next_size(size: int, last: _Timed[Result], target_seconds: float) -> int:
    """The next batch's size. It nears the target time in bounded steps, as deals vary widely."""
    ideal = int(last.size * target_seconds / max(last.seconds, 1e-6))
    return max(1, size // 2, min(ideal, max(size, _GROWTH * last.size)))
