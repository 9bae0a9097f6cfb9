"""Handing deals out: at random, in turn, by id and by date."""

import datetime as dt

import pytest
from fastapi.testclient import TestClient

from dealpool import Pool
from dealpool.deals import dates
from dealpool.service import create_app
from dealpool.service.routes import overview
from tests.service.support import AUTHORISED, FAMILIES, problem, sample, stock, stocked

SCORPION, _ = sample("scorpion")


@pytest.fixture
def clock(monkeypatch):
    def set_to(time):
        monkeypatch.setattr(dates, "now", lambda: dt.datetime.fromisoformat(f"{time}Z"))

    set_to("2030-06-15T09:00")
    return set_to


def test_a_random_deal_of_any_game_is_the_pools_record_and_never_cached(client, pool):
    for game in FAMILIES:
        response = client.get("/v1/deals/random", params={"game": game.upper()})
        record = response.json()
        assert record == pool.get(record["id"]).record()
        assert record["game"] == game
        assert "solution" not in record
        assert response.headers["Cache-Control"] == "no-store"


def test_empty_parameters_mean_any_deal_of_the_usual_game(client):
    path = "/v1/deals/random?game=&difficulty=&tag=&after="
    records = [client.get(path).json() for _ in range(40)]
    assert {record["game"] for record in records} == {"scorpion"}
    assert len({record["id"] for record in records}) == 2


def test_filters_narrow_the_draw(client, pool):
    pool.tag(SCORPION, add="a/b & c", difficulty="hard")
    for wanted in ({"tag": "a/b & c"}, {"difficulty": "Hard"}):
        drawn = {client.get("/v1/deals/random", params=wanted).json()["id"] for _ in range(12)}
        assert drawn == {SCORPION}
    assert "easy" in problem(client.get("/v1/deals/random?difficulty=easy"), 404, "not_found")


def test_after_walks_a_circle_and_is_never_cached(client):
    other = client.get("/v1/deals/random", params={"after": SCORPION})
    assert other.json()["id"] != SCORPION
    assert other.headers["Cache-Control"] == "no-store"
    assert client.get(f"/v1/deals/random?after={other.json()['id']}").json()["id"] == SCORPION


def test_wrong_parameters_are_named(client):
    for path, words in {
        "/v1/deals/random?game=poker": "no game 'poker'",
        "/v1/deals/random?difficulty=brutal": "no level 'brutal'",
        "/v1/deals/random?after=%21": "not a deal id",
        "/v1/deals/random?tag=%00": "control character",
        f"/v1/deals/random?tag={'x' * 65}": "the limit is 64",
        "/v1/daily?date=03/04/2027": "ambiguous",
        "/v1/daily?timezone=Mars/Olympus": "no time zone",
    }.items():
        assert words in problem(client.get(path), 422, "invalid")


def test_an_id_resolves_in_either_case_even_when_retired(client, pool):
    pool.retire(SCORPION)
    response = client.get(f"/v1/deals/{SCORPION.upper()}")
    assert (response.json()["id"], response.json()["retired"]) == (SCORPION, True)
    assert response.headers["Cache-Control"] == "public, max-age=60"
    problem(client.get("/v1/deals/0000000000000"), 404, "not_found")
    problem(client.get("/v1/deals/not an id!"), 404, "not_found")


def test_deals_stored_by_another_connection_are_served_at_once(client, db):
    path = "/v1/deals/random?game=wasp-stay"
    problem(client.get(path), 404, "not_found")
    with Pool(db) as writer:
        stock(writer, ["wasp-stay"])
    assert client.get(path).json()["game"] == "wasp-stay"


def test_todays_deal_is_fixed_by_the_first_request(client, pool, clock):
    served = {client.get("/v1/daily?game=wasp").json()["id"] for _ in range(8)}
    clock("2030-07-01T09:00")
    assert served == {pool.daily("wasp", date="2030-06-15").id}


