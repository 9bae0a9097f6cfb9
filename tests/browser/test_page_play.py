"""The page does what the player meant, as the best sites do. A real server, in Chromium."""

import pytest
from playwright.sync_api import expect

from dealpool import replay
from tests.browser.browsing import AXE, DESKTOP, PHONE, SIDEWAYS, TODAY
from tests.service.support import first_blunder, sample

LOW = {**PHONE, "viewport": {"width": 780, "height": 280}}
BY_MOUSE_AND_TOUCH = pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"])


@pytest.fixture
def find(samples):
    """The first steps of a game's line after which a move is `wanted`, and that move."""

    def find(game, wanted):
        deal = samples.get(sample(game)[0])
        line = deal.solution.split()
        for step in range(len(line)):
            position = replay(deal.cards, " ".join(line[:step]), game)
            for move in position.legal_moves:
                others = [other for other in position.legal_moves if other[:2] == move[:2]]
                if move != "deal" and wanted(position, move, others):
                    return step, move
        raise AssertionError("this deal has no such move")

    return find


# Stray presses, and a slow server


@BY_MOUSE_AND_TOUCH
def test_a_double_tap_goes_back_to_a_winnable_move_once(visit, samples, device):
    player, _ = visit("scorpion", device=device, noPeek=True)
    player.press("Can I still win?")
    player.expect("message").to_have_text("Yes, this game can still be won.")
    player.jump_to(line := first_blunder(samples.get(player.deal())))
    player.press("Can I still win?")
    player.expect("offer").to_have_text(f"Back to move {len(line) - 1}")
    player.double_tap("#offer")
    assert player.line() == line[:-1]
    player.press("Redo")
    assert player.line() == line


def test_the_second_tap_presses_nothing_that_the_first_uncovered(visit):
    player, line = visit("scorpion", 3, PHONE)
    player.press("Settings and keys")
    # The dialog is moved, so that its button will lie over Restart.
    player.page.evaluate("""() => {
        const { top, left } = restart.getBoundingClientRect();
        Object.assign(settings.querySelector("button").style,
            { position: "fixed", top: `${top + 9}px`, left: `${left}px`, width: "50px" });
    }""")
    player.double_tap("#settings button")
    player.expect("settings").to_be_hidden()
    assert player.line() == line[:3]


def test_the_winning_tap_does_not_press_next_deal(visit):
    player, line = visit("tripeaks", -1, PHONE)
    mine, card = player.deal(), player.selectors(line[-1])[0]
    # The panel is moved, so that its button will lie under the finger whatever the last card is.
    player.page.evaluate("""() => Object.assign(document.querySelector("#next-deal").style,
        { position: "fixed", inset: "-100vh -100vw", width: "300vw", height: "300vh" })""")
    player.page.evaluate("victory.style.animationPlayState = 'paused'")  # Time stands still.
    player.page.touchscreen.tap(*(point := player.point(card)))
    player.page.touchscreen.tap(*point)
    assert (player.deal(), player.line()) == (mine, line)
    player.page.locator("#victory").evaluate("(box) => box.getAnimations()[0].finish()")
    player.page.wait_for_timeout(450)  # so that the next tap is no echo of the last
    player.page.touchscreen.tap(*point)
    player.expect("victory").to_be_hidden()


def test_the_tap_that_closes_the_results_presses_nothing(visit):
    player, line = visit("scorpion", 3, PHONE)
    for button in ("#new-deal", "#restart"):
        player.page.locator("#open-details").tap()
        player.tap(button)
        player.expect("details").to_be_hidden()
        assert player.line() == line[:3]


def test_play_goes_on_while_the_server_hangs_and_a_late_deal_is_dropped(visit):
    player, line = visit("scorpion", 3)
    held = []
    player.page.route("**/v1/**", lambda call: held.append(call))
    for button in ("#new-deal", "#solution"):
        player.page.locator(button).click()
    player.expect("message").to_contain_text("One moment")
    player.press("Undo")
    player.play(line[2:4])
    for call in held:
        with player.page.expect_request_finished():
            call.continue_()
    assert (len(held), player.line()) == (2, line[:4])
    player.expect("watching").to_be_hidden()


def test_a_page_that_loads_with_the_server_down_plays_on_and_recovers(visit):
    player, line = visit("scorpion", 3)
    player.page.route("**/v1/**", lambda call: call.abort())
    player.open().expect("message").to_contain_text("you can play on")
    player.play(line[3:4])
    player.page.unroute("**/v1/**")
    player.expect("hint").to_be_visible()
    assert player.line() == line[:4]
    player.press("New deal")
    assert player.line() == []


