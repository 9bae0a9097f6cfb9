import shutil

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect, sync_playwright

from dealpool.service import create_app
from tests.service.browsing import CHROMIUM_FLAGS
from tests.service.support import TOKEN, stocked


@pytest.fixture
def pool(db):
    """Two deals of each family of games, in each kind of database."""
    with stocked(db) as pool:
        yield pool


@pytest.fixture
def client(pool):
    with TestClient(create_app(pool, token=TOKEN)) as client:
        yield client


@pytest.fixture
def file_pool(tmp_path):
    """For what no database can affect."""
    with stocked(tmp_path / "pool.db") as pool:
        yield pool


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
