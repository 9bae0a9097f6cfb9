"""Results go to standard output; progress and notes go to standard error."""

import io
import json
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from dealpool.progress import Progress, silent

if TYPE_CHECKING:
    from rich.console import Console

_log = logging.getLogger("dealpool")


class _Notes(logging.Handler):
    """Every worker may have the same thing to say, so a note is not repeated at once."""

    _last = ""

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) != self._last:
            warn(message)
        self._last = message


def set_up_output() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A label may not fit the terminal's encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    _log.handlers = [_Notes()]
    # Libraries' failures arrive as errors, so their own logs would only repeat them at length.
    logging.basicConfig(handlers=[logging.NullHandler()])


def set_quiet(quiet: bool) -> bool:
    _log.setLevel(logging.ERROR if quiet else logging.WARNING)
    return quiet


def note(message: str) -> None:
    _log.warning("%s", message)


def warn(message: object) -> None:
    """For what `--quiet` must not drop, such as a row that was rejected."""
    print(message, file=sys.stderr)


def emit(record: Any) -> None:
    print(json.dumps(record if isinstance(record, dict) else asdict(record)))


def report(record: Any, sentence: str, as_json: bool) -> None:
    if as_json:
        emit(record)
    else:
        print(sentence)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def console() -> "Console":
    """Markup is off, so users' text stays text."""
    from rich.console import Console

    class Terminal(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # Rich would exit with 1, which here means "no".

    return Terminal(markup=False, emoji=False, highlight=False, soft_wrap=True)


def can_print(text: str) -> bool:
    encoding = sys.stdout.encoding or "ascii"
    return text.encode(encoding, errors="replace").decode(encoding) == text


@contextmanager
def progress_bar(description: str) -> Iterator[Progress]:
    if not sys.stderr.isatty() or not _log.isEnabledFor(logging.WARNING):
        yield silent
        return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn(description),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True, markup=False, emoji=False, highlight=False),
        transient=True,
        redirect_stdout=False,
    )
    with bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
