"""Where tasks run: in this process, in worker processes, or on a Dask cluster."""

import logging
import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from dealpool.errors import InputError, WorkerError
from dealpool.limits import MAX_JOBS
from dealpool.parallel.worker import Worker, WorkerDiedError

Result = TypeVar("Result")

log = logging.getLogger(__name__)

_TRIES = 4


class Crew(ABC):
    """Runs tasks that are pure functions, and so can be run again if a worker dies."""

    batch_seconds = 0.3
    """How long a batch should take: the work that a kill can lose, against the cost of each."""

    @property
    @abstractmethod
    def capacity(self) -> int:
        """How many unfinished tasks keep every worker busy."""

    @abstractmethod
    def submit(self, task: Callable[[], Result]) -> Future[Result]: ...

    def result(self, future: Future[Result]) -> Result:
        return future.result()

    @abstractmethod
    def dismiss(self) -> None:
        """Stop at once, dropping any unfinished task."""


def count_jobs(jobs: int | None) -> int:
    """How many processes to use; by default, one for each core that this process may run on."""
    if jobs is None:
        has_affinity = hasattr(os, "sched_getaffinity")
        return len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    if not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"The number of jobs must be from 1 to {MAX_JOBS:,}, not {jobs}.")
    return jobs


def hire(jobs: int, scheduler: str | None = None) -> Crew:
    if scheduler is not None:
        from dealpool.parallel.cluster import Cluster

        return Cluster(scheduler)
    return ThisProcess() if jobs == 1 else Processes(jobs)


class ThisProcess(Crew):
    capacity = 1

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        future: Future[Result] = Future()
        try:
            future.set_result(task())
        except SystemError as error:  # This is how a Ctrl-C can come out of compiled code.
            raise KeyboardInterrupt if _is_interrupt(error) else error from None
        return future

    def dismiss(self) -> None:
        """Nothing is ever unfinished."""


def _is_interrupt(error: BaseException | None) -> bool:
    return error is not None and (
        isinstance(error, KeyboardInterrupt) or _is_interrupt(error.__cause__)
    )


class Processes(Crew):
    """Each thread of an executor looks after one worker process, started when first needed."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._threads = ThreadPoolExecutor(jobs)
        self._workers: dict[int, Worker] = {}
        self._hiring = threading.Lock()
        self._dismissed = False

    @property
    def capacity(self) -> int:
        return 2 * self._jobs

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        return self._threads.submit(self._run, task)

    def dismiss(self) -> None:
        with self._hiring:
            self._dismissed = True
        for worker in list(self._workers.values()):
            worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers.values():
            worker.close()

    def _run(self, task: Callable[[], Result]) -> Result:
        thread = threading.get_ident()
        for attempt in range(_TRIES):
            with self._hiring:
                if self._dismissed:
                    break
                if attempt:
                    log.warning("A worker process died, so its batch is being run again.")
                if attempt or thread not in self._workers:
                    self._workers[thread] = Worker()
            try:
                return self._workers[thread].call(task)
            except WorkerDiedError:
                continue
        raise WorkerError(
            "Worker processes keep dying, perhaps for lack of memory; lower --jobs or --budget."
        )
