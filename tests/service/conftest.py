import pytest
from fastapi.testclient import TestClient

from dealpool.service import create_app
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
