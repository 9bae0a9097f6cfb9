"""`verify`: auditing the pool, or judging a player's line."""

from collections import Counter
from typing import Annotated

import typer

import dealpool
from dealpool.deals.deal import dealt, game_of
from dealpool_cli import options
from dealpool_cli.exit_codes import NO
from dealpool_cli.output import counted, emit, progress_bar, report


def verify(
    context: typer.Context,
    ids: options.Ids = None,
    game: options.OnlyGame = None,
    deep: Annotated[
        bool,
        typer.Option("--deep", help="Also work out lengths, grades, labels and numbers again."),
    ] = False,
    repair: Annotated[
        bool, typer.Option("--repair", help="Mend faulty deals, or else set them aside.")
    ] = False,
    line: options.Line = None,
    budget: options.Budget = 1.0,
    jobs: options.Jobs = None,
    db: options.Db = None,
    as_json: options.Json = False,
    _quiet: options.Quiet = False,
) -> None:
    """Replay the stored solutions, or judge a player's line.

    Example: dealpool verify --deep
    """
    if line is not None:
        options.refuse_together("--line", {"--deep": deep, "--repair": repair})
        if not ids or len(ids) > 1:
            raise dealpool.InputError("--line is judged against one deal; give its id.")
        with dealpool.Pool(db) as pool:
            deal = pool.get(ids[0])
        options.note_other_game(context, game, deal)
        dealt(deal)  # A deal that cannot be laid out is no fault of the line.
        _judge(deal, options.read_line(line), as_json)
        return
    with dealpool.Pool(db) as pool, progress_bar("Verifying") as progress:
        audit = pool.verify(
            ids, game=game, deep=deep, repair=repair, budget=budget, jobs=jobs, progress=progress
        )
    if as_json:
        emit(audit)
    else:
        _print_audit(audit, repair)
    if len(audit.faults) > len(audit.mended):
        raise typer.Exit(NO)


def _print_audit(audit: "dealpool.Audit", repair: bool) -> None:
    cures = dict.fromkeys(audit.mended, " Mended.") | dict.fromkeys(audit.retired, " Retired.")
    for fault in audit.faults:
        print(f"{fault.id}: {fault.problem}{cures.get(fault.id, '')}")
    found = counted(len(audit.faults), "fault") if audit.faults else "no faults"
    if repair and audit.faults:
        found += f"; {len(audit.mended):,} mended, {len(audit.retired):,} retired"
    print(f"Checked {counted(audit.checked, 'deal')}: {found}.")
    examples = {deal.problem: deal.id for deal in reversed(audit.unchecked)}
    for problem, times in Counter(deal.problem for deal in audit.unchecked).items():
        print(f"Left alone {counted(times, 'deal')}, such as {examples[problem]}: {problem}")
    if audit.set_aside:
        print(f"Left out {counted(audit.set_aside, 'faulty deal')} that an earlier repair retired.")


def _judge(deal: dealpool.Deal, line: str, as_json: bool) -> None:
    """Report whether a player's line wins the deal, and exit with `NO` if it does not."""
    from dealpool.jobs.inspecting import unfinished

    try:
        position = dealpool.replay(deal.cards, line, game_of(deal))
        problem = None if position.won else unfinished(position.moves)
    except dealpool.IllegalMoveError as error:
        problem = str(error)
    faults = [{"id": deal.id, "problem": problem}] if problem else []
    report(
        {"checked": 1, "faults": faults, "won": not problem}, problem or "The line wins.", as_json
    )
    if problem:
        raise typer.Exit(NO)
