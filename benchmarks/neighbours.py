"""How many deals of Yukon are decided, and at what cost.

The baseline is the beam search at one fixed width, without the refuter that refutes Yukon deals.
"""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Callable

from benchmarks.one_width import OneWidth
from benchmarks.processes import peak_megabytes
from dealpool.families import solver_for
from dealpool.families.yukon.refuter import Refuter
from dealpool.families.yukon.search import YukonRules
from dealpool.games import Game, parse_game
from dealpool.games.shuffles import uniform_decks
from dealpool.games.table import Table
from dealpool.kernels.piles import Piles
from dealpool.kernels.records import dtype_of
from dealpool.search.beam import Beam
from dealpool.search.outcome import Effort, Outcome, Verdict
from dealpool.search.solver import Solver

_BASELINE_WIDTH = 1_000


def measure(
    name: str, game: Game, decks: list[list[int]], decide: Callable[[Table], Outcome]
) -> None:
    verdicts: Counter[Verdict] = Counter()
    seconds, lengths = [], []
    for deck in decks:
        started = time.process_time()
        outcome = decide(game.lay_out(deck))
        seconds.append(time.process_time() - started)
        verdicts[outcome.verdict] += 1
        if outcome.line is not None:
            if not game.wins(deck, outcome.line):
                raise SystemExit(f"The referee refuses a line of {name} for {deck}.")
            lengths.append(len(outcome.line))
    print(f"{game.name}, {name}: {len(decks):,} deals")
    print(
        f"  decided {1 - verdicts[Verdict.UNKNOWN] / len(decks):.2%}: "
        + ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in Verdict)
    )
    print(
        f"  CPU a deal: mean {1000 * statistics.mean(seconds):.2f} ms, "
        f"median {1000 * statistics.median(seconds):.2f} ms, most {max(seconds):.2f} s"
    )
    if lengths:
        print(f"  moves, all replayed: mean {statistics.mean(lengths):.1f}, most {max(lengths)}")
    print(f"  peak memory of the process so far: {peak_megabytes():.0f} MB")


def compare(game: Game, options: argparse.Namespace) -> None:
    decks = uniform_decks(game, options.seed, 0, options.deals).tolist()
    solver, effort = solver_for(game), Effort(budget=options.budget)
    for deck in decks[:20]:  # Loading and compiling kernels is no part of a deal's cost.
        solver.decide(game.lay_out(deck), Effort(budget=1e-5))
    measure("solver", game, decks, lambda table: solver.decide(table, effort))
    one_width = OneWidth(YukonRules(7), _BASELINE_WIDTH, options.baseline_positions)
    baseline = Solver(game, one_width, dtype_of(Beam[Piles, Refuter]))
    baseline.door.compile()
    measure(
        f"a beam of {_BASELINE_WIDTH:,} to {options.baseline_positions:,} positions",
        game,
        decks[: options.baseline_deals],
        lambda table: baseline.decide(table, effort),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1_000)
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--budget", type=float, default=1.0)
    parser.add_argument("--baseline-deals", type=int, default=100)
    parser.add_argument("--baseline-positions", type=int, default=100_000)
    compare(parse_game("yukon"), parser.parse_args())


if __name__ == "__main__":
    main()
