"""Fit the weights of a Spider's traits to self-play, and print them.

Each round plays new shuffles with the weights so far, and fits all the games played: a plan's
traits should give the odds that later plans and the result bear out (temporal differences, after
Sutton, 1988). To play many games, the planner thinks less than usual.
"""

import argparse
from collections.abc import Sequence

import numpy as np

from benchmarks.self_play import Played, play
from dealpool.blind.planner import MOST_TRAITS, PHASES, UNIT, Thought
from dealpool.families.spider import planning
from dealpool.families.spider.appraiser import WEIGHTS, appraiser
from dealpool.families.spider.traits import TRAITS
from dealpool.games import parse_game
from dealpool.games.shuffles import uniform_decks

_THOUGHT = Thought(positions=4_000, endings=12, positions_after=40, rounds=2, rounds_for_a_deal=3)
_STEPS = 12
_FREE = [TRAITS.index(name) for name in ("disorder", "always", "deals_left")]


def fit(games: Sequence[Played], trust: float = 0.9, stiffness: float = 600) -> np.ndarray:
    """Weights for each phase. They are pulled towards 0 and each other by the `stiffness`.

    A plan's target is the next plan's estimate, and by the share `trust` that plan's own target.
    """
    games = [game for game in games if len(game.phases)]
    traits = np.concatenate([game.traits for game in games])
    phases = np.concatenate([game.phases for game in games])
    to_go = np.concatenate([np.arange(len(game.phases))[::-1] for game in games])
    targets = np.concatenate([np.full(len(game.phases), float(game.is_won)) for game in games])
    rows = [np.flatnonzero(phases == phase) for phase in range(PHASES)]
    earlier = [np.flatnonzero(to_go == left) for left in range(1, to_go.max() + 1)]

    spread = traits.var(axis=0) + 1e-3
    spread[_FREE] = 1e-6
    apart = np.diff(np.eye(PHASES), axis=0)
    pull = stiffness * np.kron(np.eye(PHASES) / 3 + apart.T @ apart, np.diag(spread))
    weights, chances = np.zeros((PHASES, MOST_TRAITS)), np.empty(len(traits))
    for step in range(_STEPS):
        for phase, row in enumerate(rows):
            chances[row] = 1 / (1 + np.exp(-traits[row] @ weights[phase]))
        for row in earlier if step > _STEPS // 3 else ():  # At first the result is the target.
            targets[row] = (1 - trust) * chances[row + 1] + trust * targets[row + 1]
        slope, error = pull.copy(), -pull @ weights.ravel()
        for phase, row in enumerate(rows):  # a step of Newton's method
            own, these = slice(phase * MOST_TRAITS, (phase + 1) * MOST_TRAITS), traits[row]
            slope[own, own] += these.T * (chances[row] * (1 - chances[row])) @ these
            error[own] += these.T @ (targets[row] - chances[row])
        weights += np.linalg.solve(slope, error).reshape(weights.shape)
    return np.rint(UNIT * weights).astype(np.int64)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=parse_game)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--deals", type=int, default=3_000, help="in each round")
    parser.add_argument("--seed", default="fitting")
    options = parser.parse_args()
    game, deals, games = options.game, options.deals, []
    planner = planning.planner(game, planning.JUDGEMENTS[game.rules.suits], _THOUGHT)
    weights = WEIGHTS[appraiser(game).deck]
    for first in range(0, options.rounds * deals, deals):
        decks = uniform_decks(game, options.seed, first, first + deals).tolist()
        games += [play(planner, game, cards, weights) for cards in decks]
        print(f"won {np.mean([each.is_won for each in games[first:]]):.1%}", flush=True)
        weights = fit(games)
    for name, row in zip(TRAITS, weights.T.tolist(), strict=False):
        print(name, *row)


if __name__ == "__main__":
    main()
