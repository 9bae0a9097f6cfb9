import dealpool
from dealpool import create_app
from tests.browser.browsing import DESKTOP, Player
from tests.service.support import TOKEN, serving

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


def test_a_hint_need_not_peek(client, pool):
    deal = pool.fetch()
    expected = dealpool.hint(deal.cards, no_peek=True).record()
    assert (
        client.post(f"/v1/deals/{deal.id}/hint", json={"line": "", "no_peek": True}).json()
        == expected
    )
    position = client.post(f"/v1/deals/{deal.id}/replay", json={"line": ""}).json()
    assert client.post("/v1/hint", json={"position": position, "no_peek": True}).json() == expected


def test_the_page_offers_fair_deals_and_hints_that_do_not_peek(browser, file_pool):
    file_pool.generate(1, fair=True, seed="page", jobs=1)
    fair = file_pool.fetch(fair=True)
    with serving(create_app(file_pool)) as address, browser.new_context(**DESKTOP) as context:
        player = Player(context.new_page(), address).open()
        player.page.click("#open-settings")
        player.page.check("#fair")
        player.page.check("#no-peek")
        player.page.keyboard.press("Escape")
        player.page.click("#new-deal")
        player.expect("message").to_contain_text("without peeking")
        player.expect("deal-link").to_have_text(fair.id)
        player.page.click("#hint")
        player.expect("message").to_contain_text(". It ")
        player.expect("message").to_contain_text("these hints win about")
        player.page.click("#winnable")
        player.expect("message").to_contain_text("can still be won")


def test_unknown_fields_and_notes_go_to_the_warning_header(client, pool, caplog):
    def warning(route, **body):
        answer = client.post(f"/v1/deals/{deal.id}/{route}", json=body, headers=WITH_TOKEN)
        assert answer.status_code == 200
        return answer.headers.get("Dealpool-Warning", "")

    deal = pool.fetch("scorpion")
    assert warning("results", won=True, key="k") == ""
    assert "same deal and key" in warning("results", won=True, key="k")
    assert "'username' is ignored" in warning("results", won=True, username="ann")
    assert "'zo\\xeb' is ignored" in warning("replay", line="", zoë=1)
    assert "a wrapped list" in warning("hint", position=deal.cards.replace(" ", "\n"))
    assert "wrapped" not in caplog.text
