"""While another process holds the writers' lock."""

from concurrent.futures import ThreadPoolExecutor

import httpx

from dealpool.service import create_app, threads
from tests.service.support import AUTHORISED, TOKEN, problem, sample, serving
from tests.support import wait_until, write_lock

DEAL, _ = sample("scorpion")
READS = (
    "/healthz",
    "/v1/stats",
    "/v1/deals/random",
    f"/v1/deals/{DEAL}/solution",
    "/v1/daily?game=wasp",
)


def test_reads_are_answered_while_more_writes_wait_than_there_are_threads(pool, db, monkeypatch):
    async def counting(scope, receive, send):
        arrived.append(scope.get("path"))
        await app(scope, receive, send)

    monkeypatch.setattr(threads, "WRITE_WAIT_SECONDS", 100)
    app, arrived = create_app(pool), []
    pool.daily("wasp")
    with (
        serving(counting) as address,
        httpx.Client(base_url=address, timeout=30) as client,
        ThreadPoolExecutor(60) as callers,
    ):
        with write_lock(db):
            writes = [callers.submit(client.get, "/v1/daily") for _ in range(60)]
            wait_until(lambda: arrived.count("/v1/daily") == 60)
            assert [client.get(path).status_code for path in READS] == [200] * len(READS)
            problem(client.get("/v1/daily?date=2001-01-01"), 404, "not_found")
            assert not any(write.done() for write in writes)
        assert {write.result().json()["id"] for write in writes} == {pool.daily().id}


def test_a_write_that_cannot_get_its_turn_is_told_to_come_back(pool, db, monkeypatch):
    monkeypatch.setattr(threads, "WRITE_WAIT_SECONDS", 0.1)
    with (
        serving(create_app(pool, token=TOKEN)) as address,
        httpx.Client(base_url=address, headers=AUTHORISED, timeout=30) as client,
    ):
        with write_lock(db):
            for refusal in (client.get("/v1/daily"), client.put(f"/v1/deals/{DEAL}/tags/x")):
                assert "writing" in problem(refusal, 503, "unavailable")
                assert refusal.headers["Retry-After"] == "1"
        assert client.get("/v1/daily").status_code == 200
