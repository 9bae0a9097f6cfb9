"""The service among a host's own metrics and origins."""

import os
import subprocess
import sys

import pytest
from fastapi.testclient import TestClient

from dealpool import create_app

WORKER = """
import sys
from fastapi.testclient import TestClient
from prometheus_client import Counter
import dealpool
from dealpool.service.metrics import Metrics

Counter("hosts_sales", "A secret.").inc()
Metrics().hints_queued.inc()
with TestClient(dealpool.create_app(sys.argv[1])) as client:
    client.get("/healthz")
    print(client.get("/metrics").text)
"""


@pytest.mark.linux
def test_metrics_leave_out_the_hosts_own_and_a_dead_workers_gauge(file_pool, tmp_path):
    (folder := tmp_path / "metrics").mkdir()
    command = [sys.executable, "-c", WORKER, tmp_path / "pool.db"]
    environment = os.environ | {"PROMETHEUS_MULTIPROC_DIR": str(folder)}
    _, text = (subprocess.check_output(command, env=environment, text=True) for _ in range(2))
    assert 'route="/healthz",status="200"} 2.0' in text
    assert "dealpool_hints_queued 1.0" in text
    assert "hosts_sales" not in text


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("https://Bücher.example:8443/", "https://xn--bcher-kva.example:8443"),
        ("https://straße.example", "https://xn--strae-oqa.example"),
    ],
)
def test_an_origin_that_is_not_ascii_matches_as_a_browser_sends_it(file_pool, typed, sent):
    answer = TestClient(create_app(file_pool, cors=[typed])).get(
        "/healthz", headers={"Origin": sent}
    )
    assert answer.headers["Access-Control-Allow-Origin"] == sent
