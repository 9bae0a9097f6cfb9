"""A pool in a PostgreSQL database."""

import re

from sqlalchemy import URL, create_engine
from sqlalchemy.exc import ArgumentError

from dealpool.errors import InputError, MissingExtraError, PoolError, ReadOnlyPoolError
from dealpool.store.backend import LOCK_WAIT_SECONDS, Backend

_WRITERS_LOCK = int.from_bytes(b"dealpool")
_DEFAULT_OPTIONS = {"connect_timeout": "10", "client_encoding": "utf8"}
_PREAMBLE = re.compile(r".*(failed|is bad|FATAL):\s+")  # what libpq puts before the cause

# SQLSTATE codes
_DISK_FULL = "53100"
_READ_ONLY = "25006"
_NOT_PERMITTED = "42501"
_LOCK_TIMEOUT = "55P03"


class Postgres(Backend):
    begin_snapshot = ("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",)
    begin_write = (
        "BEGIN ISOLATION LEVEL READ COMMITTED",
        f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'",
        f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})",
    )

    def __init__(self, url: URL) -> None:
        self.name = URL.create(
            "postgresql", url.username, None, url.host, url.port, url.database
        ).render_as_string()
        query = {**_DEFAULT_OPTIONS, **url.query}
        try:
            self.engine = create_engine(
                url.set(drivername="postgresql+psycopg", query=query),
                isolation_level="AUTOCOMMIT",
                pool_pre_ping=True,  # carries on after the server restarts
            )
        except ImportError:
            raise MissingExtraError("PostgreSQL", "postgres") from None
        except ArgumentError:
            raise InputError(f"The options after the ? in {self.name} cannot be read.") from None

    def explain(self, error: BaseException) -> PoolError:
        state = getattr(error, "sqlstate", None)
        if state == _DISK_FULL:
            return self.full()
        if state == _LOCK_TIMEOUT:
            return self.busy()
        first_line = str(error).partition("\n")[0]  # It never quotes a password.
        cause = _PREAMBLE.sub("", first_line, count=1).strip(" .")
        if state in (_READ_ONLY, _NOT_PERMITTED):
            return ReadOnlyPoolError(f"The pool at {self.name} is read-only or closed ({cause}).")
        return PoolError(
            f"PostgreSQL at {self.name} cannot be used ({cause}); what was stored is safe."
        )
