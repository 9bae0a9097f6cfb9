"""The page, in Chromium, against a real server."""

import re
from contextlib import ExitStack

import pytest
from fastapi import FastAPI
from playwright.sync_api import expect

from dealpool import Pool, hint, replay
from dealpool.service import create_app
from tests.browser.browsing import DESKTOP, PHONE, Player
from tests.service.support import FAMILIES, first_blunder, sample, serving, stocked
from tests.support import sql

DEAL, SOLUTION = sample("scorpion")
OPENING = SOLUTION[:4]
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    return tmp_path_factory.mktemp("page") / "pool.db"


@pytest.fixture(scope="module")
def pool(db):
    with stocked(db) as pool:
        pool.tag(DEAL, add=MARKUP, difficulty="hard")
        yield pool


@pytest.fixture(scope="module")
def site(pool, tmp_path_factory):
    """Each service is under a prefix, which an address that is not relative would miss."""
    host = FastAPI()
    host.mount("/open", create_app(pool))
    host.mount("/hidden", create_app(pool, hide_solutions=True))
    host.mount("/empty", create_app(Pool(tmp_path_factory.mktemp("page") / "new.db", create=True)))
    with serving(host) as address:
        yield address


@pytest.fixture
def visit(browser, site):
    faults = []

    def watch(page):
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line))
        page.on("request", lambda call: call.url.startswith(site) or faults.append(call.url))

    with ExitStack() as contexts:

        def visit(deal=DEAL, device=DESKTOP, prefix="open", motion="reduce"):
            context = contexts.enter_context(browser.new_context(**device, reduced_motion=motion))
            page = context.new_page()
            watch(page)
            return Player(page, f"{site}/{prefix}", has_touch=device is PHONE).open(deal)

        yield visit
    assert not faults


@pytest.fixture
def table_after(pool):
    def table_after(moves, deal_id=DEAL):
        deal = pool.get(deal_id)
        return [vars(column) for column in replay(deal.cards, " ".join(moves), deal.game).columns]

    return table_after


def test_a_phone_plays_by_taps_and_shows_the_tallest_column_whole(visit, pool, table_after):
    def tallest(step):
        return max(column["down"] + len(column["up"]) for column in table_after(SOLUTION[:step]))

    step = max(range(len(SOLUTION)), key=tallest)
    assert tallest(step) > 20
    player = visit(device=PHONE)
    player.play(SOLUTION[:step])
    assert player.columns() == table_after(SOLUTION[:step])
    overflows = "(box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight"
    assert not player.page.locator("#table").evaluate(overflows)
    assert player.page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_drag_moves_a_card_and_undo_and_restart_take_moves_back(visit, table_after):
    player = visit()
    for move in OPENING:
        player.play([move]) if move == "deal" else player.drag(move)
    assert player.columns() == table_after(OPENING)
    player.press("Undo")
    assert player.columns() == table_after(OPENING[:-1])
    player.press("Restart")
    assert player.columns() == table_after([])
    player.expect("restart").to_be_disabled()


def test_an_illegal_move_goes_back_and_is_told_its_rule(visit, pool, table_after):
    player = visit()
    legal = replay(pool.get(DEAL).cards).legal_moves
    card = next(card for card in table_after([])[6]["up"] if card[0] != "K")
    target = next(column for column in "12" if f"{card}-{column}" not in legal)
    home = player.point(player.selectors(f"{card}-{target}")[0])
    player.drag(f"{card}-{target}")
    player.expect("message").to_contain_text("the next higher card of its suit")
    assert player.columns() == table_after([])
    assert player.point(player.selectors(f"{card}-{target}")[0]) == home


