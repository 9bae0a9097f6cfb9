"""`kit` and `compile`: what is built ahead of shipping."""

from pathlib import Path
from typing import Annotated

import typer

import dealpool
from dealpool_cli import options
from dealpool_cli.output import counted, progress_bar, report


def kit(
    output: Annotated[Path, typer.Option(metavar="DIR", help="The folder.")],
    games: options.Games = None,
    as_json: options.Json = False,
    _quiet: options.Quiet = False,
) -> None:
    """Write the JavaScript kit: the rules, and solvers that need no server.

    Example: dealpool kit --output kit --game klondike3
    """
    files = dealpool.kit(output, games or ())
    report({"files": files}, f"Wrote {counted(len(files), 'file')} to {output}.", as_json)


def compile_(
    games: options.Games = None,
    portable: Annotated[
        bool, typer.Option("--portable", help="For any processor of this architecture.")
    ] = False,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
    _quiet: options.Quiet = False,
) -> None:
    """Compile the solvers and graders now, so that no later command waits for that.

    Example: dealpool compile --game klondike3 --portable
    """
    with progress_bar("Compiling") as progress:
        done = dealpool.compile(games or (), portable=portable, jobs=jobs, progress=progress)
    report(done, f"The code of {counted(len(done.games), 'game')} is in {done.cache}.", as_json)
