"""What runs the tasks of a job."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

Result = TypeVar("Result")


class Executor(ABC):
    """Runs tasks that are pure functions, and so can be run again if a worker dies."""

    batch_seconds = 0.3
    """How long a batch should take. Longer ones cost less overhead, but a kill loses more."""

    @property
    @abstractmethod
    def capacity(self) -> int:
        """How many unfinished tasks keep every worker busy."""

    @abstractmethod
    def submit(self, task: Callable[[], Result]) -> Future[Result]: ...

    def result(self, future: Future[Result]) -> Result:
        return future.result()

    @abstractmethod
    def shutdown(self) -> None:
        """Stop at once, dropping any unfinished task."""
