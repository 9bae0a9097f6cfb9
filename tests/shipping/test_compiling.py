"""`compile`, and what the recipe for a container relies on."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx
import pytest

import dealpool
from benchmarks.processes import free_port
from dealpool import Pool
from tests.support import AS_AN_ORDINARY_USER, finish, start, wait_until

# After `compile_game`, it does all that needs compiled code, with any further kernel an error.
USE_EVERY_GAME = """
import dealpool
from dealpool.games import BASE_GAMES, GAMES
from dealpool.shipping.compiling import compile_game
from dealpool.families import every_label
from dealpool.kernels import jit
from dealpool.games.cards import format_cards
from dealpool.games.shuffles import uniform_decks

for game in GAMES.values():
    compile_game(game)
jit._Kernel._load_or_compile = None
with dealpool.Pool(POOL, create=True) as pool:
    for game in BASE_GAMES:
        pool.generate(1, game, seed=1, budget=0.01, jobs=1)
        deal = pool.fetch(game)
        dealpool.hint(deal.cards, "", game, no_peek=True, budget=0.01)
        dealpool.solve(deal.cards, game, shortest=True, budget=0.001)
        for deck in uniform_decks(GAMES[game], "1", 0, 12).tolist():
            dealpool.solve(format_cards(deck), game, budget=0.001).reason
    for label in (*every_label(), "par"):
        pool.detect(label, budget=0.001, jobs=1)
"""
AS_NOBODY = ("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups")


def test_nothing_needs_a_kernel_that_compile_leaves_out(tmp_path):
    script = USE_EVERY_GAME.replace("POOL", repr(str(tmp_path / "pool.db")))
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], check=True)


def unprivileged():
    """Another user if there is one who can read this install, else this one with no privilege."""
    # `env` starts Python after the change of user, as a server starts its workers.
    check = [*AS_NOBODY, "env", sys.executable, "-c", "import dealpool, numba"]
    is_possible = os.geteuid() == 0 and not subprocess.run(check, capture_output=True).returncode
    return AS_NOBODY if is_possible else AS_AN_ORDINARY_USER


@pytest.fixture
def image():
    """A folder that others may read, which pytest's own are not."""
    folder = Path(tempfile.mkdtemp())
    folder.chmod(0o755)
    yield folder
    subprocess.run(["chmod", "-R", "u+w", folder], check=True)
    shutil.rmtree(folder)


def test_a_portable_cache_serves_a_user_who_can_write_nothing(image):
    settings = {"DEALPOOL_CACHE": str(image / "cache"), "DEALPOOL_DB": str(image / "pool.db")}
    with Pool(image / "pool.db", create=True) as pool:
        pool.generate(1, "freecell", seed=1, jobs=1)
        deal = pool.fetch("freecell")
    arguments = ("compile", "--game", "freecell-2cells", "--portable", "--json")
    ran = finish(start(*arguments, env=os.environ | settings))
    assert ran.record == {"games": ["freecell"], "cache": str(image / "cache/dealpool-kernels")}
    subprocess.run(["chmod", "-R", "a-w,a+rX", image], check=True)
    nowhere = dict.fromkeys(("HOME", "TMPDIR"), "/dev/null/none")
    confined = {"before": unprivileged(), "env": settings | nowhere | {"PATH": os.defpath}}

    audit = finish(start("verify", "--deep", "--jobs", 1, cwd=image, **confined))
    assert (audit.code, audit.err) == (0, "")
    server = start("serve", "--port", port := free_port(), cwd=image, **confined)
    try:
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60) as client:
            wait_until(lambda: server.poll() is not None or _is_up(client))
            hint = client.post(f"/v1/deals/{deal.id}/hint", json={"line": deal.cards[-2:] + "-C"})
            assert hint.json().get("verdict") in ("win", "loss"), hint.text
            assert client.get("/kit/freecell.wasm").content.startswith(b"\0asm")
    finally:
        server.terminate()
        notes = finish(server).err
    assert [word for word in ("Compiling", "Building") if word in notes] == []


def _is_up(client):
    try:
        return client.get("/healthz").is_success
    except httpx.TransportError:
        return False


def test_an_unknown_game_and_a_cache_that_cannot_be_written_are_refused(monkeypatch):
    from dealpool.kernels import cache

    with pytest.raises(dealpool.InputError, match="no game"):
        dealpool.compile("chess")
    monkeypatch.setattr(cache, "cache_folders", lambda: cache.Folders(None))
    with pytest.raises(dealpool.InputError, match="set DEALPOOL_CACHE"):
        dealpool.compile("wasp")
