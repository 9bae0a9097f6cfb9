"""A pool in a database that another application already uses."""

import io
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from urllib.parse import quote

import httpx
import pytest
from alembic import command
from alembic.config import Config
from fastapi.testclient import TestClient
from sqlalchemy import Engine, event, make_url

import dealpool
from benchmarks.processes import free_port
from dealpool import InputError, Pool, PoolError
from dealpool.store.location import locate
from tests.postgres_server import PASSWORD
from tests.support import assert_sound, finish, ids_in, restore, sql, start, stored, wait_until

HOSTS_ENVIRONMENT = """
from alembic import context
context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
"""
HOSTS_MIGRATION = """
from alembic import op
revision, down_revision = {!r}, {!r}
def upgrade():
    op.execute("CREATE TABLE {} (name TEXT)")
"""


@pytest.fixture
def migrate_host(tmp_path):
    """Runs another Alembic application, whose revisions are named as ours are."""
    (folder := tmp_path / "host" / "versions").mkdir(parents=True)
    (folder.parent / "env.py").write_text(HOSTS_ENVIRONMENT)
    (folder / "one.py").write_text(HOSTS_MIGRATION.format("0001", None, "players"))
    (folder / "two.py").write_text(HOSTS_MIGRATION.format("0002", "0001", "results"))

    def migrate(db, revision):
        engine = locate(db).engine
        with engine.begin() as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(folder.parent))
            command.upgrade(config, revision)
        engine.dispose()

    return migrate


def hosts_version(db):
    return sql(db, "SELECT version_num FROM alembic_version")


def test_each_application_keeps_its_own_version(db, migrate_host):
    if not db.startswith("postgresql"):
        sqlite3.connect(db).close()
    migrate_host(db, "0001")
    with Pool(db, create=True) as pool:
        pool.generate(3, jobs=1)
    dealpool.upgrade(db)
    assert hosts_version(db) == [("0001",)]
    migrate_host(db, "head")
    assert (hosts_version(db), stored(db)) == ([("0002",)], 3)
    if not db.startswith("postgresql"):
        assert sql(db, "PRAGMA journal_mode") == [("delete",)]


@pytest.mark.parametrize("revision", ["0001", "0002"])
def test_a_version_table_that_a_host_took_over_from_the_first_release_stays(
    db, migrate_host, revision
):
    restore(db)
    sql(db, "DELETE FROM alembic_version")
    migrate_host(db, revision)
    dealpool.upgrade(db)
    assert (hosts_version(db), stored(db)) == ([(revision,)], 9)


@pytest.mark.parametrize("taken", ["TABLE deals (id TEXT)", "VIEW tags AS SELECT 1 AS one"])
def test_a_name_that_is_taken_is_named(db, migrate_host, taken):
    if not db.startswith("postgresql"):
        sqlite3.connect(db).close()
    migrate_host(db, "head")
    sql(db, f"CREATE {taken}")
    with Pool(db, create=True) as pool, pytest.raises(PoolError, match=f"named {taken.split()[1]}"):
        pool.stats()
    assert hosts_version(db) == [("0002",)]


def test_a_pool_generates_schedules_and_serves_beside_a_host_behind_pgbouncer(pooled, migrate_host):
    migrate_host(pooled, "0001")
    options, port = ("--db", pooled, "--quiet"), free_port()
    generate = ("generate", "--count", 1500, "--no-grade", "--jobs", 1, *options)
    writers = [start(*generate) for _ in range(2)]
    wait_until(lambda: stored(pooled) or writers[0].poll() is not None)
    service = start("serve", "--port", port, *options)
    writers.append(start("schedule", "--from", "today", "--no-reserve", "--days", 365, *options))
    transport = httpx.HTTPTransport(retries=8)
    try:
        migrate_host(pooled, "head")
        with (
            httpx.Client(
                base_url=f"http://127.0.0.1:{port}", transport=transport, timeout=60
            ) as client,
            ThreadPoolExecutor(6) as callers,
        ):

            def ask_until_done():
                paths = ["/v1/deals/random", "/healthz", "/v1/stats"] * 10
                assert {answer.status_code for answer in callers.map(client.get, paths)} == {200}
                return all(writer.poll() is not None for writer in writers)

            wait_until(ask_until_done)
            daily = client.get("/v1/daily").json()["id"]
    finally:
        service.terminate()
        *ran, served = map(finish, (*writers, service))
    assert [(each.code, each.err) for each in ran] == [(0, "")] * 3
    assert (daily in ran[-1].out, served.err) == (True, "")
    assert (stored(pooled), hosts_version(pooled)) == (3000, [("0002",)])
    assert_sound(pooled)


@pytest.mark.parametrize("option", ["", "?prepare_threshold=0", "?pgbouncer=true"])
def test_no_statement_is_left_prepared_behind_a_pooler(pooled, sixty_deals, option):
    with Pool(pooled + option, create=True) as pool:
        pool.import_file(sixty_deals, jobs=1)
        assert len({pool.fetch().id for _ in range(30)}) > 1
    assert [sql(pooled, "SELECT name FROM pg_prepared_statements") for _ in range(3)] == [[]] * 3


