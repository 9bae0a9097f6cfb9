"""A message that advises a command advises one that works, and help is grouped."""

import ast
import re
import shlex

import pytest

from dealpool import Pool
from dealpool_cli import headings
from tests.commands.listing import commands
from tests.support import ids_in
from tests.test_docs import ROOT, options_of

COMMANDS = dict(commands())
_NAME = "|".join(COMMANDS)
_VALUE = r"(?!--|and |or |to |if |first )[\w.:+-]*\w"
ADVICE = re.compile(rf"({_NAME})\b((?: ID| --[\w-]+(?: {_VALUE})?)*)")


def texts_in_the_source():
    for path in (*ROOT.glob("dealpool/**/*.py"), *ROOT.glob("cli/**/*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.JoinedStr):
                yield "".join(p.value if _is_text(p) else "X" for p in node.values)
            elif _is_text(node):
                yield node.value
    for path in (*ROOT.glob("dealpool/**/*.js"), *ROOT.glob("dealpool/**/*.html")):
        yield path.read_text(encoding="utf-8")


def _is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def test_each_command_in_a_message_has_the_options_that_it_is_given():
    advised = [found for text in texts_in_the_source() for found in ADVICE.findall(text)]
    assert len(advised) > 50
    for name, rest in advised:
        assert set(re.findall(r"--[\w-]+", rest)) <= options_of(COMMANDS[name]), name + rest


@pytest.mark.parametrize(
    "command",
    [
        "fetch --game wasp",
        "fetch --game wasp --difficulty hard",
        "fetch --game wasp --rating 20-60",
        "fetch --game wasp --elo 1000-1600",
        "fetch --game wasp --win-rate 20-90 --skill 1700",
        "fetch --game wasp --shuffle pysolfc --number 3",
        "fetch --game scorpion --tag showcase",
        "fetch --game scorpion --tag early-stock",
        "fetch --game scorpion --par 1-200",
        "fetch --game golf --ramp --count 2",
        "fetch --game golf --difficulty hard --date 2090-01-01",
        "export --game wasp --format numbers",
        "export --game scorpion --format bundle --campaign spring",
        "schedule --game golf --from 2090-01-01 --days 9 --no-repeats",
        "tag ID --add early-stock",
    ],
)
def test_following_the_advice_makes_a_command_work(cli, monkeypatch, file_pool, command):
    """The pool has two games, so advice that names none would be about Scorpion."""
    words = {"ID": ids_in(file_pool)[0], "LABEL": command.split()[-1]}
    with Pool(file_pool) as pool:
        is_graded = "--ramp" not in command
        pool.generate(2, "golf", difficulty="hard" if is_graded else None, grade=is_graded, jobs=1)
    monkeypatch.setenv("DEALPOOL_DB", str(file_pool))

    def run(line):
        _dealpool, *arguments = (words.get(word, word) for word in shlex.split(line))
        has_jobs = "--jobs" in options_of(COMMANDS[f"dealpool {arguments[0]}"])
        return cli(*arguments, *("--jobs", 1) * has_jobs)

    refused = run(f"dealpool {command}")
    assert refused.code != 0
    advised = run(ADVICE.search(refused.err)[0])
    assert advised.code == 0, (refused.err, advised.err)
    again = "fetch --tag early-stock" if command.startswith("tag") else command
    assert run(f"dealpool {again}").code == 0


def test_help_has_the_everyday_options_first_and_every_option_once(cli):
    for name, command in COMMANDS.items():
        text = cli(*name.split()[1:], "--help").out
        listed = re.findall(r"^  (?:-\w, )?(--[\w-]+)(?: / (--[\w-]+))?", text, re.MULTILINE)
        assert sorted(filter(None, sum(listed, ()))) == sorted({"--help", *options_of(command)})
    everyday, later = cli("generate", "--help").out.split("Which deals:")
    assert re.findall(r"^  (--\w+)", everyday, re.MULTILINE) == [
        "--count",
        "--fill",
        "--game",
        "--difficulty",
    ]
    assert later.index("--elo") < later.index("Effort:") < later.index("--jobs")


def test_each_grouped_option_exists():
    real = {"-h", "--help"}.union(*map(options_of, COMMANDS.values()))
    assert set(headings._HEADINGS) <= real
