"""The guide to offline hints, followed as written: by npm, under three bundlers, Node and none."""

import os
import shlex
import shutil
import socket
import subprocess
import sys
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path

import pytest
from playwright.sync_api import expect
from starlette.staticfiles import StaticFiles

from tests.browser.browsing import CHROMIUM_FLAGS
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


WEBPACK = """import webpack from "webpack";
    const [context, path] = process.argv.slice(1);
    const optimization = { minimize: false };
    webpack({ mode: "production", context, entry: "./main.js", output: { path }, optimization },
        (_, { compilation }) => console.error(...compilation.errors, ...compilation.warnings));
"""


def bundled(project, name, command):
    """A folder with a page for the classic script that a bundler writes there, with no warning."""
    if not ((folder := project / name) / "index.html").exists():
        ran = subprocess.run(command(folder), cwd=TOOLS.parent, capture_output=True, text=True)
        assert (ran.returncode, ran.stderr.strip()) == (0, "")
        page = (project / "index.html").read_text()
        (folder / "index.html").write_text(page.replace(' type="module"', ""))
    return folder


def by_esbuild(project):
    command = [TOOLS / "esbuild", project / "main.js", "--bundle", "--log-level=warning"]
    return bundled(project, "esbuild", lambda folder: [*command, f"--outdir={folder}"])


def by_webpack(project):
    command = ["node", "--input-type=module", "--eval", WEBPACK, project]
    return bundled(project, "webpack", lambda folder: [*command, folder])


def hosted(bundle):
    return lambda project: serving(StaticFiles(directory=bundle(project), html=True))


def as_a_file(bundle):
    return lambda project: nullcontext((bundle(project) / "index.html").as_uri())


def by_esbuild_with_a_worker(project):
    """The folder that the guide's command writes."""
    _npx, _esbuild, *arguments = shlex.split(blocks(GUIDE, "shell")[-1])
    subprocess.run([TOOLS / "esbuild", *arguments], cwd=project, check=True)
    shutil.copy(project / "index.html", project / "out")
    return project / "out"


@pytest.mark.parametrize(
    ("serve", "workers"),
    [
        pytest.param(built, 1, id="vite build"),
        pytest.param(in_development, 1, id="vite"),
        pytest.param(unbundled, 1, id="no bundler"),
        pytest.param(hosted(by_webpack), 1, id="webpack"),
        pytest.param(as_a_file(by_webpack), 0, id="webpack, file:"),
        pytest.param(hosted(by_esbuild), 0, id="esbuild"),
        pytest.param(as_a_file(by_esbuild), 0, id="esbuild, file:"),
        pytest.param(hosted(by_esbuild_with_a_worker), 1, id="esbuild with a worker"),
    ],
)
def test_the_game_gives_hints_that_can_be_played(browser, project, serve, workers):
    with serve(project) as address:
        check_hints(browser, address, workers)


def test_a_file_page_that_may_read_files_as_in_electron_has_a_worker(browser, project):
    flags = [*CHROMIUM_FLAGS, "--allow-file-access-from-files"]
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    with closing(browser.browser_type.launch(executable_path=program, args=flags)) as electron:
        check_hints(electron, (by_webpack(project) / "index.html").as_uri(), workers=1)


def check_hints(browser, address, workers):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address)
        expect(page.locator("#table")).to_contain_text("7: ##")
        opening = page.locator("#table").text_content()
        page.click("#hint")
        expect(page.locator("#said")).not_to_be_empty()
        page.get_by_role("button", name=page.locator("#said").text_content(), exact=True).click()
        assert page.locator("#table").text_content() != opening
        assert len(page.workers) == workers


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
