"""Nothing that a player does loses a game."""

import json
import os
import random

import pytest
from playwright.sync_api import expect

from tests.browser.browsing import PHONE, TODAY, Player
from tests.service.support import sample

KEEP, OPEN = "Keep my game", "Open the shared deal"
WRITES = """() => {
    window.written = [];
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, text) {
        if (window.isFull) throw new DOMException("", "QuotaExceededError");
        written.push(key.split(":")[2]);
        setItem.call(this, key, text);
    };
}"""


def another_tab(player, deal=None):
    return Player(player.page.context.new_page(), player.address).open(deal)


def test_there_is_a_way_back_from_all_that_takes_a_game_off_the_table(visit):
    player, line = visit("scorpion", 5, PHONE, level="easy")
    mine = player.seat()
    for buttons in (["Restart"], ["New"] * 2, ["Today"], ["Solution", "Next", "Take over"]):
        for button in buttons:
            player.press(button)
        assert player.reload().line() != line[:5]
        player.press("Back to my game")
        assert player.seat() == mine
    player.page.select_option("#game", "golf")
    player.expect("deal-facts").to_contain_text("Golf")
    player.expect("undo").to_be_disabled()
    player.page.select_option("#game", "scorpion")
    assert player.seat() == mine


def test_redo_survives_a_reload_and_a_line_that_was_taken_back_is_kept(visit):
    player, line = visit("freecell", 6, PHONE)
    for _ in range(3):
        player.press("Undo")
    player.reload().press("Redo")
    assert player.line() == line[:4]
    other = next(move for move in player.legal_moves() if move != line[4])
    player.jump_to([*line[:4], other])
    player.expect("redo").to_be_disabled()
    player.reload().press("My games")
    player.tap("#games summary")
    expect(player.page.locator("#games details button")).to_contain_text("6 moves · Move 5: ")
    player.tap("#games details button")
    assert player.line() == line[:6]


@pytest.mark.parametrize("linked", ["freecell", "golf"])
def test_undo_in_a_tab_that_opened_a_link_takes_back_one_move_at_most(visit, linked):
    first, line = visit("freecell", 5)
    second = another_tab(first, sample(linked)[0])
    if linked == "golf":
        second.press(OPEN)
    first.jump_to(line[:40])
    if linked == "freecell":
        second.expect("count-moves").to_have_text("40")
    second.page.keyboard.press("u")
    moves = 40 if linked == "golf" else 39
    assert second.seat() == (sample(linked)[0], [] if linked == "golf" else line[:moves])
    first.expect("count-moves").to_have_text(str(moves))
    assert first.reload().line() == line[:moves]


def test_a_restart_of_todays_deal_keeps_it_through_another_tabs_move_and_a_reload(visit):
    player, _ = visit("golf")
    player.press(TODAY)
    player.play(["deal"] * 3)
    mine = player.seat()
    player.press("New deal")
    player.press(TODAY)
    assert player.seat() == mine
    player.press("Restart")
    another_tab(player).play(["deal"])
    player.expect("count-moves").to_have_text("1")
    player.reload().press("Back to my game")
    assert player.seat() == mine
    assert player.resume(1).line() == ["deal"]


def test_new_deal_passes_over_played_deals_and_says_when_there_is_no_other(visit):
    player, line = visit("golf", 4)
    mine = player.deal()
    for _ in range(2):
        player.press("New deal")
        assert player.deal() != mine
    player.expect("message").to_contain_text("only deal of this game that you have not played")
    player.play(["deal"])
    player.press("New deal")
    player.expect("message").to_contain_text("You have played every deal of this game")
    assert player.seat() == (mine, line[:4])


