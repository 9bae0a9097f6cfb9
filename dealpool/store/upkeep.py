"""Work on a pool as a whole: copying it, and checking its file."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Table, insert, select, tuple_

from dealpool.errors import PoolError
from dealpool.progress import Progress
from dealpool.store import migrate, rows
from dealpool.store.backend import Backend
from dealpool.store.schema import deals, metadata
from dealpool.store.sqlite import Sqlite


def check_file(backend: Backend) -> None:
    """Look for damage in the pages that reading every deal would not touch."""
    if isinstance(backend, Sqlite):
        with backend.reading() as connection:
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise backend.damaged()


def is_kept_in(backend: Backend, path: Path) -> bool:
    return isinstance(backend, Sqlite) and str(path) in (
        f"{backend.path}{suffix}" for suffix in ("", "-wal", "-shm")
    )


def copy(source: Backend, target: Backend, progress: Progress) -> int:
    """Copy one moment of a pool, in one transaction. Returns the number of deals."""
    new_file = target.path if isinstance(target, Sqlite) and not _exists(target) else None
    try:
        migrate.create(target)
        return _copy_tables(source, target, progress)
    except _OccupiedError:
        raise PoolError(f"There is already a pool at {target.name}; copy to a new one.") from None
    except BaseException:
        if new_file:  # An empty pool must not be mistaken for the backup.
            target.engine.dispose()
            with suppress(OSError):
                new_file.unlink()
        raise
    finally:
        target.engine.dispose()


class _OccupiedError(Exception):
    pass


def _exists(target: Sqlite) -> bool:
    with suppress(OSError):
        return target.path.exists()
    return True


def _copy_tables(source: Backend, target: Backend, progress: Progress) -> int:
    copied = 0
    with target.writing() as connection:
        if any(connection.execute(select(table).limit(1)).first() for table in _TABLES):
            raise _OccupiedError
        for table, page, total in _snapshot(source):
            connection.execute(insert(table), page)
            if table is deals:
                copied += len(page)
                progress(copied, total)
    return copied


_TABLES = metadata.sorted_tables


def _snapshot(source: Backend) -> Iterator[tuple[Table, list[dict[str, Any]], int]]:
    """A generator, so that each database's errors are explained by its own backend."""
    with source.snapshot() as connection:
        total = rows.count(connection, [])
        for table in _TABLES:
            for page in _pages(connection, table):
                yield table, page, total


def _pages(connection: Connection, table: Table) -> Iterator[list[dict[str, Any]]]:
    key = table.primary_key.columns
    query = first = select(table).order_by(*key).limit(rows.PAGE)
    while page := [dict(row) for row in connection.execute(query).mappings()]:
        yield page
        query = first.where(tuple_(*key) > tuple(page[-1][column.name] for column in key))
