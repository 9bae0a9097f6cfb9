"""The levels of a clearing game: a table for the built-in rules, and a *fit* for any others."""

import json
from bisect import bisect_left
from collections.abc import Callable, Sequence
from statistics import median_low
from typing import NamedTuple

from dealpool.families.clearing.rules import GOLF, PYRAMIDS, TRIPEAKS
from dealpool.games import Game
from dealpool.games.cards import Card
from dealpool.games.shuffles import uniform_decks
from dealpool.grading.calibrating import FEWEST_ROUNDS, MOST_ROUNDS, SEED, quartered, ratings_of
from dealpool.grading.ladder import Ladder
from dealpool.grading.players import Scale
from dealpool.search.deadline import clock_stopped
from dealpool.search.outcome import UNDECIDED, WON, Effort
from dealpool.search.solver import Solver

_DEALS = 160
_FEW_DEALS = 24  # enough for a median
_FEWEST_DEALS = 8  # Fewer say nothing of the levels.
_SHUFFLES_AT_ONCE = 256
# Where wins are rare: after so many shuffles, so many deals will do.
_ENOUGH = {1_024: 64, 4_096: 48, 16_384: 0}
_MOST_UNDECIDED = 512  # Each takes the whole budget.
_BUDGET = 0.002  # enough for the narrow sweeps, which find most wins
_MIDDLE_RATING = 70
_LARGEST = 1_000  # of any number in a fit


class Fit(NamedTuple):
    scale: Scale
    spare: int
    """How many cards may be left in a game that counts as won. It is above 0 where whole wins
    are too rare to tell deals apart."""

    def as_text(self) -> str:
        return json.dumps([*self.scale, self.spare], separators=(",", ":"))


_BUILT_IN = {
    TRIPEAKS: Fit(Scale(16, 38, 67, win_length=45, most_rounds=12), 0),
    GOLF["end"]: Fit(Scale(46, 70, 88, win_length=50, most_rounds=12), 2),
    GOLF["wrap"]: Fit(Scale(29, 51, 74, win_length=50, most_rounds=12), 1),
    GOLF["dead"]: Fit(Scale(48, 70, 91, win_length=50, most_rounds=12), 3),
    PYRAMIDS[3, False]: Fit(Scale(15, 43, 89, win_length=70, most_rounds=12), 0),
    PYRAMIDS[3, True]: Fit(Scale(9, 33, 74, win_length=70, most_rounds=8), 8),
    PYRAMIDS[2, False]: Fit(Scale(15, 43, 94, win_length=55, most_rounds=8), 3),
    PYRAMIDS[2, True]: Fit(Scale(7, 24, 56, win_length=55, most_rounds=8), 12),
    PYRAMIDS[1, False]: Fit(Scale(20, 52, 89, win_length=40, most_rounds=8), 5),
    PYRAMIDS[1, True]: Fit(Scale(26, 62, 100, win_length=40, most_rounds=8), 12),
}


def known_fit(game: Game) -> Fit | None:
    """The fit that a game carries or is built in with. None if it has yet to be fitted.

    A pool may be a stranger's, so each number is held within bounds.
    """
    try:
        *scale, spare = (max(0, min(int(number), _LARGEST)) for number in json.loads(game.fit))
        return Fit(Scale(*(max(1, number) for number in scale)), spare)
    except (ValueError, TypeError, OverflowError):
        return _BUILT_IN.get(game.rules)


def fit_levels(solver: Solver, ladder: Callable[[Game, Fit], Ladder]) -> Fit:
    """Spare the fewest cards that leave the middle deal gradable, and make the levels quarters."""
    game = solver.game
    opening = game.lay_out(game.deck)
    in_layout = sum(map(len, opening.columns))
    owed = in_layout + len(opening.stock) * game.rules.clear.all
    with clock_stopped():
        deals, lengths = _sample(solver)
        # The players give up after a few wins' length, which must let them deal the whole stock.
        length = max(median_low(lengths or [0]), in_layout + len(opening.stock))
        rough = Scale(25, 50, 75, length, FEWEST_ROUNDS)
        if len(deals) < _FEWEST_DEALS:
            return Fit(rough._replace(most_rounds=MOST_ROUNDS), 0)

        def is_gradable(spare: int) -> bool:
            ratings = ratings_of(ladder(game, Fit(rough, spare)), deals[:_FEW_DEALS])
            return median_low(ratings) <= _MIDDLE_RATING

        spare = 0 if is_gradable(0) else bisect_left(range(owed - 1), True, key=is_gradable)
        return Fit(quartered(ladder(game, Fit(rough, spare)), deals), spare)


def _sample(solver: Solver) -> tuple[Sequence[Sequence[Card]], list[int]]:
    """Winnable deals, like those that a pool will hold, and the lengths of a few of their wins."""
    deals: list[list[Card]] = []
    lengths: list[int] = []
    tried = undecided = 0
    while len(deals) < _ENOUGH.get(tried, _DEALS) and undecided < _MOST_UNDECIDED:
        decks = uniform_decks(solver.game, SEED, tried, tried + _SHUFFLES_AT_ONCE)
        screening = solver.screen(decks, Effort(budget=_BUDGET))
        wins = [index for index, verdict in enumerate(screening.verdicts) if verdict == WON]
        lengths += [len(screening.line(index)) for index in wins[: _FEW_DEALS - len(lengths)]]
        deals += decks[wins].tolist()
        tried, undecided = tried + len(decks), undecided + screening.verdicts.count(UNDECIDED)
    return deals[:_DEALS], lengths
