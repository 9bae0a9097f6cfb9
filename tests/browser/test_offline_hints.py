"""Hints from the solver in the browser, with the server stopped."""

from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient

from dealpool import Pool, hint, replay
from dealpool.service import create_app
from tests.browser.browsing import DESKTOP, NO_SOLVER, PLAYED, Player
from tests.service.support import problem, serving, stock_one


@pytest.fixture
def pool(tmp_path, kit):
    with Pool(tmp_path / "pool.db", create=True) as pool:
        yield pool


def detour_of(deal):
    """The stored line for a few moves, and then another move that keeps the win."""
    solution = deal.solution.split()
    lines = (
        [*solution[:step], move]
        for step in range(3, len(solution))
        for move in replay(deal.cards, " ".join(solution[:step]), deal.game).legal_moves
        if move != solution[step]
    )
    return next(line for line in lines if hint(deal.cards, " ".join(line), deal.game).move)


def check_win(deal, detour, line):
    assert line[: len(detour)] == detour
    assert replay(deal.cards, " ".join(line), deal.game).won


@pytest.mark.parametrize("game", PLAYED)
def test_hints_alone_win_after_a_detour_from_a_worker(browser, pool, game):
    deal = pool.get(stock_one(pool, game)[0])
    with browser.new_context(**DESKTOP, reduced_motion="reduce") as context:
        page = context.new_page()
        with serving(create_app(pool)) as address:
            player = Player(page, address).open(deal.id).wait_for_solver()
        detour = detour_of(deal)
        check_win(deal, detour, player.follow_hints(detour))
        assert [worker.url.rpartition("/")[2] for worker in page.workers] == ["worker.js"]


@pytest.mark.parametrize("is_solver_missing", [False, True])
def test_the_server_is_asked_only_if_the_device_cannot_answer(browser, pool, is_solver_missing):
    deal, _ = stock_one(pool, "scorpion")
    with browser.new_context(**DESKTOP) as context, serving(create_app(pool)) as address:
        if is_solver_missing:
            context.route("**/solver.js", lambda route: route.fulfill(**NO_SOLVER))
        page, asked = context.new_page(), []
        page.on("request", lambda call: call.url.endswith("/hint") and asked.append(call.url))
        player = Player(page, address).open(deal)
        player.expect("hint").to_have_attribute(
            "data-solver", "server" if is_solver_missing else "device"
        )
        player.press("Hint")
        player.expect("message").to_contain_text("Try this")
        assert len(asked) == is_solver_missing


def test_a_page_that_hides_solutions_loads_no_solver(browser, pool):
    deal, _ = stock_one(pool, "scorpion")
    app = create_app(pool, hide_solutions=True)
    with browser.new_context(**DESKTOP) as context, serving(app) as address:
        player = Player(context.new_page(), address).open(deal)
        assert player.page.locator("#hint").get_attribute("data-solver") is None
        assert not player.page.workers


def test_a_page_of_another_origin_can_use_the_served_solver(browser, pool):
    script = """async (kit) => {
        const solver = await (await import(`${kit}/solver.js`)).loadSolver("freecell");
        return solver.deal({ seed: 1 });
    }"""
    with ExitStack() as stack:
        elsewhere = stack.enter_context(serving(create_app(pool)))
        address = stack.enter_context(serving(create_app(pool, cors=[elsewhere])))
        page = stack.enter_context(browser.new_context()).new_page()
        page.goto(f"{elsewhere}/healthz")
        dealt = page.evaluate(script, f"{address}/kit")
    assert replay(dealt["cards"], dealt["solution"], "freecell").won


def test_the_service_has_the_files_that_the_command_writes(pool, kit):
    with TestClient(create_app(pool)) as client:
        for path in (*kit.glob("*.[jt]s*"), kit / "freecell.wasm"):
            served = client.get(f"/kit/{path.name}").content
            assert (served == path.read_bytes()) == (path.name != "embedded.js")
        first = client.get("/kit/freecell.wasm")
        assert first.headers["Content-Type"] == "application/wasm"
        again = client.get("/kit/freecell.wasm", headers={"If-None-Match": first.headers["ETag"]})
        assert again.status_code == 304
        problem(client.get("/kit/chess.wasm"), 404, "not_found")
