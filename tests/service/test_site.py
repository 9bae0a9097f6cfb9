"""The exported site, as its players meet it: on a file host, offline, and after a new export."""

import datetime as dt
import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect
from starlette.applications import Starlette
from starlette.responses import RedirectResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

import dealpool
from dealpool import InputError, Pool, replay
from tests.service.browsing import PHONE, Player
from tests.service.support import serving
from tests.service.test_offline_hints import FOLLOW_HINTS
from tests.support import ids_in

BROWSER = Path(dealpool.__file__).with_name("browser")
FOLDER = "/my games/solitaire"
WHEN_KEPT = """async () => {
    while (!navigator.serviceWorker.controller) await new Promise((go) => setTimeout(go, 20));
}"""


@pytest.fixture
def pool(tmp_path, sixty_deals):
    with Pool(tmp_path / "pool.db", create=True) as pool:
        pool.import_file(sixty_deals, jobs=1)
        yield pool


@contextmanager
def hosted(site):
    """A file host that, like many, redirects index.html to its folder."""
    redirect = Route(f"{FOLDER}/index.html", lambda _: RedirectResponse("./"))
    files = Mount(FOLDER, StaticFiles(directory=site, html=True))
    with serving(Starlette(routes=[redirect, files])) as address:
        yield address + FOLDER


@pytest.fixture
def page(browser):
    with browser.new_context(**PHONE, reduced_motion="reduce", timezone_id="UTC") as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        assert errors == []


def shown_id(page):
    return page.locator("#deal-link").text_content()


def test_after_one_visit_it_wins_todays_deal_by_hints_with_no_host(page, pool, tmp_path):
    days = pool.schedule("yesterday", 3, reserve=True)
    pool.export(site := tmp_path / "site", "site")
    with hosted(site) as address:
        player = Player(page, address).open()
        page.evaluate(WHEN_KEPT)
        chromium = page.context.new_cdp_session(page)
        manifest = chromium.send("Page.getAppManifest")
        assert (manifest["errors"], manifest["url"][-13:]) == ([], "manifest.json")
        obstacles = chromium.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {each["errorId"] for each in obstacles} <= {"in-incognito"}
        chromium.send("Network.clearBrowserCache")
    first = shown_id(page)
    page.reload()
    player.expect("deal-link").to_have_text(first)
    page.click("#daily-deal")
    today = days[dt.datetime.now(dt.UTC).date()]
    player.expect("deal-link").to_have_text(today.id)
    assert not re.search("null|undefined|NaN", page.locator("body").text_content())
    page.click("#solution")
    player.expect("message").to_contain_text("Move 1 of")
    page.click("#watch-close")
    line = player.wait_for_solver().page.evaluate(FOLLOW_HINTS, [])
    assert replay(today.cards, " ".join(line)).won


def test_a_whole_new_export_reaches_a_returning_player_whose_game_stays(page, pool, tmp_path):
    pool.export(site := tmp_path / "site", "site")
    with hosted(site) as address:
        player = Player(page, address).open()
        page.evaluate(WHEN_KEPT)
        playing = pool.get(shown_id(page))
        player.play(playing.solution.split()[:1])
        pool.retire(playing.id)
        others = [deal_id for deal_id in ids_in(tmp_path / "pool.db") if deal_id != playing.id]
        campaign = sorted(pool.tag(others[:3], add="<b>"), key=lambda deal: (deal.elo, deal.id))
        old = (site / "deals.json").read_bytes()
        pool.export(site, "site", levels=3, campaign="<b>")

        new = (site / "deals.json").read_bytes()
        (site / "deals.json").write_bytes(old)  # as it is half way through an upload
        assert page.evaluate(OUTCOME_OF_UPDATE) == "redundant"
        (site / "deals.json").write_bytes(new)

        player.page.reload()
        choices = ["Any level", "1", "2", "3", "Campaign: <b>"]
        expect(page.locator("#level option")).to_have_text(choices)
    player.expect("deal-link").to_have_text(playing.id)
    player.expect("count-moves").to_have_text("1")
    assert len(page.evaluate("caches.keys()")) == 1
    page.select_option("#level", label="Campaign: <b>")
    for deal in campaign:
        page.click("#new-deal")
        player.expect("deal-link").to_have_text(deal.id)


OUTCOME_OF_UPDATE = """async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((resolve) => installing.addEventListener("statechange", resolve));
    return installing.state;
}"""


def test_it_is_the_services_page_and_replaces_only_a_site(pool, tmp_path):
    site = tmp_path / "site"
    assert pool.export(site, "site") == 60
    for path in BROWSER.glob("page/*.*s"):
        is_same = (site / "page" / path.name).read_bytes() == path.read_bytes()
        assert is_same != (path.name == "api.js")
    exports = re.compile(r"^export (?:const|async function|function|\{) (\w+)", re.MULTILINE)
    served, static = (
        {*exports.findall((folder / "page" / "api.js").read_text())} for folder in (BROWSER, site)
    )
    assert static == served >= {"random", "Refusal"}
    assert [path.name for path in site.rglob("*.wasm")] == ["scorpion.wasm"]
    (site / "CNAME").write_text("example.test")
    with pytest.raises(InputError, match="holds CNAME"):
        pool.export(site, "site")