def test_a_hint_that_timed_out_offers_another_try(visit):
    player, _ = visit("scorpion", 3)
    undecided = {"verdict": "unknown", "move": None, "last_winnable": 0, "losing_move": None}
    player.page.route("**/hint", lambda call: call.fulfill(json=undecided), times=1)
    player.press("Hint")
    player.press("Try again")
    player.expect("message").to_contain_text("Try this")


# Playing


def test_finish_is_offered_with_cards_still_in_the_stock_and_stays(visit):
    player, line = visit("klondike1")
    first = player.page.evaluate(
        """async (line) => {
            const { game } = await import("./page/play.js");
            return line.findIndex((move) => (game.play(move), game.played.finish())) + 1;
        }""",
        line,
    )
    player.jump_to(line[: first - 1])
    player.expect("finish").to_be_hidden()
    player.play(line[first - 1 : first])
    player.press("Hint")
    player.expect("message").to_contain_text("Try this")
    player.page.keyboard.press("Escape")
    player.press("Finish")
    player.expect("victory").to_be_visible()
    assert "deal" in player.line()[first:]
    player.press("Undo")
    assert player.line() == line[:first]


def test_keys_undo_and_redo(visit):
    player, line = visit("scorpion", 3)
    player.expect("redo").to_be_disabled()
    for key in ("u", "u", "u", "r", "Control+Shift+Z"):
        player.page.keyboard.press(key)
    assert player.line() == line[:2]
    player.play(line[2:3])
    player.expect("redo").to_be_disabled()


def test_safe_cards_go_home_by_themselves_and_one_undo_takes_them_back(visit, find):
    step, ace = find("freecell", lambda _, move, __: move[0] + move[-1] == "AF")
    player, line = visit("freecell", step, autoHome=True)
    move = next(m for m in player.legal_moves() if m.endswith("C") and m[0] != "A")
    player.play([move])
    assert ace in (automatic := player.line()[step + 1 :])
    assert all(move[0] in "A23" and move[-1] == "F" for move in automatic)
    player.press("Undo")
    assert player.line() == line[:step]


def test_a_tap_on_a_foundation_leaves_a_won_game_won(visit):
    player, line = visit("klondike1", -1)
    player.play(line[-1:])
    player.page.locator("#victory").evaluate("(box) => box.style.display = 'none'")
    player.tap('#table [data-card="KS"]')
    played = "async () => (await import('./page/play.js')).game.played.line"
    assert player.page.evaluate(played).split() == player.line() == line
    player.expect("message").to_have_text("You won.")


@pytest.mark.parametrize(
    "wanted",
    [
        lambda _, move, others: move[0] + move[-1] == "AF" and len(others) > 1,
        lambda _, move, others: move[-1].isdigit() and others == [move, f"{move[:2]}-C"],
    ],
    ids=["home", "a card before a cell"],
)
def test_a_tap_takes_the_obvious_place(visit, find, wanted):
    step, move = find("freecell", wanted)
    player, _ = visit("freecell", step, PHONE)
    player.tap(player.selectors(move)[0])
    assert player.line()[step:] == [move]


def test_a_tap_asks_between_two_cards_to_build_on(visit, find):
    def has_two_parents(position, _, others):
        columns = [other[-1] for other in others if other[-1].isdigit()]
        return len(columns) == len(others) > 1 and all(c.up for c in position.columns)

    step, move = find("spider1", has_two_parents)
    player, _ = visit("spider1", step, PHONE)
    card, target = player.selectors(move)
    player.tap(card)
    player.expect("message").to_contain_text("Choose where")
    player.tap(target)
    assert player.line()[step:] == [move]


def test_a_player_whose_moves_all_go_in_circles_is_told_so(visit):
    player, _ = visit("freecell")
    line = player.page.evaluate("""async () => {
        const { deal } = (await import("./page/play.js")).game;
        const { Game } = await import("./kit/dealpool.js");
        for (let tried = 0, seed = 1; tried < 300; tried++) {
            const game = new Game(deal.game, deal.cards);
            for (let step = 0, moves; step < 20 && (moves = game.legalMoves()).length; step++) {
                if (game.stuck) return game.line.split(" ");
                game.play(moves[(seed = (seed * 48271) % 2147483647) % moves.length]);
            }
        }
    }""")
    player.jump_to(line)
    assert player.legal_moves()
    player.expect("message").to_contain_text("You are stuck")


def test_a_hint_numbers_the_columns_and_keeps_the_focus(visit):
    player, _ = visit("spider1")
    number = "(column) => getComputedStyle(column, '::after').content"
    third = player.page.locator(".column").nth(2)
    assert third.evaluate(number) == "none"
    player.page.locator("#hint").press("Enter")
    player.expect("message").to_contain_text("to column")
    assert third.evaluate(number) == '"3"'
    player.expect("hint").to_be_focused()


