"""`python -m tests.reference` writes docs/reference.md from the commands' own help."""

import inspect
from pathlib import Path

import typer

from dealpool_cli.app import app

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
HEADING = """\
# Command reference

Made from the commands' help by `python -m tests.reference`. [Commands](commands.md) explains them,
and has the options `--db`, `--json` and `--quiet`, which are left out here.
"""
SHARED = {"db", "as_json", "quiet", "_quiet"}


def commands(group=None, prefix="dealpool"):
    for name, command in (group or typer.main.get_command(app)).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command


def section(name, command):
    context = typer.Context(command, info_name=name)
    summary, _, example = inspect.cleandoc(command.help).partition("Example: ")
    records = (each.get_help_record(context) for each in command.params if each.name not in SHARED)
    rows = [f"| `{option}` | {' '.join(use.split())} |\n" for option, use in filter(None, records)]
    table = "".join(["\n| Option | Meaning |\n| --- | --- |\n", *rows]) if rows else ""
    return f"\n## `{name}`\n\n{summary.strip()} For example, `{example}`.\n{table}"


def reference():
    return HEADING + "".join(section(*command) for command in commands())


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
