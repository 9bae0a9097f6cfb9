"""The list of commands."""

from typing import Annotated

import typer

import dealpool
from dealpool_cli import auditing, building, curating, database, fetching, serve, solving, stats

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)

app.command()(building.generate)
app.command()(fetching.fetch)
app.command()(auditing.verify)
app.command()(curating.tag)
app.command()(solving.solve)
app.command()(solving.hint)
app.command("import")(building.import_)
app.command()(fetching.export)
app.command()(curating.retire)
app.command()(curating.schedule)
app.command()(stats.stats)
app.command()(solving.census)
app.command()(serve.serve)

db = typer.Typer(help="Upgrade or copy a pool.", rich_markup_mode=None)
db.command()(database.upgrade)
db.command()(database.copy)
app.add_typer(db, name="db")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"dealpool {dealpool.__version__}")
        raise typer.Exit


@app.callback()
def root(
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """A curated pool of solitaire deals that are proven winnable.

    Example: dealpool generate && dealpool fetch --solution
    """
