"""A SQLite pool as a file: creating one atomically, and checking it for damage."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dealpool.errors import PoolError
from dealpool.store.backend import Backend
from dealpool.store.sqlite import Sqlite, is_database

_ENDINGS = ("", "-wal", "-shm")  # of a database's file, and the two that SQLite keeps beside it


def exists(backend: Sqlite) -> bool:
    try:
        if backend.path.is_dir():
            raise PoolError(f"{backend.name} is a folder, not a pool; name a file with --db.")
        return backend.path.exists()
    except OSError as error:
        cause = str(error.strerror).lower()
        raise PoolError(f"{backend.name} cannot be opened: {cause}.") from None


@contextmanager
def temporary_beside(backend: Sqlite) -> Iterator[Sqlite]:
    """An empty temporary file in the pool's folder, which is deleted afterwards.

    A new pool is built there, so that nobody sees or is left with a half-made one.
    """
    temporary = Sqlite(backend.path.with_name(f".{backend.path.name}.{secrets.token_hex(4)}"))
    temporary.name = backend.name
    try:
        temporary.path.touch()
        yield temporary
    except OSError as error:
        is_lost = isinstance(error, FileNotFoundError)
        cause = "its folder does not exist" if is_lost else str(error.strerror).lower()
        raise PoolError(f"No pool can be made at {backend.name}: {cause}.") from None
    finally:
        temporary.engine.dispose()
        for ending in _ENDINGS:
            with suppress(OSError):
                Path(f"{temporary.path}{ending}").unlink()


def check_integrity(backend: Backend) -> None:
    """Run SQLite's integrity check, which also covers pages that reading deals never touches."""
    if isinstance(backend, Sqlite):
        with backend.reading() as connection:
            # `quick_check` would pass an index that has lost rows, and so hides deals.
            if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
                raise backend.damaged()


def would_destroy_a_pool(backend: Backend, path: Path) -> bool:
    """Whether `path` is one of this pool's files, or any SQLite database."""
    own = [f"{backend.path}{end}" for end in _ENDINGS] if isinstance(backend, Sqlite) else []
    return os.path.realpath(path) in own or is_database(path)
