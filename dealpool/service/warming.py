"""Compiling what hints will need while the server starts, so that no player waits for it."""

import math
from contextlib import closing, suppress
from functools import partial

from dealpool.errors import DealpoolError
from dealpool.parallel.worker import Worker, WorkerDiedError
from dealpool.play.hinting import hint
from dealpool.play.solving import solve
from dealpool.service.timed import within

_LEAST_BUDGET = 0.01


def warm_up(db: str | None) -> None:
    """In a process of low priority, which ends with this one. What it compiles is cached."""
    with suppress(WorkerDiedError), closing(Worker()) as worker:
        worker.call(partial(within, math.inf, partial(_ask_for_hints, db)))


def _ask_for_hints(db: str | None) -> None:
    from dealpool.pool import Pool

    deals = []
    # A pool or a game that cannot be used is reported to the player who asks for it.
    with suppress(DealpoolError), Pool(db) as pool:
        for figures in sorted(pool.stats().games, key=lambda figures: -figures.deals):
            with suppress(DealpoolError):
                deals.append(pool.fetch(figures.game))
    for deal in deals:
        with suppress(DealpoolError):
            solve(deal.cards, deal.game, budget=_LEAST_BUDGET)
            hint(deal.cards, "", deal.game, solution=deal.solution)
            hint(deal.cards, "", deal.game, no_peek=True)
