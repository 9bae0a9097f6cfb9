"""Notes to the user on how input was read, so that nothing is assumed in silence."""

import logging
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Result = TypeVar("Result")

log = logging.getLogger(__name__)

_MOST_PER_FILE = 50
_collected: ContextVar[list[str] | None] = ContextVar("collected_notes", default=None)


def note(message: str) -> None:
    """Log a note, unless a caller is collecting them."""
    if (collected := _collected.get()) is None:
        log.warning("%s", message)
    else:
        collected.append(message)


@contextmanager
def collecting(notes: list[str] | None) -> Iterator[None]:
    """Put notes in a list and not in the log, as the service does to send them to its caller."""
    token = _collected.set(notes)
    try:
        yield
    finally:
        _collected.reset(token)


def keeping_notes(task: Callable[[], Result]) -> Callable[[], Result]:
    """Wrap a task for another thread, so that its notes are collected with this thread's."""
    notes = _collected.get()

    def run() -> Result:
        with collecting(notes):
            return task()

    return run


class FileNotes:
    """The notes on one file. Each subject gets one note, however many rows share it."""

    def __init__(self) -> None:
        self._subjects: set[Hashable] = set()

    def add(self, subject: Hashable, message: str) -> None:
        if subject not in self._subjects and len(self._subjects) <= _MOST_PER_FILE:
            self._subjects.add(subject)
            is_last = len(self._subjects) > _MOST_PER_FILE
            note("Further notes on this file are left out." if is_last else message)
