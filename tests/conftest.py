import io
import logging
import os
import shutil
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings

import dealpool
from dealpool_cli.main import main
from tests import postgres_server

pytest.register_assert_rewrite("tests.support")
from tests.support import Ran  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")

# The starts of the ids of tests that are left to `make slow-test`.
SLOW = (
    # Whole blind games.
    "tests/blind/",
    "tests/families/spider/test_players.py",
    "tests/play/test_no_peek.py::test_following_the_hints",
    # Hundreds of deals, or sweeps against a literal search.
    "tests/families/freecell/test_levels.py",
    "tests/families/klondike/test_pruning.py",
    "tests/families/spider/test_dead_ends.py::test_a_search_without_the_test",
    "tests/kit/test_kit.py::test_random_games_agree_under_every_house_rule",
    "tests/test_starter.py",
    "tests/jobs/test_choosing.py::test_fair_deals_are_found",
    "tests/jobs/test_crafting.py::test_a_player_of_another_make",
    "tests/families/freecell/test_solver.py::test_no_pruning_changes",
    "tests/families/yukon/test_solver.py::test_exhaustive_search",
    "tests/kit/test_endings.py::test_stuck_agrees",
    "tests/search/test_doors.py::test_ordinary_deals_of_every_game",
    # Every game under every house rule.
    "tests/grading/test_legal_play.py",
    "tests/jobs/test_par.py::test_detecting_par_stores",
    "tests/play/test_pinned_hints.py",
    # Processes that each compile afresh.
    "tests/shipping/test_compiling.py",
    "tests/kernels/test_jit.py",
    # The whole product, driven from outside.
    "tests/faults/",
    "tests/commands/test_advice.py::test_following_the_advice",
    "tests/formats/test_floods.py",
    "tests/store/test_beside_a_host.py::test_a_pool",
    "tests/releases/test_surface.py::test_nothing_is_taken_away",
    "tests/service/test_schema.py::test_no_request",
    "tests/service/test_serve.py",
    "tests/test_docs.py::test_examples_print",
)

# These files, and the tests marked `linux`, use its signals, limits or devices.
_LINUX_FILES = [
    "faults",
    "formats/test_floods.py",
    "kernels/test_jit.py",
    "service/test_serve.py",
    "shipping/test_compiling.py",
]
collect_ignore = [] if sys.platform == "linux" else _LINUX_FILES

# A shell starts a background job with Ctrl-C ignored, which the commands under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def postgres():
    """A real server on loopback, for this test run alone."""
    if postgres_server.PROGRAMS is None:
        pytest.skip("PostgreSQL's server is not installed")
    with postgres_server.Server() as server:
        yield server


@pytest.fixture
def pooled(postgres):
    """An empty database, behind PgBouncer."""
    if postgres_server.PGBOUNCER is None:
        pytest.skip("PgBouncer is not installed")
    with postgres.pooled(postgres.new_database()) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, tmp_path):
    """A place with no pool in it yet."""
    if request.param == "sqlite":
        yield str(tmp_path / "pool.db")
    else:
        server = request.getfixturevalue("postgres")
        yield (url := server.new_database())
        server.drop_database(url)


@pytest.fixture(scope="session")
def sixty_deals(tmp_path_factory):
    """An export of graded Scorpion deals, at every level."""
    folder = tmp_path_factory.mktemp("sixty")
    with dealpool.Pool(folder / "pool.db", create=True) as pool:
        pool.generate(60, seed="tests", jobs=1)
        pool.export(folder / "deals.jsonl")
    return folder / "deals.jsonl"


@pytest.fixture(scope="session")
def kit(tmp_path_factory):
    """The folder of a kit with every solver."""
    folder = tmp_path_factory.mktemp("package") / "kit"
    dealpool.kit(folder)
    return folder


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    from tests.browser.browsing import CHROMIUM_FLAGS

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("Chromium is not installed")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)


@pytest.fixture
def pool(db, sixty_deals):
    with dealpool.Pool(db, create=True) as pool:
        pool.import_file(sixty_deals, jobs=1)
        yield pool


@pytest.fixture
def file_pool(tmp_path, sixty_deals):
    """The path of a SQLite pool that nobody has open."""
    path = tmp_path / "folder" / "pool.db"
    path.parent.mkdir()
    with dealpool.Pool(path, create=True) as pool:
        pool.import_file(sixty_deals, jobs=1)
    return path


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Run the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "unraisablehook", sys.unraisablehook)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["dealpool", *map(str, arguments)])
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        with pytest.raises(SystemExit) as ending:
            main()
        captured = capsys.readouterr()
        return Ran(ending.value.code, captured.out, captured.err)

    on_terminate = signal.getsignal(signal.SIGTERM)
    yield run
    signal.signal(signal.SIGTERM, on_terminate)
    logging.getLogger("dealpool").handlers.clear()
    logging.getLogger("dealpool").setLevel(logging.NOTSET)


@pytest.fixture(autouse=True)
def _plain_environment(monkeypatch):
    for name in ("DEALPOOL_DB", "DEALPOOL_GAME", "DEALPOOL_TOKEN", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Whatever needs a browser or the kit's WebAssembly is slow too."""
    for item in items:
        if item.nodeid.startswith(SLOW) or {"browser", "kit"} & {*item.fixturenames}:
            item.add_marker("slow")
        if item.get_closest_marker("linux") and sys.platform != "linux":
            item.add_marker(pytest.mark.skip("it needs Linux"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so a skipped test there is a test that did not run."""
    report = yield
    if report.skipped and os.environ.get("DEALPOOL_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipping is not allowed here. {report.longrepr[2]}"
    return report
