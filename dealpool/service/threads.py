"""The threads on which requests use the pool, arranged so that no read queues behind a write."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from dealpool.store.backend import Backend, write_deadline

Result = TypeVar("Result")

WRITE_WAIT_SECONDS = 2.0
_READERS = 4


class PoolThreads:
    """Reader threads and one writer thread, separate from those of any host application."""

    def __init__(self, backend: Backend) -> None:
        # SQLite answers in less time than it takes to hand the work to a thread.
        self._reads_at_once = backend.reads_at_once()
        self._readers = ThreadPoolExecutor(_READERS, "dealpool-reader")
        self._writer = ThreadPoolExecutor(1, "dealpool-writer")  # Writers take turns anyway.

    async def read(self, task: Callable[[], Result]) -> Result:
        """Run a task that looks up a row or two: inline if it cannot block, else on a reader."""
        return task() if self._reads_at_once else await self.search(task)

    async def search(self, task: Callable[[], Result]) -> Result:
        """Run a task that may read many rows, on a reader thread."""
        return await asyncio.wrap_future(self._readers.submit(task))

    async def write(self, task: Callable[[], Result]) -> Result:
        """Run a task on the writer thread.

        Its wait for the lock counts from now, so queued writes time out together and not in turn.
        """
        deadline = time.monotonic() + WRITE_WAIT_SECONDS

        def in_time() -> Result:
            write_deadline.set(deadline)
            return task()

        return await asyncio.wrap_future(self._writer.submit(in_time))
