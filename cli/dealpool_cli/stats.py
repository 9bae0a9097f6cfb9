"""`stats`: what a pool holds."""

from typing import TYPE_CHECKING, Annotated

import typer

import dealpool
from dealpool_cli import options
from dealpool_cli.output import can_print, console, counted, emit, report

if TYPE_CHECKING:
    from rich.console import Console

    from dealpool.store.stats import GameStats

_LONGEST_BAR = 44


def stats(
    game: options.OnlyGame = None,
    runs: Annotated[
        bool, typer.Option("--runs", help="List the runs of generate instead.")
    ] = False,
    db: options.Db = None,
    as_json: options.Json = False,
    _quiet: options.Quiet = False,
) -> None:
    """Count deals by game, level and rating, and shuffles examined.

    Example: dealpool stats --game wasp
    """
    with dealpool.Pool(db) as pool:
        if runs:
            for run in pool.runs(game):
                report(run, _describe(run), as_json)
            return
        figures = pool.stats(game)
    if as_json:
        emit(figures)
    elif not figures.games:
        its, option = (f"{game} ", f" --game {game}") if game else ("", "")
        print(f"The pool has no {its}deals; add some with dealpool generate{option}.")
    else:
        terminal = console()
        for game_figures in figures.games:
            _draw(terminal, game_figures)


def _describe(run: "dealpool.Run") -> str:
    return (
        f"{run.started}  {run.game}  {run.shuffle} seed {run.seed}: {run.added:,} added, "
        f"{run.examined:,} examined, {run.won:,} won, {run.lost:,} lost, "
        f"{run.undecided:,} undecided ({run.versions})"
    )


def _draw(terminal: "Console", figures: "GameStats") -> None:
    from rich.text import Text

    from dealpool_cli.picture import level_style

    retired = f", and {figures.retired:,} retired" if figures.retired else ""
    terminal.print(f"{figures.game}: {counted(figures.deals, 'deal')}{retired}", style="bold")
    levels = (
        Text(f"{level} {count:,}", level_style(level))
        for level, count in figures.levels.items()
        if count or level in figures.ratings
    )
    terminal.print(Text("  ") + Text("   ").join(levels))
    _draw_ratings(terminal, figures.ratings)
    if figures.fair_share is not None:
        terminal.print(f"  {figures.fair:,} fair: {figures.fair_share:.0%} of those judged.")
    for calendar in figures.calendars:
        terminal.print(
            f"  Daily deals of {calendar.difficulty or 'any'} level end on {calendar.last_date}, "
            f"with {counted(calendar.unused, 'unused deal')} left."
        )
    if figures.examined:
        terminal.print(
            f"  {counted(figures.examined, 'shuffle')} examined: {figures.won:,} won, "
            f"{figures.lost:,} lost, {figures.undecided:,} undecided "
            f"({figures.undecided / figures.examined:.2%})."
        )
        terminal.print(
            f"  Up to {figures.lean:.2%} of the winnable ones were passed over as undecided."
            if figures.undecided
            else "  All were decided, so the solver has not leaned the pool toward easy deals."
        )
    terminal.print()


def _draw_ratings(terminal: "Console", ratings: dict[str, list[int]]) -> None:
    """Draw a bar for each band of ratings. `ratings` has each level's count in every band."""
    from rich.text import Text

    from dealpool.store.stats import RATING_BAND
    from dealpool_cli.picture import level_style

    bands = list(zip(*ratings.values(), strict=True))
    tallest = max(map(sum, bands))
    if not tallest:
        return
    block = "█" if can_print("█") else "#"
    terminal.print("\n  rating", style="dim")
    for index, counts in enumerate(bands):
        low = index * RATING_BAND
        high = low + RATING_BAND - (index < len(bands) - 1)
        bar = Text(f"  {low:>2}-{high:<3} ")
        for level, count in zip(ratings, counts, strict=True):
            bar.append(block * round(_LONGEST_BAR * count / tallest), level_style(level))
        terminal.print(bar.append(f" {sum(counts):,}"))
    terminal.print()
