"""A pool in a SQLite file."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any

from sqlalchemy import Connection, NullPool, QueuePool, create_engine

from dealpool.errors import PoolError, ReadOnlyPoolError
from dealpool.store.backend import LOCK_WAIT_SECONDS, Backend

_SETTINGS = (
    "PRAGMA synchronous = FULL",  # A commit survives a power cut.
    "PRAGMA cache_size = -16000",  # KiB
    "PRAGMA wal_autocheckpoint = 16000",  # pages; batches touch the same index pages again
    "PRAGMA journal_size_limit = 100000000",
)
_KEPT_CONNECTIONS = {
    "poolclass": QueuePool,
    "pool_size": 40,  # one for each of the service's threads
    "max_overflow": -1,
    "pool_use_lifo": True,
}
_CACHED_STATEMENTS = 24  # Few, since each size of batch makes a new, large one.
_MILLISECONDS_PER_TRY = 5  # for the write lock: enough for quick reads to finish
_IMMUTABLE = "immutable=1"
_PRIMARY_CODE = 0xFF  # the bits of an extended error code that give its kind
_HEADER = b"SQLite format 3\0"


class _Connection(sqlite3.Connection):
    def close(self) -> None:
        """Give up the write lock too, which would last as long as any half-read cursor."""
        with suppress(sqlite3.Error):
            self.rollback()
        super().close()


class _Unlocked(_Connection):
    """Marks a connection opened as immutable. It takes no locks, so its file may change."""


class Sqlite(Backend):
    begin_snapshot = "BEGIN"

    def __init__(self, path: Path) -> None:
        super().__init__(str(path))
        self.path = Path(os.path.realpath(path))
        self.log = Path(f"{self.path}-wal")  # SQLite's write-ahead log, or WAL file
        self._read_only = os.path.exists(self.path) and not all(  # noqa: PTH110 (never raises)
            os.access(place, os.W_OK) for place in (self.path, self.path.parent)
        )
        # A read-only connection may be blind to later writes, so none is kept.
        pooling: dict[str, Any] = {"poolclass": NullPool} if self._read_only else _KEPT_CONNECTIONS
        self.engine = create_engine("sqlite://", creator=self._connect, **pooling)

    def begin_write(self, connection: Connection, seconds_left: float) -> None:
        """Begin with every lock. Without WAL, COMMIT would wait for readers and block new ones."""
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {_MILLISECONDS_PER_TRY}")
        try:
            connection.exec_driver_sql("BEGIN EXCLUSIVE")  # In WAL mode readers still go on.
        finally:
            if not connection.invalidated:  # A Ctrl-C invalidates it.
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {1000 * LOCK_WAIT_SECONDS}")

    def reads_at_once(self) -> bool:
        """True in WAL mode or when read-only. A file shared with another program may lack WAL."""
        with self.connected() as connection:
            journal = connection.exec_driver_sql("PRAGMA journal_mode").scalar()
        return self._read_only or journal == "wal"

    @contextmanager
    def connected(self) -> Iterator[Connection]:
        """A connection. An unlocked one raises if the file changed, as its reads may be torn."""
        before = self._time_and_size() if self._read_only else None
        with super().connected() as connection:
            is_unlocked = self._read_only and isinstance(
                connection.connection.driver_connection, _Unlocked
            )
            try:
                yield connection
            finally:
                if is_unlocked and self._time_and_size() != before:
                    raise PoolError(
                        f"The pool at {self.name} changed while it was being read; "
                        "try again, or allow writing to it and its folder."
                    ) from None

    def _time_and_size(self) -> tuple[int, int] | None:
        with suppress(OSError):
            status = self.path.stat()
            return status.st_mtime_ns, status.st_size
        return None

    def _connect(self) -> sqlite3.Connection:
        mode = self._mode()
        connection = sqlite3.connect(
            f"{address_of(self.path)}?{mode}",
            factory=_Unlocked if mode == _IMMUTABLE else _Connection,
            uri=True,
            timeout=LOCK_WAIT_SECONDS,
            isolation_level=None,
            check_same_thread=False,
            cached_statements=_CACHED_STATEMENTS,
        )
        try:
            for setting in _SETTINGS:
                connection.execute(setting)
        except UnicodeDecodeError:  # SQLite's error quotes the garbled schema.
            connection.close()
            raise self.damaged() from None
        return connection

    def _mode(self) -> str:
        if not self._read_only:
            return "mode=rw"  # never creates the file
        # With no WAL file beside the pool, SQLite would try to make one unless it is immutable.
        return "mode=ro" if self.log.exists() else _IMMUTABLE

    def explain(self, error: BaseException) -> PoolError:
        match getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE:
            case sqlite3.SQLITE_NOTADB if not is_database(self.path):
                return self.foreign()
            case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
                return self.damaged()
            case sqlite3.SQLITE_FULL:
                return self.full()
            case sqlite3.SQLITE_BUSY:
                return self.busy()
            case sqlite3.SQLITE_READONLY:
                return ReadOnlyPoolError(
                    f"The pool at {self.name} is read-only; allow writing to it and its folder."
                )
            case sqlite3.SQLITE_CANTOPEN if self._read_only and os.access(self.log, os.R_OK):
                return PoolError(
                    f"The pool at {self.name} has changes waiting in {self.log.name}; "
                    "open it once as a user who may write to it and its folder."
                )
            case sqlite3.SQLITE_CANTOPEN:
                return PoolError(f"{self.name} cannot be opened; check its permissions.")
            case sqlite3.SQLITE_IOERR:
                return PoolError(
                    f"The disk that holds {self.name} refused a read or a write, and may be full; "
                    "what was stored is safe."
                )
        cause = str(error).partition("\n")[0][:80]
        return PoolError(f"The pool at {self.name} is damaged or was altered ({cause}).")


def address_of(path: PurePath) -> str:
    """A file's URI. SQLite takes no host, so the server of a Windows share goes in the path."""
    return re.sub("^file://(?!/)", "file:////", path.as_uri())


def is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_HEADER)) == _HEADER
