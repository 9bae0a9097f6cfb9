"""Choosing among moves, the *candidates*, by trying each on the same guesses at the unseen cards.

A candidate earns points on each guess, and the one with the most is the *leader*. After each round
of guesses, those that are clearly behind the leader are dropped.
"""

from typing import Protocol

from dealpool.kernels.bits import mix
from dealpool.kernels.codes import Code
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.methods import compile_methods
from dealpool.kernels.records import Array, Int8, Struct, Work, sized
from dealpool.search.call import Call

_MOST_CANDIDATES = 128
_MOST_UNSEEN = 104
_CLEARLY_WORSE = 2.0  # standard errors
_LOW_BITS = 2**32 - 1


class Candidate(Struct):
    """A move, and how it has done on the guesses so far."""

    move: Code
    liking: int  # Of two with equal points, the higher liking leads.
    wins: int
    points: int  # for wins, and for whatever else the advisor values
    latest: int  # its points on the newest guess
    lag: int  # the sum, over the guesses, of (its points - the leader's) ** 2
    is_dropped: bool


class Trials(Struct):
    """The candidates of one choice, and the guess that they are being tried on."""

    count: int  # of candidates
    samples: int  # how many guesses have been made
    leader: int  # its index
    guess: Array[Int8] = sized(_MOST_UNSEEN)  # the newest one: the unseen cards, shuffled
    candidates: Array[Candidate] = sized(_MOST_CANDIDATES)


class Trier(Protocol[Work]):  # type: ignore[misc]
    """An advisor that chooses by trials: a NamedTuple whose method Numba compiles."""

    def try_guess(self, call: Call, work: Work, seed: int) -> int:
        """Try the candidates that are left on the newest guess, and `count_points`.

        Gives the effort that this took, which is at least 1.
        """


compile_methods(Trier.try_guess, inline=True)


@inlined
def hold_trials(
    trier: Trier[Work], call: Call, work: Work, trials: Trials, seed: int, guesses: int, effort: int
) -> bool:
    """Play rounds of so many `guesses`, until one candidate is left or the `effort` is spent.

    Even a lone candidate plays one round, to measure its chance. False if there is none.
    """
    left, spent = trials.count, 0
    while (left > 1 and spent < effort) or (left and not spent):
        for _ in range(guesses):
            next_guess(trials, call, seed)
            spent += trier.try_guess(call, work, seed)
        left = drop_the_worse(trials)
    return left > 0


@inlined
def add_candidate(trials: Trials, move: Code, liking: int) -> None:
    """Add a move to be tried. If it is there already, the likings add up."""
    index = 0
    while index < trials.count and trials.candidates[index].move != move:
        index += 1
    if index < _MOST_CANDIDATES:
        trials.count = max(trials.count, index + 1)
        trials.candidates[index].move = move
        trials.candidates[index].liking += liking


@helper
def next_guess(trials: Trials, call: Call, seed: int) -> None:
    """Shuffle the unseen cards into `trials.guess`. The seed and `samples` fix the order."""
    trials.samples += 1
    dice, cards = mix(seed + trials.samples), trials.guess
    for place in range(call.unseen_count):
        other = (mix(dice + place) & _LOW_BITS) * (place + 1) >> 32  # from 0 to `place`
        cards[place] = cards[other]
        cards[other] = call.unseen[place]


@inlined
def count_points(trials: Trials) -> None:
    """Add each candidate's `latest` points to its total, after all have played a guess."""
    leaders_points = trials.candidates[trials.leader].latest
    for index in range(trials.count):
        candidate = trials.candidates[index]
        if not candidate.is_dropped:
            candidate.points += candidate.latest
            candidate.lag += (candidate.latest - leaders_points) ** 2


@helper
def drop_the_worse(trials: Trials) -> int:
    """Find the leader, drop the candidates that are clearly behind it, and count those left.

    The standard error of a gap is the root of `lag`, which compares the two moves guess by guess.
    That is tighter than comparing totals, since like moves win and lose on the same guesses.
    """
    earlier = trials.candidates[trials.leader]
    for index in range(trials.count):
        if _is_better(trials.candidates[index], trials.candidates[trials.leader]):
            trials.leader = index
    leader, left = trials.candidates[trials.leader], 0
    for index in range(trials.count):
        candidate = trials.candidates[index]
        if index != trials.leader:
            # Lags were measured from the old leader, so a new leader's is the least for all.
            candidate.lag = max(candidate.lag, leader.lag if leader.move != earlier.move else 0)
            gap = leader.points - candidate.points
            candidate.is_dropped |= gap * gap > _CLEARLY_WORSE**2 * candidate.lag
        left += not candidate.is_dropped
    return left


@inlined
def _is_better(one: Candidate, other: Candidate) -> bool:
    return not one.is_dropped and (one.points, one.liking) > (other.points, other.liking)


@inlined
def leader_of(trials: Trials) -> Candidate:
    """The best candidate, as of the last `drop_the_worse`."""
    return trials.candidates[trials.leader]
