"""`tag` and `retire`: choosing what players get."""

from typing import Annotated

import typer

import dealpool
from dealpool.deals.filters import Filter
from dealpool_cli import options
from dealpool_cli.output import counted, progress_bar, report

IdsFile = Annotated[
    str | None,
    typer.Option("--ids", metavar="FILE", help="Also this list's deals; - is standard input."),
]


def tag(
    ids: options.Ids = None,
    ids_file: IdsFile = None,
    game: options.OnlyGame = None,
    regrade: Annotated[
        bool, typer.Option("--regrade", help="Grade again even where the grade is current.")
    ] = False,
    detect: Annotated[
        str | None, typer.Option(metavar="LABEL", help="Work out early-stock, fair or par.")
    ] = None,
    set_difficulty: Annotated[
        str | None, typer.Option(metavar="LEVEL", help="Set a level that grading never changes.")
    ] = None,
    clear_difficulty: Annotated[
        bool, typer.Option("--clear-difficulty", help="Go back to the graded level.")
    ] = False,
    add: Annotated[
        list[str] | None, typer.Option(metavar="LABEL", help="Add a label; may be repeated.")
    ] = None,
    remove: Annotated[
        list[str] | None, typer.Option(metavar="LABEL", help="Remove a label; may be repeated.")
    ] = None,
    budget: options.Budget = 1.0,
    jobs: options.Jobs = None,
    db: options.Db = None,
    as_json: options.Json = False,
    _quiet: options.Quiet = False,
) -> None:
    """Grade deals that need it, or set levels and labels by hand.

    Example: dealpool tag --detect early-stock
    """
    if ids_file is not None:
        ids = [*(ids or ()), *_read_ids(ids_file)]
    if set_difficulty is not None or clear_difficulty or add or remove:
        options.refuse_together("a change by hand", {"--regrade": regrade, "--detect": detect})
        if not ids:
            raise dealpool.InputError("A change by hand needs the ids of the deals to change.")
        with dealpool.Pool(db) as pool:
            Filter.parse(game and pool.rules(game)).check_game(map(pool.get, ids))
            deals = pool.tag(
                ids,
                add=add or (),
                remove=remove or (),
                difficulty=set_difficulty,
                clear_difficulty=clear_difficulty,
            )
        for deal in deals:
            labels = f"tags: {', '.join(deal.tags)}" if deal.tags else "no tags"
            _report_deal(deal, f"{deal.id}  {deal.difficulty or 'ungraded'}  {labels}", as_json)
        return
    with dealpool.Pool(db) as pool:
        if detect is not None:
            with progress_bar("Detecting") as progress:
                found = pool.detect(
                    detect, ids, game=game, budget=budget, jobs=jobs, progress=progress
                )
            _report_tagged(found, f"Looked for {detect} in", "undecided or damaged", as_json)
        if regrade or detect is None:
            with progress_bar("Grading") as progress:
                graded = pool.grade(ids, game=game, regrade=regrade, jobs=jobs, progress=progress)
            _report_tagged(graded, "Graded", "damaged", as_json)


def _read_ids(file: str) -> list[str]:
    from dealpool.formats.id_lists import read_ids
    from dealpool.formats.text import opened

    with opened(options.source_of(file)) as text:
        return read_ids(text)


def _report_deal(deal: dealpool.Deal, sentence: str, as_json: bool) -> None:
    """As `report`, but the record is made only for `--json`, since a damaged deal has none."""
    report(deal.record() if as_json else None, sentence, as_json)


def _report_tagged(summary: "dealpool.Tagged", did: str, why_skipped: str, as_json: bool) -> None:
    """Print a summary. Its sentence starts with `did`, such as "Graded"."""
    skipped = f", {summary.skipped:,} skipped as {why_skipped}" if summary.skipped else ""
    sentence = f"{did} {counted(summary.examined, 'deal')}: {summary.changed:,} changed{skipped}."
    report(summary, sentence, as_json)


def retire(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="The deals to retire.")],
    undo: Annotated[bool, typer.Option("--undo", help="Offer the deals again.")] = False,
    db: options.Db = None,
    as_json: options.Json = False,
    _quiet: options.Quiet = False,
) -> None:
    """Stop offering deals; their ids still resolve.

    Example: dealpool retire sztxza2rr92ed
    """
    with dealpool.Pool(db) as pool:
        deals = pool.retire(ids, undo=undo)
    for deal in deals:
        _report_deal(deal, f"{deal.id} is {'on offer' if undo else 'retired'}.", as_json)
