"""A pool in a PostgreSQL database."""

import re
import selectors
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import ArgumentError, DisconnectionError

from dealpool.errors import InputError, MissingExtraError, PoolError, ReadOnlyPoolError
from dealpool.store.backend import Backend

_WRITERS_LOCK = int.from_bytes(b"dealpool")  # the key of an advisory lock
_DEFAULT_OPTIONS = {"connect_timeout": "10", "client_encoding": "utf8"}
# psycopg takes these as Python objects, and fails obscurely on text.
_NOT_FOR_AN_ADDRESS = {"conninfo", "context", "cursor_factory", "row_factory"}
_PREPARE_THRESHOLD = re.compile(r"([1-9][0-9]{0,8})|0|none|null|off|false", re.IGNORECASE)
_PREPARE_AFTER_USES = 5
_PREAMBLE = re.compile(r"^.*(failed|is bad|FATAL):\s+")  # what libpq puts before the cause

# SQLSTATE codes
_DISK_FULL = "53100"
_READ_ONLY = "25006"
_NOT_PERMITTED = "42501"
_LOCK_TIMEOUT = "55P03"
_DEADLOCK = "40P01"


class Postgres(Backend):
    """The PostgreSQL backend. It keeps no session state, so it works behind PgBouncer."""

    begin_snapshot = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"

    def __init__(self, url: URL) -> None:
        shown = URL.create("postgresql", url.username, None, url.host, url.port, url.database)
        super().__init__(shown.render_as_string())
        query = {**_DEFAULT_OPTIONS, **url.query}
        query.pop("pgbouncer", None)  # Hosted databases print it in their addresses, for Prisma.
        threshold = query.pop("prepare_threshold", None)
        chosen = None if threshold is None else _PREPARE_THRESHOLD.fullmatch(str(threshold))
        unreadable = InputError(f"The options after the ? in {self.name} cannot be read.")
        if (threshold is not None and not chosen) or _NOT_FOR_AN_ADDRESS & query.keys():
            raise unreadable
        uses = int(chosen[1]) if chosen and chosen[1] else None  # before a statement is prepared
        try:
            self.engine = create_engine(
                url.set(drivername="postgresql+psycopg", query=query),
                connect_args={"prepare_threshold": uses},
                isolation_level="AUTOCOMMIT",
            )
        except ImportError:
            raise MissingExtraError("PostgreSQL", "postgres") from None
        except ArgumentError:
            raise unreadable from None
        event.listen(self.engine, "connect", _ping, insert=True)
        event.listen(self.engine, "checkout", _reconnect_unless_alive)
        if threshold is None:
            event.listen(self.engine, "connect", _prepare_unless_pooled)

    def begin_write(self, connection: Connection, seconds_left: float) -> None:
        connection.exec_driver_sql("BEGIN ISOLATION LEVEL READ COMMITTED")
        if not connection.exec_driver_sql(
            f"SELECT pg_try_advisory_xact_lock({_WRITERS_LOCK}), "
            "set_config('lock_timeout', %s, true)",
            (f"{max(1, round(1000 * seconds_left))}ms",),  # for other programs' locks on rows
        ).scalar():
            raise self.busy()

    def explain(self, error: BaseException) -> PoolError:
        state = getattr(error, "sqlstate", None)
        if state == _DISK_FULL:
            return self.full()
        if state in (_LOCK_TIMEOUT, _DEADLOCK):
            return self.busy()
        first_line = str(error).partition("\n")[0]  # It never quotes a password.
        cause = _PREAMBLE.sub("", first_line, count=1).strip(" .")
        if state in (_READ_ONLY, _NOT_PERMITTED):
            return ReadOnlyPoolError(f"The pool at {self.name} is read-only or closed ({cause}).")
        return PoolError(
            f"PostgreSQL at {self.name} cannot be used ({cause}); what was stored is safe."
        )


def _ping(connection: Any, *_: object) -> None:
    """Raise unless the server answers an empty query within the address's `connect_timeout`.

    A pooler accepts clients while its server is down, and then holds their queries for minutes.
    """
    from psycopg import OperationalError, pq

    link = connection.pgconn
    (setting,) = (option.val for option in link.info if option.keyword == b"connect_timeout")
    seconds = max(0, int(setting or 0))
    link.send_query(b";")
    with selectors.DefaultSelector() as selector:
        selector.register(link.socket, selectors.EVENT_READ)
        while link.is_busy():
            if not selector.select(seconds or None):
                connection.close()
                raise OperationalError(f"no answer in {seconds} s, so the server may be down")
            link.consume_input()
    for result in iter(link.get_result, None):
        if result.status != pq.ExecStatus.EMPTY_QUERY:
            raise OperationalError(result.error_message.decode(errors="replace"))


def _reconnect_unless_alive(connection: Any, *_: object) -> None:
    """Have SQLAlchemy replace a kept connection that has died, as when the server restarts."""
    from psycopg import Error

    try:
        _ping(connection)
    except Error as error:
        raise DisconnectionError from error


def _prepare_unless_pooled(connection: Any, _record: object) -> None:
    """Turn prepared statements on, unless the connection goes through a pooler such as PgBouncer.

    They save planning each draw, but belong to one server process. A pooler is recognised by the
    process id in its greeting, which is not the server's.
    """
    with connection.transaction():
        (process,) = connection.execute("SELECT pg_backend_pid()").fetchone()
    if process == connection.info.backend_pid:
        connection.prepare_threshold = _PREPARE_AFTER_USES