@pytest.mark.parametrize("zone", ["Asia/Kolkata", "%2B05:30", "+05:30"])
def test_todays_deal_expires_at_the_zones_midnight(client, pool, clock, zone):
    days = pool.schedule("2030-06-15", 2)
    clock("2030-06-15T18:29:40")
    late = client.get(f"/v1/daily?timezone={zone}")
    clock("2030-06-15T18:30:00")
    early = client.get(f"/v1/daily?timezone={zone}")
    assert [late.json()["id"], early.json()["id"]] == [deal.id for deal in days.values()]
    assert late.headers["Cache-Control"] == "public, max-age=20"
    assert early.headers["Cache-Control"] == "public, max-age=60"


def test_a_date_that_has_begun_nowhere_needs_the_token_even_if_scheduled(client, pool, clock):
    (deal,) = pool.schedule("2030-06-16", 1).values()
    for query in ("date=2030-06-16", "date=tomorrow&timezone=%2B14", "date=2031-01-01"):
        problem(client.get(f"/v1/daily?{query}"), 401, "unauthorized")
    preview = client.get("/v1/daily?date=2030-06-16", headers=AUTHORISED)
    assert preview.json()["id"] == deal.id
    assert preview.headers["Cache-Control"] == "private, no-store"
    clock("2030-06-15T10:00")  # midnight on Kiritimati
    assert client.get("/v1/daily?date=2030-06-16").json()["id"] == deal.id


def test_asking_for_other_dates_fixes_none(client, clock):
    for date in ("2030-06-01", "2030-06-13", "2030-07-01", "0001-01-01", "9999-12-31"):
        response = client.get(f"/v1/daily?date={date}", headers=AUTHORISED)
        assert "dealpool schedule" in problem(response, 404, "not_found")


def test_stats_are_counted_again_only_after_a_while(client, pool, monkeypatch):
    monkeypatch.setattr(overview, "STATS_SECONDS", 3600)
    first = client.get("/v1/stats").json()
    assert (first["deals"], {game["game"] for game in first["games"]}) == (8, set(FAMILIES))
    pool.retire(SCORPION)
    assert client.get("/v1/stats").json() == first
    monkeypatch.setattr(overview, "STATS_SECONDS", 0)
    assert client.get("/v1/stats").json()["retired"] == 1


def test_a_read_only_pool_is_served(postgres, clock):
    url = postgres.new_database()
    with stocked(url) as pool:
        (scheduled,) = pool.schedule("today", 1).values()
    name = url.rpartition("/")[2]
    postgres.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    with TestClient(create_app(url, token="t")) as client:
        assert client.get("/v1/deals/random").status_code == 200
        assert client.get("/v1/daily").json()["id"] == scheduled.id
        assert "read-only" in problem(client.get("/v1/daily?game=wasp"), 404, "not_found")
        refusal = client.put(f"/v1/deals/{SCORPION}/tags/x", headers={"Authorization": "Bearer t"})
        assert name not in problem(refusal, 403, "read_only")


def test_a_parameter_that_has_no_effect_is_named_in_a_header_and_the_log(file_pool, caplog):
    client = TestClient(create_app(file_pool, cors=["*"]), headers={"Origin": "https://a.example"})
    for path, words in {
        "/v1/deals/random?level=easy": "'level' is ignored. /v1/deals/random takes game,",
        "/v1/daily?game=yukon&game=wasp": "Only the last game counts.",
        "/v1/stats?game=wasp": "takes no parameters",
        "/healthz?%0D%0A%E2%99%A5=1": r"'\r\n\u2665' is ignored.",
    }.items():
        for response in (client.get(path), client.head(path)):
            assert response.status_code == 200
            assert words in response.headers["Dealpool-Warning"]
            assert "Dealpool-Warning" in response.headers["Access-Control-Expose-Headers"]
        assert caplog.text.count(words) == 1
    for path in ("/v1/deals/random?game=wasp&tag=&after=", "/v1/daily?timezone=UTC", "/?deal=0"):
        assert "Dealpool-Warning" not in client.get(path).headers
