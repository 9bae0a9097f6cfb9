"""`results import`, `fit` and `skill`: learning from players."""

from typing import Annotated

import typer

import dealpool
from dealpool_cli import options
from dealpool_cli.exit_codes import NO
from dealpool_cli.output import counted, progress_bar, report, warn


def import_(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="CSV or JSON Lines, or - for standard input.")
    ],
    db: options.Db = None,
    as_json: options.Json = False,
    _quiet: options.Quiet = False,
) -> None:
    """Record players' results: id and won, and if known player, time and key.

    Example: dealpool results import results.csv
    """
    with dealpool.Pool(db) as pool, progress_bar("Importing") as progress:
        summary = pool.import_results(options.source_of(file), progress=progress, on_rejection=warn)
    sentence = (
        f"Added {counted(summary.added, 'result')}; {summary.duplicate:,} duplicate, "
        f"{summary.retries:,} not a first try, {summary.unknown:,} of unknown deals, "
        f"{summary.rejected:,} rejected."
    )
    report(summary, sentence, as_json)
    if summary.rejected:
        raise typer.Exit(NO)


def fit(
    relevel: Annotated[
        bool, typer.Option("--relevel", help="Set well-played deals' levels by their elo.")
    ] = False,
    db: options.Db = None,
    as_json: options.Json = False,
    _quiet: options.Quiet = False,
) -> None:
    """Work out each played deal's elo from all results.

    Example: dealpool results fit --relevel
    """
    with dealpool.Pool(db) as pool:
        games = pool.fit_results(relevel=relevel)
    if not games:
        raise dealpool.NotFoundError(
            "The pool has no results; add some with dealpool results import."
        )
    for fitted in games:
        report(fitted, _describe(fitted, relevel), as_json)


def skill(
    player: Annotated[str, typer.Argument(metavar="ID", help="As in the results.")],
    game: options.OnlyGame = None,
    db: options.Db = None,
    as_json: options.Json = False,
    _quiet: options.Quiet = False,
) -> None:
    """Show a player's skill: the elo of the deals that they win half of the time.

    Example: dealpool results skill p1 --game scorpion
    """
    with dealpool.Pool(db) as pool:
        skills = pool.skill(player, game)
    if not skills:
        raise dealpool.NotFoundError(
            "The pool has no results of that player; add some with dealpool results import."
        )
    for each in skills:
        report(each, f"{each.game}: {each.skill}, from {counted(each.plays, 'play')}.", as_json)


def _describe(fitted: "dealpool.Fitted", relevel: bool) -> str:
    moved = f"; {fitted.relevelled:,} changed level" if relevel else ""
    lines = [
        f"{fitted.game}: fitted {counted(fitted.deals, 'deal')} to "
        f"{counted(fitted.results, 'result')} of {counted(fitted.players, 'named player')}{moved}."
    ]
    if fitted.won_by_level:
        shares = ", ".join(f"{level} {won:.0%}" for level, won in fitted.won_by_level.items())
        lines.append(f"  Won, by simulated level: {shares}.")
    if fitted.concordance is not None:
        lines.append(
            f"  The simulated rating puts a loss above a win {fitted.concordance:.0%} of the time; "
            "a coin would 50%."
        )
    return "\n".join(lines)
