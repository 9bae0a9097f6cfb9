"""The blind player: how often it wins, what it costs, and how true its chances are.

The baseline is the ladder's careful player on the same deals. Times are CPU time on one core.
`--peer` plays another program on the same deals too, such as a front end to lonelybot's `hop`.
"""

import argparse
import resource
import shlex
import subprocess
import time
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from benchmarks.grading import winnable_deals
from dealpool.families import blind_player_for, ladder_for
from dealpool.games import Game, parse_game
from dealpool.games.cards import Card, format_cards
from dealpool.games.shuffles import uniform_decks
from dealpool.jobs.census import wilson
from dealpool.play.blind import turns
from dealpool.search.outcome import Effort

_BANDS = (0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1)
_NEWTON_STEPS = 25
_PEERS_SECONDS = 60


class Played(NamedTuple):
    is_won: bool
    chances: list[tuple[float, int]]
    """Each chance that was given while cards were unseen, and the cards then in the stock."""
    seconds: list[float]
    """What each move would take as a hint."""


def play(game: Game, cards: Sequence[Card]) -> Played:
    table, chances, seconds, before = game.lay_out(cards), [], [], time.process_time()
    plan_left = 0
    for turn in turns(game, table):
        # A hint in the middle of a plan works the whole plan out again.
        seconds.append(seconds[-1] if plan_left else time.process_time() - before)
        plan_left = len(turn.rest) * (blind_player_for(game).longest_plan > 1)
        chances += [(turn.chance, len(table.stock))] * (turn.chance < 1)
        before = time.process_time()
    return Played(game.is_won(table), chances, seconds)


def careful_share(game: Game, cards: Sequence[Card]) -> float:
    _, (_, careful, _), _ = ladder_for(game).record(cards)
    return careful


def logistic_weights(terms: np.ndarray, results: np.ndarray) -> np.ndarray:
    """What each column of `terms` adds to the log odds of a win, by Newton's method."""
    weights = np.zeros(terms.shape[1])
    for _ in range(_NEWTON_STEPS):
        fitted = 1 / (1 + np.exp(-terms @ weights))
        slope = terms.T * (fitted * (1 - fitted)) @ terms
        weights += np.linalg.lstsq(slope, terms.T @ (results - fitted), rcond=None)[0]
    return weights


def report_chances(games: list[Played]) -> None:
    """Compare the chances with the results. Each correction that it prints should be near 1."""
    given = [(*moment, game.is_won) for game in games for moment in game.chances]
    chances, stocks, results = np.array(given).T
    for low, high in pairwise(_BANDS):
        if (band := (low <= chances) & (chances < high)).any():
            said, won = chances[band].mean(), results[band].mean()
            print(f"  said {said:6.1%}, won {won:6.1%}, on {band.mean():.0%} of the moves")
    chances = chances.clip(0.001, 0.999)
    terms = np.column_stack([np.ones_like(chances), np.log(chances / (1 - chances)), stocks])
    factor, power = logistic_weights(terms[:, :2], results)
    print(f"  the odds lack a factor of {np.exp(factor):.3g} and a power of {power:.3g}")
    factor, power, per_card = logistic_weights(terms, results)
    print(f"  or {np.exp(factor):.3g} and {power:.3g}, with {np.exp(per_card):.4f} a stock card")


def peer_wins(command: str, cards: Sequence[Card]) -> bool:
    """Whether the command, given the deal as its last argument, ends by printing `Solved`."""
    words = [*shlex.split(command), format_cards(cards)]
    try:
        return subprocess.check_output(words, timeout=_PEERS_SECONDS).split()[-1:] == [b"Solved"]
    except subprocess.TimeoutExpired:
        return False


def report_peer(command: str, deals: Sequence[Sequence[Card]], games: list[Played]) -> None:
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    pairs = Counter(
        (peer_wins(command, cards), ours.is_won) for cards, ours in zip(deals, games, strict=False)
    )
    cost = (resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before) / len(deals)
    print(
        f"  of the first {len(deals):,}, both won {pairs[True, True]}, only the peer "
        f"{pairs[True, False]} and only ours {pairs[False, True]}; it took {cost:.3f} s a game"
    )


def report(game: Game, deals: Sequence[Sequence[Card]], are_winnable: bool) -> list[Played]:
    play(game, deals[0][::-1])  # Loading kernels is no part of a game's cost.
    started = time.process_time()
    games = [play(game, cards) for cards in deals]
    cost, wins = (time.process_time() - started) / len(deals), sum(each.is_won for each in games)
    low, high = wilson(wins, len(deals))
    careful = np.mean([careful_share(game, cards) for cards in deals])
    slow = np.percentile([seconds for each in games for seconds in each.seconds], 99)
    print(
        f"{game.name}: won {wins / len(deals):.1%} ({low:.1%} to {high:.1%}) of {len(deals):,} "
        f"{'winnable deals' if are_winnable else 'shuffles'}; the careful player {careful:.1%}\n"
        f"  {cost:.3f} s a game; a hint's 99th percentile {slow:.3f} s",
        flush=True,
    )
    if not are_winnable and any(each.chances for each in games):  # A chance is of all shuffles.
        report_chances(games)
    return games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["scorpion", "klondike3"])
    parser.add_argument("--seed", default="census")
    parser.add_argument("--deals", type=int, default=1_000)
    parser.add_argument("--winnable", action="store_true", help="play only deals that can be won")
    parser.add_argument("--peer", metavar="COMMAND", help="it prints Solved last if it wins a deal")
    parser.add_argument("--peer-deals", type=int, default=100)
    options = parser.parse_args()
    for game in map(parse_game, options.games):
        if options.winnable:
            deals, _ = winnable_deals(game, options.seed, options.deals, Effort())
        else:
            deals = uniform_decks(game, options.seed, 0, options.deals).tolist()
        games = report(game, deals, options.winnable)
        if options.peer:
            report_peer(options.peer, deals[: options.peer_deals], games)


if __name__ == "__main__":
    main()
