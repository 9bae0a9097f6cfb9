"""Finding a pool in a database, creating one, and upgrading one ahead of its first write."""

import os
from contextlib import suppress

from sqlalchemy import Connection, inspect

from dealpool.errors import PoolError, ReadOnlyPoolError
from dealpool.store import files, schema, versions
from dealpool.store.backend import Backend
from dealpool.store.sqlite import Sqlite


def check(backend: Backend) -> str:
    """Make sure that there is a pool that this release can use. Returns its revision."""
    lacks_its_file = isinstance(backend, Sqlite) and not files.exists(backend)
    if lacks_its_file or (revision := _revision(backend)) is None:
        raise backend.missing()
    return revision


def exists(backend: Backend) -> bool:
    """Whether there is a pool. A place that holds something else is refused."""
    lacks_its_file = isinstance(backend, Sqlite) and not files.exists(backend)
    return not lacks_its_file and _revision(backend) is not None


def create(backend: Backend) -> None:
    """Create the pool if there is none. Any number of processes may race to do so."""
    if isinstance(backend, Sqlite) and not files.exists(backend):
        _create_file(backend)
    if _revision(backend) is not None:
        return
    backend.migrate()
    if isinstance(backend, Sqlite):
        with backend.connected() as connection:
            if not inspect(connection).has_table(versions.ALEMBICS_TABLE):
                # No other application shares the file, so use WAL: reads then wait for no writer.
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")


def upgrade(backend: Backend) -> tuple[str, str]:
    """Migrate to the current schema. Returns the revisions before and after."""
    before = check(backend)
    try:  # Even a pool that is up to date may have its version in Alembic's table.
        backend.migrate()
    except ReadOnlyPoolError:
        if before != schema.REVISIONS[-1]:
            raise
    return before, schema.REVISIONS[-1]


def _create_file(backend: Sqlite) -> None:
    with files.temporary_beside(backend) as temporary:
        create(temporary)
        temporary.engine.dispose()
        # SQLite would replay a deleted pool's WAL into a new file, unless that file is empty.
        if not backend.log.exists() and not temporary.log.exists():
            with suppress(OSError):  # Unlike a rename, a link never replaces a race's winner.
                os.link(temporary.path, backend.path)
        backend.path.touch()  # If there was no link, the pool is made in place.


def _revision(backend: Backend) -> str | None:
    """The schema's revision, or None where a pool could be created."""
    with backend.connected() as connection:
        connection.exec_driver_sql(backend.begin_snapshot)
        if versions.holds_a_pool(connection):
            return backend.revision(connection)
        _refuse_foreign_database(backend, connection)
    return None


def _refuse_foreign_database(backend: Backend, connection: Connection) -> None:
    inspector = inspect(connection)
    names = {*inspector.get_table_names(), *inspector.get_view_names()}
    # An application's own database may be shared. Any other file was probably named by mistake.
    if names and isinstance(backend, Sqlite) and versions.ALEMBICS_TABLE not in names:
        raise backend.foreign()
    if taken := sorted(names & {*schema.metadata.tables}):
        raise PoolError(
            f"{backend.name} is not a dealpool pool, and cannot take one, since another program "
            f"has a table named {' and '.join(taken)}; use another database or schema."
        )
