"""Trying each candidate move on the same guesses at the unseen cards, and dropping the worse."""

import numpy as np

from dealpool.kernels.bits import mix
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Record, record_type

_MOST_CANDIDATES = 128
_MOST_UNSEEN = 104
_CLEARLY_WORSE = 2.0  # standard errors
_LOW_BITS = 2**32 - 1

_CANDIDATE = record_type(
    move=np.int64,
    liking=np.int64,  # breaks ties
    wins=np.int64,
    points=np.int64,  # for wins, and for whatever else the advisor values
    latest=np.int64,  # its points on this guess
    lag=np.int64,  # the sum of the squares of how far it was from the leader's
    is_dropped=np.bool_,
)

TRIALS = record_type(
    count=np.int64,
    samples=np.int64,
    leader=np.int64,
    guess=(np.int8, _MOST_UNSEEN),
    candidates=(_CANDIDATE, _MOST_CANDIDATES),
)


@inlined
def add_candidate(trials: Record, move: int, liking: int) -> None:
    """Add a move to be tried. If it is there already, the likings add up."""
    index = 0
    while index < trials.count and trials.candidates[index].move != move:
        index += 1
    if index < _MOST_CANDIDATES:
        trials.count = max(trials.count, index + 1)
        trials.candidates[index].move = move
        trials.candidates[index].liking += liking


@helper
def next_guess(trials: Record, call: Record, seed: int) -> None:
    """Shuffle the unseen cards into `trials.guess`, by the seed and the count of samples alone."""
    trials.samples += 1
    dice, cards = mix(seed + trials.samples), trials.guess
    for place in range(call.unseen_count):
        other = (mix(dice + place) & _LOW_BITS) * (place + 1) >> 32
        cards[place] = cards[other]
        cards[other] = call.unseen[place]


@inlined
def count_points(trials: Record) -> None:
    """Add each candidate's `latest` points to its total, after all have played a guess."""
    leaders = trials.candidates[trials.leader].latest
    for index in range(trials.count):
        candidate = trials.candidates[index]
        if not candidate.is_dropped:
            candidate.points += candidate.latest
            candidate.lag += (candidate.latest - leaders) ** 2


@helper
def drop_the_worse(trials: Record) -> int:
    """Find the leader, drop the candidates that are clearly behind it, and count those left.

    Moves that lead to the same game score alike on every guess, so the comparison is in pairs.
    """
    earlier = trials.candidates[trials.leader]
    for index in range(trials.count):
        if _is_better(trials.candidates[index], trials.candidates[trials.leader]):
            trials.leader = index
    leader, left = trials.candidates[trials.leader], 0
    for index in range(trials.count):
        candidate = trials.candidates[index]
        if index != trials.leader:
            candidate.lag = max(candidate.lag, leader.lag if leader.move != earlier.move else 0)
            gap = leader.points - candidate.points
            candidate.is_dropped |= gap * gap > _CLEARLY_WORSE**2 * candidate.lag
        left += not candidate.is_dropped
    return left


@inlined
def _is_better(one: Record, other: Record) -> bool:
    return not one.is_dropped and (one.points, one.liking) > (other.points, other.liking)


@inlined
def leader_of(trials: Record) -> Record:
    """The best candidate, as of the last `drop_the_worse`."""
    return trials.candidates[trials.leader]
