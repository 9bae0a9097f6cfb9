"""Fitting a game's weights, by playing shuffles of a fixed seed.

It is an evolution strategy. Each generation nudges the weights at random in opposite ways, solves
the same few fresh deals with each, and moves towards the ways that took fewer positions. It counts
positions and never seconds, and uses only arithmetic that IEEE 754 fixes, so every machine agrees.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import count
from math import fsum, sqrt
from typing import NamedTuple

from dealpool.families.general.attempts import Tuning
from dealpool.families.general.disorder import Weights
from dealpool.families.general.driver import WORKSPACE, GeneralDriver
from dealpool.families.general.form import form_of
from dealpool.games import Game
from dealpool.games.shuffles import uniform_decks
from dealpool.search.call import DRAFT, Words, words_of
from dealpool.search.decide import decide
from dealpool.search.door import Door, ask
from dealpool.search.outcome import UNDECIDED, WON
from dealpool.search.taking_turns import Costs

USUAL_EFFORT = 9_000_000
"""How many positions a fit looks at."""

_SEED = "fitting"
_POSITIONS = 4_000  # of one attempt
_DEALS, _NUDGES = 6, 5  # of a generation
_MOST_GENERATIONS = 30  # for each usual effort, in a game that is won at once
_DEALS_TO_COMPARE = 24
_OVERHEAD = 30  # what an attempt costs besides its positions
_HIGHEST_ROOT = 11.0  # The weights are squares, so that a large one takes a larger nudge.


class _Attempt(NamedTuple):
    verdict: int
    positions: int
    nearest: int


class _Bench:
    """Makes attempts at one game's shuffles, and counts the positions that they take."""

    def __init__(self, game: Game) -> None:
        self._game, self._form, self.spent = game, form_of(game.rules), 0
        self._tables = self._shuffles()
        self._door = Door(decide, self._driver(Tuning()), WORKSPACE)

    def _shuffles(self) -> Iterator[Words]:
        for first in count(0, 64):
            for cards in uniform_decks(self._game, _SEED, first, first + 64).tolist():
                yield words_of(self._game.lay_out(cards))

    def _driver(self, tuning: Tuning) -> GeneralDriver:
        return GeneralDriver(self._form, tuning, tuning, _POSITIONS, _POSITIONS)

    def attempt(self, tuning: Tuning, table: Words) -> _Attempt:
        call = ask(table)
        call.fields["task"], call.fields["budget"] = DRAFT, 1.0
        verdict = self._door.run(call, self._driver(tuning))
        self.spent += int(call.fields["positions"]) + _OVERHEAD
        return _Attempt(verdict, int(call.fields["positions"]), int(call.fields["nearest"]))

    def deals(self, tuning: Tuning, wanted: int, until: int) -> list[Words]:
        """The next shuffles that are not soon lost, since no weights change what a loss costs."""
        tables: list[Words] = []
        while len(tables) < wanted and self.spent < until:
            if self.attempt(tuning, table := next(self._tables)).verdict in (WON, UNDECIDED):
                tables.append(table)
        return tables

    def cost(self, tuning: Tuning, tables: Sequence[Words]) -> float:
        """The mean logarithm of the positions taken, with more for a failure the less near."""
        attempts = [self.attempt(tuning, table) for table in tables]
        costs = [
            _log(positions + _OVERHEAD) if verdict == WON else _log(2 * _POSITIONS) + nearest / 30
            for verdict, positions, nearest in attempts
        ]
        return fsum(costs) / max(len(tables), 1)


def fit_tunings(game: Game, effort: int = USUAL_EFFORT) -> tuple[Tuning, Tuning]:
    """Two tunings that were fitted apart, the better one first."""
    bench, dice = _Bench(game), random.Random(0)
    generations = _MOST_GENERATIONS * effort // USUAL_EFFORT
    tunings = [_evolve(bench, dice, jumps, effort // 2, generations) for jumps in (False, True)]
    tables = bench.deals(tunings[0], _DEALS_TO_COMPARE, bench.spent + effort // 50)
    first, second = sorted(tunings, key=lambda tuning: bench.cost(tuning, tables))
    return first, second


def _evolve(
    bench: _Bench, dice: random.Random, jumps: bool, effort: int, generations: int
) -> Tuning:
    roots, start = [sqrt(number) for number in (*Tuning().weights, *Tuning().costs)], bench.spent

    def tuning(nudge: Sequence[float], size: float) -> Tuning:
        numbers = [round(root * root) for root in _moved(roots, nudge, size)]
        weights = len(Weights._fields)
        return Tuning(Weights(*numbers[:weights]), Costs(*numbers[weights:]), jumps)

    for generation in range(generations):
        done = max(generation / generations, (bench.spent - start) / effort)
        tables = bench.deals(tuning(roots, 0), _DEALS, start + effort)
        if not tables:
            break
        nudges = [[2 * dice.random() - 1 for _ in roots] for _ in range(_NUDGES)]
        gains = [
            bench.cost(tuning(n, -1), tables) - bench.cost(tuning(n, 1), tables) for n in nudges
        ]
        spread = sqrt(fsum([gain * gain for gain in gains]) / _NUDGES) + 0.05
        for gain, nudge in zip(gains, nudges, strict=True):
            roots = _moved(roots, nudge, gain / spread / _NUDGES * (1.3 - done))
    return tuning(roots, 0)


def _moved(roots: Sequence[float], nudge: Sequence[float], size: float) -> list[float]:
    moved = (root + size * way * (0.5 + root / 4) for root, way in zip(roots, nudge, strict=True))
    return [min(max(root, 0.0), _HIGHEST_ROOT) for root in moved]


def _log(number: int) -> float:
    """About the natural logarithm, by whole numbers alone."""
    return int(number**16).bit_length() / 23
