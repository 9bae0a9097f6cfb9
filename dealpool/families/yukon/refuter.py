"""Proving a Yukon position lost, by trying each way to share out its parents and spaces.

`allotments` lists *questions* about that sharing, and each answer makes some moves wait for others.
An *allotment* is the waits of the answers given so far. It *plays out* if a relaxed game, which
allows more than Yukon does, can be won despite them. One such game is a *trial*.

A win answers every question in a way that plays out. So this tries the answers, one question after
another. Unlike a search of positions, it never tries independent moves in every order, which is
what makes lost deals too large to search.
"""

from dealpool.families.yukon.allotments import ALLOTMENT_SIZE, QUESTIONS, Question
from dealpool.families.yukon.dead_ends import RelaxedGame, plays_out, take_notes
from dealpool.families.yukon.moves import COLUMNS, is_resting
from dealpool.kernels.bits import bit
from dealpool.kernels.cards import CardSet
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import Piles, card_at, end, first_face_up
from dealpool.kernels.records import Array, Grid, Struct, clear_record, sized
from dealpool.search.call import Call, is_slice_over
from dealpool.search.outcome import LOST, NOT_YET, UNDECIDED

_COUNT = len(QUESTIONS)
_FIRST_TRIALS = 200  # of the first attempt; each later one gets half as many again
_REFUTED, _PLAYS_OUT, _UNFINISHED = range(3)


class Refuter(Struct):
    """The state of a search through the answers to the `QUESTIONS`."""

    relaxed: RelaxedGame
    # By question, and kept from one attempt to the next.
    failures: Array[int] = sized(_COUNT)  # how often all its answers have failed
    favourite: Array[int] = sized(_COUNT)  # the answer to try first
    # By depth.
    order: Array[int] = sized(_COUNT)  # the question that is asked
    allotments: Grid[CardSet] = sized(_COUNT + 1, ALLOTMENT_SIZE)  # the earlier answers' waits
    tried: Array[int] = sized(_COUNT)  # how many answers have failed
    blame: Array[CardSet] = sized(_COUNT)  # the cards that were held up under those answers


class Refutation(Struct):
    """A series of attempts to prove one position lost. A *trial* is one relaxed game."""

    trials_left: int
    next_trials: int  # how many the next attempt gets
    refuter: Refuter


@inlined
def begin_refuting(refutation: Refutation, trials: int) -> None:
    """Get ready for `go_on_refuting`, which may use this many trials in all."""
    clear_record(refutation)
    refutation.trials_left, refutation.next_trials = trials, _FIRST_TRIALS


@inlined
def go_on_refuting(refutation: Refutation, table: Piles, call: Call) -> int:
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
def is_refuted(refuter: Refuter, table: Piles, trials: int) -> bool:
    """Whether one attempt proves the position lost. It first asks what failed most in others."""
    return _attempt(refuter, table, QUESTIONS, trials) == _REFUTED


@helper
def _attempt(work: Refuter, table: Piles, questions: Array[Question], trials: int) -> int:
    """Search the answers depth first, playing the relaxed game at most `trials` times.

    Gives `_REFUTED` if no allotment plays out, `_PLAYS_OUT` if one that answers every question
    does, and else `_UNFINISHED`.
    """
    _note_position(table, work.relaxed)
    if work.order[0] == work.order[1]:  # The refuter is new, so `order` is all zeros.
        for place in range(_COUNT):
            work.order[place] = place
    depth = 0
    _ask_next(work, depth)
    for _ in range(trials):
        asked = work.order[depth]
        question = questions[asked]
        answer = question.answers[work.favourite[asked]]
        for kind in range(ALLOTMENT_SIZE):
            work.allotments[depth + 1, kind] = work.allotments[depth, kind] | answer[kind]
        if not plays_out(work.relaxed, work.allotments[depth + 1]):
            depth = _back_up(work, questions, depth, work.relaxed.held_up)
            if depth < 0:
                return _REFUTED
        elif depth + 1 == _COUNT:
            return _PLAYS_OUT
        else:
            depth += 1
            _ask_next(work, depth)
    return _UNFINISHED


@helper
def _note_position(table: Piles, notes: RelaxedGame) -> None:
    """Describe the position for the relaxed game, with the cards that are built already."""
    take_notes(table, notes)
    for column in range(COLUMNS):
        for place in range(first_face_up(table, column), end(table, column)):
            if is_resting(table, column, place):
                notes.resting |= bit(card_at(table, place))


@helper
def _ask_next(work: Refuter, depth: int) -> None:
    """Choose the question for this depth: of those not yet asked, the one that has failed most."""
    best = depth
    for other in range(depth + 1, _COUNT):
        if work.failures[work.order[other]] > work.failures[work.order[best]]:
            best = other
    work.order[depth], work.order[best] = work.order[best], work.order[depth]
    work.tried[depth] = work.blame[depth] = 0


@helper
def _back_up(work: Refuter, questions: Array[Question], depth: int, blame: CardSet) -> int:
    """Backjump after a failure: go to the next answer of the deepest question that is to blame.

    `blame` is the set of cards that were held up. Returns that question's depth, or -1 if no answer
    is left.

    An answer that held nothing up could be struck from the allotment, and the game would stop just
    where it did. So the other answers to its question need no trial.
    """
    while depth >= 0:
        asked = work.order[depth]
        question = questions[asked]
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
