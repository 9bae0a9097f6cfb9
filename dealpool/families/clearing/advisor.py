"""The blind player of the clearing games: guess the unseen cards, and sweep each guess narrowly.

A narrow sweep is nearly a greedy game, so it gains little from knowing the guess. No move of these
games can be undone, so the advice cannot go in circles.

A *step* removes cards from the layout, after whatever deals that takes. See `sweeps`.
"""

from typing import NamedTuple, Protocol

import numpy as np

from dealpool.blind.advisor import Calibration, calibrated_chance
from dealpool.blind.trials import (
    TRIALS,
    add_candidate,
    count_points,
    drop_the_worse,
    leader_of,
    next_guess,
)
from dealpool.families.clearing.position import POSITION, UNKNOWN, card_at
from dealpool.families.clearing.sweeps import Steps, begin_sweep, set_root, sweep
from dealpool.kernels.bits import lowest
from dealpool.kernels.codes import DEAL_CODE
from dealpool.kernels.jit import inlined
from dealpool.kernels.methods import compile_methods
from dealpool.kernels.records import Record, clear_record, copy_record, record_type
from dealpool.search.call import ENDLESS, append, move_at
from dealpool.search.outcome import WON

_GUESSES_PER_ROUND = 24


class Choices(Steps, Protocol):
    """A game's steps, and also its single moves on a `POSITION`."""

    def list_choices(self, position: Record, moves: Record) -> None:
        """Append to the line `moves` each move that is worth trying. It reads no unseen card."""

    def make_choice(self, position: Record, move: int) -> None:
        """Make one of those moves."""


compile_methods(Choices.list_choices, Choices.make_choice, inline=True)


def advisor_type(sweeps: np.dtype[np.void]) -> np.dtype[np.void]:
    """The workspace: the position as the player has `seen` it, and with a guess filled in."""
    return record_type(seen=POSITION, guessed=POSITION, trials=TRIALS, sweeps=sweeps)


class ClearingAdvisor(NamedTuple):
    steps: Choices
    calibration: Calibration
    width: int
    """How many nodes a sweep keeps in each layer."""
    guesses: int
    """The most guesses that one choice of a move may take."""
    win: int
    """The points for a sweep that wins. One that does not gets a point per step that it made."""

    def choose_move(self, call: Record, work: Record, seed: int) -> None:
        trials, moves = work.trials, call.line
        self.steps.read_root(work.seen, call.table)
        self.steps.list_choices(work.seen, moves)
        clear_record(trials)
        for index in range(moves.length):
            # A deal loses a tie with any other move.
            add_candidate(trials, move_at(moves, index), move_at(moves, index) != DEAL_CODE)
        left, moves.length = trials.count, 0
        # Even a lone candidate plays one round, to measure its chance.
        while (left > 1 and trials.samples < self.guesses) or (left and not trials.samples):
            for _ in range(_GUESSES_PER_ROUND):
                next_guess(trials, call, seed)
                _put_guess(work)
                for index in range(trials.count):
                    if not trials.candidates[index].is_dropped:
                        _try(self, work, trials.candidates[index], call)
                count_points(trials)
            left = drop_the_worse(trials)
        if left:
            leader = leader_of(trials)
            append(moves, leader.move)
            call.chance = calibrated_chance(self.calibration, leader.wins, trials.samples)


@inlined
def _put_guess(work: Record) -> None:
    """Fill `work.guessed` with the position, each unknown card replaced by the newest guess."""
    copy_record(work.guessed, work.seen)
    places, used = work.seen.layout | work.seen.row, 0
    while places:
        if card_at(work.seen, lowest(places)) == UNKNOWN:
            work.guessed.cards[lowest(places)] = work.trials.guess[used]
            used += 1
        places &= places - 1


@inlined
def _try(advisor: ClearingAdvisor, work: Record, candidate: Record, call: Record) -> None:
    """Make a candidate move on the newest guess, sweep once, and note its points."""
    sweeps = work.sweeps
    copy_record(sweeps.root, work.guessed)
    advisor.steps.make_choice(sweeps.root, candidate.move)
    set_root(advisor.steps, sweeps, ENDLESS)
    begin_sweep(sweeps, advisor.width)
    sweeps.budget = ENDLESS
    is_won = sweep(advisor.steps, sweeps, call) == WON
    candidate.wins += is_won
    candidate.latest = advisor.win if is_won else sweeps.depth + (candidate.move != DEAL_CODE)
