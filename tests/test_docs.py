"""The docs' examples run, and the docs name all that is public.

Blocks marked `sh` and `python` are run. Those marked `shell` need a network, another machine or
many minutes, so only their dealpool options are checked.
"""

import inspect
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import dealpool
from tests.reference import PAGE, commands, reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    text = page.read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def options_of(command):
    names = (name for option in command.params for name in (*option.opts, *option.secondary_opts))
    return {name for name in names if name.startswith("--")}


# Those two pages have tests of their own.
RUNNABLE = [
    page
    for page in PAGES
    if page.name not in ("http.md", "offline.md") and blocks(page, "sh") + blocks(page, "python")
]


@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.name)
def test_examples_run(page, tmp_path):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for language, program in (("sh", ["bash", "-ec"]), ("python", [sys.executable, "-c"])):
        ran = subprocess.run(
            [*program, "\n".join(blocks(page, language))],
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            capture_output=True,
            text=True,
        )
        assert ran.returncode == 0, ran.stderr


def test_examples_that_are_not_run_use_real_options():
    known = dict(commands())
    lines = [
        line for page in PAGES for block in blocks(page, "shell") for line in block.splitlines()
    ]
    lines += [command.help.partition("Example: ")[2] for command in known.values()]
    calls = [
        line[line.index("dealpool ") :] for line in lines if re.search(r"(^|\s)dealpool ", line)
    ]
    assert len(calls) > len(known)
    for call in calls:
        (command,) = (command for name, command in known.items() if call.startswith(name))
        used = {word for word in shlex.split(call, comments=True) if word.startswith("--")}
        assert used <= options_of(command), call


def test_the_command_reference_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run python -m tests.reference"
    for name, command in commands():
        section = reference().partition(f"## `{name}`")[2].partition("\n## ")[0]
        listed = set(re.findall(r"(?:^\| `| / )(--[\w-]+)", section, re.MULTILINE))
        listed |= set(re.findall(r"--[\w-]+", section.partition("Shared options:")[2]))
        assert listed == options_of(command) - {"--db", "--json", "--quiet"}


def test_the_manual_names_only_real_options():
    real = {"--help", "--version"}.union(*(options_of(command) for _, command in commands()))
    for name in ("commands", "files", "http"):
        text = (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")
        assert set(re.findall(r"`(--[\w-]+)", text)) - real == set()


def test_the_python_api_is_documented():
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    methods = {name: method for name, method in vars(dealpool.Pool).items() if name[0] != "_"}
    public = {name: getattr(dealpool, name) for name in dealpool.__all__} | methods
    assert [name for name in {*dealpool.__all__, *methods} if f"`{name}`" not in page] == []
    assert [name for name, value in public.items() if not inspect.getdoc(value)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert page.name == "README.md" or f"({page.relative_to(ROOT)})" in PAGES[0].read_text(
        encoding="utf-8"
    )
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
