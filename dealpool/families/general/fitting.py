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
_SHUFFLES_AT_ONCE = 64
_DISTANCE_PER_COST = 30  # A failure costs 1 more for each so much that it stays from a win.
_EFFORT_PER_COMPARISON = 50  # One part in so many may go to finding the deals to compare on.
_LEAST_SPREAD = 0.05  # added to the gains' spread, which they are divided by and which may be 0
_FIRST_STRIDE = 1.3  # how far the weights move at first; it falls by 1 over the fit


class _Attempt(NamedTuple):
    verdict: int  # `WON`, `LOST` or `UNDECIDED`
    positions: int  # how many it looked at
    nearest: int  # if it is undecided, the least `distance_of` that it came to


class _Bench:
    """Makes attempts at one game's shuffles, and counts the positions that they take."""

    def __init__(self, game: Game) -> None:
        self._game, self._form, self.spent = game, form_of(game.rules), 0
        self._tables = self._shuffles()
        self._door = Door(decide, self._driver(Tuning()), WORKSPACE)

    def _shuffles(self) -> Iterator[Words]:
        """The openings of the fixed seed's shuffles, without end."""
        for first in count(0, _SHUFFLES_AT_ONCE):
            decks = uniform_decks(self._game, _SEED, first, first + _SHUFFLES_AT_ONCE)
            for cards in decks.tolist():
                yield words_of(self._game.lay_out(cards))

    def _driver(self, tuning: Tuning) -> GeneralDriver:
        """A driver with only this tuning, whose first attempt may take its whole budget."""
        return GeneralDriver(self._form, tuning, tuning, _POSITIONS, _POSITIONS)

    def attempt(self, tuning: Tuning, table: Words) -> _Attempt:
        """Search an opening briefly with a tuning, and add the positions taken to `spent`."""
        call = ask(table)
        call.fields["task"], call.fields["budget"] = DRAFT, 1.0
        verdict = self._door.run(call, self._driver(tuning))
        self.spent += int(call.fields["positions"]) + _OVERHEAD
        return _Attempt(verdict, int(call.fields["positions"]), int(call.fields["nearest"]))

    def deals(self, tuning: Tuning, wanted: int, until: int) -> list[Words]:
        """The next shuffles that are not soon lost, since no weights change what a loss costs.

        It gives fewer than `wanted` if `spent` reaches `until` first.
        """
        tables: list[Words] = []
        while len(tables) < wanted and self.spent < until:
            if self.attempt(tuning, table := next(self._tables)).verdict in (WON, UNDECIDED):
                tables.append(table)
        return tables

    def cost(self, tuning: Tuning, tables: Sequence[Words]) -> float:
        """How badly a tuning does on these openings: the mean logarithm of the positions taken.

        A failure counts as twice the positions allowed, and more the further it stays from a win.
        """
        attempts = [self.attempt(tuning, table) for table in tables]
        costs = [
            _log(positions + _OVERHEAD)
            if verdict == WON
            else _log(2 * _POSITIONS) + nearest / _DISTANCE_PER_COST
            for verdict, positions, nearest in attempts
        ]
        return fsum(costs) / max(len(tables), 1)


def fit_tunings(game: Game, effort: int = USUAL_EFFORT) -> tuple[Tuning, Tuning]:
    """Two tunings that were fitted apart, with and without `jumps`, the better one first."""
    bench, dice = _Bench(game), random.Random(0)
    generations = _MOST_GENERATIONS * effort // USUAL_EFFORT
    tunings = [_evolve(bench, dice, jumps, effort // 2, generations) for jumps in (False, True)]
    tables = bench.deals(
        tunings[0], _DEALS_TO_COMPARE, bench.spent + effort // _EFFORT_PER_COMPARISON
    )
    first, second = sorted(tunings, key=lambda tuning: bench.cost(tuning, tables))
    return first, second


def _evolve(
    bench: _Bench, dice: random.Random, jumps: bool, effort: int, generations: int
) -> Tuning:
    """Improve the usual tuning, until `effort` positions or the `generations` are spent.

    `roots` has the square root of each weight and cost. A *nudge* is a random direction for them,
    and its *gain* is how much less it costs to go that way than the opposite one.
    """
    roots, start = [sqrt(number) for number in (*Tuning().weights, *Tuning().costs)], bench.spent

    def tuning(nudge: Sequence[float], size: float) -> Tuning:
        """The tuning of the roots, once they are moved by `size` times the nudge."""
        numbers = [round(root * root) for root in _moved(roots, nudge, size)]
        weights = len(Weights._fields)
        return Tuning(Weights(*numbers[:weights]), Costs(*numbers[weights:]), jumps)

    for generation in range(generations):
        done = max(generation / generations, (bench.spent - start) / effort)  # from 0 to 1
        tables = bench.deals(tuning(roots, 0), _DEALS, start + effort)
        if not tables:
            break
        nudges = [[2 * dice.random() - 1 for _ in roots] for _ in range(_NUDGES)]
        gains = [
            bench.cost(tuning(n, -1), tables) - bench.cost(tuning(n, 1), tables) for n in nudges
        ]
        spread = sqrt(fsum([gain * gain for gain in gains]) / _NUDGES) + _LEAST_SPREAD
        for gain, nudge in zip(gains, nudges, strict=True):
            roots = _moved(roots, nudge, gain / spread / _NUDGES * (_FIRST_STRIDE - done))
    return tuning(roots, 0)


def _moved(roots: Sequence[float], nudge: Sequence[float], size: float) -> list[float]:
    """The roots after a move of `size` times the nudge, held from 0 to `_HIGHEST_ROOT`.

    A root of 0 moves half that far, and a larger one further: a quarter more for each 1.
    """
    moved = (root + size * way * (0.5 + root / 4) for root, way in zip(roots, nudge, strict=True))
    return [min(max(root, 0.0), _HIGHEST_ROOT) for root in moved]


def _log(number: int) -> float:
    """About the natural logarithm, by whole numbers alone, so that every machine agrees.

    The 16th power has 16 times the bits of the number, and 16 / 23 is about the logarithm of 2.
    """
    return int(number**16).bit_length() / 23
