"""`schedule`: the calendar of daily deals."""

from typing import Annotated, Any

import typer

import dealpool
from dealpool_cli import options
from dealpool_cli.output import counted, note, report


@options.with_filters
def schedule(
    context: typer.Context,
    start: Annotated[
        str | None, typer.Option("--from", metavar="DATE", help="The first date, or today.")
    ] = None,
    days: Annotated[int | None, typer.Option(metavar="N", help="How many days.")] = None,
    game: options.PoolGame = None,
    *,
    filters: dict[str, Any],
    ramp: Annotated[bool, typer.Option("--ramp", help="Rise from Monday to Sunday.")] = False,
    reserve: Annotated[
        bool,
        typer.Option(
            "--reserve/--no-reserve", help="Keep the deals out of draws until their date, or not."
        ),
    ] = True,
    no_repeats: Annotated[
        bool, typer.Option("--no-repeats", help="Fix nothing if a deal would come twice.")
    ] = False,
    pinned: Annotated[
        str | None, typer.Option("--set", metavar="ID", help="Pin this deal to the date.")
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Free the dates.")] = False,
    show: Annotated[bool, typer.Option("--list", help="Show the dates that are fixed.")] = False,
    db: options.Db = None,
    as_json: options.Json = False,
    _quiet: options.Quiet = False,
) -> None:
    """Fix daily deals ahead of time, or pin, clear or list them.

    Example: dealpool schedule --from today --days 365 --difficulty easy
    """
    filters |= {"ramp": ramp, "reserve": reserve, "no_repeats": no_repeats}
    with dealpool.Pool(db) as pool:
        calendar = pool.schedule(start, days, game, set=pinned, clear=clear, list=show, **filters)
    if clear:
        note(f"Freed {counted(len(calendar), 'day')}.")
    elif pinned is not None:
        options.note_other_game(context, game, *calendar.values())
    for date, deal in calendar.items():
        day = {"date": str(date), "game": deal.game, "difficulty": deal.difficulty, "id": deal.id}
        report(
            day | {"elo": deal.elo}, f"{date}  {deal.id}  {deal.difficulty or 'ungraded'}", as_json
        )
    if show and not calendar:
        note("None of these dates is fixed.")
