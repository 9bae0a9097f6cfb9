"""`generate` and `import`: adding deals."""

from typing import Annotated, Any

import typer

import dealpool
from dealpool_cli import options
from dealpool_cli.exit_codes import NO
from dealpool_cli.output import counted, note, progress_bar, report, warn


def generate(
    count: Annotated[
        int | None, typer.Option(metavar="N", help="Add this many new deals. Default: 100.")
    ] = None,
    fill: Annotated[
        int | None, typer.Option(metavar="N", help="Top up to this many unretired deals.")
    ] = None,
    game: options.PoolGame = None,
    difficulty: options.Difficulty = None,
    win_rate: options.WinRate = None,
    skill: options.Skill = None,
    rating: options.Rating = None,
    elo: options.Elo = None,
    fair: options.Fair = False,
    craft: Annotated[
        bool, typer.Option("--craft", help="Change each shuffle until it passes the filters.")
    ] = False,
    seed: options.Seed = None,
    shuffle: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="uniform, or the game numbers of pysolfc or microsoft, from --seed.",
        ),
    ] = "uniform",
    engine: options.Engine = "auto",
    budget: options.Budget = 1.0,
    no_grade: options.NoGrade = False,
    max_seconds: Annotated[
        float | None,
        typer.Option(metavar="T", help="Stop after this long, keeping what is stored."),
    ] = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    db: options.Db = None,
    as_json: options.Json = False,
    _quiet: options.Quiet = False,
) -> None:
    """Shuffle, solve, and store the winnable deals.

    Example: dealpool generate --count 1000 --game wasp
    """
    from dealpool.jobs.generating import GenerateInterrupted

    try:
        with dealpool.Pool(db, create=True) as pool, progress_bar("Generating") as progress:
            summary = pool.generate(
                count,
                game,
                fill=fill,
                difficulty=difficulty,
                rating=rating,
                elo=elo,
                win_rate=win_rate,
                skill=skill,
                fair=fair,
                craft=craft,
                seed=seed,
                shuffle=shuffle,
                grade=not no_grade,
                engine=engine,
                budget=budget,
                max_seconds=max_seconds,
                jobs=jobs,
                scheduler=scheduler,
                progress=progress,
            )
    except GenerateInterrupted as interruption:
        _report_generated(interruption.summary, craft, as_json)
        note("Interrupted; what was added is kept.")
        raise
    _report_generated(summary, craft, as_json)
    if not summary.complete:
        note("The time or the game numbers ran out before the count was reached.")


def _report_generated(summary: "dealpool.Generated", is_crafted: bool, as_json: bool) -> None:
    fates = f"{summary.won:,} won, {summary.lost:,} lost, {summary.undecided:,} undecided"
    if is_crafted:
        fates = f"{summary.won:,} crafted, {summary.undecided:,} given up"
    sentence = (
        f"Added {counted(summary.added, 'deal')} in {summary.seconds:.1f} s, from "
        f"{counted(summary.examined, 'shuffle')}: {fates}."
    )
    report(summary, sentence, as_json)


def import_(
    context: typer.Context,
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="Text, CSV, TSV or JSON, or - for standard input."),
    ] = None,
    starter: Annotated[
        bool, typer.Option("--starter", help="Load the deals that ship with dealpool.")
    ] = False,
    game: options.PoolGame = None,
    as_game: Annotated[
        Any, options.game_option("--as-game", "Prove the deals again under these rules.")
    ] = None,
    layout: options.Layout = None,
    stock: options.Stock = None,
    shuffle: Annotated[
        str | None, typer.Option(metavar="NAME", help="Read this shuffle's game numbers.")
    ] = None,
    no_grade: options.NoGrade = False,
    budget: options.Budget = 1.0,
    jobs: options.Jobs = None,
    db: options.Db = None,
    as_json: options.Json = False,
    _quiet: options.Quiet = False,
) -> None:
    """Store the winnable deals of a file.

    Example: dealpool import --starter
    """
    if starter:
        of_files = {"A file": file, "--layout": layout, "--stock": stock, "--shuffle": shuffle}
        options.refuse_together("--starter", {**of_files, "--no-grade": no_grade})
        if options.was_typed(context, "game"):
            note("--game is ignored with --starter, which has deals of several games.")
    elif file is None:
        raise dealpool.InputError("Name a file of deals, or - for standard input, or --starter.")
    with dealpool.Pool(db, create=True) as pool, progress_bar("Importing") as progress:
        if file is None:
            summary = pool.import_starter(
                as_game=as_game, budget=budget, jobs=jobs, progress=progress
            )
        else:
            summary = pool.import_file(
                options.source_of(file),
                game,
                as_game=as_game,
                grade=not no_grade,
                budget=budget,
                jobs=jobs,
                progress=progress,
                on_rejection=warn,
                layout=layout,
                stock=stock,
                shuffle=shuffle,
            )
    sentence = (
        f"Added {counted(summary.added, 'deal')}; {summary.duplicate:,} duplicate, "
        f"{summary.lost:,} lost, {summary.undecided:,} undecided, {summary.rejected:,} rejected."
    )
    report(summary, sentence, as_json)
    if summary.rejected:
        raise typer.Exit(NO)
