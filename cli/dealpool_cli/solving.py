"""`solve`, `hint` and `census`: asking the solver."""

import sys
from collections.abc import Iterator
from typing import Annotated

import typer

import dealpool
from dealpool.games import DEFAULT_GAME
from dealpool_cli import options
from dealpool_cli.exit_codes import WRONG
from dealpool_cli.output import counted, progress_bar, report, warn

_RAISE_BUDGET = "Undecided within the budget; raise it with --budget."


def solve(
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="A file of deals. Default: standard input."),
    ] = None,
    game: options.Game = DEFAULT_GAME,
    shuffle: Annotated[
        str | None, typer.Option(metavar="NAME", help="The shuffle of --numbers: pysolfc.")
    ] = None,
    numbers: Annotated[
        str | None, typer.Option(metavar="LIST", help="Game numbers, such as 1-100,32000.")
    ] = None,
    shortest: Annotated[bool, typer.Option("--shortest", help="Find shortest lines.")] = False,
    engine: options.Engine = "auto",
    budget: options.Budget = 1.0,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
    _quiet: options.Quiet = False,
) -> None:
    """Give a verdict on each deal. Needs no pool.

    Example: dealpool solve --shuffle pysolfc --numbers 1-20
    """
    answers: Iterator[dealpool.Decision | dealpool.Rejection]
    if shuffle is not None and numbers is not None:
        options.refuse_together("--numbers", {"A file": file})
        answers = dealpool.solve_numbers(
            shuffle, numbers, game, engine=engine, budget=budget, shortest=shortest, jobs=jobs
        )
    elif shuffle is not None or numbers is not None:
        raise dealpool.InputError(
            "Numbered deals need both, as in --shuffle pysolfc --numbers 1-100."
        )
    elif file is None and sys.stdin.isatty():
        raise dealpool.InputError("Name a file of deals, or - to type them in.")
    else:
        source = options.source_of(file or "-")
        answers = dealpool.solve_file(
            source, game, engine=engine, budget=budget, shortest=shortest, jobs=jobs
        )
    has_bad_rows = False
    for place, answer in enumerate(answers, start=1):
        if isinstance(answer, dealpool.Rejection):
            has_bad_rows = True
            warn(answer)
        else:
            sentence = f"{answer.number or place}  {answer.verdict}  {_grounds(answer)}"
            report(answer.record(), sentence, as_json)
    if has_bad_rows:
        raise typer.Exit(WRONG)


def _grounds(decision: dealpool.Decision) -> str:
    if decision.solution is None:
        return decision.reason or _RAISE_BUDGET
    if decision.shortest is None:
        return decision.solution
    claim = "shortest" if decision.shortest else "best found, not proven shortest"
    return f"{decision.solution}  # {counted(len(decision.solution.split()), 'move')}: {claim}"


def hint(
    context: typer.Context,
    deal_id: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="A deal in the pool.")
    ] = None,
    cards: Annotated[
        str | None, typer.Option(metavar="DEAL", help="A deal's cards, instead of an id.")
    ] = None,
    game: options.Game = DEFAULT_GAME,
    line: options.Line = None,
    budget: options.Budget = 1.0,
    jobs: Annotated[int | None, typer.Option(hidden=True)] = None,  # A hint needs only one.
    db: options.Db = None,
    as_json: options.Json = False,
    _quiet: options.Quiet = False,
) -> None:
    """Say whether a game in progress can still be won, and how.

    Example: dealpool hint sztxza2rr92ed --line "7H-7 deal"
    """
    solution = None
    if deal_id is not None:
        options.refuse_together("an id", {"--cards": cards})
        with dealpool.Pool(db) as pool:
            deal = pool.get(deal_id)
        options.note_other_game(context, game, deal)
        cards, game, solution = deal.cards, deal.game, deal.solution
    if cards is None:
        raise dealpool.InputError("Give a deal's id, or its cards with --cards.")
    answer = dealpool.hint(
        cards, options.read_line(line or ""), game, solution=solution, budget=budget
    )
    report(answer, _advice(answer), as_json)


def _advice(answer: dealpool.Hint) -> str:
    kept = answer.last_winnable
    if answer.verdict == "win":
        return f"Still winnable: play {answer.move}." if answer.move else "The game is won."
    if kept is None:
        return (
            "Lost, with no earlier position proven winnable."
            if answer.verdict == "loss"
            else _RAISE_BUDGET
        )
    go_back = f"It can be won from {f'after move {kept}' if kept else 'the start'}."
    if answer.losing_move:
        return f"Lost by move {kept + 1} ({answer.losing_move}). {go_back}"
    return f"{'Lost.' if answer.verdict == 'loss' else _RAISE_BUDGET} {go_back}"


def census(
    deals: Annotated[int, typer.Option(metavar="N", help="How many shuffles to decide.")],
    game: options.Game = DEFAULT_GAME,
    seed: options.Seed = None,
    engine: options.Engine = "auto",
    budget: options.Budget = 1.0,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    _quiet: options.Quiet = False,
) -> None:
    """Measure the share of shuffles that can be won. Needs no pool.

    Example: dealpool census --deals 100000 --seed 1
    """
    with progress_bar("Counting") as progress:
        found = dealpool.census(
            deals,
            game,
            seed=seed,
            engine=engine,
            budget=budget,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        )
    sentence = (
        f"{found.game}: {found.won / found.deals:.3%} won, "
        f"95% interval {found.low:.3%} to {found.high:.3%}.\n"
        f"Of {counted(found.deals, 'shuffle')}, {found.won:,} won, {found.lost:,} lost, "
        f"{found.undecided:,} undecided; the referee replayed {counted(found.replayed, 'win')}."
    )
    report(found, sentence, as_json)