@pytest.mark.parametrize(("motion", "cards"), [("no-preference", 52), ("reduce", 0)])
def test_a_win_throws_the_cards_unless_motion_is_reduced(visit, motion, cards):
    player, line = visit("golf", -1, motion=motion)
    player.play(line[-1:])
    assert player.page.locator("#fountain .card").count() == cards
    player.expect("victory").to_contain_text("You won")


def test_a_click_that_slips_still_moves_the_card(visit, find):
    step, move = find("golf", lambda *_: True)
    player, _ = visit("golf", step)
    (x, y), mouse = player.point(player.selectors(move)[0]), player.page.mouse
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 8, y + 8)
    mouse.up()
    assert player.line()[step:] == [move]


@BY_MOUSE_AND_TOUCH
def test_a_double_click_on_the_waste_plays_one_card(visit, samples, device):
    deal = samples.get(sample("klondike1")[0])
    line = deal.solution.split()

    def only_move_of_the_waste(moves):
        position = replay(deal.cards, " ".join(moves), deal.game)
        ways = [move for move in position.legal_moves if [move[:2]] == position.waste[-1:]]
        return ways if len(ways) == 1 else []

    starts = ([*line[:step], *["deal"] * deals] for step in range(60) for deals in range(12))
    for start in starts:
        first = only_move_of_the_waste(start)
        if first and (second := only_move_of_the_waste(start + first)):
            break
    player, _ = visit("klondike1", device=device)
    player.jump_to(start)
    player.double_tap(".waste button")
    assert player.line() == start + first
    player.tap(".waste button")
    assert player.line() == start + first + second


@pytest.mark.parametrize(("game", "deals"), [("spider1", 1), ("klondike1", 2)])
def test_a_double_click_deals_one_row_but_turns_two_cards(visit, game, deals):
    player, _ = visit(game, device=PHONE)
    player.double_tap("#stock")
    assert player.line() == ["deal"] * deals


def test_a_key_that_is_held_deals_once_but_undoes_again_and_again(visit):
    def hold(key):
        for _ in range(4):
            player.page.keyboard.down(key)
        player.page.keyboard.up(key)
        return player.line()

    player, _ = visit("spider1")
    assert hold("d") == ["deal"]
    player.page.focus("#stock")
    assert hold("Enter") == ["deal"] * 2
    assert hold("u") == []


def test_in_pyramid_a_card_and_then_its_partner_make_one_move(visit):
    player, line = visit("pyramid", device=PHONE)
    captions = """(all) => all.map((pile) => getComputedStyle(pile, "::after").content)"""
    piles = player.page.locator("#piles :is(#stock, .pile)").evaluate_all(captions)
    assert piles == ['"Deal"', '"Stock"', '"Waste"', '"Removed"']
    for step, move in enumerate(line, start=1):
        cards = [f'.pile [data-card="{card[:2]}"]' for card in move.split("+")]
        for selector in ["#stock"] if move == "deal" else cards:
            player.tap(selector)
        assert player.line() == line[:step]


@pytest.mark.parametrize(
    ("game", "card", "reason"),
    [
        ("freecell", '.card[data-pile="0"][data-row="0"]', "has nowhere to go: "),
        ("spider1", ".column button:not(.movable)", "goes only onto a card one rank higher"),
        ("tripeaks", ".place button:not(.movable)", "the top card of the waste"),
        ("tripeaks", ".place .down", "face down"),
        ("pyramid", '.card[data-pile="0"]', "is not free: it lies under"),
    ],
)
def test_a_refused_tap_says_why(visit, game, card, reason):
    player, _ = visit(game, device=PHONE)
    player.tap(card)
    player.expect("message").to_contain_text(reason)


def test_a_card_stays_in_the_cell_that_it_is_dropped_on(visit):
    player, _ = visit("freecell")
    card = next(move for move in player.legal_moves() if move.endswith("C"))[:2]
    for cell in (4, 2):
        player.drag_to(f'[data-card="{card}"]', f'[aria-label="Free cell {cell}"]')
        held = player.page.get_by_label(f"Free cell {cell}").locator(".card")
        expect(held).to_have_attribute("data-card", card)
        assert player.line() == [f"{card}-C"]


def test_d_deals_while_the_list_of_games_has_the_focus(visit):
    player, _ = visit("spider1")
    player.page.locator("#game").press("d")
    assert player.line() == ["deal"]
    player.expect("game").to_have_value("spider1")


