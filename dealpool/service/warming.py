"""Compiling what hints will need while the server starts, so that no player waits for it."""

from contextlib import closing, suppress
from functools import partial

from dealpool.errors import DealpoolError
from dealpool.families import doors_of
from dealpool.parallel.worker import Worker, WorkerDiedError
from dealpool.service.priority import lower_priority
from dealpool.shipping.kit import build_modules, families_of


def warm_up(db: str | None) -> None:
    """Fill the cache, in a process of low priority that ends with this one."""
    with suppress(WorkerDiedError), closing(Worker()) as worker:
        worker.call(partial(_compile_for_hints, db))


def _compile_for_hints(db: str | None) -> None:
    """Compile for each game of the pool, starting with the one that has most deals."""
    from dealpool.pool import Pool, game_in

    lower_priority()
    # A pool that cannot be used is reported to the player who asks for it.
    games = []
    with suppress(DealpoolError), Pool(db) as pool:
        for figures in sorted(pool.stats().games, key=lambda figures: -figures.deals):
            games.append(game_in(pool, figures.game))
    with suppress(DealpoolError):
        for game in games:
            for door in doors_of(game).values():
                door.compile()
            list(build_modules(families_of(game)))
