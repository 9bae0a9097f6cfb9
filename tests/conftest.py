import os

import pytest
from hypothesis import HealthCheck, settings

from tests import postgres_server

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def postgres():
    """A real server on loopback, for this test run alone."""
    if postgres_server.PROGRAMS is None:
        pytest.skip("PostgreSQL's server is not installed")
    with postgres_server.Server() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, tmp_path):
    """A place with no pool in it yet."""
    if request.param == "sqlite":
        return str(tmp_path / "pool.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture(autouse=True)
def _plain_environment(monkeypatch):
    for name in ("DEALPOOL_DB", "DEALPOOL_GAME", "DEALPOOL_TOKEN", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so a skipped test there is a test that did not run."""
    report = yield
    if report.skipped and os.environ.get("DEALPOOL_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipping is not allowed here. {report.longrepr[2]}"
    return report
