"""How many deals of each Spider are decided, and at what cost. Its seed is the census's.

The baseline is the beam as one sweep of a fixed width: 150, as in KPat's beam.
"""

import argparse
from functools import partial

from benchmarks.neighbours import measure
from benchmarks.one_width import OneWidth, StretchesOfOneWidth
from dealpool.families import solver_for
from dealpool.families.spider.driver import WORKSPACE, driver
from dealpool.families.spider.rules import ONE_SUIT
from dealpool.games import GAMES, Game
from dealpool.games.shuffles import uniform_decks
from dealpool.search.outcome import Effort
from dealpool.search.solver import Solver

_DEALS = {"spider1": 1_000, "spider2": 1_000, "spider4": 500, "spiderette": 5_000}
_BASELINE_WIDTH = 150
_BASELINE_POSITIONS = 40_000  # about one sweep


def baseline(game: Game) -> Solver:
    effort = (_BASELINE_WIDTH, _BASELINE_POSITIONS)
    if game.rules.suits == ONE_SUIT:
        door = solver_for(game).door
        return Solver(game, OneWidth(door.driver, *effort), door.workspace)
    return Solver(game, StretchesOfOneWidth(driver(game).rules, *effort), WORKSPACE)


def main() -> None:
    games = {name: game for name, game in GAMES.items() if game.base in _DEALS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=[*_DEALS])
    parser.add_argument("--deals", type=int, help=f"default: {_DEALS}")
    parser.add_argument("--seed", default="census")
    parser.add_argument("--budget", type=float, default=1.0)
    parser.add_argument("--baseline-deals", type=int, default=50)
    options = parser.parse_args()
    for game in (games[name] for name in options.games):
        decks = uniform_decks(game, options.seed, 0, options.deals or _DEALS[game.base]).tolist()
        solver, effort = solver_for(game), Effort(budget=options.budget)
        solver.decide(game.lay_out(decks[0]), Effort(budget=1e-5))  # loads the kernel
        measure("solver", game, decks, partial(solver.decide, effort=effort))
        few = decks[: options.baseline_deals]
        others = {f"a beam of {_BASELINE_WIDTH}": baseline(game)}
        if game.rules.suits == ONE_SUIT:
            others["the search for several suits"] = Solver(game, driver(game), WORKSPACE)
        for name, other in others.items():
            other.door.compile()
            measure(name, game, few, partial(other.decide, effort=effort))


if __name__ == "__main__":
    main()
