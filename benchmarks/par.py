"""How short par is: beside the stored line, and beside the fewest moves where a file gives them.

Times are CPU time on one core, and include deciding the deal.
"""

import argparse
import csv
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median

from benchmarks.grading import winnable_deals
from dealpool.games import BASE_GAMES, Game, parse_game
from dealpool.games.cards import Card
from dealpool.games.moves import DEAL, Line
from dealpool.play.proving import prove
from dealpool.search.outcome import Effort


def lines_of(game: Game, deals: Sequence[Sequence[Card]], shortest: bool) -> list[Line]:
    return [
        prove(game, game.lay_out(cards), Effort(), shortest=shortest).line or () for cards in deals
    ]


def report(game: Game, deals: Sequence[Sequence[Card]]) -> list[Line]:
    lines_of(game, deals[:1], shortest=True)  # Loading kernels is no part of the cost.
    stored, started = lines_of(game, deals, shortest=False), time.process_time()
    pars = lines_of(game, deals, shortest=True)
    seconds = (time.process_time() - started) / len(deals)
    saved = median(1 - len(par) / len(line) for par, line in zip(pars, stored, strict=True))
    print(
        f"{game.name}: {len(deals)} deals, {seconds:.3f} s each; the median stored line has "
        f"{median(map(len, stored)):.0f} moves and par {median(map(len, pars)):.0f}; "
        f"the median saving is {saved:.1%}",
        flush=True,
    )
    return pars


def moves_without_turns(game: Game, cards: Sequence[Card], line: Line) -> int:
    """The length of a line, less each `deal` that only turns the waste over."""
    table, turns = game.lay_out(cards), 0
    for move in line:
        turns += move == DEAL and not table.stock
        game.play(table, move)
    return len(line) - turns


def report_file(path: Path, most: int) -> None:
    rows = defaultdict(list)
    with path.open(newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            game = parse_game(row["game"])
            rows[game].append((game.parse_deal(row["cards"]), int(row["fewest"])))
    for game, known in rows.items():
        pars = report(game, [cards for cards, _ in known[:most]])
        excess = [
            moves_without_turns(game, cards, par) / fewest - 1
            for (cards, fewest), par in zip(known, pars, strict=False)
        ]
        print(
            f"  over the fewest: median {median(excess):.1%}, mean {mean(excess):.1%}, "
            f"from {min(excess):.1%} to {max(excess):.1%}; {excess.count(0)} are the fewest"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=BASE_GAMES)
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--deals", type=int, default=150, help="of each game")
    parser.add_argument("--fewest", type=Path, metavar="TSV", help="with game, cards and fewest")
    options = parser.parse_args()
    if options.fewest:
        report_file(options.fewest, options.deals)
        return
    for game in map(parse_game, options.games):
        report(game, winnable_deals(game, options.seed, options.deals, Effort(budget=0.1))[0])


if __name__ == "__main__":
    main()