@pytest.mark.parametrize(
    ("option", "threshold"),
    [("", 5), ("?prepare_threshold=2", 2), ("?prepare_threshold=None", None)],
)
def test_a_direct_connection_prepares_unless_told_otherwise(postgres, option, threshold):
    backend = locate(postgres.url("postgres") + option)
    with backend.engine.connect() as connection:
        assert connection.connection.driver_connection.prepare_threshold == threshold
    backend.engine.dispose()


@pytest.mark.parametrize("option", ["prepare_threshold=soon", "row_factory=dict", "context=x"])
def test_options_that_the_driver_would_choke_on(postgres, option):
    with pytest.raises(InputError, match="options"):
        Pool(f"{postgres.url('postgres')}?{option}")


def test_a_keyword_string_is_an_address_and_not_a_file(cli, postgres, tmp_path, monkeypatch):
    url = make_url(address := postgres.new_database())
    monkeypatch.setenv("PGPASSWORD", PASSWORD)
    keywords = f"host={url.host} port = {url.port} dbname='{url.database}' user=tester"
    assert cli("generate", "--count", 2, "--jobs", 1, "--db", keywords).code == 0
    assert cli("generate", "--db", f"Host={url.host};Port={url.port}").is_one_sentence(2, "address")
    assert (len(ids_in(address)), list(tmp_path.iterdir())) == (2, [])


@pytest.mark.parametrize("path", ["user=7/pool.db", "seed=1", "./host=a dbname=b"])
def test_a_path_with_an_equals_sign_is_still_a_path(path):
    assert locate(path).engine.name == "sqlite"


def test_no_statement_has_more_parameters_than_old_sqlite_takes(tmp_path):
    def limit(connection, _record):
        connection.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 999)

    event.listen(Engine, "connect", limit)
    try:
        with Pool(tmp_path / "pool.db", create=True) as pool:
            pool.generate(1100, seed=1, grade=False, jobs=1)
            ids = [deal.id for deal in pool.fetch_many(1100)]
            assert len(pool.schedule("2100-01-01", 1100)) == 1100
            assert pool.grade(ids, jobs=1).changed == pool.verify(ids, jobs=1).checked == 1100
            assert len(pool.tag(ids, add="all")) == len(pool.retire(ids)) == 1100
            assert pool.copy(tmp_path / "copy.db") == pool.export(io.StringIO()) == 1100
    finally:
        event.remove(Engine, "connect", limit)


def test_a_schema_of_its_own_avoids_a_name_that_is_taken(postgres):
    url = postgres.new_database()
    sql(url, "CREATE TABLE deals (price INTEGER); CREATE SCHEMA games")
    with Pool(f"{url}?options=-csearch_path%3Dgames", create=True) as pool:
        pool.generate(2, jobs=1)
    assert [sql(url, f"SELECT count(*) FROM {t}") for t in ("deals", "games.deals")] == [
        [(0,)],
        [(2,)],
    ]


def test_a_write_to_a_file_without_wal_gives_up_in_time_and_holds_up_no_reader(file_pool):
    sql(file_pool, "PRAGMA journal_mode = DELETE")
    with closing(sqlite3.connect(file_pool)) as host, Pool(file_pool) as pool:
        app, deal = dealpool.create_app(pool, token="t"), pool.fetch().id
        reading = host.execute("SELECT id FROM deals")  # It holds its lock until it is read out.
        with TestClient(app) as client, ThreadPoolExecutor(1) as caller:
            path, token = f"/v1/deals/{deal}/tags/x", {"Authorization": "Bearer t"}
            write = caller.submit(client.put, path, headers=token)
            while not write.done():
                assert client.get("/healthz").status_code == 200
            assert "writing" in write.result().json()["message"]
            reading.close()
            assert client.put(path, headers=token).status_code == 200


def test_a_pooler_that_has_no_server_to_give_is_an_error_and_not_a_hang(pooled, sixty_deals):
    import psycopg

    with Pool(f"{pooled}?connect_timeout=2", create=True) as pool, ExitStack() as others:
        pool.import_file(sixty_deals, jobs=1)
        for _ in range(3):  # With all its servers taken, it queues a query just as with none up.
            others.enter_context(psycopg.connect(pooled)).execute("SELECT 1")
        with pytest.raises(PoolError, match="no answer in 2 s"):
            pool.fetch()
        others.close()
        assert pool.fetch().game == "scorpion"


def test_a_url_may_name_several_hosts(postgres):
    url = postgres.new_database().replace("@", f"@127.0.0.1:{free_port()},")
    with Pool(url, create=True) as pool:
        assert pool.stats().deals == 0


def test_a_url_may_name_a_socket_folder(postgres):
    url = postgres.new_database().replace("127.0.0.1", quote(str(postgres.folder), safe=""))
    with Pool(url, create=True) as pool:
        assert pool.stats().deals == 0
    assert sql(url, "SELECT inet_server_addr()") == [(None,)]
