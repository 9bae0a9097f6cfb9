import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

import dealpool
from dealpool import Pool, PoolError
from dealpool.bundled import bundled
from dealpool.store import opening, schema
from dealpool.store.location import locate
from tests.support import sql


def test_the_migrations_make_the_declared_tables(db):
    backend = locate(db)
    opening.create(backend)
    with backend.reading() as connection:
        context = MigrationContext.configure(
            connection, opts={"version_table": schema.VERSION_TABLE}
        )
        assert compare_metadata(context, schema.metadata) == []
        for table in schema.metadata.sorted_tables:
            key = inspect(connection).get_pk_constraint(table.name)["constrained_columns"]
            assert key == table.primary_key.columns.keys()
    backend.engine.dispose()


def test_the_listed_revisions_are_the_migrations():
    scripts = ScriptDirectory(str(bundled("migrations"))).walk_revisions()
    assert tuple(script.revision for script in scripts)[::-1] == schema.REVISIONS


def test_a_missing_pool_is_not_created_by_opening_or_upgrading(db, tmp_path):
    for use in (Pool, dealpool.upgrade):
        with pytest.raises(PoolError, match="There is no pool"):
            use(db)
    assert list(tmp_path.iterdir()) == []


def test_no_later_migration_can_clash_with_a_hosts_tables():
    tables = schema.metadata.tables
    names = {*tables, *(index.name for table in tables.values() for index in table.indexes)}
    assert {name for name in names if not name.startswith("dealpool_")} == {
        *("deals", "tags", "shelves", "places", "dailies", "runs", "deals_by_grade"),
        *("shelves_by_filter", "places_by_deal", "dailies_by_deal", "runs_by_seed"),
    }


def test_a_newer_pool_is_refused(pool, db):
    sql(db, "UPDATE dealpool_version SET version_num = '9999'")
    for use in (Pool, dealpool.upgrade, lambda db: Pool(db, create=True).generate(1)):
        with pytest.raises(PoolError, match="newer release"):
            use(db)
    with pytest.raises(PoolError, match="newer release"):  # It was open before the upgrade.
        pool.schedule("today", 1)


def test_other_files_are_left_alone(tmp_path):
    notes, other = tmp_path / "notes.txt", tmp_path / "other.db"
    notes.write_text("not a database\n" * 50)
    with closing(sqlite3.connect(other)) as connection:
        connection.execute("CREATE TABLE users (name TEXT)")
    for path in (notes, other):
        before = path.read_bytes()
        with pytest.raises(PoolError, match="not a dealpool pool"):
            Pool(path, create=True).generate(1)
        assert path.read_bytes() == before


@pytest.mark.parametrize("name", ["a b?mode=ro#%41é.db", "empty"])
def test_awkward_file_names_and_empty_files(tmp_path, name):
    (tmp_path / "empty").touch()
    with Pool(tmp_path / name, create=True) as pool:
        assert pool.stats().deals == 0
    assert {path.name for path in tmp_path.iterdir()} == {"empty", name}
    assert sql(
        f"sqlite:///{tmp_path}/empty" if name == "empty" else tmp_path / name, "PRAGMA journal_mode"
    ) == [("wal",)]
