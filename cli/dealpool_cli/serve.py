"""`serve`."""

from typing import Annotated

import typer

from dealpool_cli import options
from dealpool_cli.output import note

Host = Annotated[
    str,
    typer.Option("--host", metavar="ADDRESS", help="Where to listen; 0.0.0.0 is every network."),
]
Port = Annotated[int, typer.Option("--port", metavar="PORT", help="0 takes any free port.")]
Workers = Annotated[int, typer.Option("--workers", metavar="N", help="Processes that serve.")]
Cors = Annotated[
    list[str] | None,
    typer.Option(
        "--cors", metavar="ORIGIN", help="Let pages from this origin, or *, call. Repeatable."
    ),
]
HideSolutions = Annotated[
    bool, typer.Option("--hide-solutions", help="Put solutions and hints behind DEALPOOL_TOKEN.")
]


def serve(
    db: options.Db = None,
    host: Host = "127.0.0.1",
    port: Port = 8000,
    workers: Workers = 1,
    cors: Cors = None,
    hide_solutions: HideSolutions = False,
    quiet: options.Quiet = False,
) -> None:
    """Serve the pool over HTTP, with a page on which to play its deals.

    Example: dealpool serve --cors https://example.com
    """
    from dealpool.service import server

    def announce(address: str) -> None:
        note(f"Serving the pool at {address} until Ctrl-C.")

    settings = server.Settings(db, tuple(cors or ()), hide_solutions, quiet)
    server.serve(settings, host, port, workers, announce)