def test_the_keyboard_alone_plays(visit, table_after):
    player = visit(motion="no-preference")
    keys = player.page.keyboard

    def go_to(card):
        keys.press("ArrowDown")
        focus = player.page.locator(":focus")
        column, cards = next(
            (index, column["up"])
            for index, column in enumerate(player.columns())
            if card in column["up"]
        )
        keys.press("ArrowRight")
        for _ in range((column - int(focus.get_attribute("data-pile"))) % 7):
            keys.press("ArrowRight")
        for _ in range(cards[::-1].index(card)):
            keys.press("ArrowUp")
        expect(focus).to_have_attribute("data-card", card)

    for step, move in enumerate(OPENING, start=1):
        if move != "deal":
            go_to(move[:2])
        keys.press("d" if move == "deal" else "Enter" if step % 2 else move[-1])
        assert player.columns() == table_after(OPENING[:step])
    keys.press("u")
    assert player.columns() == table_after(OPENING[:-1])


def test_the_game_its_clock_and_the_settings_survive_a_reload(visit, table_after):
    player = visit()
    player.press("Settings and keys")
    player.page.get_by_label("One tap moves").uncheck()
    player.press("Done")
    player.play(OPENING)
    player.expect("count-time").not_to_have_text("0:00")
    for come_back in (player.page.reload, player.open):
        come_back()
        assert player.columns() == table_after(OPENING)
        assert player.page.locator("#count-time").text_content() != "0:00"
        player.expect("one-tap").not_to_be_checked()
    player.press("Undo")
    assert player.columns() == table_after(OPENING[:-1])


def test_a_bad_link_still_leaves_a_game_to_play(visit, table_after):
    player = visit()
    player.play(OPENING)
    assert player.open("0000").columns() == table_after(OPENING)
    player.expect("message").to_have_text("The pool has no deal 0000.")


def test_a_label_with_markup_is_shown_as_text(visit):
    player = visit()
    player.expect("deal-tags").to_have_text(MARKUP)
    assert player.page.locator("#deal-tags :is(img, b)").count() == 0


def test_deals_are_chosen_by_game_level_and_date(visit, pool):
    player = visit(deal=None)
    player.page.get_by_label("Level").select_option("hard")
    player.expect("deal-link").to_have_text(DEAL)
    player.page.get_by_label("Game", exact=True).select_option("yukon")
    player.settle()
    first = player.page.locator("#deal-link").text_content()
    player.press("New deal")
    assert player.page.url.endswith(f"?deal={pool.fetch('yukon', after=first).id}")
    player.press("Today\N{RIGHT SINGLE QUOTATION MARK}s deal")
    zone = player.page.evaluate("Intl.DateTimeFormat().resolvedOptions().timeZone")
    player.expect("deal-link").to_have_text(pool.daily("yukon", timezone=zone).id)
    player.expect("deal-level").to_contain_text("Today")


def test_a_hint_points_at_its_move(visit, pool, kit):
    step = next(step for step, move in enumerate(SOLUTION) if move != "deal")
    move = hint(pool.get(DEAL).cards, " ".join(SOLUTION[:step])).move
    player = visit().wait_for_solver()
    player.play(SOLUTION[:step])
    player.press("Hint")
    expect(player.page.locator(".hinted").first).to_have_attribute("data-card", move[:2])
    expect(player.page.locator(f'[data-target="{move[3:]}"] .hinted-target')).to_be_visible()


def test_a_lost_game_jumps_back_to_its_last_winnable_move(visit, pool, table_after):
    line = first_blunder(pool.get(DEAL))
    player = visit()
    player.play(line)
    player.press("Can I still win?")
    player.expect("message").to_contain_text(f"lost at move {len(line)}")
    player.tap("#offer")
    assert player.columns() == table_after(line[:-1])
    player.press("Can I still win?")
    player.expect("message").to_contain_text("Yes")


