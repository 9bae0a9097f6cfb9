import threading
from concurrent.futures import ThreadPoolExecutor

import httpx

from benchmarks.processes import free_port
from dealpool import Pool
from dealpool.deals import dates
from tests.support import assert_same_as_one_clean_run, assert_sound, finish, stored, wait_until

GENERATE = ("generate", "--no-grade", "--jobs", 1, "--quiet", "--json")


def race(count, task):
    start_line = threading.Barrier(count)

    def racer(_):
        start_line.wait()
        return task()

    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(racer, range(count)))


def test_generators_that_race_to_create_and_fill_a_pool_count_each_shuffle_once(
    start, db, tmp_path
):
    generators = [start(*GENERATE, "--fill", 3000, "--seed", "same", "--db", db) for _ in range(3)]
    results = [finish(generator) for generator in generators]
    assert [(ran.code, ran.err) for ran in results] == [(0, "")] * 3
    assert sum(ran.record["added"] for ran in results) == stored(db) == 3000
    assert_same_as_one_clean_run(db, "same", tmp_path)


def test_threads_may_race_to_create_a_pool(db):
    def create():
        with Pool(db, create=True) as pool:
            return pool.stats().deals

    assert race(6, create) == [0] * 6


def test_a_race_to_fix_the_daily_deal_has_one_winner(pool, db):
    def ask():
        with Pool(db) as own:
            return own.daily().id

    assert set(race(8, ask)) == {pool.daily().id}


def test_two_generators_a_tagger_and_the_service_share_a_pool(start, db):
    generators = [start(*GENERATE, "--count", 2500, "--db", db) for _ in range(2)]
    wait_until(lambda: stored(db))
    port = free_port()
    service = start("serve", "--port", port, "--quiet", "--db", db)
    tagger = start("tag", "--jobs", 1, "--quiet", "--db", db)
    transport = httpx.HTTPTransport(retries=8)
    with httpx.Client(
        base_url=f"http://127.0.0.1:{port}", transport=transport, timeout=60
    ) as client:
        daily, today = set(), dates.parse_date(None)

        def ask_until_done():
            assert client.get("/v1/deals/random").status_code == 200
            daily.add(client.get(f"/v1/daily?date={today}").json()["id"])
            return all(process.poll() is not None for process in (*generators, tagger))

        wait_until(ask_until_done)
    service.terminate()
    assert finish(service).err == ""
    assert [(ran.code, ran.err) for ran in map(finish, (*generators, tagger))] == [(0, "")] * 3
    assert (stored(db), len(daily)) == (5000, 1)
    assert_sound(db)
