"""Running tasks on this machine: in this process, or in worker processes."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, TypeVar

from dealpool.errors import WorkerError
from dealpool.interrupts import unmasking_interrupts
from dealpool.parallel.executor import Executor
from dealpool.parallel.worker import Worker, WorkerDiedError

Result = TypeVar("Result")

log = logging.getLogger(__name__)

_TRIES = 4  # per task, if its worker dies
_JOIN_SECONDS = 1.0  # the longest that a shutdown waits for the threads


class ThisProcess(Executor):
    capacity = 1

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        future: Future[Result] = Future()
        with unmasking_interrupts():
            future.set_result(task())
        return future

    def shutdown(self) -> None:
        """Do nothing, since `submit` finishes each task before it returns."""


class Processes(Executor):
    """Runs tasks in worker processes. Each has a thread here, and starts when first needed.

    A Ctrl-C can leave a future locked, and the thread that has its result waiting for good. So the
    threads are daemons: a `ThreadPoolExecutor`'s would keep the program from ending.
    """

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._tasks: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._threads: list[threading.Thread] = []
        self._workers: dict[int, Worker] = {}  # by the id of their thread
        self._starting = threading.Lock()
        self._is_shut_down = False

    @property
    def capacity(self) -> int:
        return 2 * self._jobs

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        future: Future[Result] = Future()
        self._tasks.put((task, future))
        if len(self._threads) < self._jobs:
            thread = threading.Thread(target=self._take_tasks, daemon=True)
            thread.start()
            self._threads.append(thread)
        return future

    def shutdown(self) -> None:
        with self._starting:
            self._is_shut_down = True
        for _ in range(self._jobs):
            self._tasks.put(None)
        for worker in self._workers.values():
            worker.kill()
        deadline = time.monotonic() + _JOIN_SECONDS
        while self._threads:
            self._threads.pop().join(deadline - time.monotonic())
        for worker in self._workers.values():
            worker.close()

    def _take_tasks(self) -> None:
        for task, future in iter(self._tasks.get, None):
            try:
                future.set_result(self._run(task))
            except Exception as error:
                future.set_exception(error)

    def _run(self, task: Callable[[], Result]) -> Result:
        thread = threading.get_ident()
        for attempt in range(_TRIES):
            with self._starting:
                if self._is_shut_down:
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
