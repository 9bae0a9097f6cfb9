"""The search and CP-SAT against each other, with every win replayed. Exits 1 on a fault."""

import argparse
import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from dealpool.families import solver_for
from dealpool.families.scorpion.rules import CPSAT_ENGINE
from dealpool.games import Game, parse_game
from dealpool.games.cards import format_cards
from dealpool.games.shuffles import uniform_decks
from dealpool.search.outcome import SEARCH_ENGINE, Effort

BATCH = 64
ENGINES = (SEARCH_ENGINE, CPSAT_ENGINE)
FALSE_WIN = "false win"

Verdicts = tuple[str, ...]


def verdict_of(engine: str, game: Game, cards: list[int]) -> str:
    outcome = solver_for(game).decide(game.lay_out(cards), Effort(engine))
    is_false = outcome.line is not None and not game.wins(cards, outcome.line)
    return FALSE_WIN if is_false else outcome.verdict.value


def is_fault(verdicts: Verdicts) -> bool:
    return FALSE_WIN in verdicts or {*verdicts} == {"win", "loss"}


def check_batch(game: Game, seed: str, deals: int, start: int) -> Counter[Verdicts]:
    counts: Counter[Verdicts] = Counter()
    for cards in uniform_decks(game, seed, start, min(start + BATCH, deals)).tolist():
        verdicts = tuple(verdict_of(engine, game, cards) for engine in ENGINES)
        counts[verdicts] += 1
        if is_fault(verdicts):
            print(f"{game.name} {verdicts}: {format_cards(cards)}", flush=True)
    return counts


def cross_check(game: Game, seed: str, deals: int, jobs: int) -> int:
    with ProcessPoolExecutor(jobs) as workers:
        batches = workers.map(partial(check_batch, game, seed, deals), range(0, deals, BATCH))
        counts = sum(batches, Counter())
    faults = sum(count for verdicts, count in counts.items() if is_fault(verdicts))
    print(f"{game.name}, {deals:,} shuffles of seed {seed}: {faults} contradictions")
    for (search, cpsat), count in counts.most_common():
        print(f"  search {search:<8} CP-SAT {cpsat:<8}{count:>9,}", flush=True)
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="cross-check")
    parser.add_argument("--scorpion", type=int, default=100_000, metavar="DEALS")
    parser.add_argument("--wasp", type=int, default=2_000, metavar="DEALS")
    parser.add_argument("--house-rules", default="", metavar="RULES", help="such as stay-3x3")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    faults = 0
    for base, deals in (("scorpion", options.scorpion), ("wasp", options.wasp)):
        game = parse_game(f"{base} {options.house_rules}")
        faults += cross_check(game, options.seed, deals, options.jobs)
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
