"""Keeping a Ctrl-C a Ctrl-C, wherever in a library it lands."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def unmasking_interrupts() -> Iterator[None]:
    """Raise a Ctrl-C from this block as itself, and not as an error that it caused.

    A library that is cut off in mid-step may fail as it tidies up. psycopg then reports a broken
    connection, SQLAlchemy a failed assertion, and compiled code a `SystemError`.
    """
    earlier = sys.exception()  # The caller may be handling a Ctrl-C already; that one is not ours.
    try:
        yield
    except Exception as error:
        cause: BaseException | None = error
        while cause is not None and cause is not earlier:
            if isinstance(cause, KeyboardInterrupt):
                raise cause from None
            cause = cause.__context__
        raise
