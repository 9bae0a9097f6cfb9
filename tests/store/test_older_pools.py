"""A pool of an older schema works with no manual step.

A pool that lacks a column and a table, which a further migration puts back, stands for one that is
behind, whatever migrations there really are.
"""

import datetime as dt
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import (
    Boolean,
    Column,
    Engine,
    Integer,
    MetaData,
    Table,
    event,
    false,
    inspect,
    select,
)

import dealpool
from dealpool import Pool, PoolError
from dealpool.bundled import bundled
from dealpool.deals import dates
from dealpool.store import schema, versions
from dealpool.store.location import locate
from tests.postgres_server import PASSWORD
from tests.support import FIRST_RELEASE, dump, finish, restore, sql, wait_until

DEAL = "06me4fw3r04pz"
NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op
from dealpool.store.schema import runs

revision, down_revision = "next", "{latest}"

def upgrade():
    if "fault" not in [column["name"] for column in sa.inspect(op.get_bind()).get_columns("deals")]:
        op.add_column("deals", sa.Column("fault", sa.Text))
    runs.create(op.get_bind(), checkfirst=True)
    {ending}
"""
AS_THE_NEXT_RELEASE = """
import sys
import dealpool
from dealpool.store import schema, versions

db, migrations, label = sys.argv[1:]
schema.REVISIONS += ("next",)
versions.bundled = lambda _: migrations
with dealpool.Pool(db) as pool:
    print(pool.fetch().game, flush=True)
    sys.stdin.read()
    pool.tag("06me4fw3r04pz", add=label)
