"""The levels of a clearing game: a table for the built-in rules, and a *fit* for any others."""

import json
from collections.abc import Callable, Sequence
from functools import partial
from statistics import median_low

from dealpool.families.clearing.rules import GOLF, PYRAMIDS, TRIPEAKS
from dealpool.games import Game
from dealpool.games.cards import Card
from dealpool.games.shuffles import uniform_decks
from dealpool.grading.calibrating import FEW_DEALS, SEED, fit_scale
from dealpool.grading.ladder import Ladder
from dealpool.grading.players import Scale
from dealpool.search.deadline import clock_stopped
from dealpool.search.outcome import UNDECIDED, WON, Effort
from dealpool.search.solver import Solver

_DEALS = 160
_SHUFFLES_AT_ONCE = 256
# Where wins are rare: after so many shuffles, so many deals will do.
_ENOUGH = {1_024: 64, 4_096: 48, 16_384: 0}
_MOST_UNDECIDED = 512  # Each takes the whole budget.
_BUDGET = 0.002  # enough for the narrow sweeps, which find most wins

_BUILT_IN = {
    TRIPEAKS: Scale(16, 38, 67, win_length=45, most_rounds=12),
    GOLF["end"]: Scale(41, 58, 78, win_length=50, most_rounds=12, spare=2),
    GOLF["wrap"]: Scale(33, 49, 71, win_length=50, most_rounds=12, spare=1),
    GOLF["dead"]: Scale(30, 42, 58, win_length=50, most_rounds=12, spare=4),
    PYRAMIDS[3, False]: Scale(15, 43, 89, win_length=70, most_rounds=12),
    PYRAMIDS[3, True]: Scale(30, 54, 86, win_length=70, most_rounds=8, spare=4),
    PYRAMIDS[2, False]: Scale(23, 48, 76, win_length=55, most_rounds=8, spare=2),
    PYRAMIDS[2, True]: Scale(33, 55, 78, win_length=55, most_rounds=8, spare=6),
    PYRAMIDS[1, False]: Scale(36, 58, 85, win_length=40, most_rounds=8, spare=3),
    PYRAMIDS[1, True]: Scale(36, 53, 73, win_length=40, most_rounds=8, spare=9),
}


def known_fit(game: Game) -> Scale | None:
    """The scale that a game carries or is built in with. None if it has yet to be fitted."""
    try:
        return Scale.of(json.loads(game.fit))
    except (ValueError, TypeError, OverflowError):
        return _BUILT_IN.get(game.rules)


def fit_levels(solver: Solver, ladder: Callable[[Game, Scale], Ladder]) -> Scale:
    """Fit a scale to the solver's game, by grading a sample of its winnable deals."""
    opening = solver.game.lay_out(solver.game.deck)
    with clock_stopped():
        deals, lengths = _sample(solver)
        # The players give up after a few wins' length, which must let them deal the whole stock.
        length = max(median_low(lengths or [0]), sum(map(len, [*opening.columns, opening.stock])))
        return fit_scale(partial(ladder, solver.game), deals, length)


def _sample(solver: Solver) -> tuple[Sequence[Sequence[Card]], list[int]]:
    """Winnable deals, like those that a pool will hold, and the lengths of a few of their wins."""
    deals: list[list[Card]] = []
    lengths: list[int] = []
    tried = undecided = 0
    while len(deals) < _ENOUGH.get(tried, _DEALS) and undecided < _MOST_UNDECIDED:
        decks = uniform_decks(solver.game, SEED, tried, tried + _SHUFFLES_AT_ONCE)
        screening = solver.screen(decks, Effort(budget=_BUDGET))
        wins = [index for index, verdict in enumerate(screening.verdicts) if verdict == WON]
        lengths += [len(screening.line(index)) for index in wins[: FEW_DEALS - len(lengths)]]
        deals += decks[wins].tolist()
        tried, undecided = tried + len(decks), undecided + screening.verdicts.count(UNDECIDED)
    return deals[:_DEALS], lengths
