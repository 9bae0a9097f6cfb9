"""What differs between SQLite and PostgreSQL, and transactions on either."""

import logging
import random
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import ClassVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as NoFreeConnectionError

from dealpool.errors import BusyPoolError, PoolError, ReadOnlyPoolError
from dealpool.interrupts import unmasking_interrupts
from dealpool.store import schema, versions

log = logging.getLogger(__name__)

LOCK_WAIT_SECONDS = 120

write_deadline: ContextVar[float | None] = ContextVar("write_deadline", default=None)
"""When, by `time.monotonic`, a writer stops waiting for the lock; None for the usual wait."""

_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.002, 0.04
_random = random.SystemRandom()  # leaves a host program's seeded sequence alone


@contextmanager
def waiting_until(deadline: float) -> Iterator[None]:
    """In this block a writer gives up at that `time.monotonic`, if its usual wait is not over."""
    token = write_deadline.set(min(deadline, time.monotonic() + LOCK_WAIT_SECONDS))
    try:
        yield
    finally:
        write_deadline.reset(token)


class Backend(ABC):
    """A database whose connections commit each statement unless a transaction is begun.

    A pool of an older schema is read as it is, and upgraded by the first write.
    """

    begin_snapshot: ClassVar[str]  # the SQL that begins a read transaction

    engine: Engine

    def __init__(self, name: str) -> None:
        self.name = name
        """The pool's path or address as messages show it, without any password."""
        self._is_current = self._has_indexes = False
        self._may_migrate, self._has_warned = True, False
        self._stand_ins: dict[str, versions.StandIns] = {}

    @abstractmethod
    def begin_write(self, connection: Connection, seconds_left: float) -> None:
        """Begin a transaction that holds the writers' lock, or raise at once if another does."""

    @abstractmethod
    def explain(self, error: BaseException) -> PoolError:
        """Turn the driver's error into one sentence."""

    def reads_at_once(self) -> bool:
        """Whether a read is sure to return at once: it waits for no network and no writer."""
        return False

    @contextmanager
    def connected(self) -> Iterator[Connection]:
        """A bare connection, with errors as `PoolError`. The database need not hold a pool."""
        try:
            with unmasking_interrupts(), self.engine.connect() as connection:
                try:
                    with unmasking_interrupts():
                        yield connection
                except KeyboardInterrupt:
                    connection.invalidate()  # It may be in mid-statement or mid-commit.
                    raise
        except KeyboardInterrupt:
            self.engine.dispose()  # Start afresh, or it may count a connection as in use for good.
            raise
        except IntegrityError as error:
            raise self.damaged() from error
        except DBAPIError as error:
            raise self.explain(error.orig or error) from None  # The cause may hold a password.
        except NoFreeConnectionError:
            raise self.busy() from None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A connection for reading, with no transaction: a write may fall between statements."""
        with self.connected() as connection:
            self._show_as_current(connection)
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """A read transaction: one unchanging view of the pool, which holds up no writer."""
        with self.connected() as connection:
            connection.exec_driver_sql(self.begin_snapshot)
            self._show_as_current(connection)
            yield connection
            connection.commit()

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A write transaction. Writers take turns, so what it reads stays true until it ends."""
        if self._may_migrate and (self._has_old_schema() or self._lacks_indexes()):
            try:
                self.migrate()  # in a transaction of its own, so readers wait for nothing else
            except ReadOnlyPoolError:  # This role may still have the right to change rows.
                self._may_migrate = False
        with self._locked(self._check_before_writing) as connection:
            yield connection
        if not self._is_current and not self._has_warned:
            self._has_warned = True
            log.warning(
                "Newer fields are not stored until the pool's owner runs dealpool db upgrade."
            )

    def migrate(self) -> None:
        """Create the tables or bring them up to date, and then build the indexes that they lack.

        Each migration has a transaction, and so have the indexes. In PostgreSQL a new column shuts
        readers out until its commit, so slow steps that let them in must come after that commit.
        """
        revision = None
        while revision != schema.REVISIONS[-1]:
            with self._locked(self._migrate_tables) as connection:
                revision = self.revision(connection)
        with self._locked(versions.build_indexes):
            pass

    @contextmanager
    def _locked(self, first_step: Callable[[Connection], None]) -> Iterator[Connection]:
        """Begin a write transaction and run `first_step`, retrying both while the pool is busy.

        The wait is here and not in the database, where it would hold on to a connection that
        readers need, and in SQLite be deaf to Ctrl-C.
        """
        deadline = write_deadline.get() or time.monotonic() + LOCK_WAIT_SECONDS
        pause = _FIRST_PAUSE_SECONDS
        while True:
            try:
                with ExitStack() as attempt:
                    connection = attempt.enter_context(self.connected())
                    self.begin_write(connection, deadline - time.monotonic())
                    first_step(connection)
                    held = attempt.pop_all()
                    break
            except BusyPoolError:
                if time.monotonic() >= deadline:
                    raise
                time.sleep(_random.uniform(0, pause))
                pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
        with held:
            yield connection
            connection.commit()

    def _has_old_schema(self) -> bool:
        if self._is_current:
            return False
        with self.reading():  # It brings `_is_current` up to date.
            return not self._is_current

    def _lacks_indexes(self) -> bool:
        """Whether an upgrade was cut off before its last transaction."""
        if not self._has_indexes:
            with self.connected() as connection:
                self._has_indexes = not versions.missing_indexes(connection)
        return not self._has_indexes

    def _check_before_writing(self, connection: Connection) -> None:
        self.revision(connection)  # A newer release may have upgraded the pool since it was opened.
        self._show_as_current(connection)

    def revision(self, connection: Connection) -> str:
        """The revision of the pool's schema. Raises if there is none, or it is too new."""
        revision = versions.recorded(connection)
        if not revision:
            raise self.damaged()
        if revision not in schema.REVISIONS:
            raise PoolError(
                f"The pool at {self.name} is from a newer release; upgrade dealpool to open it."
            )
        return revision

    def _show_as_current(self, connection: Connection) -> None:
        """Let this connection query an older pool as if it had the current schema.

        The revision is read each time while the pool is behind, since any process may upgrade it.
        """
        if self._is_current:
            return
        if (revision := self.revision(connection)) == schema.REVISIONS[-1]:
            self._is_current = True
            return
        if revision not in self._stand_ins:
            self._stand_ins[revision] = versions.stand_ins(connection)
        versions.use(connection, self._stand_ins[revision])

    def _migrate_tables(self, connection: Connection) -> None:
        if not versions.holds_a_pool(connection):
            versions.migrate(connection)
            return
        self.revision(connection)
        try:
            versions.migrate(connection)
        except Exception as error:
            cause = error.orig or error if isinstance(error, DBAPIError) else error
            if isinstance(self.explain(cause), BusyPoolError | ReadOnlyPoolError):
                raise
            words = str(cause).partition("\n")[0].rstrip(".")
            raise PoolError(f"The upgrade failed, and the pool is as it was: {words}.") from error

    def missing(self) -> PoolError:
        return PoolError(
            f"There is no pool at {self.name}; "
            "make one with dealpool generate, or name another with --db."
        )

    def foreign(self) -> PoolError:
        return PoolError(f"{self.name} is not a dealpool pool; name another with --db.")

    def damaged(self) -> PoolError:
        return PoolError(f"The pool at {self.name} is damaged; restore it from a backup.")

    def full(self) -> PoolError:
        return PoolError(
            f"The disk that holds {self.name} is full; "
            "what was stored is safe, so free some space and run this again."
        )

    def busy(self) -> PoolError:
        return BusyPoolError(f"Another program is keeping the pool at {self.name} busy; try again.")
