"""Proving a Yukon position lost because no plan plays out.

A win answers every question of `plans`, and the relaxed game plays out under its answers. So this
tries the answers, one question after another. It does not care in which order independent moves
are made, which is what makes lost deals too large to search.
"""

import numpy as np
from numpy.typing import NDArray

from dealpool.families.yukon.dead_ends import NOTES, plays_out, take_notes
from dealpool.families.yukon.moves import COLUMNS, is_resting
from dealpool.families.yukon.plans import PLAN_SIZE, QUESTIONS
from dealpool.games.table import Table
from dealpool.kernels.bits import bit
from dealpool.kernels.jit import helper, kernel
from dealpool.kernels.piles import PILES, card_at, end, first_face_up, load
from dealpool.kernels.records import Record, record_type

_COUNT = len(QUESTIONS)
_FIRST_TRIALS = 200
_GROWTH = 1.5
_REFUTED, _PLAYS_OUT, _UNFINISHED = range(3)

PLANNER = record_type(
    notes=NOTES,
    # By question, and kept from one attempt to the next.
    failures=(np.int64, _COUNT),
    favourite=(np.int64, _COUNT),  # the answer to try first
    # By depth.
    order=(np.int64, _COUNT),
    plans=(np.int64, (_COUNT + 1, PLAN_SIZE)),  # all the answers given before
    tried=(np.int64, _COUNT),
    blame=(np.int64, _COUNT),  # the cards that were held up under the answers tried
)
_WORK = record_type(table=PILES, planner=PLANNER)


def has_no_plan(table: Table, trials: int) -> bool:
    """True if that is proven within so many trials.

    Each attempt starts afresh with the questions that have failed most, as they are likely to be
    the few that matter.
    """
    work = np.zeros(1, _WORK)
    load(work[0]["table"], table)
    result, attempt = _UNFINISHED, _FIRST_TRIALS
    while result == _UNFINISHED and trials > 0:
        result = _attempt_once(work, min(attempt, trials))
        trials -= attempt
        attempt = int(attempt * _GROWTH)
    return result == _REFUTED


@helper
def is_refuted(planner: Record, table: Record, trials: int) -> bool:
    """One attempt, which starts from what the planner learned of the positions before this one."""
    return _attempt(planner, table, QUESTIONS, trials) == _REFUTED


@kernel
def _attempt_once(workspace: NDArray[np.void], trials: int) -> int:
    work: Record = workspace[0]
    return _attempt(work.planner, work.table, QUESTIONS, trials)


@helper
def _attempt(work: Record, table: Record, questions: NDArray[np.void], trials: int) -> int:
    _note_position(table, work.notes)
    if work.order[0] == work.order[1]:  # The planner is new.
        for place in range(_COUNT):
            work.order[place] = place
    depth = 0
    _ask_next(work, depth)
    for _ in range(trials):
        asked = work.order[depth]
        question: Record = questions[asked]
        answer = question.answers[work.favourite[asked]]
        for kind in range(PLAN_SIZE):
            work.plans[depth + 1, kind] = work.plans[depth, kind] | answer[kind]
        if not plays_out(work.notes, work.plans[depth + 1]):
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
    take_notes(table, notes)
    for column in range(COLUMNS):
        for place in range(first_face_up(table, column), end(table, column)):
            if is_resting(table, column, place):
                notes.resting |= bit(card_at(table, place))


@helper
def _ask_next(work: Record, depth: int) -> None:
    """Of the questions that are still open, take the one that has failed most often."""
    best = depth
    for other in range(depth + 1, _COUNT):
        if work.failures[work.order[other]] > work.failures[work.order[best]]:
            best = other
    work.order[depth], work.order[best] = work.order[best], work.order[depth]
    work.tried[depth] = work.blame[depth] = 0


@helper
def _back_up(work: Record, questions: NDArray[np.void], depth: int, blame: int) -> int:
    """Turn to the next answer of the deepest question that is to blame, or give depth -1.

    An answer that held nothing up could be struck from the plan, and the game would stop just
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
