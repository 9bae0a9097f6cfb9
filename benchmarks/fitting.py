"""Fit a set of weights by play, starting from those in the source, and print the new ones.

Each shuffle is played twice: with a random change to every weight, and with the opposite change.
The weights then move towards the changes that did better. Its seed is not the census's.
"""

import argparse
import math
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, cast

import numpy as np

from benchmarks.self_play import play
from dealpool.families import solver_for
from dealpool.families.freecell.position import read_position
from dealpool.families.freecell.search import ATTEMPTS, Attempt, FreeCellRules, FreeCellWork, begin
from dealpool.families.spider import planning
from dealpool.families.spider.appraiser import WEIGHTS, appraiser
from dealpool.games import Game, parse_game
from dealpool.games.cards import Card
from dealpool.games.shuffles import uniform_decks
from dealpool.search.best_first import go_on_with_attempt
from dealpool.search.call import Call
from dealpool.search.door import Door
from dealpool.search.outcome import Effort
from dealpool.search.solver import Solver

Score = Callable[[Any, Sequence[Card]], float]
"""How well a NamedTuple of weights does on one shuffle. More is better."""

_SHUFFLES_PER_ROUND = 100
_CHANGE = 0.25  # of a weight's size, as a standard deviation
_LEAST_CHANGE = 0.1  # the same, of the mean size of all the weights
_PACE = 3  # how far a round moves the weights; with 1 they stall far from the best
_PAR_BUDGET = 0.01  # Shuffles that are hard to decide are passed over.
_WIN_IN_CARDS = 15  # A game that turns up its last card counts as so many cards better.


def fit(weights: Any, score: Score, game: Game, seed: str, rounds: int) -> Any:
    """The mean of the weights over the later half of the rounds."""
    dice, centre, history = np.random.default_rng(0), np.array(weights, float), []

    def whole(values: np.ndarray) -> Any:
        return weights._make(map(round, values.tolist()))

    for first in range(0, rounds * _SHUFFLES_PER_ROUND, _SHUFFLES_PER_ROUND):
        decks = uniform_decks(game, seed, first, first + _SHUFFLES_PER_ROUND).tolist()
        sizes = _CHANGE * abs(centre) + _LEAST_CHANGE * abs(centre).mean()
        changes = sizes * dice.standard_normal((len(decks), len(centre)))
        scores = np.array(
            [
                (score(whole(centre + change), cards), score(whole(centre - change), cards))
                for change, cards in zip(changes, decks, strict=True)
            ]
        )
        leads = scores[:, 0] - scores[:, 1]
        centre = centre + _PACE * leads @ changes / (len(decks) * (leads.std() or 1))
        history.append(centre)
        print(f"{scores.mean():8.2f}", *whole(centre), flush=True)
    return whole(np.mean(history[rounds // 2 :], axis=0))


def planner(game: Game, positions: int) -> tuple[Any, Score]:
    """A Spider's blind judgement. To play many games, the planner thinks less than usual."""
    thought = planning.Thought(positions, endings=3, positions_after=positions // 100)
    weights = WEIGHTS[appraiser(game).deck]

    def score(judgement: Any, cards: Sequence[Card]) -> float:
        left = play(planning.planner(game, judgement, thought), game, cards, weights).unseen
        return -left if left else _WIN_IN_CARDS

    return planning.JUDGEMENTS[game.rules.suits], score


def par(game: Game, positions: int) -> tuple[Any, Score]:
    """The disorder of the search for a short line."""
    solver = solver_for(game)
    door = cast(Door, solver.shortening_door)

    def score(weights: Any, cards: Sequence[Card]) -> float:
        rules = door.driver.rules._replace(weights=weights)
        driver = door.driver._replace(rules=rules, usual_positions=round(positions / _PAR_BUDGET))
        solver.shortening_door = replace(door, driver=driver)
        return -len(solver.shorten(game.lay_out(cards), Effort(budget=_PAR_BUDGET)).line or ())

    return door.driver.rules.weights, score


def spider(game: Game, positions: int) -> tuple[Any, Score]:
    """The disorder by which the Spiders of several suits are solved."""
    driver = solver_for(game).door.driver
    driver = driver._replace(budgets=driver.budgets._replace(opening=positions))

    def with_weights(weights: Any) -> Any:
        return driver._replace(rules=driver.rules._replace(weights=weights))

    return driver.rules.weights, partial(_speed, game, with_weights)


def klondike(game: Game, positions: int) -> tuple[Any, Score]:
    """The scores by which Klondike's search orders its choices."""
    driver = solver_for(game).door.driver

    def with_scores(scores: Any) -> Any:
        return driver._replace(tree=driver.tree._replace(scores=scores._replace(jitter=0)))

    return driver.tree.scores, partial(_speed, game, with_scores)


def freecell(game: Game, positions: int, attempt: int) -> tuple[Any, Score]:
    """The weights of one of FreeCell's attempts, made alone."""

    def with_weights(weights: Any) -> Any:
        alone = ATTEMPTS[attempt]._replace(weights=weights, limit=positions)
        return _OneAttempt(alone, solver_for(game).door.driver.cells)

    return ATTEMPTS[attempt].weights, partial(_speed, game, with_weights)


class _OneAttempt(NamedTuple):
    attempt: Attempt
    cells: int

    def set_out(self, call: Call, work: FreeCellWork) -> None:
        read_position(work.main.root, call.table, self.cells)
        begin(work.main, self.attempt, self.attempt.limit, 0)

    def search(self, call: Call, work: FreeCellWork) -> int:
        return go_on_with_attempt(FreeCellRules(self.attempt.weights, 0), work.main, call)

    def finish(self, call: Call, work: FreeCellWork) -> None:
        pass


def _speed(game: Game, driver: Callable[[Any], Any], weights: Any, cards: Sequence[Card]) -> float:
    solver = Solver(game, driver(weights), solver_for(game).door.workspace)
    solver.door.compile()
    started = time.process_time()
    solver.screen(np.array([cards], np.uint8), Effort())
    return -math.log(time.process_time() - started)


_SUBJECTS = {"planner": planner, "par": par, "spider": spider, "klondike": klondike} | {
    f"freecell{index + 1}": partial(freecell, attempt=index) for index in range(4)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", choices=_SUBJECTS)
    parser.add_argument("game", type=parse_game)
    parser.add_argument("--rounds", type=int, default=60, help=f"of {_SHUFFLES_PER_ROUND} shuffles")
    parser.add_argument("--positions", type=int, default=1_000, help="for a plan or a search")
    parser.add_argument("--seed", default="fitting")
    options = parser.parse_args()
    weights, score = _SUBJECTS[options.weights](options.game, options.positions)
    print(fit(weights, score, options.game, options.seed, options.rounds))


if __name__ == "__main__":
    main()
