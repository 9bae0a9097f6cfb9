"""Yukon's driver: beam searches for a win, cheapest first, and attempts to prove a loss.

The *refuter* (see `refuter`) proves losses. It runs alone after the first sweeps, and later tests
every position of the *checked* sweeps.
"""

from typing import NamedTuple

import numpy as np

from dealpool.families.yukon.moves import COLUMNS
from dealpool.families.yukon.refuter import Refutation, Refuter, begin_refuting, go_on_refuting
from dealpool.families.yukon.search import YukonRules
from dealpool.games.moves import FOUNDATION
from dealpool.kernels.cards import CARDS
from dealpool.kernels.codes import card_of, target_of
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import Piles, read_piles
from dealpool.kernels.records import (
    Array,
    Struct,
    clear_record,
    dtype_of,
    local_record,
    sized,
)
from dealpool.search.beam import WIDTHS, Beam, Widths, begin_sweeps, run_sweeps
from dealpool.search.call import Call, CodedLine, copy_line, move_at, positions_allowed
from dealpool.search.decide import decide
from dealpool.search.detours import remove_detours
from dealpool.search.door import Door
from dealpool.search.outcome import UNDECIDED, WON
from dealpool.search.shortening import Shortener, Shortening

USUAL_BUDGET = 1_000_000  # of positions for a series of sweeps, and of trials for the refuter

# The attempts, in order.
FIRST_SWEEPS, REFUTER_ALONE, MORE_SWEEPS, CHECKED_SWEEPS, LAST_SWEEPS = range(5)
_FIRST_POSITIONS = 500  # enough for most wins, which then need no refuter
_MORE_POSITIONS = 100_000
_TRIALS_PER_POSITION = 1_000  # in checked sweeps, where the refuter judges every position
COST_OF_A_CHECKED_POSITION = 400  # counted in unchecked positions

_MOST_MOVES_OF_A_CARD = 3  # between columns, in a natural line
_WIDTHS_FOR_A_LINE = np.array([8, 24, 64])
_POSITIONS_FOR_PAR = 200_000


class YukonWork(Struct):
    """The driver's workspace."""

    attempt: int  # the one that is being made, from `FIRST_SWEEPS` to `LAST_SWEEPS`
    refutation: Refutation  # for `REFUTER_ALONE`
    beam: Beam[Piles, Refuter]  # for the others; its root is the position to decide


class _Counts(Struct):
    moves: Array[int] = sized(CARDS)  # by card


WORKSPACE = dtype_of(YukonWork)
PAR_DOOR = Door(
    decide, Shortener(YukonRules(COLUMNS), _POSITIONS_FOR_PAR), dtype_of(Shortening[Piles, Refuter])
)


class YukonDriver(NamedTuple):
    """Makes the attempts from `first_attempt` to `last_attempt` in order, until one decides."""

    first_attempt: int = FIRST_SWEEPS
    last_attempt: int = LAST_SWEEPS

    def set_out(self, call: Call, work: YukonWork) -> None:
        read_piles(work.beam.root, call.table)
        _begin_attempt(work, self.first_attempt, positions_allowed(call, USUAL_BUDGET))

    def search(self, call: Call, work: YukonWork) -> int:
        """Go on with the current attempt, and begin the next while none has a verdict.

        Gives `WON`, `LOST` or `UNDECIDED`, or `NOT_YET` if the call's slice ends first.
        """
        while True:
            if work.attempt == REFUTER_ALONE:
                verdict = go_on_refuting(work.refutation, work.beam.root, call)
            else:
                trials = _TRIALS_PER_POSITION if work.attempt == CHECKED_SWEEPS else 0
                verdict = run_sweeps(YukonRules(COLUMNS, trials), work.beam, call, WIDTHS)
            if verdict != UNDECIDED or work.attempt == self.last_attempt:
                return verdict
            _begin_attempt(work, work.attempt + 1, positions_allowed(call, USUAL_BUDGET))

    def finish(self, call: Call, work: YukonWork) -> None:
        """Remove detours. If a pile still moves to and fro, look for a line with wider sweeps.

        The slice is endless here, so each sweep runs to its end.
        """
        rules, beam, best = YukonRules(COLUMNS, 0), work.beam, local_record(CodedLine)
        remove_detours(rules, beam.root, call.line)
        copy_line(best, call.line)
        for index in range(len(_WIDTHS_FOR_A_LINE)):
            if _most_moves_of_a_card(best) <= _MOST_MOVES_OF_A_CARD:
                break
            widths: Widths = _WIDTHS_FOR_A_LINE[index : index + 1]
            begin_sweeps(beam, widths[0] * best.length, widths)  # enough to go as deep as `best`
            if run_sweeps(rules, beam, call, widths) == WON:
                remove_detours(rules, beam.root, call.line)
                if _most_moves_of_a_card(call.line) < _most_moves_of_a_card(best):
                    copy_line(best, call.line)
        copy_line(call.line, best)


@helper
def _begin_attempt(work: YukonWork, attempt: int, budget: int) -> None:
    """Get ready for one of the five attempts. `budget` is the call's, in positions or trials."""
    work.attempt = attempt
    if attempt == REFUTER_ALONE:
        begin_refuting(work.refutation, budget)
        return
    begin_sweeps(work.beam, _positions_for(attempt, budget), WIDTHS)
    if attempt == CHECKED_SWEEPS:
        work.beam.position_cost = COST_OF_A_CHECKED_POSITION


@inlined
def _positions_for(attempt: int, budget: int) -> int:
    """How many positions an attempt's sweeps may look at. `budget` is the call's."""
    if attempt == FIRST_SWEEPS:
        return min(budget, _FIRST_POSITIONS)
    if attempt == MORE_SWEEPS:
        return min(budget, _MORE_POSITIONS)
    return max(1, budget // COST_OF_A_CHECKED_POSITION) if attempt == CHECKED_SWEEPS else budget


@helper
def _most_moves_of_a_card(line: CodedLine) -> int:
    """The most times that a line moves any one card between columns."""
    counts, most = local_record(_Counts), 0
    clear_record(counts)
    for index in range(line.length):
        move = move_at(line, index)
        counts.moves[card_of(move)] += target_of(move) != FOUNDATION
        most = max(most, counts.moves[card_of(move)])
    return most
