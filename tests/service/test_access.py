"""The token, hidden solutions, and other origins."""

from urllib.parse import quote

import pytest
from fastapi.testclient import TestClient

from dealpool import InputError
from dealpool.service import create_app
from tests.service.support import AUTHORISED, TOKEN, post, problem, sample

DEAL, SOLUTION = sample("scorpion")
TAGS = f"/v1/deals/{DEAL}/tags"
SITE = "https://cards.example"


def test_tags_are_added_and_removed_with_the_token(client, pool):
    for tag in ("showcase", "a/b", "<b>50% off?</b> #1", "/", "日本語"):
        path = f"{TAGS}/{quote(tag, safe='')}"
        for _ in range(2):
            assert client.put(path, headers=AUTHORISED).json()["tags"] == [tag]
        assert pool.get(DEAL).tags == (tag,)
        for _ in range(2):
            assert client.delete(path, headers=AUTHORISED).json()["tags"] == []


def test_a_wrong_tag_or_deal_is_refused(client):
    for tag in ("", "x" * 65, "a%09b", "early-stock"):
        problem(client.put(f"{TAGS}/{tag}", headers=AUTHORISED), 422, "invalid")
    problem(client.put("/v1/deals/0/tags/x", headers=AUTHORISED), 404, "not_found")


def test_without_the_right_token_no_tag_changes(client, pool):
    pool.tag(DEAL, add="kept")
    wrong = ["", "Bearer", f"Bearer {TOKEN}x", f"Bearer {TOKEN[:-1]}", f"Basic {TOKEN}", "Bearer é"]
    for header in wrong:
        for method, tag in (("PUT", "new"), ("DELETE", "kept")):
            headers = {"Authorization": header.encode()}
            response = client.request(method, f"{TAGS}/{tag}", headers=headers)
            assert TOKEN not in problem(response, 401, "unauthorized")
            assert response.headers["WWW-Authenticate"] == "Bearer"
    assert pool.get(DEAL).tags == ("kept",)


@pytest.mark.parametrize("token", [None, "", " "])
def test_with_no_token_set_nobody_changes_tags(file_pool, token):
    client = TestClient(create_app(file_pool, token=token))
    for header in ("", "Bearer ", "Bearer None"):
        response = client.put(f"{TAGS}/x", headers={"Authorization": header})
        assert "DEALPOOL_TOKEN" in problem(response, 403, "forbidden")


def test_the_token_comes_from_the_environment(file_pool, monkeypatch):
    monkeypatch.setenv("DEALPOOL_TOKEN", f"{TOKEN}\n")
    assert TestClient(create_app(file_pool)).put(f"{TAGS}/x", headers=AUTHORISED).is_success


def test_hidden_solutions_and_hints_need_the_token_and_stay_out_of_caches(pool):
    with TestClient(create_app(pool, hide_solutions=True, token=TOKEN)) as client:
        problem(client.get(f"/v1/deals/{DEAL}/solution"), 401, "unauthorized")
        problem(post(client, DEAL, "hint", []), 401, "unauthorized")
        assert client.get("/v1/about").json()["hides_solutions"]
        assert post(client, DEAL, "replay", SOLUTION).json()["won"]
        for path in (f"/v1/deals/{DEAL}?solution=1", "/v1/deals/random", "/v1/daily"):
            assert "solution" not in client.get(path).json()

        solution = client.get(f"/v1/deals/{DEAL}/solution", headers=AUTHORISED)
        hint = post(client, DEAL, "hint", [], headers=AUTHORISED)
        assert (solution.json()["solution"].split(), hint.json()["move"]) == (SOLUTION, SOLUTION[0])
        for response in (solution, hint):
            assert response.headers["Cache-Control"] == "private, no-store"


def test_a_listed_origin_can_read_answers_and_errors_alike(file_pool, monkeypatch):
    monkeypatch.setattr(file_pool, "stats", lambda: 1 / 0)
    app = create_app(file_pool, cors=["HTTPS://Cards.example:443/"], token=TOKEN)
    client = TestClient(app, headers={"Origin": SITE})
    responses = {
        200: client.get(f"/v1/deals/{DEAL}"),
        401: client.put(f"{TAGS}/x"),
        404: client.get("/nowhere"),
        405: client.post("/healthz"),
        413: client.post(f"/v1/deals/{DEAL}/replay", content=bytes(70_000)),
        422: post(client, DEAL, "replay", ["?"]),
        500: client.get("/v1/stats"),
    }
    for status, response in responses.items():
        assert response.status_code == status
        assert response.headers["Access-Control-Allow-Origin"] == SITE
    asking = {
        "Access-Control-Request-Method": "PUT",
        "Access-Control-Request-Headers": "authorization",
    }
    assert client.options(f"{TAGS}/x", headers=asking).is_success


@pytest.mark.parametrize("cors", [[SITE], ["*"]])
def test_a_cache_cannot_give_a_page_an_answer_that_lacks_its_permission(file_pool, cors):
    response = TestClient(create_app(file_pool, cors=cors)).get(f"/v1/deals/{DEAL}")
    assert "Origin" in response.headers["Vary"]


@pytest.mark.parametrize("cors", [[], [SITE]])
def test_other_origins_are_not_let_in(file_pool, cors):
    client = TestClient(create_app(file_pool, cors=cors), headers={"Origin": "https://x.example"})
    assert "Access-Control-Allow-Origin" not in client.get("/v1/deals/random").headers
    preflight = client.options("/v1/daily", headers={"Access-Control-Request-Method": "GET"})
    assert "Access-Control-Allow-Origin" not in preflight.headers
    problem(preflight, *((403, "forbidden") if cors else (405, "method_not_allowed")))


@pytest.mark.parametrize("origin", ["cards.example", f"{SITE}/play", "https://*.example", ""])
def test_an_origin_that_could_never_match_is_refused(file_pool, origin):
    with pytest.raises(InputError, match="is not an origin"):
        create_app(file_pool, cors=[origin])


def test_only_the_token_gets_a_players_next_deal(client, pool):
    pool.generate(5, seed="players", jobs=1)
    problem(client.get("/v1/deals/random?player=ann"), 401, "unauthorized")
    nearest = client.get("/v1/deals/random?win_rate=50&skill=1400").json()
    assert nearest["win_rate"] == pool.get(nearest["id"]).win_rate
    met = []
    for _ in range(3):
        met.append(client.get("/v1/deals/random?player=ann", headers=AUTHORISED).json()["id"])
        pool.add_result(met[-1], True, player="ann")
    assert len({*met}) == 3
