"""`dealpool serve`, as a whole process."""

import os
import re
import signal
import socket
import subprocess
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress

import httpx
import psutil
import pytest

from tests.postgres_server import PASSWORD
from tests.service.support import AUTHORISED, TOKEN, post, sample, stocked
from tests.support import COMMAND, all_gone, finish, start, wait_until

DEAL, _ = sample("scorpion")


@pytest.fixture
def serve(tmp_path):
    """Starts a server on a free port. Gives its process, a client and the path of its log."""
    with ExitStack() as cleanup:

        def serve(db, *options):
            log = tmp_path / "log"
            process = psutil.Popen(
                [*COMMAND, "serve", "--db", db, "--port", "0", *options],
                stdout=cleanup.enter_context(log.open("w")),
                stderr=subprocess.STDOUT,
                env={**os.environ, "DEALPOOL_TOKEN": TOKEN},
                start_new_session=True,
            )
            cleanup.callback(end, process)
            (listener,) = wait_until(
                lambda: [end for end in process.net_connections() if end.status == "LISTEN"]
            )
            client = httpx.Client(base_url="http://{}:{}".format(*listener.laddr), timeout=60)
            return process, cleanup.enter_context(client), log

        yield serve


def end(process):
    with suppress(psutil.NoSuchProcess):
        for member in [*process.children(recursive=True), process]:
            member.kill()
    process.wait()


def is_solver(process):
    return "dealpool.parallel.worker" in " ".join(process.cmdline())


def test_it_listens_on_loopback_and_logs_requests_but_no_secret(serve, pool, db):
    process, client, log = serve(db, "--hide-solutions", "--cors", "https://a.example")
    assert client.base_url.host == "127.0.0.1"
    refusal = client.get(f"/v1/deals/{DEAL}/solution", headers={"Origin": "https://a.example"})
    assert refusal.status_code == 401
    assert refusal.headers["Access-Control-Allow-Origin"] == "https://a.example"
    assert client.put(f"/v1/deals/{DEAL}/tags/x", headers=AUTHORISED).json()["tags"] == ["x"]
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 130
    text = log.read_text()
    assert f"Serving the pool at {client.base_url}" in text
    assert re.search(rf'"GET /v1/deals/{DEAL}/solution HTTP/1.1" 401', text)
    assert not [secret for secret in (TOKEN, PASSWORD, "Traceback") if secret in text]


def test_it_serves_new_deals_while_generate_writes(serve, pool, db):
    _, client, _ = serve(db)
    path = "/v1/deals/random?game=scorpion-stay"
    statuses = [client.get(path).status_code]
    options = ["--db", db, "--game", "scorpion-stay", "--count", "50", "--no-grade", "--jobs", "1"]
    generator = start("generate", *options)
    wait_until(
        lambda: statuses.append(client.get(path).status_code) or generator.poll() is not None
    )
    assert finish(generator).code == 0
    statuses.append(client.get(path).status_code)
    assert statuses == sorted(statuses, reverse=True)
    assert set(statuses) == {404, 200}


@pytest.mark.parametrize(
    ("workers", "ending"),
    [("1", signal.SIGKILL), ("2", signal.SIGKILL), ("2", signal.SIGTERM), ("2", signal.SIGINT)],
)
def test_no_process_is_left_however_it_ends(serve, file_pool, tmp_path, workers, ending):
    process, client, log = serve(tmp_path / "pool.db", "--workers", workers, "--quiet")
    assert post(client, DEAL, "hint", []).status_code == 200
    descendants = process.children(recursive=True)
    assert len(descendants) >= int(workers)
    # A terminal sends Ctrl-C to the whole group.
    (os.killpg if ending == signal.SIGINT else os.kill)(process.pid, ending)
    wait_until(lambda: all_gone([process, *descendants]))
    assert log.read_text() == ""


def test_ctrl_c_does_not_wait_for_a_slow_hint(serve, file_pool, tmp_path):
    process, client, log = serve(tmp_path / "pool.db", "--quiet")
    assert post(client, DEAL, "hint", []).status_code == 200
    wait_until(lambda: len(process.children()) == 1)  # The other one compiles ahead, and ends.
    (solver,) = filter(is_solver, process.children())
    solver.suspend()  # while it is idle, so the next hint that it takes never ends
    with ThreadPoolExecutor() as caller:
        answers = [caller.submit(post, client, DEAL, "hint", []) for _ in range(2)]
        (quick,), (slow,) = wait(answers, return_when=FIRST_COMPLETED)
        process.send_signal(signal.SIGINT)
        assert (quick.result().status_code, slow.result().status_code) == (200, 503)
    assert (process.wait(60), log.read_text()) == (130, "")


def test_a_worker_that_dies_is_replaced(serve, file_pool, tmp_path):
    process, client, _ = serve(tmp_path / "pool.db", "--workers", "2")
    client.get("/healthz", headers={"Connection": "close"})
    for worker in process.children():
        worker.kill()
    assert client.get("/healthz").status_code == 200


def test_a_wrong_call_gets_one_sentence(file_pool, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for options, words in [
            (["--db", "missing.db"], "There is no pool at missing.db"),
            (["--port", str(taken.getsockname()[1])], "is in use"),
            (["--port", "70000"], "The port must be"),
            (["--workers", "0"], "The number of workers"),
        ]:
            server = start("serve", "--db", "pool.db", "--port", "0", *options, cwd=tmp_path)
            assert finish(server).is_one_sentence(2, words)
    assert not (tmp_path / "missing.db").exists()


def test_metrics_add_up_over_the_workers(serve, file_pool, tmp_path):
    file_pool.schedule("tomorrow", 3)
    _, client, _ = serve(tmp_path / "pool.db", "--workers", "2", "--quiet")
    fresh = {"Connection": "close"}
    with ThreadPoolExecutor(4) as callers:
        list(callers.map(lambda _: client.get(f"/v1/deals/{DEAL}", headers=fresh), range(200)))
    client.request("BREW", "/no/such/page", headers=fresh)
    for _ in range(5):
        text = client.get("/metrics", headers=fresh).text
        assert (
            'dealpool_requests_total{method="GET",route="/v1/deals/{id}",status="200"} 200.0'
            in text
        )
    assert 'dealpool_request_seconds_count{method="GET",route="/v1/deals/{id}"} 200.0' in text
    assert 'dealpool_calendar_days_left{game="scorpion",level="any"} 3.0' in text
    assert 'dealpool_deals{game="scorpion",level="easy"}' in text
    assert not [word for word in ("BREW", "no/such") if word in text]


def test_it_compiles_for_the_pools_games_before_anyone_asks(serve, tmp_path, monkeypatch):
    stocked(tmp_path / "pool.db", ["scorpion"]).close()
    monkeypatch.setenv("DEALPOOL_CACHE", str(cache := tmp_path / "cache"))
    _, client, _ = serve(tmp_path / "pool.db", "--quiet")
    assert client.get("/healthz").status_code == 200
    assert wait_until(lambda: list(cache.rglob("*.code")))
