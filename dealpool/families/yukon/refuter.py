"""Proving a Yukon position lost, by trying each way to share out its parents and spaces.

`allotments` lists *questions* about that sharing, and each answer makes some moves wait for others.
An *allotment* is the waits of the answers given so far. It *plays out* if a relaxed game, which
allows more than Yukon does, can be won despite them. One such game is a *trial*.

A win answers every question in a way that plays out. So this tries the answers, one question after
another. Unlike a search of positions, it never tries independent moves in every order, which is
what makes lost deals too large to search.
"""

import numpy as np
from numpy.typing import NDArray

from dealpool.families.yukon.allotments import ALLOTMENT_SIZE, QUESTIONS
from dealpool.families.yukon.dead_ends import NOTES, plays_out, take_notes
from dealpool.families.yukon.moves import COLUMNS, is_resting
from dealpool.kernels.bits import bit
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import card_at, end, first_face_up
from dealpool.kernels.records import Record, clear_record, record_type
from dealpool.search.call import is_slice_over
from dealpool.search.outcome import LOST, NOT_YET, UNDECIDED

_COUNT = len(QUESTIONS)
_FIRST_TRIALS = 200
_REFUTED, _PLAYS_OUT, _UNFINISHED = range(3)

REFUTER = record_type(
    notes=NOTES,
    # By question, and kept from one attempt to the next.
    failures=(np.int64, _COUNT),  # how often all its answers have failed
    favourite=(np.int64, _COUNT),  # the answer to try first
    # By depth.
    order=(np.int64, _COUNT),  # the question that is asked
    allotments=(np.int64, (_COUNT + 1, ALLOTMENT_SIZE)),  # all the answers given before
    tried=(np.int64, _COUNT),  # how many answers have failed
    blame=(np.int64, _COUNT),  # the cards that were held up under the answers tried
)
REFUTATION = record_type(
    trials_left=np.int64,
    next_trials=np.int64,  # how many the next attempt gets
    refuter=REFUTER,
)


@inlined
def begin_refuting(refutation: Record, trials: int) -> None:
    """Get ready for `go_on_refuting`, which may use this many trials in all."""
    clear_record(refutation)
    refutation.trials_left, refutation.next_trials = trials, _FIRST_TRIALS


@inlined
def go_on_refuting(refutation: Record, table: Record, call: Record) -> int:
    """Gives `LOST` if no allotment plays out, `NOT_YET` when the slice ends, and else `UNDECIDED`.

    It makes longer and longer attempts. Each starts afresh with the questions that have failed
    most, as they are likely to be the few that matter.
    """
    result = _UNFINISHED
    while result == _UNFINISHED and refutation.trials_left > 0:
        trials = min(refutation.next_trials, refutation.trials_left)
        if is_slice_over(call, trials):
            return NOT_YET
        result = _attempt(refutation.refuter, table, QUESTIONS, trials)
        refutation.trials_left -= trials
        refutation.next_trials += refutation.next_trials // 2
    return LOST if result == _REFUTED else UNDECIDED


@inlined
def is_refuted(refuter: Record, table: Record, trials: int) -> bool:
    """Whether one attempt proves the position lost. It first asks what failed most in others."""
    return _attempt(refuter, table, QUESTIONS, trials) == _REFUTED


@helper
def _attempt(work: Record, table: Record, questions: NDArray[np.void], trials: int) -> int:
    """Search the answers depth first, playing the relaxed game at most `trials` times.

    Gives `_REFUTED` if no allotment plays out, `_PLAYS_OUT` if one that answers every question
    does, and else `_UNFINISHED`.
    """
    _note_position(table, work.notes)
    if work.order[0] == work.order[1]:  # The refuter is new.
        for place in range(_COUNT):
            work.order[place] = place
    depth = 0
    _ask_next(work, depth)
    for _ in range(trials):
        asked = work.order[depth]
        question: Record = questions[asked]
        answer = question.answers[work.favourite[asked]]
        for kind in range(ALLOTMENT_SIZE):
            work.allotments[depth + 1, kind] = work.allotments[depth, kind] | answer[kind]
        if not plays_out(work.notes, work.allotments[depth + 1]):
            depth = _back_up(work, questions, depth, work.notes.held_up)
            if depth < 0:
                return _REFUTED
        elif depth + 1 == _COUNT:
            return _PLAYS_OUT
        else:
            depth += 1
            _ask_next(work, depth)
    return _UNFINISHED


@helper
def _note_position(table: Record, notes: Record) -> None:
    """Describe the position for the relaxed game, with the cards that are built already."""
    take_notes(table, notes)
    for column in range(COLUMNS):
        for place in range(first_face_up(table, column), end(table, column)):
            if is_resting(table, column, place):
                notes.resting |= bit(card_at(table, place))


@helper
def _ask_next(work: Record, depth: int) -> None:
    """Choose the question for this depth: of those not yet asked, the one that has failed most."""
    best = depth
    for other in range(depth + 1, _COUNT):
        if work.failures[work.order[other]] > work.failures[work.order[best]]:
            best = other
    work.order[depth], work.order[best] = work.order[best], work.order[depth]
    work.tried[depth] = work.blame[depth] = 0


@helper
def _back_up(work: Record, questions: NDArray[np.void], depth: int, blame: int) -> int:
    """Backjump after a failure: go to the next answer of the deepest question that is to blame.

    `blame` is the set of cards that were held up. Returns that question's depth, or -1 if no answer
    is left.

    An answer that held nothing up could be struck from the allotment, and the game would stop just
    where it did. So the other answers to its question need no trial.
    """
    while depth >= 0:
        asked = work.order[depth]
        question: Record = questions[asked]
        if blame & question.cards:
            work.blame[depth] |= blame
            work.tried[depth] += 1
            work.favourite[asked] = (work.favourite[asked] + 1) % question.count
            if work.tried[depth] < question.count:
                break
            work.failures[asked] += 1
            blame = work.blame[depth]
        depth -= 1
    return depth
