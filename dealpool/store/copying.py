"""Copying a whole pool."""

import os
from collections.abc import Generator, Iterator
from contextlib import closing
from typing import Any

from sqlalchemy import Connection, Table, insert, select, tuple_

from dealpool.errors import PoolError
from dealpool.progress import Progress
from dealpool.store import files, first_release, opening, rows
from dealpool.store.backend import Backend
from dealpool.store.schema import deals, metadata
from dealpool.store.sqlite import Sqlite

_TABLES = metadata.sorted_tables


def copy(source: Backend, target: Backend, progress: Progress) -> int:
    """Copy a snapshot of a pool, all or nothing. Returns the number of deals."""
    files.check_integrity(source)
    try:
        if not isinstance(target, Sqlite) or files.exists(target):
            opening.create(target)
            return _copy_tables(source, target, progress)
        with files.temporary_beside(target) as temporary:
            opening.create(temporary)
            copied = _copy_tables(source, temporary, progress)
            temporary.engine.dispose()
            if temporary.log.exists():  # The disk had no room to merge the WAL file.
                raise target.full()
            _put_in_place(temporary, target)
        return copied
    finally:
        target.engine.dispose()


def _put_in_place(temporary: Sqlite, target: Sqlite) -> None:
    if target.path.exists():  # Another program made it during the copy.
        raise _taken(target)
    target.log.unlink(missing_ok=True)  # A deleted pool's WAL file would damage this one.
    try:
        os.link(temporary.path, target.path)  # Unlike a rename, it never replaces a race's winner.
    except FileExistsError:
        raise _taken(target) from None
    except OSError:  # This file system has no links.
        temporary.path.rename(target.path)


def _taken(target: Backend) -> PoolError:
    return PoolError(f"There is already a pool at {target.name}; copy to a new one.")


def _copy_tables(source: Backend, target: Backend, progress: Progress) -> int:
    copied, is_unmended = 0, opening.check(source) < first_release.MENDED_BY
    with target.writing() as connection:
        if any(connection.execute(select(table).limit(1)).first() for table in _TABLES):
            raise _taken(target)
        with closing(_snapshot(source)) as pages:
            for table, page, total in pages:
                connection.execute(insert(table), page)
                if table is deals:
                    copied += len(page)
                    progress(copied, total)
        if is_unmended:  # The target had its migrations while it was empty.
            first_release.mend(connection)
    return copied


def _snapshot(source: Backend) -> Generator[tuple[Table, list[dict[str, Any]], int], None, None]:
    """Yield every table's rows in pages: the table, a page, and the pool's number of deals.

    It is a generator so that an error in writing the target is not reported as the source's.
    """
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
