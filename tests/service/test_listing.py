import math
import random
from collections import Counter
from functools import partial

import pytest
from fastapi.testclient import TestClient

from benchmarks import shipping
from dealpool import Pool, create_app
from dealpool.deals.filters import Filter
from dealpool.pool import backend_of
from dealpool.store import listing
from tests.service.support import AUTHORISED, TOKEN, problem
from tests.support import ids_in, sql

FILTERS = [
    ({}, lambda deal: True),
    ({"difficulty": "hard"}, lambda deal: deal.difficulty == "hard"),
    ({"tag": "a"}, lambda deal: "a" in deal.tags),
    ({"without_tag": "a"}, lambda deal: "a" not in deal.tags),
    ({"rating": "20-70"}, lambda deal: 20 <= (deal.rating or 0) <= 70),
    ({"elo": "1500-1900"}, lambda deal: 1500 <= (deal.elo or 0) <= 1900),
    ({"par": "90-", "fair": "true"}, lambda deal: deal.fair and deal.par == 95),
]
EDITS = (
    "elo = 1500",
    "elo = 1900",
    "elo = 1700, rating = 50",
    "elo = NULL, rating = NULL, difficulty = NULL",
    "elo = NULL, rating = NULL, difficulty = 'hard', difficulty_by_hand = true",
    "fair = true, par = 95",
    "fair = true, par = 80",
)


@pytest.fixture
def pool(db, sixty_deals):
    with Pool(db, create=True) as pool:
        pool.import_file(sixty_deals, jobs=1)
        yield pool


def listed(client, headers=None, **query):
    ids, after = [], ""
    while after is not None:
        page = client.get("/v1/deals", params=query | {"after": after}, headers=headers).json()
        assert page["deals"]
        ids, after = ids + [deal["id"] for deal in page["deals"]], page["next"]
    return ids


def test_pages_give_each_matching_deal_once_easiest_first(client, pool, db, monkeypatch):
    ids, dice = ids_in(db), random.Random(1)
    pool.tag(dice.sample(ids, 20), add="a")
    pool.retire(dice.sample(ids, 5))
    for deal_id, edit in zip(dice.sample(ids, 42), EDITS * 6, strict=True):
        sql(db, f"UPDATE deals SET {edit} WHERE id = :id", id=deal_id)
    deals = sorted(map(pool.get, ids), key=lambda deal: (deal.elo or math.inf, deal.id))
    for few in (0, 100):  # by walking the levels, and by each filter's own index
        monkeypatch.setattr(listing, "_FEW", few)
        for query, matches in FILTERS:
            expected = [deal.id for deal in deals if matches(deal) and not deal.retired]
            assert listed(client, limit=7, **query) == expected, query


def test_a_page_costs_no_more_in_a_larger_pool(tmp_path, monkeypatch):
    """Counts the steps of SQLite's virtual machine, which unlike time are the same in each run."""
    monkeypatch.setattr(shipping, "SAMPLE", 100)
    monkeypatch.setattr(listing, "_FEW", 20)
    small, large = (steps_of_a_page(tmp_path / f"{size}.db", size) for size in (1_000, 10_000))
    assert [query for query in small if large[query] > 2 * small[query]] == []


def steps_of_a_page(path, size):
    shipping.fill(path, size)
    steps = Counter()
    with Pool(path) as pool, backend_of(pool).reading() as connection:
        for query in ({}, {"difficulty": "hard"}, {"elo": "1800-"}, {"tag": "common"}):
            count = partial(steps.update, [str(query)])
            connection.connection.set_progress_handler(count, 100)
            assert listing.page(connection, Filter.parse("scorpion", **query), None, 10, False)
    return steps


def test_reserved_deals_need_the_token(client, pool):
    reserved = {deal.id for deal in pool.schedule("2099-01-01", 9, reserve=True).values()}
    everything, public = listed(client, AUTHORISED), listed(client)
    assert (len(everything), {*everything} - {*public}) == (60, reserved)
    problem(client.get("/v1/deals", headers={"Authorization": "Bearer no"}), 401, "unauthorized")


def test_a_page_has_records_without_solutions_and_bad_input_is_named(file_pool):
    with TestClient(create_app(file_pool, token=TOKEN)) as client:
        (record,) = client.get("/v1/deals?game=wasp&limit=1").json()["deals"]
        assert record == file_pool.get(record["id"]).record()
        assert client.get("/v1/deals?tag=none").json() == {"deals": [], "next": None}
        for query, words in {
            "limit=0": "from 1 to 500",
            "limit=501": "from 1 to 500",
            "limit=ten": "whole number",
            f"after={record['id']}": "not a scorpion deal",
            "rating=x": "not a range",
        }.items():
            response = client.get(f"/v1/deals?{query}")
            assert (response.status_code, words in response.json()["message"]) == (422, True)
        problem(client.get("/v1/deals?after=0"), 404, "not_found")
