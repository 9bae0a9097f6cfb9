"""Klondike on one core, beside a peer on the same shuffles, and the length of its lines.

A peer is given `{draw}` in its command. It reads one deal per line, and prints a line for each that
starts with win, loss or unknown.
"""

import argparse
import statistics
import sys
import time

from benchmarks.processes import peak_megabytes
from benchmarks.solver import compare
from dealpool.families import solver_for
from dealpool.games import Game, variants_of
from dealpool.games.shuffles import uniform_decks
from dealpool.search.outcome import Effort


def report_lines(game: Game, seed: str, deals: int) -> None:
    """The whole cost of `decide`, which also makes each win's line short."""
    decks, solver = uniform_decks(game, seed, 0, deals).tolist(), solver_for(game)
    start = time.process_time()
    lines = [solver.decide(game.lay_out(deck), Effort()).line for deck in decks]
    seconds = time.process_time() - start
    if not all(game.wins(deck, line) for deck, line in zip(decks, lines, strict=True) if line):
        sys.exit("The referee refuses a line.")
    lengths = [len(line) for line in lines if line]
    print(
        f"  with every line made short: {1e6 * seconds / deals:,.1f} µs a deal; "
        f"median {statistics.median(lengths):.0f} moves, most {max(lengths)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--deals", type=int, default=5_000, help="of each draw")
    parser.add_argument("--limited", type=int, default=1_000, help="deals of each limit on passes")
    parser.add_argument("--peer", metavar="COMMAND")
    options = parser.parse_args()
    contradictions = 0
    games = (variants_of("klondike1") | variants_of("klondike3")).values()
    for game in (game for game in games if game.rules.foundations.come_back):
        if game.rules.stock.passes is None:
            peer = options.peer and options.peer.format(draw=game.rules.stock.draw)
            contradictions += compare(game, options.seed, options.deals, peer)
            report_lines(game, options.seed, options.deals)
        elif options.limited:
            compare(game, options.seed, options.limited, None)
    print(f"peak memory {peak_megabytes():.0f} MB")
    sys.exit(bool(contradictions))


if __name__ == "__main__":
    main()
