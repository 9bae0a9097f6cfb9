import shutil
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
from tests.support import dump, sql

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", "{latest}"

def upgrade():
    op.add_column("tags", sa.Column("note", sa.Text))
    op.execute("UPDATE deals SET rating = 0")
    {ending}
"""


@pytest.fixture
def release_with(tmp_path, monkeypatch):
    """Pretend to be the next release, whose migration ends with the given statement."""

    def release(ending):
        folder = shutil.copytree(bundled("migrations"), tmp_path / "migrations")
        script = NEXT_MIGRATION.format(latest=schema.REVISIONS[-1], ending=ending)
        (folder / "versions" / "next.py").write_text(script)
        monkeypatch.setattr(opening, "bundled", lambda _: folder)
        monkeypatch.setattr(schema, "REVISIONS", (*schema.REVISIONS, "next"))

    return release


def test_the_migrations_make_the_declared_tables(db):
    backend = locate(db)
    opening.create(backend)
    with backend.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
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


def test_an_older_pool_asks_for_an_upgrade_and_gets_one(pool, db, release_with):
    release_with("pass")
    with pytest.raises(PoolError, match="db upgrade"):
        Pool(db)
    assert dealpool.upgrade(db) == (schema.REVISIONS[-2], "next")
    assert sql(db, "SELECT count(*) FROM deals WHERE rating = 0") == [(60,)]


def test_a_failed_migration_leaves_the_old_pool_whole(pool, db, release_with):
    before = dump(db)
    release_with("op.execute('SELECT nothing FROM nowhere')")
    with pytest.raises(PoolError, match="the pool is as it was"):
        dealpool.upgrade(db)
    assert dump(db) == before
    assert sql(db, "SELECT version_num FROM alembic_version") == [(schema.REVISIONS[-2],)]
    sql(db, "ALTER TABLE tags ADD COLUMN note TEXT")  # It would fail had the column stayed.


def test_a_newer_pool_is_refused(pool, db):
    sql(db, "UPDATE alembic_version SET version_num = '9999'")
    for use in (Pool, dealpool.upgrade, lambda db: Pool(db, create=True).generate(1)):
        with pytest.raises(PoolError, match="newer release"):
            use(db)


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
