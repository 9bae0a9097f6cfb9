"""Creating a pool, checking its version, and upgrading it."""

import os
import threading
from contextlib import suppress

from sqlalchemy import Connection, inspect, text

from dealpool.bundled import bundled
from dealpool.errors import PoolError
from dealpool.store import files, schema
from dealpool.store.backend import Backend
from dealpool.store.sqlite import Sqlite

_VERSION_TABLE = "alembic_version"
_ALEMBIC = threading.Lock()  # It keeps the migration under way in module globals.


def check(backend: Backend) -> None:
    """Make sure that there is a pool, and that this release can use it as it is."""
    if _existing_revision(backend) != schema.REVISIONS[-1]:
        raise PoolError(
            f"The pool at {backend.name} is from an older release; run dealpool db upgrade."
        )


def create(backend: Backend) -> None:
    """Create the pool if there is none. Any number of processes may race to do so."""
    if isinstance(backend, Sqlite) and not files.exists(backend):
        _create_file(backend)
    with backend.snapshot() as connection:
        is_blank = _revision(backend, connection) is None
    if is_blank:
        _migrate(backend)
        if isinstance(backend, Sqlite):
            with backend.reading() as connection:  # Readers and a writer no longer take turns.
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    check(backend)


def upgrade(backend: Backend) -> tuple[str, str]:
    """Migrate to the current schema. Returns the revisions before and after."""
    before = _existing_revision(backend)
    if before != schema.REVISIONS[-1]:
        try:
            _migrate(backend)
        except Exception as error:
            cause = str(error).partition("\n")[0].rstrip(".")
            raise PoolError(f"The upgrade failed, and the pool is as it was: {cause}.") from error
    return before, schema.REVISIONS[-1]


def _migrate(backend: Backend) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(bundled("migrations")).replace("%", "%%"))
    with _ALEMBIC, backend.writing() as connection:  # Both databases can roll a schema back.
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


def _create_file(backend: Sqlite) -> None:
    with files.temporary_beside(backend) as temporary:
        create(temporary)
        temporary.engine.dispose()
        # SQLite would play a deleted pool's log into a new file, unless that file is empty.
        if not backend.log.exists() and not temporary.log.exists():
            with suppress(OSError):  # Unlike a rename, a link never replaces a race's winner.
                os.link(temporary.path, backend.path)
        backend.path.touch()  # If there was no link, the pool is made in place.


def _existing_revision(backend: Backend) -> str:
    if isinstance(backend, Sqlite) and not files.exists(backend):
        raise backend.missing()
    with backend.snapshot() as connection:
        revision = _revision(backend, connection)
    if revision is None:
        raise backend.missing()
    return revision


def _revision(backend: Backend, connection: Connection) -> str | None:
    """The schema's revision, or None where a pool could be created."""
    tables = set(inspect(connection).get_table_names())
    if not {_VERSION_TABLE, schema.deals.name} <= tables:
        # A server's database may be shared with other programs' tables; a file is not.
        clashes = tables & {_VERSION_TABLE, *schema.metadata.tables}
        if clashes or (tables and isinstance(backend, Sqlite)):
            raise backend.foreign()
        return None
    revision = connection.scalar(text(f"SELECT version_num FROM {_VERSION_TABLE}"))
    if revision is None:
        raise backend.damaged()
    if revision not in schema.REVISIONS:
        raise PoolError(
            f"The pool at {backend.name} is from a newer release; upgrade dealpool to open it."
        )
    return str(revision)
