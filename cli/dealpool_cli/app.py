"""The list of commands."""

from collections import Counter
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperOption

import dealpool
from dealpool_cli import (
    auditing,
    building,
    curating,
    database,
    demo,
    fetching,
    games,
    headings,
    results,
    scheduling,
    serve,
    shipping,
    solving,
    stats,
)
from dealpool_cli.output import note

# Repeating one of these gets no note: nobody expects both to count, and scripts override them.
_SETTINGS = {"db", "host", "port", "jobs", "workers"}


class Command(TyperCommand):
    """Groups its help, and says so when an option that takes one value is given several."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {title: [] for title in headings.IN_ORDER}
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                sections[headings.heading_of(parameter.opts[0])].append(record)
        for title, records in sections.items():
            if records:
                with formatter.section(title):
                    formatter.write_dl(records)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        *_, given = self.make_parser(ctx).parse_args(list(args))
        rest = super().parse_args(ctx, args)  # first, since it applies --quiet
        for option, times in Counter(given).items():
            takes_one = isinstance(option, TyperOption) and not (option.multiple or option.is_flag)
            if times > 1 and takes_one and option.name not in _SETTINGS:
                note(f"{option.opts[0]} is given {times} times, and only the last counts.")
        return rest


app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)

app.command(cls=Command)(demo.demo)
app.command(cls=Command)(building.generate)
app.command(cls=Command)(fetching.fetch)
app.command(cls=Command)(auditing.verify)
app.command(cls=Command)(curating.tag)
app.command(cls=Command)(solving.solve)
app.command(cls=Command)(solving.hint)
app.command("import", cls=Command)(building.import_)
app.command(cls=Command)(fetching.export)
app.command(cls=Command)(curating.retire)
app.command(cls=Command)(scheduling.schedule)
app.command(cls=Command)(stats.stats)
app.command(cls=Command)(games.games)
app.command(cls=Command)(solving.census)
app.command(cls=Command)(serve.serve)
app.command(cls=Command)(shipping.kit)
app.command("compile", cls=Command)(shipping.compile_)

learning = typer.Typer(help="Learn from players' results.", rich_markup_mode=None)
learning.command("import", cls=Command)(results.import_)
learning.command(cls=Command)(results.fit)
learning.command(cls=Command)(results.skill)
app.add_typer(learning, name="results")

db = typer.Typer(help="Upgrade, copy or sync a pool.", rich_markup_mode=None)
db.command(cls=Command)(database.upgrade)
db.command(cls=Command)(database.copy)
db.command(cls=Command)(database.sync)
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

    Example: dealpool demo
    """
