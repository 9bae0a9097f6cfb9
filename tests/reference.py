"""`python -m tests.reference` writes docs/reference.md from the commands' own help."""

import inspect
from collections import Counter
from pathlib import Path

import typer

from dealpool_cli.app import app

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
HEADING = """\
# Command reference

Made from the commands' help by `python -m tests.reference`. [Commands](commands.md) explains them,
and has the options `--db`, `--json` and `--quiet`, which are left out here.

## Options that several commands have
"""
LEFT_OUT = {"db", "as_json", "quiet", "_quiet"}


def commands(group=None, prefix="dealpool"):
    for name, command in (group or typer.main.get_command(app)).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command


def options(name, command):
    """Each option or argument, with its help."""
    context = typer.Context(command, info_name=name)
    records = (
        each.get_help_record(context) for each in command.params if each.name not in LEFT_OUT
    )
    return [(option, " ".join(use.split())) for option, use in filter(None, records)]


def shared_options():
    """The commonest help of each option, where two commands or more have it."""
    counts = Counter(row for command in commands() for row in options(*command))
    commonest = {option: use for (option, use), count in counts.most_common()[::-1] if count > 1}
    return sorted(row for row in commonest.items() if row[0].startswith("--"))


def table(rows):
    lines = [f"| `{option}` | {use} |\n" for option, use in rows]
    return "".join(["\n| Option | Meaning |\n| --- | --- |\n", *lines]) if rows else ""


def section(name, command, shared):
    summary, _, example = inspect.cleandoc(command.help).partition("Example: ")
    rows = options(name, command)
    named = ", ".join(f"`{row[0].split()[0]}`" for row in rows if row in shared)
    own = table([row for row in rows if row not in shared])
    also = f"\nShared options: {named}.\n" if named else ""
    return f"\n## `{name}`\n\n{summary.strip()} For example, `{example}`.\n{own}{also}"


def reference():
    shared = shared_options()
    return HEADING + table(shared) + "".join(section(*command, shared) for command in commands())


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
