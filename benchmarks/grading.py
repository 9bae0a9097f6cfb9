"""Do the levels mean something, and what do they cost?

For winnable shuffles of each game: the share of each level, how well a second grading with other
random choices agrees, how often a differently built player wins, and the CPU time of a grade.
"""

import argparse
import random
import time
from collections.abc import Callable, Sequence
from itertools import count
from typing import TypeVar

import numpy as np

from benchmarks import other_player
from dealpool.deals.levels import Difficulty, Grade
from dealpool.families import family_of, ladder_for, solver_for
from dealpool.games import Game, parse_game
from dealpool.games.cards import Card
from dealpool.games.shuffles import uniform_decks
from dealpool.play.blind import blind_line
from dealpool.search.outcome import LOST, UNDECIDED, WON, Effort

Deal = Sequence[Card]
Result = TypeVar("Result")

_DEALS = {"scorpion": 10_000, "wasp": 5_000, "yukon": 2_000, "spider1": 2_000}
_OTHER_DEALS = 300
_BATCH = 250


def winnable_deals(game: Game, seed: str, wanted: int, effort: Effort) -> tuple[list[Deal], int]:
    """The first proven wins of a seed, and how many shuffles were left undecided on the way."""
    deals: list[Deal] = []
    undecided = 0
    starts = count(0, min(wanted, _BATCH))
    while len(deals) < wanted:
        start = next(starts)
        decks = uniform_decks(game, seed, start, start + min(wanted, _BATCH))
        verdicts = np.frombuffer(solver_for(game).screen(decks, effort).verdicts, np.uint8)
        deals += decks[verdicts == WON].tolist()
        undecided += int(np.sum(verdicts == UNDECIDED))
    return deals[:wanted], undecided


def timed(work: Callable[[Deal], Result], deals: Sequence[Deal]) -> tuple[list[Result], float]:
    """The results, and the CPU milliseconds for each."""
    started = time.process_time()
    results = [work(cards) for cards in deals]
    return results, 1000 * (time.process_time() - started) / max(len(deals), 1)


def rank_correlation(first: Sequence[Grade], second: Sequence[Grade]) -> float:
    """Spearman's, with tied ratings sharing their mean rank."""

    def ranks(grades: Sequence[Grade]) -> np.ndarray:
        ratings = [grade.rating for grade in grades]
        ties = np.bincount(ratings)
        return (np.cumsum(ties) - ties / 2)[ratings]

    return float(np.corrcoef(ranks(first), ranks(second))[0, 1])


def report(game: Game, seed: str, wanted: int, played: int, effort: Effort) -> None:
    deals, undecided = winnable_deals(game, seed, wanted, effort)
    ladder = ladder_for(game)
    ladder.grade(deals[0])  # Loading or compiling the players is not a part of a grade's cost.
    grades, cost = timed(ladder.grade, deals)
    again = [ladder.grade(cards, seed=1) for cards in deals]
    same = np.mean([a.difficulty == b.difficulty for a, b in zip(grades, again, strict=True)])
    quartiles = np.percentile([grade.rating for grade in grades], [25, 50, 75])
    print(f"{game.name}: {len(deals):,} winnable shuffles ({undecided:,} undecided passed over)")
    print(f"  a grade takes {cost:.2f} ms; the ratings' quartiles are {quartiles}")
    correlation = rank_correlation(grades, again)
    print(f"  second grading: same level {same:.1%}, rank correlation {correlation:.3f}")
    for level in Difficulty:
        alike = [
            cards for cards, grade in zip(deals, grades, strict=True) if grade.difficulty == level
        ]
        print(
            f"  {level:6} {len(alike) / len(deals):6.1%}",
            *_checks(game, alike[:played], effort),
            sep="; ",
        )


def _checks(game: Game, deals: Sequence[Deal], effort: Effort) -> list[str]:
    if not deals:
        return []
    dice = random.Random(0)

    def is_won(cards: Deal) -> bool:
        if game.rules.columns.carry == "suited-run" and len({*game.rules.suits}) > 1:
            # The other player never wins these.
            return blind_line(game, game.lay_out(cards)) is not None
        return other_player.wins(game, cards, dice)

    wins, cost = timed(is_won, deals)
    checks = [f"the other player wins {np.mean(wins):.1%} of {len(deals)} ({cost:.0f} ms a game)"]
    for label, held in family_of(game).labels(game).items():
        verdicts = solver_for(held).screen(np.array(deals, np.uint8), effort).verdicts
        lost, unknown = (verdicts.count(verdict) / len(deals) for verdict in (LOST, UNDECIDED))
        checks.append(f"{lost:.1%} are {label}, {unknown:.1%} undecided")
    return checks


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=[*_DEALS], help=f"default: {[*_DEALS]}")
    parser.add_argument("--seed", default="report", help="of the shuffles")
    parser.add_argument("--deals", type=int, help=f"winnable deals to grade; default: {_DEALS}")
    parser.add_argument("--played", type=int, default=200, help="deals checked at each level")
    parser.add_argument("--budget", type=float, default=1.0, help="of the solver")
    options = parser.parse_args()
    effort = Effort(budget=options.budget)
    for game in map(parse_game, options.games):
        report(
            game,
            options.seed,
            options.deals or _DEALS.get(game.base, _OTHER_DEALS),
            options.played,
            effort,
        )


if __name__ == "__main__":
    main()