def test_a_link_to_a_deal_that_was_once_played_asks_and_so_does_back(visit):
    player, line = visit("golf", 4)
    old = player.seat()
    player.page.get_by_role("link", name="Play").click()  # This adds to the history.
    player.press("New deal")
    player.play(["deal"] * 2)
    live = player.seat()
    player.go_back()
    assert player.reload().seat() == live
    player.expect("shared").to_be_hidden()

    player.open(old[0]).press(KEEP)
    assert player.reload().seat() == live
    player.expect("shared").to_be_hidden()
    player.open(old[0]).press(OPEN)
    assert player.seat() == old
    player.go_back()
    assert player.reload().seat() == old
    player.press(KEEP)

    player.jump_to(line)
    player.press("Next deal")
    player.open(old[0]).press(OPEN)
    assert player.seat() == (old[0], [])
    player.expect("message").to_contain_text("won this deal before")


def test_a_link_that_is_opened_while_the_server_is_down_waits(visit):
    player, line = visit("scorpion", 3)
    player.page.route("**/v1/**", lambda call: call.abort())
    player.open(linked := sample("golf")[0]).play(line[3:4])
    player.reload().expect("message").to_contain_text("The link will open")
    player.page.unroute("**/v1/**")
    player.press(OPEN)
    assert player.deal() == linked
    player.expect("game").to_have_value("scorpion")


def test_a_move_writes_one_record_and_a_full_browser_is_told_of_and_can_be_cleared(visit):
    player, line = visit("golf", 2)
    player.press("Restart")
    player.play(line[:1])
    player.page.evaluate(WRITES)
    player.play(line[1:2])
    assert [name for name in player.page.evaluate("written") if name != "clock"] == ["attempt"]
    player.page.evaluate("window.isFull = true")
    player.play(line[2:3])
    player.expect("news").to_contain_text("not saving your games")
    player.page.evaluate("window.isFull = false")
    player.press("My games")
    player.double_tap(".delete")
    player.press("Delete for good?")
    player.reload().press("My games")
    expect(player.page.locator(".resume")).to_contain_text(["3 moves"])


def test_a_damaged_record_still_leaves_a_game_to_play(visit):
    player, line = visit("scorpion", 3)
    damage = """([name, pattern, text]) => {
        for (const storage of [localStorage, sessionStorage])
            for (const key of Object.keys(storage).filter((key) => key.includes(name)))
                storage[key] = storage[key].replace(new RegExp(pattern), text);
    }"""

    def after(*harm):
        player.page.goto(f"{player.address}/healthz")  # An open page would mend its record.
        player.page.evaluate(damage, harm)
        return player.open()

    assert after("attempt", line[2], "KS-99").line() == line[:2]
    assert after("seat", '"cards":"..', '"cards":"').legal_moves()
    assert after("dealpool", ".$", "").legal_moves()


def test_the_saves_of_release_1_are_carried_over(new_context, served, samples):
    def progress(game, moves, **more):
        deal, line = sample(game)
        saved = {"id": deal, "deal": samples.get(deal).record(), "line": " ".join(line[:moves])}
        return saved | {"seconds": 75, "started": True} | more

    saves = {
        "/:game": progress("golf", 4, automatic=[3], replaced=progress("golf", 9), replacedAt=0),
        "/:earlier": {"games": [progress("pyramid", 5), "damaged"]},
        "/:settings": {"fourColours": True},
        "/index.html:game": progress("freecell", 7),
        "/index.html:results:golf": {"played": 8, "won": 3},
    }
    stored = [{"name": f"dealpool:{key}", "value": json.dumps(it)} for key, it in saves.items()]
    context = new_context(storage_state={"origins": [{"origin": served, "localStorage": stored}]})
    context.route("**/*.wasm", lambda call: call.abort())
    player = Player(context.new_page(), served).open()
    player.expect("count-time").to_contain_text("1:")
    player.expect("record").to_contain_text("Played8Won3")
    player.expect("four-colours").to_be_checked()
    player.press("Undo")
    assert player.reload().line() == sample("golf")[1][:2]
    games = [("golf", 4), ("golf", 9), ("pyramid", 5), ("freecell", 7)]
    kept = {(sample(game)[0], tuple(sample(game)[1][:moves])) for game, moves in games}
    assert reachable(player) == kept


