"""The guide to offline hints, followed as written: by npm, under Vite, Node and no bundler."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect
from starlette.staticfiles import StaticFiles

from tests.service.support import serving
from tests.support import wait_until
from tests.test_docs import ROOT, blocks

GUIDE = ROOT / "docs" / "offline.md"
TOOLS = Path(__file__).with_name("node_modules") / ".bin"

pytestmark = pytest.mark.skipif(not TOOLS.exists(), reason="npm has not installed Vite")


@pytest.fixture(scope="module")
def project(tmp_path_factory, kit):
    folder = tmp_path_factory.mktemp("game")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    settings = {"PATH": path, "npm_config_offline": "true", "npm_config_audit": "false"}
    script = "\n".join(blocks(GUIDE, "sh"))
    subprocess.run(["bash", "-ec", script], cwd=folder, env=os.environ | settings, check=True)
    for language, name in (("html", "index.html"), ("js", "main.js")):
        (folder / name).write_text(*blocks(GUIDE, language))
    return folder


@contextmanager
def built(project):
    subprocess.run([TOOLS / "vite", "build", "--base", "./"], cwd=project, check=True)
    with serving(StaticFiles(directory=project, html=True)) as address:
        yield f"{address}/dist/"


@contextmanager
def in_development(project):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address = f"http://127.0.0.1:{port}/"

    def is_up():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = [TOOLS / "vite", "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, cwd=project, stdin=subprocess.PIPE) as vite:
        try:
            wait_until(is_up)
            yield address
        finally:
            vite.terminate()


@contextmanager
def unbundled(project):
    script = (project / "main.js").read_text()
    plain = script.replace('"dealpool"', '"./kit/dealpool.js"')
    (project / "plain.js").write_text(plain.replace('"dealpool/solver"', '"./kit/solver.js"'))
    (project / "plain.html").write_text(
        (project / "index.html").read_text().replace("main", "plain")
    )
    with serving(StaticFiles(directory=project)) as address:
        yield f"{address}/plain.html"


@pytest.mark.parametrize("serve", [built, in_development, unbundled])
def test_the_game_gives_hints_that_can_be_played(browser, project, serve):
    with serve(project) as address, browser.new_context() as context:
        page = context.new_page()
        page.goto(address)
        expect(page.locator("#table")).to_contain_text("7: ##")
        opening = page.locator("#table").text_content()
        page.click("#hint")
        expect(page.locator("#said")).not_to_be_empty()
        page.get_by_role("button", name=page.locator("#said").text_content(), exact=True).click()
        assert page.locator("#table").text_content() != opening


def test_node_imports_the_package_and_typescript_knows_its_types(project):
    script = """import { Game } from "dealpool";
        import { loadSolver } from "dealpool/solver";
        const solver = await loadSolver("klondike3");
        const deal = await solver.deal({ seed: 1 });
        const hint = await solver.hint(new Game(deal.game, deal.cards), { noPeek: false });
        console.log(hint.verdict);
    """
    (project / "right.mjs").write_text(script)
    (project / "right.mts").write_text(script)
    (project / "wrong.mts").write_text(script.replace("noPeek", "peek"))
    assert subprocess.check_output(["node", "right.mjs"], cwd=project, text=True) == "win\n"
    options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2023"]
    command = [TOOLS / "tsc", *options, "right.mts", "wrong.mts"]
    checked = subprocess.run(command, cwd=project, capture_output=True, text=True)
    (complaint,) = checked.stdout.splitlines()
    assert complaint.startswith("wrong.mts")
    assert "'peek' does not exist" in complaint
