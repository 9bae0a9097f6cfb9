"""The Rasch model: a player's odds of winning a deal are exp(skill - difficulty)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

NO_PLAYER = -1

# Standard deviations of the priors, in logits.
_OF_A_DEAL = 1.5  # a difficulty, around the simulation's estimate
_OF_A_PLAYER = 1.5  # a skill, around the players' mean
_OF_THE_MEAN = 5.0  # the players' mean, around the deals' mean
_MOST_STEPS = 300


class Games(NamedTuple):
    """Results as parallel arrays, with one entry per result. Deals and players count from 0."""

    deals: Indices
    players: Indices
    """`NO_PLAYER` counts as a player of the mean skill."""
    won: Floats


def fit_difficulties(games: Games, priors: Floats) -> Floats:
    """Each deal's most probable difficulty in logits, given results and `priors`, its estimate."""
    deals, players = len(priors), int(games.players.max()) + 1
    who = np.where(games.players == NO_PLAYER, players, games.players)
    # The unknowns are a shift per deal, a skill per player, and the mean skill. Each is scaled by
    # how much is known of it (p(1 - p), about 1/5, per result), or the optimiser would crawl.
    counts = np.concatenate(
        [
            np.bincount(games.deals, minlength=deals),
            np.bincount(who, minlength=players + 1)[:players],
            [len(who)],
        ]
    )
    scales = 1 / np.sqrt(1 + counts / 5)
    weights = np.repeat([_OF_A_DEAL, _OF_A_PLAYER, _OF_THE_MEAN], [deals, players, 1]) ** -2.0
    margins = priors.mean() - priors[games.deals]

    def cost(unknowns: Floats) -> tuple[float, Floats]:
        """The negative log of the posterior, and its gradient."""
        shifts = unknowns * scales
        skills = np.append(shifts[deals:-1], 0) + shifts[-1]
        odds = margins + skills[who] - shifts[games.deals]  # as logarithms
        misses = expit(odds) - games.won
        slopes = (
            -np.bincount(games.deals, misses, deals),
            np.bincount(who, misses, players + 1)[:players],
            [misses.sum()],
        )
        total = (np.logaddexp(0, odds) - games.won * odds).sum() + (weights * shifts**2).sum() / 2
        return float(total), (np.concatenate(slopes) + weights * shifts) * scales

    options = {"maxiter": _MOST_STEPS, "ftol": 1e-11}
    best = minimize(cost, np.zeros(len(scales)), jac=True, method="L-BFGS-B", options=options)
    difficulties: Floats = priors + (best.x * scales)[:deals]
    return difficulties
