"""The page while a hint is slow, and when it stays undecided. A stand-in plays the solver."""

import pytest

from dealpool import Pool
from dealpool.service import create_app
from tests.browser.browsing import DESKTOP, Player
from tests.service.support import serving, stock_one

# Each hint waits in `asked` until the test answers it.
_SOLVER = """globalThis.asked = [];
export const loadSolver = async () => ({
  close() {},
  hint: (game, { signal }) => new Promise((answer, refuse) => {
    asked.push({ signal, answer });
    signal.onabort = () => refuse(signal.reason);
  }),
});"""


@pytest.fixture
def playing(browser, tmp_path):
    """A player three moves into a deal, and its winning line."""
    with Pool(tmp_path / "pool.db", create=True) as pool, serving(create_app(pool)) as address:
        deal = pool.get(stock_one(pool, "scorpion")[0])
        with browser.new_context(**DESKTOP, reduced_motion="reduce") as context:
            context.route(
                "**/solver.js",
                lambda route: route.fulfill(content_type="text/javascript", body=_SOLVER),
            )
            player = Player(context.new_page(), address).open(deal.id).wait_for_solver()
            player.jump_to(deal.solution.split()[:3])
            yield player, deal.solution.split()


def ask_for_a_hint(player):
    player.page.click("#hint")
    player.expect("message").to_contain_text("Thinking")
    player.settle()


def test_an_undecided_hint_shows_an_unproven_move_and_the_way_back(playing):
    player, line = playing
    ask_for_a_hint(player)
    hint = {"verdict": "unknown", "move": None, "last_winnable": 2, "suggestion": line[3]}
    player.page.evaluate("(hint) => asked[0].answer(hint)", hint)
    player.expect("message").to_contain_text("is not proven to win")
    player.expect("table").to_have_attribute("data-hinted", line[3])
    player.press("Back to move 2")
    assert player.line() == line[:2]


def test_an_undo_cancels_the_search_and_frees_the_button(playing):
    player, _ = playing
    ask_for_a_hint(player)
    player.press("Undo")
    ask_for_a_hint(player)
    assert player.page.evaluate("asked.map(({ signal }) => signal.aborted)") == [True, False]