# The model. Its clicks come from a script, which is quicker than a mouse.

HELPERS = """
    const play = await import("./page/play.js");
    const all = (selector) => [...document.querySelectorAll(selector)];
    const changed = (go) => new MutationObserver(go).observe(table, { attributes: true });
    const settled = async () => {
        while (table.ariaBusy === "true") await new Promise(changed);
    };
    const click = async (button) => [button?.checkVisibility() && button.click(), await settled()];
    const press = (id) => click(document.getElementById(id));
    const seat = () => [play.game.deal.id, play.game.line];
    table.style.visibility = "hidden";  // Painting each move would take most of the time.
    await settled();
"""
ACT = f"""async ([action, number]) => {{ {HELPERS}
    const pick = (some) => some[number % some.length];
    const before = seat();
    if (action === "move") {{
        const move = pick(play.game.position.legal_moves);
        if (move) await play.whilePlaying(() => play.makeMove(move));
    }} else if (action === "resume") {{
        await press("open-games");
        for (const details of all("#games details")) details.open = true;
        await click(pick(all("#games button:not(.delete, [hidden])")));
    }} else if (action === "sleep") window.isAsleep = !window.isAsleep;
    else for (const id of action.split(" ")) await press(id);
    return [before, seat()];
}}"""
# Opens each entry of My games and each of its other lines, and presses Redo to the end.
EXPLORE = f"""async () => {{ {HELPERS}
    const found = [];
    const openList = async () => {{
        await press("open-games");
        while (!document.getElementById("more-games").hidden) await press("more-games");
        for (const details of all("#games details")) details.open = true;
    }};
    await openList();
    for (const button of all("#games-list button:not(.delete)")) {{
        button.click();
        await settled();
        while (!redo.disabled) await press("redo");
        found.push(seat());
    }}
    return found;
}}"""
# A tab that the browser has put to sleep is not told what other tabs store.
SLEEPY = "addEventListener('storage', (it) => window.isAsleep && it.stopImmediatePropagation())"
ACTIONS = {
    "move": 24,
    "undo": 9,
    "redo": 3,
    "restart": 2,
    "new-deal": 2,
    "daily-deal": 2,
    "offer": 2,
    "resume": 3,
    "solution watch-next watch-next watch-adopt": 1,
    "sleep": 2,
    "reload": 2,
    "link": 2,
    "back": 1,
}


def reachable(player):
    return {(deal, tuple(line)) for deal, line in player.page.evaluate(EXPLORE)}


@pytest.mark.parametrize("seed", range(int(os.environ.get("DEALPOOL_PAGE_SEEDS", "1"))))
def test_after_random_actions_in_two_tabs_every_line_can_still_be_reached(visit, seed):
    chance, (first, _) = random.Random(seed), visit("freecell")
    first.page.context.add_init_script(SLEEPY)
    tabs, played = [first.reload(), another_tab(first)], set()
    for action in chance.choices([*ACTIONS], [*ACTIONS.values()], k=150):
        tab, number = chance.choice(tabs), chance.randrange(1000)
        if action in ("reload", "link", "back"):
            deal = tab.deal()
            if action == "link":
                tab.open(sample(chance.choice(["freecell", "golf"]))[0])
            elif action == "back" and tab.page.evaluate("navigation.canGoBack"):
                tab.go_back()
            tab.reload()
            assert action != "reload" or tab.deal() == deal
            if tab.page.is_visible("#shared"):
                tab.press(chance.choice([KEEP, OPEN]))
            continue
        before, after = tab.page.evaluate(ACT, [action, number])
        assert action not in ("undo", "redo") or before[0] == after[0]
        played.add((after[0], tuple(after[1])))
    ends = reachable(tabs[0].reload())
    assert len(ends) > 10
    starts = {(deal, line[:step]) for deal, line in ends for step in range(len(line) + 1)}
    assert {(deal, line) for deal, line in played if line} - starts == set()
