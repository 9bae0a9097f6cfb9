"""Filling the cache of compiled code ahead of time, so that no later command has to."""

import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from dealpool.errors import InputError
from dealpool.families import doors_of, family_of, ladder_for, solver_for
from dealpool.games import GAMES, AnyGame, Game, is_own, parse_games
from dealpool.parallel import count_jobs
from dealpool.parallel.local import Processes
from dealpool.progress import Progress, silent
from dealpool.search.outcome import SEARCH_ENGINE, Outcome, Verdict
from dealpool.shipping.kit import build_modules

_ANY_PROCESSOR = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}


@dataclass(frozen=True)
class Compiled:
    """What `compile` filled the cache with."""

    games: list[str]
    """The base games. Each was compiled with all of its house rules."""
    cache: str
    """The cache's folder."""


def compile(
    games: AnyGame | Iterable[AnyGame] = (),
    *,
    portable: bool = False,
    jobs: int | None = None,
    progress: Progress = silent,
) -> Compiled:
    """Compile all that these games need, or else all games: solvers, graders and WebAssembly.

    With `portable` the code runs on any processor of this architecture, a little more slowly.
    """
    from dealpool.kernels.cache import cache_folders

    named = parse_games(games)
    bases = {game.base for game in named}
    chosen = [game for game in GAMES.values() if not bases or game.base in bases]
    chosen += (game for game in named if is_own(game.name))
    executor = Processes(count_jobs(jobs))
    if (cache := cache_folders().writable) is None:
        raise InputError(
            "Compiled code cannot be kept; set DEALPOOL_CACHE to a folder that only you can write."
        )
    families = defaultdict(list)
    for game in chosen:
        families[family_of(game).name].append(game)
    try:
        tasks = [executor.submit(partial(_compile, *each, portable)) for each in families.items()]
        for done, task in enumerate(tasks):
            progress(done, len(tasks))
            executor.result(task)
    finally:
        executor.shutdown()
    return Compiled(sorted({game.base for game in chosen}), str(cache))


def compile_game(game: Game) -> None:
    """Load or compile every kernel that a command may call for this game."""
    solver = solver_for(game)
    for door in filter(None, (*doors_of(game).values(), solver.shortening_door)):
        door.compile()
    solver.explain(game.lay_out(game.deck), Outcome(Verdict.LOSS, SEARCH_ENGINE))
    ladder_for(game).grade(game.deck)


def _compile(family: str, games: list[Game], portable: bool) -> None:
    """Compile one family's games. It needs a worker: Numba picks its target CPU on import."""
    from dealpool.kernels import cache

    cache.insist()
    if portable:
        os.environ.update(_ANY_PROCESSOR)
    for game in games:
        compile_game(game)
    list(build_modules([family], must_be_cached=True))
