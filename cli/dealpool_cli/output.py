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
    """Prints the library's log, skipping a note that repeats the last: each worker may send it."""

    _last = ""

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) != self._last:
            warn(message)
        self._last = message


def set_up_output() -> None:
    """Send the library's notes to standard error, and silence other libraries' logs."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # A label may not fit the terminal's encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    _log.handlers = [_Notes()]
    # Libraries' failures arrive as errors, so their own logs would only repeat them at length.
    logging.basicConfig(handlers=[logging.NullHandler()])


def set_quiet(quiet: bool) -> bool:
    _log.setLevel(logging.ERROR if quiet else logging.WARNING)
    return quiet


def note(message: str) -> None:
    """Tell the user something on standard error, unless `--quiet` was given."""
    _log.warning("%s", message)


def warn(message: object) -> None:
    """Print to standard error even with `--quiet`, as for a row that was rejected."""
    print(message, file=sys.stderr)


def emit(record: Any) -> None:
    """Print a dict or a dataclass as one line of JSON."""
    print(json.dumps(record if isinstance(record, dict) else asdict(record)))


def report(record: Any, sentence: str, as_json: bool) -> None:
    """Print a result: the record with `--json`, and else the sentence."""
    if as_json:
        emit(record)
    else:
        print(sentence)


def counted(number: int, noun: str) -> str:
    """A number with its noun: "1 deal" or "1,200 deals"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def console() -> "Console":
    """A Rich console for standard output. Markup is off, so that users' text stays text."""
    from rich.console import Console

    class Terminal(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # Rich would exit with 1, which here means "no".

    return Terminal(markup=False, emoji=False, highlight=False, soft_wrap=True)


def can_print(text: str) -> bool:
    """Whether standard output's encoding has all these characters."""
    encoding = sys.stdout.encoding or "ascii"
    return text.encode(encoding, errors="replace").decode(encoding) == text


@contextmanager
def progress_bar(description: str) -> Iterator[Progress]:
    """A callback that draws a bar on standard error, if that is a terminal and not `--quiet`."""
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
