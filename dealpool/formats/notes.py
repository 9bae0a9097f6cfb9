"""Notes to the user on how input was read, so that nothing is assumed in silence."""

import logging
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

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
def collecting(notes: list[str]) -> Iterator[None]:
    """Put this thread's notes in a list. The service sends them to its caller, not to its log."""
    token = _collected.set(notes)
    try:
        yield
    finally:
        _collected.reset(token)


class FileNotes:
    """The notes on one file. Each subject gets one note, however many rows share it."""

    def __init__(self) -> None:
        self._subjects: set[Hashable] = set()

    def add(self, subject: Hashable, message: str) -> None:
        if subject not in self._subjects and len(self._subjects) <= _MOST_PER_FILE:
            self._subjects.add(subject)
            is_last = len(self._subjects) > _MOST_PER_FILE
            note("Further notes on this file are left out." if is_last else message)
