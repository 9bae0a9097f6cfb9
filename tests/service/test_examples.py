"""The examples that need a server or a browser."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from fastapi.staticfiles import StaticFiles
from fastapi.testclient import TestClient
from playwright.sync_api import expect
from starlette.applications import Starlette
from starlette.routing import Mount

from dealpool.service import create_app
from tests.service.support import TOKEN, post, sample, serving

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "http.md").read_text(encoding="utf-8")
USUAL_ADDRESS = "http://127.0.0.1:8000"


def example(language, page=PAGE):
    (code,) = re.findall(rf"^```{language}\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    return code


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_curl_examples_run(file_pool):
    file_pool.tag(sample("wasp")[0], difficulty="easy")
    with serving(create_app(file_pool, token=TOKEN)) as address:
        script = example("sh").replace(USUAL_ADDRESS, address)
        subprocess.run(
            ["sh", "-ec", script], env=os.environ | {"DEALPOOL_TOKEN": TOKEN}, check=True
        )
    assert file_pool.fetch(tag="showcase").tags == ("showcase",)


def test_the_script_runs_on_another_origin(file_pool, browser):
    trial = """
        const [first, second] = [await nextDeal(), await nextDeal()];
        const { solution } = await call(`/deals/${first.id}/solution`);
        return [first.id === second.id, await isWon(first, []), await isWon(first, [solution])];
    """
    with (
        serving(create_app(file_pool)) as site,
        serving(create_app(file_pool, cors=[site])) as address,
        browser.new_context() as context,
    ):
        page = context.new_page()
        page.goto(f"{site}/healthz")
        script = example("js").replace(USUAL_ADDRESS, address)
        assert page.evaluate(f"async () => {{ {script} {trial} }}") == [False, False, True]


def test_the_mounted_service_gives_the_error_that_is_shown(file_pool, tmp_path, monkeypatch):
    file_pool.copy(tmp_path / "dealpool.db")
    monkeypatch.chdir(tmp_path)
    exec(example("python"), module := {})
    client = TestClient(module["app"], base_url="http://testserver/solitaire")
    refusal = post(client, sample("scorpion")[0], "replay", ["deal", "deal"])
    assert refusal.json() == json.loads(example("json"))


def test_the_script_for_a_static_export_runs(file_pool, browser, tmp_path):
    (deal,) = file_pool.tag(sample("scorpion")[0], difficulty="easy")
    file_pool.schedule("yesterday", 2, difficulty="easy")  # A future date would reserve it.
    file_pool.export(tmp_path / "site" / "deals", "static")
    (tmp_path / "site" / "index.html").write_text("<title>A site</title>")
    script = example("js", (DOCS / "files.md").read_text(encoding="utf-8"))
    site = StaticFiles(directory=tmp_path / "site", html=True)
    with serving(Starlette(routes=[Mount("/", site)])) as address, browser.new_context() as context:
        page = context.new_page()
        page.goto(address)
        found = page.evaluate(f"async () => {{ {script} return [randomDeal, dailyDeal]; }}")
    assert found == [deal.record(solution=True)] * 2


def test_every_route_is_listed(file_pool):
    paths = create_app(file_pool).openapi()["paths"]
    assert [path for path in paths if not re.search(rf" {re.escape(path)}[?`]", PAGE)] == []


def test_the_kit_plays_a_deal_of_a_static_export(file_pool, browser, tmp_path):
    file_pool.tag(sample("wasp")[0], difficulty="easy")
    for _again in range(2):
        file_pool.export(tmp_path / "site" / "deals", "static")
    script = example("js", (DOCS / "kit.md").read_text(encoding="utf-8"))
    (tmp_path / "site" / "index.html").write_text(f'<script type="module">{script}</script>')
    site = StaticFiles(directory=tmp_path / "site", html=True)
    with serving(Starlette(routes=[Mount("/", site)])) as address, browser.new_context() as context:
        page = context.new_page()
        page.goto(address)
        expect(page).to_have_title("Wasp: won")
