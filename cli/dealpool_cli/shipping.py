"""`kit`."""

from pathlib import Path
from typing import Annotated

import typer

import dealpool
from dealpool_cli import options
from dealpool_cli.output import counted, report

Games = Annotated[
    list[str] | None,
    typer.Option("--game", metavar="GAME", help="Only for this game. Repeatable. Default: all."),
]


def kit(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder.")],
    games: Games = None,
    as_json: options.Json = False,
    _quiet: options.Quiet = False,
) -> None:
    """Write the JavaScript kit: the rules, and solvers that need no server.

    Example: dealpool kit --output kit --game klondike3
    """
    files = dealpool.kit(output, games or ())
    report({"files": files}, f"Wrote {counted(len(files), 'file')} to {output}.", as_json)