def test_the_solution_is_watched_without_losing_the_players_game(visit, table_after):
    player = visit()
    player.play(SOLUTION[:1])
    for button in ("Solution", "Next", "Next", "Next", "Back"):
        player.press(button)
    assert player.columns() == table_after(SOLUTION[:2])
    player.page.locator("#watch-step").fill(str(len(SOLUTION) - 2))
    player.press("Play")
    player.expect("message").to_have_text(f"Won in {len(SOLUTION)} moves.")
    player.press("My game")
    assert player.columns() == table_after(SOLUTION[:1])
    player.expect("record").to_contain_text("Won0")
    for button in ("Solution", "Next", "Next", "Take over"):
        player.press(button)
    assert player.open().columns() == table_after(SOLUTION[:2])


def test_hidden_solutions_hide_their_buttons_and_the_labels_that_tell_the_trick(visit, db):
    deal = sample("wasp")[0]
    for label in ("early-stock", "showcase"):
        sql(db, "INSERT INTO tags (deal_id, tag) VALUES (:deal, :label)", deal=deal, label=label)
    visit(deal).expect("deal-tags").to_have_text("early-stockshowcase")
    player = visit(deal, prefix="hidden")
    assert player.page.locator("#actions button:visible").all_text_contents() == [
        "Undo",
        "Redo",
        "Restart",
    ]
    player.expect("deal-tags").to_have_text("showcase")
    player.page.route("**/v1/**", lambda call: call.abort())
    assert "early-stock" not in player.reload().text("#deal-tags")


def test_with_solutions_hidden_finish_waits_until_every_card_has_been_seen(visit, pool):
    deal, line = sample("yukon")
    players = [visit(deal, prefix=prefix) for prefix in ("open", "hidden")]
    offers = """async (line) => {
        const { goTo } = await import("./page/play.js");
        return line.map((_, step) => (goTo(line.slice(0, step)), !finish.hidden));
    }"""
    usual, guarded = (player.page.evaluate(offers, line) for player in players)
    cards = pool.get(deal).cards
    tables = (replay(cards, " ".join(line[:step]), "yukon") for step in range(len(line)))
    in_sight = [not any(column.down for column in table.columns) for table in tables]
    assert guarded == [a and b for a, b in zip(usual, in_sight, strict=True)] != usual


def test_a_phone_has_the_level_the_link_and_the_results_above_the_fold(visit):
    player = visit(device=PHONE)
    assert player.page.evaluate("document.documentElement.scrollHeight") == 720
    player.expect("deal-level").to_have_text("Hard")
    player.expect("deal-level").to_be_in_viewport(ratio=1)
    player.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    player.press("Share")
    player.expect("message").to_contain_text("copied")
    assert player.page.evaluate("navigator.clipboard.readText()").endswith(f"/open/?deal={DEAL}")
    player.press("Results")
    player.expect("record").to_be_in_viewport(ratio=1)


def test_a_finger_drags_cards_and_a_cancelled_drag_goes_back(visit, table_after):
    deal, moves = sample("yukon")
    player = visit(deal, device=PHONE)
    player.swipe(moves[0], ending="touchCancel")
    assert player.columns() == table_after([], deal)
    for move in moves[:8]:
        player.swipe(move)
    assert player.columns() == table_after(moves[:8], deal)


def test_the_pool_is_charted(visit):
    page = visit().page
    page.get_by_role("link", name="The pool").click()
    expect(page.locator(".game-chart")).to_have_count(len(FAMILIES))
    expect(page.locator('[data-game="scorpion"]')).to_contain_text(re.compile("Hard1.*Ungraded1"))


def test_a_histogram_shows_its_counts(browser, tmp_path, sixty_deals):
    with Pool(tmp_path / "graded.db", create=True) as pool, browser.new_context() as context:
        pool.import_file(sixty_deals, jobs=1)
        with serving(create_app(pool)) as address:
            page = context.new_page()
            page.goto(f"{address}/#pool")
            expect(page.locator(".histogram span")).to_have_count(10)
            counts = page.locator(".histogram span:visible").all_text_contents()
    assert sum(int(count) for count in counts if count) == 60


def test_an_empty_pool_says_how_to_fill_it(visit):
    visit(deal=None, prefix="empty").expect("message").to_contain_text("dealpool generate")
