"""`demo`: a first pool and a first deal, in one command that any shell can run."""

import dealpool
from dealpool.deals.win_rates import USUAL_WIN_RATE
from dealpool_cli import options
from dealpool_cli.output import console, counted, emit, note, progress_bar

_DEALS = 100


def demo(
    game: options.Game = "klondike3",
    db: options.Db = None,
    as_json: options.Json = False,
    _quiet: options.Quiet = False,
) -> None:
    """Fill a pool to 100 deals, and show one with its solution.

    Example: dealpool demo --game freecell
    """
    from dealpool_cli.picture import draw

    with dealpool.Pool(db, create=True) as pool:
        with progress_bar("Generating") as progress:
            summary = pool.generate(game=game, fill=_DEALS, progress=progress)
        deal = pool.fetch(game, win_rate=USUAL_WIN_RATE)
    note(f"Added {counted(summary.added, 'deal')} to the pool.")
    if as_json:
        emit(deal.record(solution=True))
    else:
        draw(console(), deal, solution=True)
