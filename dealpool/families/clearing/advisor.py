"""The blind player of the clearing games: guess the unseen cards, and sweep each guess narrowly.

A narrow sweep is nearly a greedy game, so it gains little from knowing the guess. Only dealing with
no limit on passes could go in circles, and `list_choices` sees to it that it has an aim.

A *step* removes cards from the layout, after whatever deals that takes. See `sweeps`.
"""

from typing import Generic, NamedTuple, Protocol

from dealpool.blind.advisor import Calibration, calibrated_chance
from dealpool.blind.trials import (
    Candidate,
    Trials,
    add_candidate,
    count_points,
    hold_trials,
    leader_of,
)
from dealpool.families.clearing.form import Form
from dealpool.families.clearing.position import UNKNOWN, Position, card_at
from dealpool.families.clearing.sweeps import AnyNode, Steps, Sweeps, begin_sweep, set_root, sweep
from dealpool.kernels.bits import lowest, without_lowest
from dealpool.kernels.codes import DEAL_CODE, Code
from dealpool.kernels.jit import inlined
from dealpool.kernels.methods import compile_methods
from dealpool.kernels.records import Notes, Struct, clear_record, copy_record
from dealpool.search.call import ENDLESS, Call, CodedLine, append, move_at
from dealpool.search.outcome import WON

_GUESSES_PER_ROUND = 24
_LEAST_BONUS = 4  # A win earns at least so many points more than the layout has cards.


class Choices(Steps[AnyNode, Notes], Protocol[AnyNode, Notes]):
    """A game's steps, and also its single moves on a `Position`."""

    def list_choices(self, position: Position, moves: CodedLine) -> None:
        """Append to the line `moves` each move that is worth trying. It reads no unseen card."""

    def make_choice(self, position: Position, move: Code) -> None:
        """Make one of those moves, after any deals that it takes."""

    def is_in_reach(self, position: Position, move: Code) -> bool:
        """Whether one of those moves can be made with no deal before it."""


compile_methods(Choices.list_choices, Choices.make_choice, Choices.is_in_reach, inline=True)


class AdvisorWork(Struct, Generic[AnyNode, Notes]):
    """The advisor's workspace."""

    seen: Position  # the position to advise on, with its unseen cards `UNKNOWN`
    guessed: Position  # the same, with the newest guess filled in
    trials: Trials
    sweeps: Sweeps[AnyNode, Notes]


class Manner(NamedTuple):
    """How an advisor spends its effort."""

    calibration: Calibration
    width: int
    """How many nodes a sweep keeps in each layer."""
    guesses: int
    """The most guesses that one choice of a move may take."""
    win: int
    """The points for a sweep that wins. One that does not gets a point per step that it made."""


class ClearingAdvisor(NamedTuple, Generic[AnyNode, Notes]):
    """Advises the move after which a narrow sweep does best, over many guesses."""

    form: Form
    steps: Choices[AnyNode, Notes]
    if_face_up: Manner
    if_face_down: Manner
    """Its manner with a layout that is all in sight, and with one that hides cards."""

    def choose_move(self, call: Call, work: AdvisorWork[AnyNode, Notes], seed: int) -> None:
        """Hold trials of the moves worth trying, and put the best into the call's line."""
        trials, moves, manner = work.trials, call.line, _manner_of(self)
        self.steps.read_root(work.seen, self.form, call.table)
        self.steps.list_choices(work.seen, moves)
        clear_record(trials)
        for index in range(moves.length):
            # A deal loses a tie with any other move.
            add_candidate(trials, move_at(moves, index), move_at(moves, index) != DEAL_CODE)
        moves.length = 0
        if hold_trials(self, call, work, trials, seed, _GUESSES_PER_ROUND, manner.guesses):
            leader = leader_of(trials)
            if not self.steps.is_in_reach(work.seen, leader.move):
                append(moves, DEAL_CODE)  # The advice is to deal; the move after it says why.
            append(moves, leader.move)
            call.chance = calibrated_chance(manner.calibration, leader.wins, trials.samples)

    def try_guess(self, call: Call, work: AdvisorWork[AnyNode, Notes], seed: int) -> int:
        """Sweep after each candidate, on the newest guess. Effort is counted in guesses."""
        trials = work.trials
        _put_guess(work)
        for index in range(trials.count):
            if not trials.candidates[index].is_dropped:
                _try(self, work, trials.candidates[index], call)
        count_points(trials)
        return 1


@inlined
def _manner_of(advisor: ClearingAdvisor[AnyNode, Notes]) -> Manner:
    return advisor.if_face_down if advisor.form.hides_cards else advisor.if_face_up


@inlined
def _put_guess(work: AdvisorWork[AnyNode, Notes]) -> None:
    """Fill `work.guessed` with the position, each unknown card replaced by the newest guess.

    The guess's other cards are those that stay out of play.
    """
    copy_record(work.guessed, work.seen)
    places, used = work.seen.layout | work.seen.row, 0
    while places:
        if card_at(work.seen, lowest(places)) == UNKNOWN:
            work.guessed.cards[lowest(places)] = work.trials.guess[used]
            used += 1
        places = without_lowest(places)


@inlined
def _try(
    advisor: ClearingAdvisor[AnyNode, Notes],
    work: AdvisorWork[AnyNode, Notes],
    candidate: Candidate,
    call: Call,
) -> None:
    """Make a candidate move on the newest guess, sweep once, and note its points."""
    sweeps, manner = work.sweeps, _manner_of(advisor)
    copy_record(sweeps.root, work.guessed)
    advisor.steps.make_choice(sweeps.root, candidate.move)
    set_root(advisor.steps, sweeps, ENDLESS)
    begin_sweep(sweeps, manner.width)
    sweeps.budget = ENDLESS
    is_won = sweep(advisor.steps, sweeps, call) == WON
    candidate.wins += is_won
    win = max(manner.win, sweeps.root.size + _LEAST_BONUS)
    # A loss scores by how deep the sweep got. The candidate is a step too, unless it is a deal.
    candidate.latest = win if is_won else sweeps.depth + (candidate.move != DEAL_CODE)
