"""`solve`, `hint` and `census`: asking the solver."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

import dealpool
from dealpool.blind.sight import Sight
from dealpool.deals.deal import dealt
from dealpool.games import DEFAULT_GAME, is_own, parse_game
from dealpool.play.asking import Question, ask
from dealpool.play.hinting import advise
from dealpool.play.proving import advice_when_undecided
from dealpool.play.replaying import position_of
from dealpool.play.solving import BLIND_ENGINE
from dealpool_cli import options
from dealpool_cli.exit_codes import WRONG
from dealpool_cli.output import console, counted, progress_bar, report, warn


def solve(
    file: Annotated[
        str | None,
        typer.Argument(metavar="[FILE]", help="Deals or positions. Default: standard input."),
    ] = None,
    game: options.Game = DEFAULT_GAME,
    shuffle: Annotated[
        str | None, typer.Option(metavar="NAME", help="pysolfc or microsoft, for game numbers.")
    ] = None,
    numbers: Annotated[
        str | None, typer.Option(metavar="LIST", help="Game numbers, such as 1-100,32000.")
    ] = None,
    layout: options.Layout = None,
    stock: options.Stock = None,
    shortest: Annotated[bool, typer.Option("--shortest", help="Look for short lines.")] = False,
    no_peek: options.NoPeek = False,
    engine: options.Engine = "auto",
    budget: options.Budget = 1.0,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
    _quiet: options.Quiet = False,
) -> None:
    """Give a verdict on each deal or position. Needs no pool.

    Example: dealpool solve --shuffle pysolfc --numbers 1-20
    """
    answers: Iterator[dealpool.Decision | dealpool.Rejection]
    if shuffle is not None and numbers is not None:
        options.refuse_together("--numbers", {"A file": file, "--layout": layout, "--stock": stock})
        answers = dealpool.solve_numbers(
            shuffle,
            numbers,
            game,
            engine=engine,
            budget=budget,
            shortest=shortest,
            jobs=jobs,
            no_peek=no_peek,
        )
    elif numbers is not None:
        raise dealpool.InputError(
            "Numbered deals need both, as in --shuffle pysolfc --numbers 1-100."
        )
    elif file is None and sys.stdin.isatty():
        raise dealpool.InputError("Name a file of deals, or - to type them in.")
    else:
        source = options.source_of(file or "-")
        answers = dealpool.solve_file(
            source,
            game,
            engine=engine,
            budget=budget,
            shortest=shortest,
            jobs=jobs,
            layout=layout,
            stock=stock,
            shuffle=shuffle,
            no_peek=no_peek,
        )
    has_bad_rows = False
    for place, answer in enumerate(answers, start=1):
        if isinstance(answer, dealpool.Rejection):
            has_bad_rows = True
            warn(answer)
        else:
            sentence = f"{answer.number or place}  {answer.verdict}  {_grounds(answer, budget)}"
            report(answer.record(), sentence, as_json)
    if has_bad_rows:
        raise typer.Exit(WRONG)


def _grounds(decision: dealpool.Decision, budget: float) -> str:
    """The text that follows a verdict: the winning line, or why none is given."""
    if decision.solution is None:
        if decision.engine == BLIND_ENGINE:
            return "Not won without peeking."
        game = decision.own_game or parse_game(decision.game)
        return decision.reason or advice_when_undecided(game, budget)
    if decision.shortest is None:
        return decision.solution or "The game is won."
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
    position: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Start from this position, or - for standard input."),
    ] = None,
    layout: options.Layout = None,
    stock: options.Stock = None,
    game: options.Game = DEFAULT_GAME,
    line: options.Line = None,
    no_peek: options.NoPeek = False,
    budget: options.Budget = 1.0,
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
        cards, game, solution = deal.cards, dealt(deal)[0], deal.solution
    elif isinstance(game, str) and is_own(game):
        from dealpool.pool import game_in

        with dealpool.Pool(db) as pool:
            game = game_in(pool, game)
    if cards is None and position is None:
        raise dealpool.InputError("Give a deal's id, its cards with --cards, or a --position.")
    if position == line == "-":
        raise dealpool.InputError("Only one of --position and --line can be standard input.")
    file = None if position is None else sys.stdin.buffer if position == "-" else Path(position)
    question = ask(cards, options.read_line(line or ""), game, file, layout, stock)
    answer = advise(question, solution, budget, no_peek)
    report(answer.record(), _advice(answer, advice_when_undecided(question.game, budget)), as_json)
    if not as_json:
        _draw(question)


def _draw(question: Question) -> None:
    """Draw the position that the hint is about, so that the user can see if it was misread."""
    from dealpool_cli.picture import draw_table

    game, terminal = question.game, console()
    table = Sight(game, question.table()).guess()  # Unknown cards are drawn face down anyway.
    terminal.print(f"\n{game.name}", style="bold")
    draw_table(terminal, game, position_of(game, table, len(question.moves)))


def _advice(answer: dealpool.Hint, undecided: str) -> str:
    """A hint in words. `undecided` is what to say if the search ran out of budget."""
    kept = answer.last_winnable
    if answer.verdict == "unknown" and answer.why:
        odds = (
            f"Play {answer.move}, with a chance of about {answer.chance:.0%}. "
            if answer.move
            else ""
        )
        return odds + answer.why
    if answer.verdict == "win" and answer.move and answer.why:
        return f"Still winnable: play {answer.move}. {answer.why}"
    if answer.verdict == "win":
        return f"Still winnable: play {answer.move}." if answer.move else "The game is won."
    if answer.suggestion:
        undecided = f"Try {answer.suggestion}, which is not proven to win. {undecided}"
    if kept is None:
        return (
            "Lost, with no earlier position proven winnable."
            if answer.verdict == "loss"
            else undecided
        )
    go_back = f"It can be won from {f'after move {kept}' if kept else 'the start'}."
    if answer.losing_move:
        return f"Lost by move {kept + 1} ({answer.losing_move}). {go_back}"
    return f"{'Lost.' if answer.verdict == 'loss' else undecided} {go_back}"


def census(
    deals: Annotated[int, typer.Option(metavar="N", help="How many shuffles to decide.")],
    game: options.Game = DEFAULT_GAME,
    seed: options.Seed = None,
    engine: options.Engine = "auto",
    budget: options.Budget = 1.0,
    checkpoint: Annotated[
        str | None, typer.Option(metavar="FILE", help="Keep the progress here, and go on from it.")
    ] = None,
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
            checkpoint=checkpoint,
        )
    sentence = (
        f"{found.game}: {found.won / found.deals:.3%} won, "
        f"95% interval {found.low:.3%} to {found.high:.3%}.\n"
        f"Of {counted(found.deals, 'shuffle')}, {found.won:,} won, {found.lost:,} lost, "
        f"{found.undecided:,} undecided; the referee replayed {counted(found.replayed, 'win')}."
    )
    report(found, sentence, as_json)
