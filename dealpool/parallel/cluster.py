"""Running tasks on a Dask cluster. Its workers need dealpool, but no database."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from typing import TypeVar

from dealpool.errors import DealpoolError, MissingExtraError, WorkerError, quote
from dealpool.parallel.executor import Executor
from dealpool.version import __version__

Result = TypeVar("Result")

log = logging.getLogger(__name__)

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 5
_TASKS_PER_THREAD = 2  # enough to hide the trip through the scheduler


class Cluster(Executor):
    """Runs tasks on a Dask cluster. Dask itself runs a killed worker's tasks again."""

    batch_seconds = 1.0  # longer than usual, since each batch passes through the scheduler

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise MissingExtraError("A Dask cluster", "dask") from None
        self._address = address
        try:
            if not address.strip():  # Dask would start a cluster of its own.
                raise ValueError(address)
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError):
            raise WorkerError(
                f"No Dask scheduler answers at {quote(address)}; "
                "start one with dask scheduler, and give its address as tcp://HOST:8786."
            ) from None
        self._executor = self._client.get_executor(pure=False)
        self._threads = 0
        self._next_recount = 0.0

    @property
    def capacity(self) -> int:
        if time.monotonic() >= self._next_recount:  # Workers come and go.
            self._next_recount = time.monotonic() + _RECOUNT_SECONDS
            self._threads = sum(self._guarded(self._client.nthreads).values())
            if not self._threads:
                log.warning("The Dask scheduler has no workers; waiting for one to join.")
        return _TASKS_PER_THREAD * max(1, self._threads)

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        future: Future[Result] = self._guarded(
            lambda: self._executor.submit(_run, __version__, task)
        )
        return future

    def result(self, future: Future[Result]) -> Result:
        return self._guarded(future.result)

    def shutdown(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=_CONNECT_SECONDS)

    def _guarded(self, call: Callable[[], Result]) -> Result:
        """Call Dask, and turn its failures into `WorkerError`."""
        try:
            return call()
        except DealpoolError:
            raise
        except CancelledError:
            raise WorkerError(
                f"The Dask cluster at {self._address} lost its scheduler; start it again."
            ) from None
        except Exception as error:
            cause = str(error).partition("\n")[0].rstrip(".") or type(error).__name__
            raise WorkerError(f"The Dask cluster at {self._address} failed: {cause}.") from error


def _run(version: str, task: Callable[[], Result]) -> Result:
    if version != __version__:  # Another release could find other lines or grades.
        raise WorkerError(f"A Dask worker has dealpool {__version__}; install {version} there too.")
    return task()
