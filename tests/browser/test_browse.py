"""The designer's view."""

import re
from dataclasses import asdict

import pytest
from playwright.sync_api import expect

from dealpool import create_app
from tests.browser.browsing import AXE, DESKTOP
from tests.service.support import TOKEN, serving, stock_one

LABEL = "<img src=x>"


@pytest.fixture
def page(browser, pool):
    app = create_app(pool, token=TOKEN, hide_solutions=True)
    with serving(app) as address, browser.new_context(**DESKTOP, base_url=address) as context:
        yield context.new_page()


def easiest_first(pool, **wanted):
    return [deal.id for deal in pool.fetch_many(99, ramp=True, **wanted)]


def test_a_designer_filters_previews_plays_and_collects_for_tag(page, pool, cli, tmp_path):
    reserved = [deal.id for deal in pool.schedule("2099-01-01", 1, reserve=True).values()]
    everything, shown = easiest_first(pool), page.locator("#deals h3")
    pool.tag(everything[:2], add=LABEL)
    page.goto("/browse")
    expect(shown).to_have_text(everything[:24])
    page.get_by_role("button", name="Show more").click()
    expect(shown).to_have_text(everything[:48])

    page.get_by_label("Rating").fill("60-20")
    expect(page.locator("#message")).to_contain_text("runs backwards")
    page.get_by_label("Rating").fill("20-60")
    page.get_by_label("Level").select_option("medium")
    expect(shown).to_have_text(medium := easiest_first(pool, rating="20-60", difficulty="medium"))
    with page.context.expect_page() as opening:
        page.get_by_role("link", name=f"Play {medium[0]}").click()
    expect(opening.value.locator("#deal-link")).to_have_text(medium[0])

    page.get_by_role("button", name="Add all").click()
    page.get_by_label(f"In my list: {medium[0]}").uncheck()
    page.reload()
    expect(shown).to_have_text(medium)
    page.get_by_role("button", name="Empty it").click()
    page.get_by_role("button", name="Bring it back").click()
    expect(page.locator("#deals :checked")).to_have_count(len(medium) - 1)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)
    assert cli("tag", "--add", "mine", "--ids", "deals.txt", "--db", "pool.db").code == 0
    assert easiest_first(pool, tag="mine") == medium[1:]

    pool.tag(reserved, add=LABEL)
    page.goto(f"/browse?tag={LABEL}")
    expect(page.locator(".labels span", has_text=LABEL)).to_have_count(2)
    page.get_by_label("Token").fill(TOKEN)
    expect(shown).to_have_count(3)
    assert TOKEN not in page.url


def test_hidden_cards_are_pictured_only_with_the_token(page, pool):
    def pictured(*cards):
        signs = dict(zip("CDHS", "♣♦♥♠", strict=True))
        return [f"{rank.replace('T', '10')}{signs[suit]}\ufe0e" for rank, suit in cards]

    record = pool.get(easiest_first(pool)[0]).record()
    page.goto("/")
    page.get_by_role("link", name="Browse").click()
    shown = page.locator("#deals li").first.locator(".card", has_text=re.compile("[♣♦♥♠]"))
    columns = record["columns"]
    expect(shown).to_have_text(pictured(*(card for column in columns for card in column["up"])))
    page.get_by_label("Token").fill("a guess")
    expect(page.locator("#message")).to_contain_text("needs the server's token")
    page.get_by_label("Token").fill(TOKEN)
    cards = [card for column in columns for card in column["down"] + column["up"]]
    expect(shown).to_have_text(pictured(*cards, *record["stock"]))

    stock_one(pool, "tripeaks")
    page.route("**/v1/stats", lambda call: call.fulfill(json=asdict(pool.stats())))  # not cached
    page.goto("/browse?game=tripeaks")
    expect(shown).to_have_count(10 + 1)  # the bottom row, and the waste


def test_the_last_filters_deals_leave_while_the_next_are_awaited(page):
    page.goto("/browse")
    expect(page.locator("#deals li")).to_have_count(24)
    page.route("**/v1/deals?*", lambda _: None)
    page.get_by_label("Level").select_option("hard")
    expect(page.locator("#deals li")).to_have_count(0)
    expect(page.get_by_role("button", name="Add all")).to_be_hidden()


@pytest.mark.skipif(not AXE.exists(), reason="npm has not installed axe-core")
def test_axe_finds_no_violation_and_a_phone_needs_no_sideways_scroll(page):
    page.goto("/browse?difficulty=easy")
    page.locator("#deals input").first.check()
    page.evaluate(AXE.read_text())
    assert page.evaluate("async () => (await axe.run()).violations.map(({ id }) => id)") == []
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
