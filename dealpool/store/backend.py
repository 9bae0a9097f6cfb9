"""What differs between SQLite and PostgreSQL, and transactions on either."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import ClassVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as NoFreeConnectionError

from dealpool.errors import PoolError

LOCK_WAIT_SECONDS = 120


class Backend(ABC):
    """A database whose connections commit each statement unless a transaction is begun."""

    begin_snapshot: ClassVar[Sequence[str]]
    begin_write: ClassVar[Sequence[str]]

    name: str
    """For messages, so without any password."""
    engine: Engine

    @abstractmethod
    def explain(self, error: BaseException) -> PoolError:
        """Turn the driver's error into one sentence."""

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """For statements that need not agree with each other."""
        try:
            with self.engine.connect() as connection:
                yield connection
        except IntegrityError as error:
            raise self.damaged() from error
        except DBAPIError as error:
            raise self.explain(error.orig or error) from None  # The cause may hold a password.
        except NoFreeConnectionError:
            raise self.busy() from None

    def snapshot(self) -> AbstractContextManager[Connection]:
        """One unchanging view of the pool, which holds up no writer."""
        return self._transaction(self.begin_snapshot)

    def writing(self) -> AbstractContextManager[Connection]:
        """All or nothing, and one writer at a time: what it reads stays true until it ends."""
        return self._transaction(self.begin_write)

    @contextmanager
    def _transaction(self, begin: Sequence[str]) -> Iterator[Connection]:
        with self.reading() as connection:
            for statement in begin:
                connection.exec_driver_sql(statement)
            yield connection
            connection.commit()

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
        return PoolError(f"Another program is keeping the pool at {self.name} busy; try again.")
