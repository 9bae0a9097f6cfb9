"""Whole games on the page, with the server stopped once the deal has come."""

from contextlib import ExitStack
from dataclasses import asdict

import pytest
from playwright.sync_api import expect

from dealpool import Pool, replay
from dealpool.service import create_app
from tests.browser.browsing import DESKTOP, PHONE, PLAYED, Player
from tests.service.support import serving, stock_one


@pytest.fixture
def sit_down(browser, tmp_path, kit):
    """Gives a player, the deal's solution, and the referee's position after any moves."""
    faults = []
    with ExitStack() as stack:
        pool = stack.enter_context(Pool(tmp_path / "pool.db", create=True))

        def sit_down(game, device=DESKTOP, motion="reduce"):
            deal, solution = stock_one(pool, game)
            context = stack.enter_context(browser.new_context(**device, reduced_motion=motion))
            page, cards = context.new_page(), pool.get(deal).cards
            page.on("pageerror", faults.append)
            with serving(create_app(pool)) as address:
                player = Player(page, address, has_touch=device is PHONE).open(deal)
                player.wait_for_solver()
            page.on("request", lambda call: call.url.endswith(".svg") or faults.append(call.url))
            return player, solution, lambda moves: replay(cards, " ".join(moves), game)

        yield sit_down
    assert not faults


def cards_in(player, pile):
    player.settle()
    cards = player.page.locator(f".{pile} [data-card]:not([aria-hidden=true])")
    return cards.evaluate_all("(cards) => cards.map((card) => card.dataset.card)")


def first_step(solution, after, wanted):
    """The solution as far as the first position that has a `wanted` move, and that move."""
    for step in range(len(solution)):
        position = after(solution[:step])
        for move in position.legal_moves:
            if wanted(position, move):
                return solution[:step], move
    raise AssertionError("this deal has no such move")


@pytest.mark.parametrize("game", PLAYED)
def test_a_deal_is_won_by_clicks_with_the_server_stopped(sit_down, game):
    player, moves, _ = sit_down(game)
    player.play(moves[:-1])
    player.expect("victory").to_be_hidden()
    player.play(moves[-1:])
    player.expect("victory").to_contain_text(f"{len(moves)} moves")
    player.expect("count-tableau").to_have_text("0")
    player.expect("record").to_contain_text("Played1Won1Streak1")


def test_the_rules_give_the_goal_and_the_house_rules(sit_down):
    player, _, _ = sit_down("wasp-stuck-stay")
    player.press("Rules")
    player.expect("rules-goal").to_contain_text("Gather each suit")
    player.expect("rules-list").to_contain_text("An empty column takes any card.")
    player.expect("house-rules").to_contain_text("The stock waits until no card can move.")


def test_the_waste_goes_round_until_no_pass_is_left(sit_down):
    player, _, after = sit_down("klondike3-2pass", PHONE)
    player.expect("stock").to_contain_text("1 redeal")
    player.play(["deal"] * 8)
    assert cards_in(player, "waste") == after(["deal"] * 8).waste[-3:]
    player.press("Turn the waste over, 1 redeal")
    assert cards_in(player, "waste") == []
    player.expect("stock").to_contain_text("Last pass")
    player.play(["deal"] * 8)
    player.expect("stock").to_be_disabled()


def test_a_card_is_dragged_back_from_its_foundation(sit_down):
    player, solution, after = sit_down("klondike1")
    line, move = first_step(solution, after, lambda at, move: move[:2] in at.foundations.values())
    player.play(line)
    player.drag(move)
    assert player.columns() == [vars(column) for column in after([*line, move]).columns]


def test_a_card_glides_to_its_place(sit_down):
    player, solution, _ = sit_down("yukon", motion="no-preference")
    player.page.evaluate("""() => {
        window.glided = [];
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (frames, timing) {
            if (frames.zIndex) glided.push(this.dataset.card);
            return animate.call(this, frames, timing);
        };
    }""")
    player.play(solution[:1])
    assert player.page.evaluate("glided")[0] == solution[0][:2]


def test_finish_sends_the_last_cards_home(sit_down):
    player, solution, _ = sit_down("yukon")
    last = max(step for step, move in enumerate(solution) if not move.endswith("F"))
    player.expect("finish").to_be_hidden()
    player.play(solution[: max(last + 1, len(solution) - 8)])
    player.press("Finish")
    expect(player.page.get_by_role("heading", name="You won")).to_be_visible()


def test_a_run_moves_as_one_and_cards_keep_their_cells(sit_down):
    player, solution, after = sit_down("freecell", PHONE)

    def is_of_a_run(position, move):
        return any(move[:2] in column.up[:-2] for column in position.columns)

    line, move = first_step(solution, after, is_of_a_run)
    cells = player.page.locator(".cell > *")
    seats = {}
    for step, earlier in enumerate(line, start=1):
        player.play([earlier])
        held = cells.evaluate_all("(cells) => cells.map((cell) => cell.dataset.card)")
        now = {card: seat for seat, card in enumerate(held) if card}
        assert now.keys() == set(after(line[:step]).cells)
        assert all(now.get(card, seat) == seat for card, seat in seats.items())
        seats = now
    player.swipe(move)
    assert player.columns() == [vars(column) for column in after([*line, move]).columns]


def test_a_double_click_sends_a_card_home(sit_down):
    player, solution, after = sit_down("freecell")
    line, move = first_step(solution, after, lambda _, move: move.endswith("F"))
    player.play(line)
    player.page.mouse.dblclick(*player.point(player.selectors(move)[0]))
    assert cards_in(player, "home") == [move[:2]]


def test_a_phone_shows_a_column_of_forty_five_cards_whole(sit_down):
    player, _, after = sit_down("spider1", PHONE)
    position = asdict(after([]))
    position["columns"][0]["up"] = [rank + suit for suit in "SHS" for rank in "KQJT98765432"]
    position["columns"][0]["up"] += ["5H", "9S", "3H", "KH"]
    position["legal_moves"] = []
    show = """async (position) => {
        const { draw, shown } = await import("./page/table.js");
        draw(shown.deal, shown.rules, position);
    }"""
    player.page.evaluate(show, position)
    expect(player.page.locator(".column").first.locator(".card")).to_have_count(45)
    assert player.page.locator("#table").evaluate("(box) => box.scrollHeight <= box.clientHeight")
    tops = player.page.locator(".column").first.locator("[data-card^=K], [data-card^=Q]")
    king, queen, *_ = tops.evaluate_all("(cards) => cards.map((card) => card.offsetTop)")
    assert queen - king >= 12