@pytest.mark.parametrize("game", ["tripeaks", "golf", "pyramid"])
def test_a_clearing_game_is_played_by_keys_and_by_a_finger(visit, game):
    player, line = visit(game, device=PHONE, oneTap=False)
    keys, focused = player.page.keyboard, player.page.locator(":focus")
    last = [step for step, move in enumerate(line) if move != "deal"][3]
    for move in line[:last]:
        for card in [] if move == "deal" else [part[:2] for part in move.split("+")]:
            keys.press("ArrowRight")
            for _ in range(len(line)):
                if focused.get_attribute("data-card") != card:
                    keys.press("ArrowRight")
            keys.press("Enter")
        if "+" not in move:
            keys.press("d" if move == "deal" else move[-1])
        player.settle()
    player.swipe(line[last])
    assert player.line() == line[: last + 1]


# Choosing, and what is shown


@pytest.mark.parametrize(
    ("game", "counters"),
    [
        ("freecell", "Time Moves Completed Tableau"),
        ("golf", "Time Moves Par Stock Tableau"),
        ("spider1", "Time Moves Completed Hidden Stock Tableau"),
    ],
)
def test_only_the_games_own_counters_show_and_par_if_it_is_known(visit, game, counters):
    player, line = visit(game)
    assert player.page.locator("#counters dt:visible").all_text_contents() == counters.split()
    player.expect("count-par").to_have_text(str(len(line)) if "Par" in counters else "")


def test_a_newcomer_starts_on_easy_and_is_told_that_there_is_no_fair_deal(visit):
    player, _ = visit(None, fair=True)
    player.expect("level").to_have_value("easy")
    player.expect("deal-level").to_have_text("Easy")
    player.expect("message").to_contain_text("no fair deal")


def test_a_shared_link_does_not_change_the_daily_deal(visit):
    player, _ = visit(None)
    player.press(TODAY)
    daily = player.deal()
    for game in ("scorpion", "golf"):
        player.open(sample(game)[0]).open().press(TODAY)
        assert player.deal() == daily != sample(game)[0]


@pytest.mark.parametrize("device", [SIDEWAYS, LOW], ids=["sideways", "low"])
def test_a_phone_held_sideways_shows_its_messages_and_the_top_of_the_rules(visit, device):
    player, _ = visit("klondike1-1pass", 1, device)
    player.press("Hint")
    player.expect("message").to_contain_text("Try this")
    for part in ("message", "winnable", "open-rules"):
        player.expect(part).to_be_in_viewport(ratio=1)
    is_whole = "(box) => box.clientHeight >= Math.max(box.scrollHeight, 14)"
    assert player.page.locator("#message").evaluate(is_whole)
    player.press("Rules")
    player.expect("rules-title").to_have_text("Draw-1 Klondike (one pass)")
    player.expect("rules-title").to_be_in_viewport(ratio=1)
    player.expect("rules-list").to_contain_text("never turned over")
    player.expect("rules-list").not_to_contain_text("is turned over")


def test_the_rules_are_those_of_the_table_whatever_is_chosen(visit):
    player, _ = visit("pyramid", 3)
    player.page.route("**/random?*", lambda call: call.abort())
    player.page.select_option("#game", "golf")
    player.press("Rules")
    player.expect("rules-title").to_have_text("Pyramid")
    player.expect("rules-moving").to_contain_text("and then its partner")


@pytest.mark.parametrize("game", ["tripeaks", "golf", "pyramid"])
def test_a_clearing_game_fills_the_felt_and_needs_no_scrolling(visit, game):
    player, _ = visit(game, device=PHONE)
    shares = """() => {
        const boxes = [...table.querySelectorAll(".card")].map((it) => it.getBoundingClientRect());
        const sides = (side) => boxes.map((box) => box[side]);
        const spanned = Math.max(...sides("bottom")) - Math.min(...sides("top"));
        return [spanned / table.clientHeight, table.scrollHeight / table.clientHeight];
    }"""
    for device in (PHONE, SIDEWAYS, LOW, DESKTOP):
        player.page.set_viewport_size(device["viewport"])
        player.settle()
        spanned, scrolled = player.page.evaluate(shares)
        assert (spanned > 0.7, scrolled) == (True, 1), device


@pytest.mark.skipif(not AXE.exists(), reason="npm has not installed axe-core")
@pytest.mark.parametrize(
    ("game", "device"), [("klondike1", DESKTOP), ("pyramid", PHONE), ("tripeaks", SIDEWAYS)]
)
def test_axe_finds_no_serious_violation(visit, game, device):
    def violations():
        found = player.page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        return [(each["id"], [node["html"] for node in each["nodes"][:3]]) for each in serious]

    player, line = visit(game, 12, device)
    player.page.evaluate(AXE.read_text())
    assert violations() == []
    player.press("Settings and keys" if device is PHONE else "Rules")
    assert violations() == []
    player.press("Done")
    player.jump_to(line)
    assert violations() == []
    player.press("My games")
    assert violations() == []
