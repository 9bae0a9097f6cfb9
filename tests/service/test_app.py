"""What holds for all routes: errors, limits, mounting and the page's files."""

import re
import socket
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import httpx
import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from dealpool import PoolError
from dealpool.families import FAMILIES
from dealpool.limits import MAX_BODY_BYTES
from dealpool.service import create_app
from tests.postgres_server import PASSWORD
from tests.service.support import post, problem, sample, serving, stocked

DEAL, _ = sample("scorpion")
REPLAY = f"/v1/deals/{DEAL}/replay"


@pytest.fixture
def address(file_pool):
    with serving(create_app(file_pool)) as address:
        yield address


def test_unknown_routes_and_methods_have_the_usual_shape(client):
    no_files = ("/page/none.js", "/page/..%2Fapp.py", "/page/%00", f"/page/{'x' * 300}")
    for path in ("/nowhere", "/docs", "/redoc", "/v1/stats/", *no_files):
        problem(client.get(path), 404, "not_found")
    for path, allowed in {
        "/healthz": "GET, HEAD",
        f"/v1/deals/{DEAL}/tags/x": "DELETE, PUT",
    }.items():
        response = client.post(path)
        problem(response, 405, "method_not_allowed")
        assert response.headers["Allow"] == allowed


def test_head_is_answered_like_get(address):
    head, get = httpx.head(f"{address}/healthz"), httpx.get(f"{address}/healthz")
    assert (head.status_code, head.content, get.json()) == (200, b"", {"status": "ok"})
    assert head.headers["Content-Length"] == get.headers["Content-Length"]


def test_a_body_of_exactly_the_limit_is_read(client):
    body, headers = b'{"line": ""}'.ljust(MAX_BODY_BYTES), {"Content-Type": "application/json"}
    assert client.post(REPLAY, content=body, headers=headers).status_code == 200
    refusal = client.post(REPLAY, content=body + b" ", headers=headers)
    assert "64 KiB" in problem(refusal, 413, "too_large")


@pytest.mark.parametrize(
    "unfinished",
    [
        b"Content-Length: 1000000000\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n" + (b"4000\r\n" + bytes(0x4000) + b"\r\n") * 5,
    ],
    ids=["declared", "chunked"],
)
def test_a_large_body_is_refused_before_it_has_all_been_sent(address, unfinished):
    with socket.create_connection(("127.0.0.1", urlsplit(address).port), timeout=30) as connection:
        connection.sendall(f"POST {REPLAY} HTTP/1.1\r\nHost: x\r\n".encode() + unfinished)
        assert connection.recv(4096).startswith(b"HTTP/1.1 413")


def test_a_missing_pool_is_reported_and_not_created(tmp_path):
    with pytest.raises(PoolError, match="no pool"):
        create_app(tmp_path / "missing.db")
    assert not list(tmp_path.iterdir())


def test_a_broken_pool_is_named_in_the_log_alone(file_pool, tmp_path, caplog):
    client = TestClient(create_app(file_pool))
    with closing(sqlite3.connect(tmp_path / "pool.db", isolation_level=None)) as connection:
        connection.execute("UPDATE deals SET cards = 'AS'")
        problem(post(client, DEAL, "replay", []), 503, "unavailable")
        connection.execute("DROP TABLE tags")
    for path in ("/healthz", "/v1/deals/random"):
        assert "pool.db" not in problem(client.get(path), 503, "unavailable")
    assert "pool.db" in caplog.text


def test_the_service_outlives_a_restart_of_postgresql(postgres, caplog):
    with stocked(postgres.new_database()) as pool:
        client = TestClient(create_app(pool))
        postgres.stop()
        try:
            refusal = client.get("/v1/deals/random")
        finally:
            postgres.start()
        assert "127.0.0.1" not in problem(refusal, 503, "unavailable")
        assert PASSWORD not in refusal.text + caplog.text
        assert client.get("/v1/deals/random").status_code == 200


def test_a_crash_is_logged_and_not_shown(file_pool, monkeypatch, caplog):
    monkeypatch.setattr(file_pool, "stats", lambda: {}["a secret"])
    response = TestClient(create_app(file_pool)).get("/v1/stats")
    assert "secret" not in problem(response, 500, "internal")
    assert "KeyError: 'a secret'" in caplog.text


def test_it_works_mounted_under_a_prefix_with_no_lifespan(pool):
    host = FastAPI()
    host.mount("/games/pool", create_app(pool))
    client = TestClient(host, base_url="http://testserver/games/pool")
    assert client.get("/v1/deals/random").json()["game"] == "scorpion"
    assert post(client, DEAL, "hint", []).json()["verdict"] == "win"
    assert client.get("/openapi.json").json()["servers"] == [{"url": "/games/pool"}]
    assert client.post("/healthz").headers["Allow"] == "GET, HEAD"


def test_the_page_loads_only_its_own_files_and_names_no_game(address):
    with httpx.Client(base_url=address) as client:
        page = client.get("/")
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]
        unread, texts = set(re.findall(r'(?:href|src)="([^#"]+)"', page.text)), {"/": page.text}
        while unread:
            path = unread.pop()
            assert path.startswith(("page/", "browse"))
            texts[path] = client.get(path).raise_for_status().text
            imports = re.findall(r'from "(.+?)"', texts[path])
            unread |= {re.sub(r"^\./", "page/", name) for name in imports} - texts.keys()
            unread -= {"../kit/dealpool.js", "../kit/solver.js"}
        assert "page/table.js" in texts
        names = "|".join(family.name for family in FAMILIES)
        assert not re.search(names, "".join(texts.values()), re.IGNORECASE)
        assert client.get("/", headers={"If-None-Match": page.headers["ETag"]}).status_code == 304
