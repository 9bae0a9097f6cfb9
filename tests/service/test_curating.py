from tests.service.support import TOKEN

WITH_TOKEN = {"Authorization": f"Bearer {TOKEN}"}


def test_a_result_needs_the_token_and_counts_once(client, pool):
    path = f"/v1/deals/{pool.fetch().id}"
    result = {"won": True, "player": "ann", "time": "2027-01-01T10:00:00Z"}
    assert client.post(f"{path}/results", json=result).status_code == 401
    answers = [client.post(f"{path}/results", json=result, headers=WITH_TOKEN) for _ in range(2)]
    assert [answer.json()["added"] for answer in answers] == [1, 0]
    assert client.get(path).json().items() >= {"plays": 1, "wins": 1}.items()
    assert (
        client.post(f"{path}/results", json={"won": "maybe"}, headers=WITH_TOKEN).status_code == 422
    )
    unknown = client.post(f"/v1/deals/{'0' * 13}/results", json=result, headers=WITH_TOKEN)
    assert unknown.status_code == 404


def test_a_draw_takes_every_filter(client, pool):
    pool.grade(game="scorpion", jobs=1)
    first, second = pool.fetch_many(2)
    pool.tag(first.id, add="seen")
    answer = client.get("/v1/deals/random?without_tag=seen&without_tag=x&rating=0-100&fair=false")
    assert answer.json()["id"] == second.id
    assert "Dealpool-Warning" not in answer.headers
    assert client.get(f"/v1/deals/random?elo={first.elo}&tag=seen").json()["id"] == first.id
    assert client.get("/v1/deals/random?fair=true").status_code == 404
    assert client.get("/v1/deals/random?fair=perhaps").status_code == 422
