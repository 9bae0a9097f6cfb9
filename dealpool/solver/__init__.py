"""Deciding deals. Each family of games has a module here that defines `SOLVER`."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from dealpool.games import Game

if TYPE_CHECKING:
    from dealpool.solver.base import Solver


@cache
def solver_for(game: Game) -> "Solver":
    solver: type[Solver] = import_module(f"{__name__}.{game.family}").SOLVER
    return solver(game)
