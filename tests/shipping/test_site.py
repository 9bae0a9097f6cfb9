"""What an export of a site writes, and what it refuses. tests/browser plays it."""

import re

import pytest

from dealpool import InputError, Pool, browser

pytestmark = pytest.mark.slow  # A site has WebAssembly.


@pytest.fixture
def pool(file_pool, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    with Pool(file_pool) as pool:
        yield pool


def test_it_is_the_services_page_with_another_source_of_deals(pool, tmp_path):
    site = tmp_path / "site"
    assert pool.export(site, "site") == 60
    for path in (site / "page").glob("*.*s"):
        served = browser.FOLDER / "page" / path.name
        is_same = served.exists() and served.read_bytes() == path.read_bytes()
        assert is_same != (path.name in ("api.js", "install.js"))
    exports = re.compile(r"^export (?:const|async function|function|\{) (\w+)", re.MULTILINE)
    served, static = (
        {*exports.findall((folder / "page" / "api.js").read_text())}
        for folder in (browser.FOLDER, site)
    )
    assert static == served >= {"random", "Refusal"}
    assert [path.name for path in site.rglob("*.wasm")] == ["scorpion.wasm"]


def test_it_replaces_no_file_that_was_added_or_edited(pool, tmp_path):
    pool.export(site := tmp_path / "site", "site")
    for name in ("index.html", "page/base.css", "service-worker.js"):
        exported = (site / name).read_bytes()
        (site / name).write_bytes(edited := b"/* mine */\n" + exported)
        with pytest.raises(InputError, match=f"{name} was edited.*--theme"):
            pool.export(site, "site")
        assert (site / name).read_bytes() == edited
        (site / name).write_bytes(exported.replace(b"\n", b"\r\n"))  # as git may check it out
    (site / "manifest.json").unlink()
    pool.export(site, "site")
    (site / "CNAME").write_text("example.test")
    with pytest.raises(InputError, match="holds CNAME"):
        pool.export(site, "site")


@pytest.mark.parametrize(
    ("content", "look", "words"),
    [
        (b"", {"title": " "}, "one line of 1 to 100"),
        (b"", {"title": "two\nlines"}, "one line of 1 to 100"),
        (b"", {"theme": "absent.css"}, "theme absent.css cannot be read"),
        (b"\xff\xfe", {"theme": "mine"}, "not a CSS file"),
        (b"a { background: url(felt.jpg) }", {"theme": "mine"}, "felt.jpg cannot be read"),
        (b"@import 'more.css';", {"theme": "mine"}, "imports more.css"),
        (b"GIF89a", {"icon": "mine"}, "neither a PNG nor an SVG"),
        (b"", {"title": "Acme", "format": "bundle"}, "only for --format site"),
    ],
)
def test_a_look_that_cannot_be_used_is_refused(pool, tmp_path, content, look, words):
    (tmp_path / "mine").write_bytes(content)
    with pytest.raises(InputError, match=words):
        pool.export("site", **{"format": "site"} | look)
    assert not (tmp_path / "site").exists()
