"""The docs' examples do what they say, and the docs name all that is public.

Blocks marked `sh` and `python` are run, and what they print is checked. Those marked `shell` need a
network, another machine or many minutes, so only their dealpool options are checked.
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
from tests.commands.listing import commands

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


ID = "[0-9a-z]{13}"
MOVE = r"(?:\w\w-\w|deal)"
EASY_DATE = rf"\d{{4}}-\d\d-\d\d  {ID}  easy\n"
STARTER = r"Added (?P<starter>[1-9][\d,]+) deals; 0 duplicate, 0 lost, 0 undecided, 0 rejected\."

PRINTS = {
    "README.md": [
        "Added 200 deals",
        rf"{ID}  klondike3 ",
        ".*K[CDHS]-F$",
        r"Checked 200 deals: no faults\.",
        r"Added 5 deals .* 5 crafted",
        rf"(\w\w ){{52}}(easy|medium|hard|expert) {MOVE}",
    ],
    "commands.md": [
        "Added 200 deals",
        rf"{EASY_DATE}\S+  (?P<tomorrows>{ID})  easy\n({EASY_DATE}){{5}}",
        "(?P=tomorrows)  scorpion  easy",
        rf"(?P<tagged>{ID})  expert  tags: showcase",
        r"(?P=tagged)  scorpion  expert \(rating \d+\)  win rate \d+% \(simulated\)"
        r"  par \d+  tags: showcase",
        r"(?P=tagged) is retired\.",
        r"(Still winnable: play|Lost by move 1 \(deal\))",
    ],
    "compiling.md": [r"\('cards', 'starts', 'hidden', 'resting', 'under'\)"],
    "files.md": [
        STARTER,
        r"Still winnable: play 9S-F\.",
        "Play 4C-W, with a chance",
        r"Exported (?P=starter) deals to deals\.csv\.",
        "Added (?P=starter) deals; 0 duplicate",
        f"({EASY_DATE}){{30}}",
        r"Exported [1-9][\d,]+ deals to deals\.",
    ],
    "freecell.md": [f"617  win  {MOVE}", "11982  loss  A complete search", "Added 20 deals"],
    "games.md": [
        "1  loss  4C needs 5C",
        f"5  win  {MOVE}",
        "32000  loss  9H needs TH",
        "Added 40 deals",
        r"(\d+\n){5}",
    ],
    "kit.md": [STARTER, r"Exported (?P=starter) deals to deals\."],
    "no-peek.md": [
        "Added 3 deals",
        f"Play {MOVE}, with a chance",
        *(f"{number}  (win|unknown)  " for number in (1, 2, 3)),
    ],
    "operating.md": [
        "Added 20 deals",
        r"Copied 20 deals\.",
        "The pool is up to date",
        r"Graded 0 deals: 0 changed\.",
    ],
    "python.md": [rf"{ID} \d+ \[\{{'down': ", rf"\['{MOVE}'", f"{MOVE}$", "win$"],
    "rules.md": ['name = "acme.easyspaces"', "draw = 3"],
    "studio.md": [
        r"Added 10 deals .* 10 crafted",
        *["Added 30 deals"] * 3,
        "Added 500 deals",
        rf"{ID}  klondike3 .* win rate (6\d|7\d)%",
        r"Exported 100 deals to spring\.csv\.",
        rf"(\S+  {ID}  \w+\n){{7}}",
        r"Exported 600 deals to app/deals\.json\.",
        rf"The campaign starts with {ID}\. Today's deal starts with {MOVE}\.",
        r"Exported 600 deals to site\.",
        r"Nothing is written\. A sync would give: 600 deals added",
        "600 deals added .* 365 dates fixed",
        "Added 2 results; 0 duplicate",
        "klondike3: fitted 1 deal to 2 results",
        r"klondike3: \d+, from 1 play\.",
        rf"{ID}  klondike3 ",
    ],
}
"""What each page's examples print, in order: its `sh` blocks, and then its `python` blocks. Each
pattern matches from the start of a line."""


def first_missing(patterns, output):
    """The first pattern that no line matches after those before it, or None."""
    so_far = ""
    for pattern in patterns:
        so_far += rf"(?s:.*?)^{pattern}"
        if not re.match(so_far, output, re.MULTILINE):
            return pattern
    return None


def run_examples(page, folder):
    """All that a page's examples print, to either stream."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    output = ""
    for language, program in (("sh", ["bash", "-ec"]), ("python", [sys.executable, "-c"])):
        ran = subprocess.run(
            [*program, "\n".join(blocks(page, language))],
            cwd=folder,
            env=os.environ | {"PATH": path, "PYTHONUNBUFFERED": "1"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        assert ran.returncode == 0, ran.stdout
        output += ran.stdout
    return output


@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.name)
def test_examples_print_and_write_what_they_should(page, tmp_path):
    output = run_examples(page, tmp_path)
    assert first_missing(PRINTS[page.name], output) is None, output
    assert not re.search("Traceback|Warning", output), output
    for name in re.findall(r"--(?:output|to) (\S+)", "".join(blocks(page, "sh"))):
        made = tmp_path / name
        assert any(made.iterdir()) if made.is_dir() else made.stat().st_size
    if page.name == "README.md":
        cards, line = re.split(" (?:easy|medium|hard|expert) ", output.splitlines()[-1])
        assert dealpool.replay(cards, line, "klondike3").won


def test_every_page_with_examples_says_what_they_print():
    assert {page.name for page in RUNNABLE} == {name for name in PRINTS if PRINTS[name]}


def test_a_wrong_count_or_order_or_silence_is_noticed():
    patterns = [r"Added (?P<added>\d+) deals", "Copied (?P=added) deals"]
    assert first_missing(patterns, "Compiling\nAdded 20 deals.\nCopied 20 deals.\n") is None
    assert first_missing(patterns, "Added 20 deals.\nCopied 0 deals.\n") == patterns[1]
    assert first_missing(patterns, "Copied 20 deals.\nAdded 20 deals.\n") == patterns[1]
    assert first_missing(patterns, "") == patterns[0]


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


def test_every_command_is_in_the_manual_and_every_option_has_help():
    page = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    for name, command in commands():
        assert f"`{name.removeprefix('dealpool ')}" in page
        assert [
            each.name for each in command.params if each.opts[0][0] == "-" and not each.help
        ] == []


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
