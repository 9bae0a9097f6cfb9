"""TriPeaks, Golf and Pyramid on one core, beside a peer on the same shuffles.

A peer is given `{game}` in its command. It reads one deal per line, and prints a line for each that
starts with win, loss or unknown.
"""

import argparse
import csv
import sys
import time
from pathlib import Path

import numpy as np

from benchmarks.processes import peak_megabytes
from benchmarks.solver import compare, report, time_rows
from dealpool.families import solver_for
from dealpool.games import Game, parse_game
from dealpool.games.shuffles import Decks
from dealpool.search.outcome import VERDICTS, Effort


def report_shortest(game: Game, decks: Decks) -> None:
    tables, solver = [game.lay_out(deck) for deck in decks.tolist()], solver_for(game)
    solver.shortening_door.compile()
    start = time.process_time()
    verdicts = [solver.shorten(table, Effort()).verdict.value for table in tables]
    report("shortest", verdicts, time.process_time() - start)


def report_file(game: Game, path: Path) -> None:
    decks = np.array([*map(game.parse_deal, path.read_text().splitlines())], np.uint8)
    print(f"{game.name}, the {len(decks):,} decks of {path.name}")
    solver_for(game).door.compile()
    start = time.process_time()
    verdicts = [VERDICTS[each].value for each in solver_for(game).screen(decks, Effort()).verdicts]
    report("dealpool", verdicts, time.process_time() - start)
    report_shortest(game, decks)


def check_par(path: Path) -> int:
    """How many rows' fewest moves we fail to match, with a proof.

    A row gives them as `fewest` or, in TriPeaks and Golf, by its winning `line`.
    """
    are_exact, seconds = [], 0.0
    with path.open(newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            game = parse_game(row["game"])
            if "fewest" in row or (game.rules.clear.by == "chain" and row["verdict"] == "win"):
                length = int(row.get("fewest") or len(row["line"].split()))
                cards, solver = game.parse_deal(row["cards"]), solver_for(game)
                solver.door.compile()
                solver.shortening_door.compile()
                start = time.process_time()
                best = solver.shorten(game.lay_out(cards), Effort())
                seconds += time.process_time() - start
                line = best.line or ()
                are_exact.append(best.shortest and len(line) == length and game.wins(cards, line))
    each = 1000 * seconds / max(len(are_exact), 1)
    print(f"  par is exact and proven for {sum(are_exact)} of {len(are_exact)}, in {each:.1f} ms")
    return are_exact.count(False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["tripeaks", "golf", "pyramid"])
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--deals", type=int, default=5_000, help="of each game")
    parser.add_argument("--peer", metavar="COMMAND")
    parser.add_argument("--decks", type=Path, help="also decide this file, of one deal per line")
    parser.add_argument("--labelled", type=Path, metavar="TSV", help="also check each row")
    parser.add_argument("--fewest", type=Path, metavar="TSV", help="also check each row's par")
    options = parser.parse_args()
    labelled = options.labelled
    contradictions = time_rows(labelled) + check_par(labelled) if labelled else 0
    contradictions += check_par(options.fewest) if options.fewest else 0
    for game in map(parse_game, options.games):
        peer = options.peer and options.peer.format(game=game.name)
        contradictions += compare(game, options.seed, options.deals, peer)
        if options.decks:
            report_file(game, options.decks)
    print(f"peak memory {peak_megabytes():.0f} MB")
    sys.exit(bool(contradictions))


if __name__ == "__main__":
    main()
