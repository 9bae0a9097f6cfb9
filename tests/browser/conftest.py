import json
from contextlib import ExitStack

import pytest

from dealpool import Pool
from dealpool.service import create_app
from tests.browser.browsing import DESKTOP, NO_SOLVER, Player
from tests.service.support import sample, serving, stock, stock_one
from tests.support import sql

GAMES = ("scorpion", "klondike1", "freecell", "spider1", "tripeaks", "golf", "pyramid")


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    """A pool with two deals of each of some games. Scorpion's `sample` is hard, its other daily."""
    path = tmp_path_factory.mktemp("samples") / "pool.db"
    with Pool(path, create=True) as pool:
        stock(pool, GAMES)
        stock_one(pool, "klondike1-1pass")
        first, second = (pool.fetch("scorpion", after=sample("scorpion")[0]), sample("scorpion")[0])
        pool.tag(first.id, difficulty="easy", add="daily")
        pool.tag(second, difficulty="hard")
        pool.schedule("yesterday", 3, tag="daily", reserve=False)
        deal, line = sample("golf")
        update = "UPDATE deals SET par = :par, par_solution = solution WHERE id = :deal"
        sql(path, update, par=len(line), deal=deal)
        yield pool


@pytest.fixture(scope="module")
def served(samples):
    with serving(create_app(samples)) as address:
        yield address


@pytest.fixture
def new_context(browser):
    """Gives browsers that have stored nothing. An error in any of their pages fails the test."""
    faults = []
    with ExitStack() as contexts:

        def new_context(device=DESKTOP, motion="reduce", **options):
            context = browser.new_context(**device, reduced_motion=motion, **options)
            context.on("weberror", lambda fault: faults.append(fault.error))
            return contexts.enter_context(context)

        yield new_context
    assert not faults


@pytest.fixture
def visit(new_context, served):
    """Opens a game's sample deal after `moves` of its line. Hints come from the server."""

    def visit(game, moves=0, device=DESKTOP, motion="reduce", **settings):
        stored = [{"name": "dealpool:/:settings", "value": json.dumps(settings)}]
        state = {"origins": [{"origin": served, "localStorage": stored}]}
        context = new_context(device, motion, storage_state=state)
        context.route("**/solver.js", lambda call: call.fulfill(**NO_SOLVER))
        deal, line = sample(game) if game else (None, [])
        player = Player(context.new_page(), served, "has_touch" in device).open(deal)
        player.jump_to(line[:moves])
        return player, line

    return visit


@pytest.fixture
def pool(tmp_path, sixty_deals):
    with Pool(tmp_path / "pool.db", create=True) as pool:
        pool.import_file(sixty_deals, jobs=1)
        yield pool
