"""With no game named, a pool that has one game uses it."""

import io

import pytest
from fastapi.testclient import TestClient

from dealpool import NotFoundError, Pool, create_app, replay
from tests.support import sample


@pytest.fixture
def wasp_pool(db):
    with Pool(db, create=True) as pool:
        pool.generate(5, "wasp", seed=1, jobs=1)
        yield pool


def test_python_uses_the_only_game_until_there_is_another(wasp_pool):
    pool = wasp_pool
    pool.generate(2, jobs=1)
    pool.import_file(io.BytesIO(sample("wasp", "win")[0].encode()), jobs=1)
    deals = [
        *pool.fetch_many(99),
        pool.fetch(),
        pool.daily(),
        *pool.schedule("2090-01-01", 1).values(),
    ]
    assert [deal.game for deal in deals] == ["wasp"] * 11
    pool.retire([deal.id for deal in deals])
    with pytest.raises(NotFoundError, match="no wasp deal"):
        pool.fetch()
    pool.generate(1, "golf", grade=False, jobs=1)
    with pytest.raises(NotFoundError, match=r"no scorpion deal; name a game that it has \(golf\)"):
        pool.fetch()


def test_the_commands_use_the_only_game(wasp_pool, db, cli, monkeypatch):
    monkeypatch.setenv("DEALPOOL_DB", db)
    assert cli("generate", "--fill", 7, "--jobs", 1, "--json").record["added"] == 2
    assert cli("import", "-", "--json", stdin=sample("wasp", "win")[0]).record["added"] == 1
    for command in ("fetch", "fetch --daily", "schedule --from 2090-01-01 --days 1"):
        assert cli(*command.split(), "--json").record["game"] == "wasp"
    monkeypatch.setenv("DEALPOOL_GAME", "golf")
    assert "no golf deal" in cli("fetch").err


def test_the_service_uses_the_only_game(wasp_pool):
    cards, line = sample("wasp", "win")
    with TestClient(create_app(wasp_pool)) as client:
        deals = [client.get(path).json() for path in ("/v1/deals/random", "/v1/daily?game=")]
        deals += client.get("/v1/deals").json()["deals"]
        assert [deal["game"] for deal in deals] == ["wasp"] * 7
        # The line puts a card that is no king in a space, which Scorpion refuses.
        body = {"position": cards, "line": line}
        assert client.post("/v1/hint", json=body).json()["verdict"] == "win"
        assert client.post("/v1/hint", json=body | {"game": "scorpion"}).status_code == 422


def test_demo_fills_a_pool_once_and_shows_a_deal_that_is_won(cli):
    first, again = (cli("demo", "--game", "scorpion", "--json") for _ in range(2))
    assert ("Added 100 deals" in first.err, "Added 0 deals" in again.err) == (True, True)
    assert replay(again.record["cards"], again.record["solution"]).won
