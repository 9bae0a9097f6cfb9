"""The entry point, and the one place where errors become a sentence and an exit code."""

import _thread
import atexit
import errno
import gc
import os
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from dealpool_cli.exit_codes import CLOSED_PIPE, DONE, INTERRUPTED, NO, WRONG

_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # Most of a fetch is imports, which leave no garbage.


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # A last collection would only delay the exit.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its other threads would only spin.
    sys.unraisablehook = _keep_interrupts
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # As Ctrl-C, so that it cleans up.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    try:
        code = _run()
    except KeyboardInterrupt:
        code = INTERRUPTED
    except OSError as error:
        message = f"{error.filename or 'The output'} cannot be used: {error.strerror}."
        code = CLOSED_PIPE if _is_a_closed_pipe(error) else _fail(message, WRONG)
    try:
        sys.stdout.flush()
    except OSError:  # Python would try again on its way out, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(code)


def _run() -> int:
    """Run the command that the arguments name, and give its exit code."""
    # Imported here, so that even the earliest Ctrl-C ends cleanly.
    import typer

    from dealpool import DealpoolError, NotFoundError
    from dealpool.interrupts import unmasking_interrupts
    from dealpool_cli.app import app
    from dealpool_cli.output import set_up_output

    set_up_output()
    command = typer.main.get_command(app)
    try:
        arguments = sys.argv[1:] or ["--help"]
        with unmasking_interrupts(), command.make_context("dealpool", arguments) as context:
            command.invoke(context)
        sys.stdout.flush()
    except typer.Exit as ending:
        return ending.exit_code
    except typer.TyperException as error:
        message = " ".join(getattr(error, "format_message", error.__str__)().split())
        return _fail(message if message.endswith((".", "?", ")")) else f"{message}.", WRONG)
    except DealpoolError as error:
        return _fail(str(error), NO if isinstance(error, NotFoundError) else WRONG)
    return DONE


def _is_a_closed_pipe(error: OSError) -> bool:
    """Windows reports a write to one as an invalid argument."""
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def _fail(message: str, code: int) -> int:
    """Print an error with any password hidden, and give `code` back."""
    from dealpool.errors import without_passwords

    with suppress(OSError):
        print(without_passwords(message), file=sys.stderr)
    return code


def _keep_interrupts(unraisable: Any) -> None:
    """Repeat a Ctrl-C that Python dropped because it landed in a callback, as in compiling."""
    if issubclass(unraisable.exc_type, KeyboardInterrupt):
        threading.Timer(0.05, _thread.interrupt_main).start()
    else:
        sys.__unraisablehook__(unraisable)
