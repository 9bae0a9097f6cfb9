import pytest

from benchmarks.processes import free_port
from benchmarks.workers import dask_cluster
from dealpool import Pool, census
from dealpool.parallel import cluster
from tests.support import assert_same_as_one_clean_run, finish, stored, wait_until


@pytest.fixture
def dask():
    """The address of a real scheduler, its process, and its two workers' processes."""
    with dask_cluster(workers=2) as (address, (scheduler, *workers)):
        yield address, scheduler, workers


def test_a_cluster_gives_the_local_result_even_if_a_worker_is_killed(dask, start, db, tmp_path):
    address, _, workers = dask
    assert census(3000, seed=1, scheduler=address) == census(3000, seed=1, jobs=1)
    arguments = ("--count", 5000, "--seed", "dask", "--no-grade", "--scheduler", address)
    generator = start("generate", *arguments, "--db", db, "--json")
    wait_until(lambda: stored(db))
    workers[0].kill()
    assert generator.poll() is None
    assert finish(generator).record["added"] == 5000
    assert_same_as_one_clean_run(db, "dask", tmp_path)


def test_a_cluster_is_sent_a_users_rules(dask, tmp_path):
    rules = {"name": "acme.cells", "like": "freecell", "suits": "HS"}
    rules["columns"] = {"heights": [9, 9, 8], "face_down": [0, 0, 0]}
    deals = []
    for name, where in (("far", {"scheduler": dask[0]}), ("near", {"jobs": 1})):
        with Pool(tmp_path / name, create=True) as pool:
            pool.generate(5, rules, seed=1, **where)
            deals.append(pool.fetch_many(9, "acme.cells", after="0"))
    assert deals[0] == deals[1]
    assert [deal.rating is None for deal in deals[0]] == [False] * 5


def test_a_cluster_crafts_the_deals_that_one_process_does(dask, tmp_path):
    deals = []
    for name, where in (("far", {"scheduler": dask[0]}), ("near", {"jobs": 1})):
        with Pool(tmp_path / name, create=True) as pool:
            pool.generate(6, "tripeaks", seed=1, craft=True, win_rate="95-", **where)
            deals.append(pool.fetch_many(9, "tripeaks", after="0"))
    assert deals[0] == deals[1]
    assert [deal.win_rate >= 95 for deal in deals[0]] == [True] * 6


def test_losing_the_scheduler_ends_the_run_with_a_sentence(dask, start, tmp_path):
    address, scheduler, _ = dask
    db = tmp_path / "pool.db"
    generator = start("generate", "--fill", 10**9, "--scheduler", address, "--db", db, "--quiet")
    wait_until(lambda: stored(db))
    scheduler.kill()
    assert finish(generator).is_one_sentence(2, "Dask cluster")


def test_no_scheduler_answers(cli, monkeypatch, tmp_path):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    ran = cli("generate", "--scheduler", f"tcp://127.0.0.1:{free_port()}")
    assert ran.is_one_sentence(2, "No Dask scheduler")
    assert list(tmp_path.iterdir()) == []