"""


@pytest.fixture
def older(db, tmp_path, monkeypatch):
    """Makes `db` such a pool, whose migration ends with the given statement."""

    def make(ending="pass"):
        restore(db)
        dealpool.upgrade(db)
        sql(db, "ALTER TABLE deals DROP COLUMN fault")
        sql(db, "DROP TABLE runs")
        folder = shutil.copytree(bundled("migrations"), tmp_path / "migrations")
        script = NEXT_MIGRATION.format(latest=schema.REVISIONS[-1], ending=ending)
        (folder / "versions" / "next.py").write_text(script)
        monkeypatch.setattr(versions, "bundled", lambda _: folder)
        monkeypatch.setattr(schema, "REVISIONS", (*schema.REVISIONS, "next"))
        return folder

    return make


def as_a_role_that_changes_rows(db):
    role = f"rows_{db.rpartition('/')[2]}"
    sql(db, f"CREATE ROLE {role} LOGIN PASSWORD '{PASSWORD}'")
    sql(db, f"GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO {role}")
    return db.replace("tester", role)


def tables_of(db):
    backend = locate(db)
    with backend.connected() as connection:
        names = set(inspect(connection).get_table_names())
    backend.engine.dispose()
    return names


def everything(db):
    """Each declared table, as queries see it."""
    backend = locate(db)
    with backend.snapshot() as connection:
        tables = schema.metadata.tables.items()
        found = {name: sorted(connection.execute(select(table)), key=str) for name, table in tables}
    backend.engine.dispose()
    return found


@pytest.mark.parametrize(
    "release", sorted(FIRST_RELEASE.parent.glob("schema-*")), ids=lambda r: r.name
)
def test_a_releases_pool_reads_as_it_will_once_upgraded(db, release):
    restore(db, release)
    before = everything(db)
    dealpool.upgrade(db)
    assert everything(db) == before
    assert "alembic_version" not in tables_of(db)


def test_a_read_only_pool_answers_every_call_that_reads(older, db, tmp_path, monkeypatch):
    older()
    monkeypatch.setattr(dates, "now", lambda: dt.datetime(2028, 1, 1, tzinfo=dt.UTC))
    if db.startswith("postgresql"):
        sql(db, f"ALTER DATABASE {db.rpartition('/')[2]} SET default_transaction_read_only = on")
    else:
        monkeypatch.setattr(os, "access", lambda path, _: str(path) != db)
    with Pool(db, create=True) as pool:
        assert pool.fetch(tag="=1+1") == pool.get(DEAL) == pool.daily(date="2027-01-02")
        assert len(pool.fetch_many(9)) == len(pool.fetch_many(9, after=DEAL)) == 5
        assert (pool.stats().deals, pool.runs()) == (9, [])
        audit = pool.verify(jobs=1)
        assert (audit.checked, audit.faults) == (10, [])
        assert pool.export(tmp_path / "site", "static") == 9
        assert pool.export(tmp_path / "deals.jsonl") == pool.copy(tmp_path / "copy.db") == 10
        for write in (lambda: pool.retire(DEAL), lambda: dealpool.upgrade(db)):
            with pytest.raises(PoolError, match="read-only"):
                write()
    assert "runs" not in tables_of(db)
    assert everything(tmp_path / "copy.db") == everything(db)


def test_the_first_write_upgrades_and_a_reader_that_was_open_follows(older, db):
    older()
    with Pool(db) as reader, Pool(db) as writer:
        assert reader.runs() == []
        assert "runs" not in tables_of(db)
        assert writer.generate(2, jobs=1).added == 2
        assert [run.added for run in reader.runs()] == [2]
    assert dealpool.upgrade(db) == ("next", "next")


def test_processes_may_race_to_upgrade(older, db):
    folder, labels = older(), ("a", "b", "c")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    racers = [
        subprocess.Popen([sys.executable, "-c", AS_THE_NEXT_RELEASE, db, folder, label], **pipes)
        for label in labels
    ]
    assert [racer.stdout.readline() for racer in racers] == [b"scorpion\n"] * 3
    with ThreadPoolExecutor() as threads:
        assert list(threads.map(finish, racers)) == [(0, b"", b"")] * 3
    with Pool(db) as pool:
        assert {*labels} < {*pool.get(DEAL).tags}


def test_an_upgrade_that_waits_for_an_export_holds_up_no_reader(older, db, tmp_path, monkeypatch):
    def migrate(connection, migrate=versions.migrate):
        tried.set()
        migrate(connection)

    def meanwhile(*_):
        writes.append(threads.submit(pool.retire, DEAL))
        wait_until(tried.is_set)
        assert [pool.get(DEAL).id for _ in range(20)] == [DEAL] * 20

    older()
    tried, writes = threading.Event(), []
    monkeypatch.setattr(versions, "migrate", migrate)
    with Pool(db) as pool, ThreadPoolExecutor() as threads:
        assert pool.export(tmp_path / "deals.jsonl", progress=meanwhile) == 10
        assert writes[0].result()[0].retired


def test_a_failed_migration_leaves_the_old_pool_whole(older, db):
    older("op.execute('SELECT nothing FROM nowhere')")
    before = everything(db), tables_of(db)
    with Pool(db) as pool:
        for write in (lambda: dealpool.upgrade(db), lambda: pool.retire(DEAL)):
            with pytest.raises(PoolError, match="the pool is as it was"):
                write()
    assert (everything(db), tables_of(db)) == before
    sql(db, "ALTER TABLE deals ADD COLUMN fault TEXT")  # It would fail had the column stayed.


def test_a_new_column_reads_as_its_default(db, monkeypatch):
    restore(db)
    days = len(dump(db)["dailies"])
    added = (
        Column("pinned", Boolean, server_default=false()),
        Column("n", Integer, server_default="7"),
    )
    later = Table("dailies", MetaData(), Column("deal_id"), *added)
    monkeypatch.setattr(schema, "metadata", later.metadata)
    monkeypatch.setattr(schema, "REVISIONS", (*schema.REVISIONS, "next"))
    assert [row[1:] for row in everything(db)["dailies"]] == [(False, 7)] * days


@pytest.mark.parametrize("db", ["postgresql"], indirect=True)
def test_a_role_that_may_only_change_rows_goes_on_before_and_after_an_upgrade(
    older, db, sixty_deals, caplog
):
    older()
    with Pool(as_a_role_that_changes_rows(db)) as pool:
        assert pool.import_file(sixty_deals, jobs=1).added == 60
        assert pool.retire(DEAL)[0].retired
        assert pool.daily() == pool.schedule("today", 3)[dates.parse_date(None)]
        assert ("runs" in tables_of(db), caplog.text.count("db upgrade")) == (False, 1)
        dealpool.upgrade(db)
        assert pool.generate(2, jobs=1).added == pool.runs()[0].added == 2
        assert pool.verify(jobs=1).faults == []


@pytest.mark.parametrize("db", ["postgresql"], indirect=True)
def test_such_a_role_is_told_what_needs_the_upgrade(db):
    restore(db)
    with Pool(as_a_role_that_changes_rows(db)) as pool:
        assert pool.generate(2, jobs=1).added == 2
        assert len(pool.schedule("2040-01-01", 3, reserve=False)) == 3
        assert pool.grade(regrade=True, jobs=1).skipped == 0
        with pytest.raises(PoolError, match="db upgrade"):
            pool.add_result(DEAL, True)


@pytest.mark.parametrize("db", ["postgresql"], indirect=True)
def test_readers_go_on_while_an_upgrade_builds_its_indexes(db):
    def read_meanwhile(_connection, _cursor, statement, *_):
        if statement.startswith("CREATE INDEX"):
            reads.append(reader.get(DEAL).id)

    restore(db)
    reads = []
    with Pool(f"{db}?options=-clock_timeout%3D200") as reader:
        event.listen(Engine, "after_cursor_execute", read_meanwhile)
        try:
            dealpool.upgrade(db)
        finally:
            event.remove(Engine, "after_cursor_execute", read_meanwhile)
    assert reads == [DEAL] * (sum(len(table.indexes) for table in schema.INDEXED) - 1)


def test_an_upgrade_that_was_cut_off_before_its_indexes_is_finished_by_a_write(pool, db):
    sql(db, "DROP INDEX dealpool_deals_by_elo_and_id")
    with Pool(db) as later:
        later.daily()
    sql(db, "DROP INDEX dealpool_deals_by_elo_and_id")  # It would fail had the index not come back.


@pytest.mark.parametrize("db", ["postgresql"], indirect=True)
def test_such_a_role_keeps_what_its_schema_could_do(db):
    restore(db, FIRST_RELEASE.with_name("schema-0002-format-1"))
    with Pool(as_a_role_that_changes_rows(db)) as pool:
        assert pool.add_result(pool.fetch().id, True).added == 1
        assert len(pool.schedule("2040-01-01", 1, rating="0-100", reserve=True)) == 1


@pytest.mark.parametrize("db", ["postgresql"], indirect=True)
def test_such_a_role_cannot_sync_a_change_that_it_could_not_record(db, tmp_path):
    restore(db)
    restore(source := str(tmp_path / "staging.db"))
    before = everything(db)
    with Pool(source) as staging:
        staging.retire(DEAL)
        with pytest.raises(PoolError, match="db upgrade"):
            staging.sync(as_a_role_that_changes_rows(db))
    assert everything(db) == before
