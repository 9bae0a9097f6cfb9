"""Are win rates true, and what does crafting cost?

For each fifth of the scale, and for 95 and more, deals are crafted, and a player who shares no code
with the grader plays them. It also plays plain shuffles. `--fit` prints the `Casual` that would
have foretold its wins best.
"""

import argparse
import random
import time
from itertools import combinations, product
from statistics import fmean

import numpy as np

from benchmarks import other_player
from benchmarks.grading import Deal, winnable_deals
from dealpool.deals.filters import Filter
from dealpool.deals.win_rates import win_rate
from dealpool.families import ladder_for, solver_for
from dealpool.games import Game, parse_game
from dealpool.games.cards import ACE, rank_of
from dealpool.games.shuffles import Shuffles
from dealpool.jobs.batch import Settings, solve_batch
from dealpool.jobs.crafting import neighbouring_places, tidy_pairs
from dealpool.search.outcome import Effort

_GAMES = "klondike1 klondike3 freecell tripeaks pyramid golf spider2"
_BANDS = ("0-19", "20-39", "40-59", "60-79", "80-100", "95-")
_TRIES = 3  # of the other player, at each deal
_STEPS = 20  # in which `--fit` divides the shares


def crafted(game: Game, band: str, seed: str, shuffles: int) -> tuple[list[Deal], float]:
    """The deals that so many shuffles give, and the CPU seconds for each."""
    wanted, start = Filter.parse(game, win_rate=band), time.process_time()
    settings = Settings(Shuffles(game, None, f"{seed} {band}"), Effort(), True, wanted, True)
    deals = [
        game.parse_deal(d.cards) for d in solve_batch(settings, range(shuffles)).deals.values()
    ]
    return deals, (time.process_time() - start) / max(1, len(deals))


def looks(game: Game, deals: list[Deal]) -> str:
    """What could give deals away: neighbours of the next rank, free aces, and a likeness."""
    places = neighbouring_places(game)
    tidy = fmean(tidy_pairs(cards, places) for cards in deals)
    tables = [game.lay_out(cards) for cards in deals]
    aces = fmean(sum(rank_of(c[-1]) == ACE for c in table.columns if c) for table in tables)
    alike = fmean(np.mean(np.equal(one, other)) for one, other in combinations(deals, 2))
    return f"{tidy:.1f} tidy pairs, {aces:.1f} aces on top, {alike:.1%} of the cards placed alike"


def best_casual(groups: list[list[tuple[list[float], float]]]) -> tuple[float, ...]:
    """The shares that leave the least squared error, over single deals and over groups of them."""
    arrays = [tuple(map(np.array, zip(*group, strict=True))) for group in groups if group]

    def error(casual: tuple[float, ...]) -> float:
        misses = [shares @ casual - won for shares, won in arrays]
        return sum(np.mean(each) ** 2 + np.mean(each**2) / 4 for each in misses)

    parts = (part for part in product(range(_STEPS + 1), repeat=3) if sum(part) == _STEPS)
    return min((tuple(each / _STEPS for each in part) for part in parts), key=error)


def report(game: Game, seed: str, shuffles: int, bands: list[str], fits: bool) -> None:
    ladder, dice = ladder_for(game), random.Random(seed)
    plain, _ = winnable_deals(game, seed, 2 * shuffles, Effort(budget=0.1))
    ladder.grade(plain[0]), solver_for(game).door.compile()
    groups = []
    print(f"{game.name}\n  shuffles: {looks(game, plain)}")
    for band in ("shuffles", *bands):
        deals, cost = (plain, 0.0) if band == "shuffles" else crafted(game, band, seed, shuffles)
        won = [fmean(other_player.wins(game, d, dice) for _ in range(_TRIES)) for d in deals]
        groups.append([(ladder.record(d)[1], share) for d, share in zip(deals, won, strict=True)])
        if not deals:
            print(f"  {band:>8}: out of reach")
            continue
        stated = fmean(win_rate(ladder.grade(cards).elo) for cards in deals)
        line = f"  {band:>8}: {len(deals)} deals, {cost:.2f} s each; stated {stated:.0f}%"
        how = f"; {looks(game, deals)}" if band == "95-" and len(deals) > 1 else ""
        print(f"{line}, won {fmean(won):.0%}{how}", flush=True)
    if fits:
        print(f"  Casual{best_casual(groups)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=_GAMES.split())
    parser.add_argument("--deals", type=int, default=40, help="shuffles crafted for each band")
    parser.add_argument("--bands", nargs="*", default=_BANDS)
    parser.add_argument("--fit", action="store_true")
    options = parser.parse_args()
    for game in map(parse_game, options.games):
        seed = "fitting" if options.fit else "report"
        report(game, seed, options.deals, options.bands, options.fit)


if __name__ == "__main__":
    main()
