"""How long a Scorpion hint takes in a warm process, beside a plain replay of the same line."""

import argparse
import random
import time
from collections import Counter
from collections.abc import Iterator
from statistics import median, quantiles

import dealpool
from dealpool.games import GAMES
from dealpool.games.moves import format_line, parse_line

GAME = GAMES["scorpion"]


def games_in_progress(count: int) -> Iterator[tuple[str, str]]:
    """Winnable deals, each after part of its solution and then some careless moves."""
    chance = random.Random(1)
    decisions = dealpool.solve_numbers("pysolfc", range(1, 10**9), jobs=1)
    wins = (decision for decision in decisions if decision.solution)
    for _, win in zip(range(count), wins, strict=False):
        cards = GAME.parse_deal(win.cards)
        line = list(parse_line(win.solution or "")[: chance.choice((0, chance.randrange(45)))])
        for _ in range(chance.randrange(30)):
            if legal := GAME.legal_moves(GAME.replay(cards, line)):
                line.append(chance.choice(legal))
        yield win.cards, format_line(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hints", type=int, default=3_000)
    games = list(games_in_progress(parser.parse_args().hints))
    print(dict(Counter(dealpool.hint(*game).verdict for game in games)))  # also the warm-up
    for ask in (dealpool.hint, dealpool.replay):
        times = []
        for game in games:
            start = time.perf_counter()
            ask(*game)
            times.append(1e3 * (time.perf_counter() - start))
        print(
            f"{ask.__name__:<7} median {median(times):.2f} ms, "
            f"99th percentile {quantiles(times, n=100)[-1]:.2f} ms, slowest {max(times):.1f} ms"
        )


if __name__ == "__main__":
    main()
