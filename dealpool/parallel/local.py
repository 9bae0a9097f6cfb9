"""Running tasks on this machine: in this process, or in worker processes."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from dealpool.errors import WorkerError
from dealpool.parallel.executor import Executor
from dealpool.parallel.worker import Worker, WorkerDiedError

Result = TypeVar("Result")

log = logging.getLogger(__name__)

_TRIES = 4  # per task, if its worker dies


class ThisProcess(Executor):
    capacity = 1

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        future: Future[Result] = Future()
        try:
            future.set_result(task())
        except SystemError as error:  # This is how a Ctrl-C can come out of compiled code.
            raise KeyboardInterrupt if _is_interrupt(error) else error from None
        return future

    def shutdown(self) -> None:
        """Do nothing, since `submit` finishes each task before it returns."""


def _is_interrupt(error: BaseException | None) -> bool:
    return error is not None and (
        isinstance(error, KeyboardInterrupt) or _is_interrupt(error.__cause__)
    )


class Processes(Executor):
    """Runs tasks in worker processes. Each has a thread here, and starts when first needed."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._threads = ThreadPoolExecutor(jobs)
        self._workers: dict[int, Worker] = {}  # by the id of their thread
        self._starting = threading.Lock()
        self._is_shut_down = False

    @property
    def capacity(self) -> int:
        return 2 * self._jobs

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        return self._threads.submit(self._run, task)

    def shutdown(self) -> None:
        with self._starting:
            self._is_shut_down = True
        for worker in list(self._workers.values()):
            worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers.values():
            worker.close()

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
