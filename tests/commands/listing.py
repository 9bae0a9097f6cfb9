"""Every command, by its whole name."""

import typer

from dealpool_cli.app import app


def commands(group=None, prefix="dealpool"):
    for name, command in (group or typer.main.get_command(app)).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command
