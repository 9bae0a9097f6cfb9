"""`fetch` and `export`: taking deals out."""

import os
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import dealpool
from dealpool_cli import options
from dealpool_cli.output import console, counted, emit, note, progress_bar, report


@options.with_filters
def fetch(
    context: typer.Context,
    deal_id: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="Default: a deal at random.")
    ] = None,
    game: options.PoolGame = None,
    *,
    filters: dict[str, Any],
    count: Annotated[int, typer.Option(metavar="N", help="How many distinct deals.")] = 1,
    player: Annotated[
        str | None, typer.Option(metavar="ID", help="A new deal for this player, by their skill.")
    ] = None,
    ramp: options.Ramp = False,
    after: Annotated[
        str | None, typer.Option(metavar="ID", help="The next deal in order of id: no repeats.")
    ] = None,
    daily: Annotated[bool, typer.Option("--daily", help="The deal of the day.")] = False,
    date: Annotated[
        str | None, typer.Option("--date", metavar="DATE", help="The deal of this day.")
    ] = None,
    timezone: Annotated[
        str | None, typer.Option(metavar="TZ", help="Where it is today. Default: UTC.")
    ] = None,
    shuffle: Annotated[
        str | None, typer.Option(metavar="NAME", help="The shuffle of --number.")
    ] = None,
    number: Annotated[
        str | None, typer.Option(metavar="N", help="The deal of this game number.")
    ] = None,
    solution: Annotated[bool, typer.Option("--solution", help="Show the winning line.")] = False,
    db: options.Db = None,
    as_json: options.Json = False,
    _quiet: options.Quiet = False,
) -> None:
    """Show winnable deals.

    One number for --win-rate draws among the nearest deals.

    Example: dealpool fetch --difficulty hard --solution
    """
    difficulty = filters.pop("difficulty", None)
    by_draw = {**options.as_flags(filters), "--ramp": ramp, "--after": after, "--count": count != 1}
    by_draw["--player"] = player
    by_date = {"--daily": daily, "--date": date, "--timezone": timezone}
    is_daily = daily or date is not None or timezone is not None
    by_number = {"--shuffle": shuffle, "--number": number}
    is_numbered = shuffle is not None or number is not None
    by_choice = {"--difficulty": difficulty, **by_draw, **by_date}
    if deal_id is not None:
        options.refuse_together("an id", by_choice | by_number)
    elif is_numbered:
        options.refuse_together("a game number", by_choice)
    elif is_daily:
        options.refuse_together("a daily deal", by_draw)
    with dealpool.Pool(db) as pool:
        if deal_id is not None:
            deals = [pool.get(deal_id)]
            options.note_other_game(context, game, deals[0])
        elif is_numbered:
            deals = [pool.fetch(game, shuffle=shuffle, number=number)]
        elif is_daily:
            deals = [pool.daily(game, difficulty=difficulty, date=date, timezone=timezone)]
        else:
            deals = pool.fetch_many(
                count, game, difficulty=difficulty, after=after, ramp=ramp, player=player, **filters
            )
    if as_json:
        for deal in deals:
            emit(deal.record(solution=solution))
    else:
        _draw_all(deals, solution)
    if len(deals) < count:
        note(f"The pool offers only {counted(len(deals), 'such deal')}.")


def _draw_all(deals: list[dealpool.Deal], solution: bool) -> None:
    from dealpool_cli.picture import draw

    terminal = console()
    for deal in deals:
        draw(terminal, deal, solution=solution)
        if deal is not deals[-1]:
            terminal.print()


@options.with_filters
def export(
    form: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="jsonl, csv, numbers, static, bundle or site. Default: csv for .csv, else jsonl.",
        ),
    ] = None,
    output: Annotated[
        str,
        typer.Option(metavar="PATH", help="A file, a folder for static or site, or - to print."),
    ] = "-",
    game: options.Games = None,
    *,
    filters: dict[str, Any],
    count: Annotated[int | None, typer.Option(metavar="N", help="At most this many.")] = None,
    ramp: options.Ramp = False,
    levels: Annotated[
        int | None, typer.Option(metavar="N", help="In a bundle or site: N equal levels, 2 to 20.")
    ] = None,
    campaign: Annotated[
        list[str] | None,
        typer.Option(metavar="LABEL", help="In a bundle or site: a campaign; may be repeated."),
    ] = None,
    solutions: Annotated[
        bool, typer.Option("--solutions", help="In a bundle: each deal's winning line.")
    ] = False,
    until: Annotated[
        str | None, typer.Option(metavar="DATE", help="Leave out the daily deals of later dates.")
    ] = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="A site's name.")] = None,
    theme: Annotated[
        str | None, typer.Option(metavar="FILE.css", help="A site's own style sheet.")
    ] = None,
    icon: Annotated[
        str | None, typer.Option(metavar="FILE", help="A site's icon: a square PNG, or an SVG.")
    ] = None,
    db: options.Db = None,
    as_json: options.Json = False,
    _quiet: options.Quiet = False,
) -> None:
    """Write the pool out.

    Example: dealpool export --format csv --output deals.csv
    """
    form = form or ("csv" if output.lower().endswith(".csv") else "jsonl")
    is_printed = output == "-"
    if is_printed and as_json and form.lower() != "jsonl":
        raise dealpool.InputError(
            f"With --json, a {form} export needs a file; name it with --output."
        )
    filters |= {"game": game, "count": count, "ramp": ramp, "solutions": solutions}
    filters |= {"levels": levels, "campaign": campaign or (), "until": until}
    filters |= {"title": title, "theme": theme, "icon": icon}
    with dealpool.Pool(db) as pool:
        if is_printed or _is_standard_output(output):  # where a summary would spoil the export
            pool.export(sys.stdout, form, **filters)
            return
        with progress_bar("Exporting") as progress:
            total = pool.export(output, form, progress=progress, **filters)
    report({"exported": total}, f"Exported {counted(total, 'deal')} to {output}.", as_json)


def _is_standard_output(path: str) -> bool:
    """Whether a path is another name for standard output, as `/dev/stdout` is."""
    try:
        return os.path.samestat(Path(path).stat(), os.fstat(sys.stdout.fileno()))
    except (OSError, ValueError):
        return False
