"""The schema's revision: reading it, migrating, and querying a pool that is not yet migrated."""

import threading
from typing import Any, NamedTuple

from sqlalchemy import (
    Column,
    ColumnElement,
    Connection,
    DefaultClause,
    Index,
    Table,
    cast,
    column,
    event,
    false,
    func,
    inspect,
    null,
    select,
    table,
)

from dealpool.bundled import bundled
from dealpool.errors import ReadOnlyPoolError
from dealpool.store import first_release, schema

FIRST = "0001"
"""The revision of release 1.0.0, assumed for a pool that has no `schema.VERSION_TABLE`.

That release kept it in Alembic's usual table, which may be another application's by now.
"""
ALEMBICS_TABLE = "alembic_version"

_ALEMBIC = threading.Lock()  # Alembic keeps the migration under way in module globals.
_RIGHTS_TO_DEALS = """
    SELECT privilege_type, CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END
    FROM pg_class, aclexplode(coalesce(relacl, acldefault('r', relowner)))
    WHERE oid = 'deals'::regclass
"""
_HAS_NOT_MATERIALIZED = {"postgresql": (12,), "sqlite": (3, 35)}  # from these versions on


class StandIns(NamedTuple):
    """Substitutes for the tables and columns that an older pool lacks."""

    expressions: str
    """Common table expressions that show its tables as the migrations would leave them.

    They take the tables' names, so no query needs to know. They need no right to write, unlike
    views, and both databases fold them into the query, which goes on using its indexes.
    """
    columns: frozenset[Column[Any]]
    """The columns that are missing."""


def recorded(connection: Connection) -> str:
    """The revision of a database that is known to hold a pool; empty if its row was deleted."""
    if not connection.dialect.has_table(connection, schema.VERSION_TABLE):
        return FIRST
    return _version_in(connection, schema.VERSION_TABLE)


def holds_a_pool(connection: Connection) -> bool:
    inspector = inspect(connection)
    return inspector.has_table(schema.VERSION_TABLE) or (
        inspector.has_table("deals") and "difficulty_by_hand" in _columns(connection, "deals")
    )


def migrate(connection: Connection) -> None:
    """Create the tables, or run a pool's next migration, in the connection's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(bundled("migrations")).replace("%", "%%"))
    if connection.dialect.name == "postgresql":
        # While ALTER TABLE waits for a long export, every new reader waits behind it.
        connection.exec_driver_sql("SET LOCAL lock_timeout = '100ms'")
    tables = set(inspect(connection).get_table_names())
    with _ALEMBIC:
        if schema.VERSION_TABLE not in tables and holds_a_pool(connection):
            # Beside any other table, even a version of 0001 could be another application's.
            is_alone = tables - {*schema.metadata.tables} == {ALEMBICS_TABLE}
            if is_alone and _version_in(connection, ALEMBICS_TABLE) == FIRST:
                connection.exec_driver_sql(f"DROP TABLE {ALEMBICS_TABLE}")
            command.stamp(config, FIRST)
        is_behind = holds_a_pool(connection) and recorded(connection) != schema.REVISIONS[-1]
        command.upgrade(config, "+1" if is_behind else "head")
    if connection.dialect.name == "postgresql" and "deals" in tables:
        for name in set(inspect(connection).get_table_names()) - tables:
            for privilege, role in connection.exec_driver_sql(_RIGHTS_TO_DEALS).all():
                grant = f"GRANT {privilege} ON {name} TO {role}"  # or its users would be shut out
                connection.exec_driver_sql(grant.replace("%", "%%"))


def missing_indexes(connection: Connection) -> list[Index]:
    """The indexes of the large tables that the schema declares and this pool lacks."""
    pool = inspect(connection)
    tables = [each for each in schema.INDEXED if pool.has_table(each.name)]
    present = {index["name"] for each in tables for index in pool.get_indexes(each.name)}
    return sorted((i for each in tables for i in each.indexes if i.name not in present), key=str)


def build_indexes(connection: Connection) -> None:
    for index in missing_indexes(connection):
        index.create(connection)


def stand_ins(connection: Connection) -> StandIns:
    dialect, expressions, lacking = connection.dialect, [], set()
    is_recent = (dialect.server_version_info or ()) >= _HAS_NOT_MATERIALIZED[dialect.name]
    for name, declared in schema.metadata.tables.items():
        present = _columns(connection, name) if dialect.has_table(connection, name) else set()
        shown = {c.name: column(c.name) if c.name in present else _default(c) for c in declared.c}
        if name == "deals" and ("elo" not in present or first_release.lacks_an_elo(connection)):
            shown["elo"] = func.coalesce(shown["elo"], first_release.ELO_OF_RATING).label("elo")
        elif present >= {*shown}:
            continue
        lacking |= {c for c in declared.c if c.name not in present}
        query = select(*shown.values())
        real = table(name, schema="main" if dialect.name == "sqlite" else None)
        query = query.select_from(real) if present else query.where(false())
        sql = query.compile(connection, compile_kwargs={"literal_binds": True})
        expressions.append(f"{name} AS {'NOT MATERIALIZED ' if is_recent else ''}({sql})")
    return StandIns(", ".join(expressions), frozenset(lacking))


def use(connection: Connection, stand_ins: StandIns) -> None:
    """Make this connection read an older pool as if it had been migrated.

    Each query gets the stand-ins as a WITH clause. The missing columns are noted on the connection,
    for `writable_columns` and `check_writable`.
    """
    expressions = stand_ins.expressions
    connection.execution_options(lacking=stand_ins.columns)

    def prefix(
        _connection: Any, _cursor: Any, sql: str, parameters: Any, *_: Any
    ) -> tuple[str, Any]:
        if sql.startswith("SELECT"):
            sql = f"WITH {expressions} {sql}"
        elif sql.startswith("WITH"):
            sql = f"WITH {expressions},{sql.removeprefix('WITH')}"
        return sql, parameters

    if expressions:
        event.listen(connection, "before_cursor_execute", prefix, retval=True)


def writable_columns(connection: Connection, declared: Table) -> list[str]:
    """The names of a table's columns, less any that the pool lacks since it is not migrated."""
    lacking = connection.get_execution_options().get("lacking", ())
    return [c.name for c in declared.c if c not in lacking]


def check_writable(connection: Connection, *needed: Column[Any]) -> None:
    """Refuse a write that needs columns which the pool lacks, and which this role may not add."""
    if {*needed} & {*connection.get_execution_options().get("lacking", ())}:
        raise ReadOnlyPoolError(
            "This needs a newer schema, and this role may not upgrade the pool; "
            "have its owner run dealpool db upgrade."
        )


def _default(added: Column[Any]) -> ColumnElement[Any]:
    """What a column that the pool lacks is read as: its default, or NULL."""
    default = added.server_default
    value = default.arg if isinstance(default, DefaultClause) else null()
    return cast(value, added.type).label(added.name)


def _columns(connection: Connection, name: str) -> set[str]:
    return {entry["name"] for entry in inspect(connection).get_columns(name)}


def _version_in(connection: Connection, name: str) -> str:
    return str(connection.exec_driver_sql(f"SELECT version_num FROM {name}").scalar() or "")
