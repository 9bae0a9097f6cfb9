"""The exported site, as its players meet it: on a file host, offline, and after a new export."""

import datetime as dt
import re
import shutil

import pytest
from playwright.sync_api import expect
from starlette.responses import HTMLResponse

from dealpool import Pool, browser, create_app, replay
from tests.browser.browsing import DESKTOP, PHONE, Player
from tests.browser.hosting import FOLDER, hosting
from tests.service.support import serving
from tests.support import ids_in, sql

MARKUP = '<b>Tom & "Jerry\'s"</b> \\1 </head>'
OWN_COLUMNS = """
name = "acme.spaces"
title = "Klondike, any card into a space"
like = "klondike1"
columns.spaces = "any"
"""
OWN_PICTURE = """
name = "acme.hill"
title = "The hill"
like = "tripeaks"
stock.size = 14
layout.picture = "  #\\n # #\\nO O O"
"""
OUTCOME_OF_UPDATE = """async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((resolve) => installing.addEventListener("statechange", resolve));
    return installing.state;
}"""


@pytest.fixture
def site(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def arrive(new_context):
    """Gives a player with a phone. Only one who `installs` has a service worker."""

    def arrive(address, installs=True, device=PHONE):
        workers = "allow" if installs else "block"
        context = new_context(device, timezone_id="UTC", service_workers=workers)
        player = Player(context.new_page(), address, device is PHONE).open()
        return player.wait_until_offline_ready() if installs else player

    return arrive


def today():
    return dt.datetime.now(dt.UTC).date()


def win(player, pool):
    player.jump_to(pool.get(player.deal()).solution.split())


def test_after_one_visit_it_wins_todays_deal_by_hints_with_no_host(arrive, pool, site):
    days = pool.schedule("yesterday", 3)
    pool.export(site, "site")
    with hosting(site) as (_, address):
        player = arrive(address)
        player.expect("news").to_have_text("Ready to play offline.")
        chromium = player.page.context.new_cdp_session(player.page)
        manifest = chromium.send("Page.getAppManifest")
        assert (manifest["errors"], manifest["url"][-13:]) == ([], "manifest.json")
        obstacles = chromium.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {each["errorId"] for each in obstacles} <= {"in-incognito"}
        chromium.send("Network.clearBrowserCache")
    first = player.deal()
    assert player.reload().deal() == first
    player.press("Today")
    assert player.deal() == days[today()].id
    assert not re.search("null|undefined|NaN", player.text("body"))
    player.press("Solution")
    player.expect("message").to_contain_text("Move 1 of")
    player.press("My game")
    line = player.wait_for_solver().follow_hints()
    assert replay(days[today()].cards, " ".join(line)).won
    player.open("0000").expect("message").to_contain_text("The link will open as soon as it can")
    assert not re.search("server|pool", player.page.inner_text("body") + player.text("#settings"))


def test_only_a_whole_new_export_reaches_a_returning_player_whose_game_stays(arrive, pool, site):
    pool.export(site, "site")
    with hosting(site) as (host, address):
        player = arrive(address)
        playing = pool.get(player.deal())
        player.play(playing.solution.split()[:1])
        pool.retire(playing.id)
        old = (site / "deals.json").read_bytes()
        pool.export(site, "site", levels=3)

        new = (site / "deals.json").read_bytes()
        (site / "deals.json").write_bytes(old)  # as it is half way through an upload
        assert player.page.evaluate(OUTCOME_OF_UPDATE) == "redundant"
        player.expect("offline").to_contain_text("deals.json is not the file that was exported")
        (site / "deals.json").write_bytes(new)

        host.apps[f"{FOLDER}/index.html"] = HTMLResponse("<h1>Back soon</h1>")
        assert player.page.evaluate(OUTCOME_OF_UPDATE) == "redundant"
        player.expect("offline").to_contain_text("index.html is not the file")
        with_advert = (site / "index.html").read_text().replace("</body>", "<hr></body>")
        host.apps[f"{FOLDER}/index.html"] = HTMLResponse(with_advert)

        player.page.reload()
        choices = ["Any level", "Level 1", "Level 2", "Level 3"]
        expect(player.page.locator("#level option")).to_have_text(choices)
    assert player.seat() == (playing.id, playing.solution.split()[:1])
    assert len(player.page.evaluate("caches.keys()")) == 1
    player.press("Solution")
    player.expect("message").to_contain_text("Move 1 of")


def test_a_returning_players_link_to_a_newly_exported_deal_opens(arrive, pool, site):
    pool.export(site, "site", difficulty="easy")
    with hosting(site) as (_, address):
        player = arrive(address)
        player.play(["deal"])
        player.open("0000").expect("message").to_have_text("This site has no deal 0000.")
        pool.export(site, "site")
        player.page.goto(f"{address}/?deal={(new := pool.fetch(difficulty='hard').id)}")
        expect(player.page.locator("#level option", has_text="Hard")).to_be_attached()  # reloaded
        player.press("Open the shared deal")
        assert player.deal() == new


def test_saves_follow_the_site_to_another_path_or_name_and_no_other_site(arrive, pool, site):
    pool.export(site, "site", title="Acme")
    pool.export(other := site.with_name("other"), "site", title="Other")
    with hosting(site, "/build/1") as (host, address):
        host.redirects = False
        player = arrive(address, installs=False)
        player.play(["deal"])
        mine = player.seat()

        def seat_at(path):
            tab = Player(player.page.context.new_page(), host.origin)
            tab.page.goto(host.origin + path)
            return tab.seat()

        assert seat_at("/build/1/index.html") == mine
        host.upload(site, "/build/2")
        assert seat_at("/build/2/") == mine
        host.upload(other, "/other")
        assert seat_at("/other/")[1] == []
        pool.export(site, "site", title="Acme Deluxe")
        assert seat_at("/build/2/") == mine


def test_a_preview_does_not_hide_the_service_that_takes_its_port(arrive, pool, site):
    pool.export(site, "site")
    with hosting(site, "") as (host, address):
        player = arrive(address, device=DESKTOP)
        host.apps[""] = create_app(pool)
        player.page.goto(address)
        expect(player.page.get_by_role("link", name="The pool")).to_be_visible()
        assert player.page.evaluate("caches.keys()") == []
        assert player.page.evaluate("navigator.serviceWorker.getRegistrations()") == []


def test_a_clone_with_windows_line_ends_exports_the_same_site(arrive, pool, site, monkeypatch):
    pool.export(usual := site.with_name("usual"), "site")
    clone = shutil.copytree(browser.FOLDER, site.with_name("clone"))
    for path in clone.rglob("*.*"):
        if path.suffix not in (".png", ".pyc"):
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    monkeypatch.setattr(browser, "FOLDER", clone)
    pool.export(site, "site")
    assert (site / "service-worker.js").read_bytes() == (usual / "service-worker.js").read_bytes()
    with hosting(site) as (_, address):
        player = arrive(address)
    assert player.reload().legal_moves()


def test_the_service_and_the_site_agree_on_todays_deal_and_its_level(arrive, pool, site, tmp_path):
    hard, expert = (pool.fetch(difficulty=level).id for level in ("hard", "expert"))
    sql(tmp_path / "pool.db", "UPDATE deals SET fair = (id = :hard)", hard=hard)
    pool.schedule(today(), set=hard)
    pool.schedule(today(), set=expert, difficulty="expert")
    pool.schedule("2099-01-01", 1, difficulty="easy")
    pool.export(site, "site")
    with hosting(site) as (_, hosted), serving(create_app(pool)) as served:
        for address in (served, hosted):
            player = arrive(address, installs=False)
            player.expect("level").to_have_value("easy")
            player.press("Today")
            assert (player.deal(), player.text("#deal-level")) == (hard, "Today · Hard · Fair")
            player.page.select_option("#level", "expert")
            player.press("Today")
            assert player.deal() == expert
            player.expect("deal-level").to_have_text("Today · Expert · May need undo")
    assert today() not in pool.schedule(today(), difficulty="easy", list=True)


def test_with_no_calendar_todays_deal_stays_all_day_and_does_not_open_won(arrive, pool, site):
    pool.export(site, "site")
    with hosting(site) as (_, address):
        other = arrive(address, installs=False)
        other.press("Today")
        player = arrive(address, installs=False).open(daily := other.deal())
        win(player, pool)
        player.page.select_option("#level", "hard")
        player.press("Today")
        assert player.seat() == (daily, [])
        win(player, pool)
        pool.retire(daily)
        pool.export(site, "site")
        player.reload().press("New")
        player.press("Today")
        assert player.deal() == daily
        player.expect("victory").to_be_visible()  # This time it was won as today's deal.


def test_a_campaign_moves_on_only_after_a_win_or_a_skip(arrive, pool, site, tmp_path):
    labelled = pool.tag(ids_in(tmp_path / "pool.db")[:3], add="<b>")
    first, second, third = sorted(labelled, key=lambda deal: (deal.elo, deal.id))
    pool.export(site, "site", campaign="<b>")
    with hosting(site) as (_, address):
        player = arrive(address, installs=False)
        for label in ("Campaign: <b>", "Any level", "Campaign: <b>"):
            player.page.select_option("#level", label=label)
            player.settle()
        player.expect("deal-level").to_have_text(f"1 of 3 · {first.difficulty.title()}")
        player.play(["deal"])
        player.reload().press("New")
        assert player.seat() == (first.id, ["deal"])
        player.double_tap("#offer")  # Skip it
        assert player.deal() == second.id
        win(player, pool)
        player.expect("victory-title").to_have_text("You won 2 of 3")
        player.reload().press("New")
        assert player.deal() == third.id
        win(player.resume(1), pool)  # An earlier deal does not move it, either way.
        player.press("New")
        assert (player.deal(), player.text("#deal-level")[:6]) == (third.id, "3 of 3")
        win(player, pool)
        player.expect("victory-title").to_have_text("You finished the campaign")
        player.press("New")
        player.expect("message").to_contain_text("the end of the campaign")
        assert player.seat() == (first.id, [])


def test_a_studios_title_theme_and_icon_work_offline(arrive, pool, site, cli, tmp_path):
    picture = shutil.copy(browser.FOLDER / "site" / "icon-512.png", tmp_path / "our logo.png")
    theme = ":root { --night: #201030; --felt: url('our%20logo.png') } /* url(gone.png) */"
    (tmp_path / "acme.css").write_text(theme)
    look = ("--title", MARKUP, "--theme", "acme.css", "--icon", picture)
    assert cli("export", "--db", "pool.db", "--format", "site", "--output", site, *look).code == 0
    with hosting(site) as (_, address):
        player = arrive(address)
    page = player.reload().page
    assert (player.text("h1"), page.title()) == (MARKUP, f"Scorpion · {MARKUP}")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    expect(page.locator("body")).to_have_css("background-color", "rgb(32, 16, 48)")
    expect(page.locator("h1 img")).to_have_js_property("naturalWidth", 512)
    felt = "fetch(getComputedStyle(table).backgroundImage.slice(5, -2)).then(({ ok }) => ok)"
    assert page.evaluate(felt)
    manifest = page.evaluate("fetch('manifest.json').then((answer) => answer.json())")
    assert (manifest["name"], manifest["theme_color"]) == (MARKUP, "#201030")
    (icon,) = manifest["icons"]
    assert ((site / icon["src"]).read_bytes(), icon["sizes"]) == (picture.read_bytes(), "512x512")


@pytest.mark.parametrize("rules", [OWN_COLUMNS, OWN_PICTURE], ids=["columns", "picture"])
def test_three_commands_make_a_site_of_a_new_game_that_hints_win(arrive, cli, tmp_path, rules):
    (tmp_path / "mine.toml").write_text(rules)
    made = cli("generate", "--game", "mine.toml", "--count", 3, "--seed", 1, "--jobs", 1)
    assert made.code == 0, made.err
    assert "Checked 3 deals: no faults" in cli("verify").out
    assert cli("export", "--format", "site", "--output", "site").code == 0
    with hosting(tmp_path / "site") as (_, address):
        player = arrive(address)
    player.reload().wait_for_solver().press("Settings and keys")
    player.page.check("#no-peek")
    player.press("Done")
    player.press("Hint")
    player.expect("message").to_contain_text("Try this")
    player.page.evaluate("document.querySelector('#no-peek').click()")
    line = player.follow_hints()
    player.expect("victory").to_be_visible()
    with Pool(tmp_path / "dealpool.db") as pool:
        assert replay(pool.get(player.deal()).cards, " ".join(line), tmp_path / "mine.toml").won


def test_a_new_player_starts_on_a_beginners_deal(arrive, new_context, site, tmp_path):
    with Pool(tmp_path / "first.db", create=True) as pool:
        pool.generate(30, difficulty="easy", win_rate="0-90", seed="others", jobs=1)
        pool.generate(1, difficulty="easy", win_rate="95-", craft=True, seed="first", jobs=1)
        first = pool.fetch(win_rate="95-")
        pool.export(site, "site")
        with hosting(site) as (_, address), serving(create_app(pool)) as served:
            for player in (arrive(address, False), Player(new_context().new_page(), served)):
                assert player.open().deal() == first.id
                assert f"Win rate {first.win_rate}% (simulated)" in " ".join(
                    player.text("#deal-facts").split()
                )
