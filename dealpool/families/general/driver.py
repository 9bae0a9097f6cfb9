"""The general driver: a series of best-first attempts, until one of them decides the position.

Short attempts that cut corners come first, as they find most wins. Then comes one that may prove a
loss, and then ever longer attempts at a win. If those run out of positions, the last is exact.
"""

from typing import NamedTuple

from dealpool.families.general.attempts import (
    Attempts,
    Tuning,
    nearest_step,
    run_attempt,
    write_out,
)
from dealpool.families.general.form import BY_SUIT, TAKES_CARDS, Form, has_repeats
from dealpool.families.general.position import read_tableau
from dealpool.families.general.search import Approach, GeneralRules
from dealpool.families.general.twins import has_twins, may_swap_twins
from dealpool.families.general.written import WrittenRules
from dealpool.kernels.bits import bit, has
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import dtype_of
from dealpool.search.call import Call, positions_allowed
from dealpool.search.detours import remove_detours
from dealpool.search.outcome import LOST, NOT_YET, UNDECIDED, WON
from dealpool.search.taking_turns import begin_turns

# The kinds of attempt: see `Approach`. The first two blur twins.
_CAREFUL, _HASTY, _SWAPPING, _EXACT = range(4)
_TRIES_BEFORE_A_PROOF = 3
_MOST_POSITIONS = 2**21  # of one attempt, which then takes about 700 MB


class Search(Attempts):
    """The driver's workspace."""

    budget: int  # the positions that are left for this attempt and later ones
    kind: int  # of this attempt
    tries: int  # how many attempts at a win have been begun
    ended: int  # the set of kinds that are of no more use


WORKSPACE = dtype_of(Search)


class GeneralDriver(NamedTuple):
    form: Form
    first: Tuning
    second: Tuning
    """Attempts use the two in turn, since what misleads one seldom misleads the other."""
    positions: int
    """The usual budget."""
    first_positions: int
    """Those of the first attempt. Each later attempt at a win has twice as many."""

    def set_out(self, call: Call, work: Search) -> None:
        form = self.form
        read_tableau(form, work.asked, call.table)
        work.budget, work.tries = positions_allowed(call, self.positions), 0
        has_one_child = form.build == BY_SUIT and not form.up_too and not has_repeats(form)
        is_always_safe = form.take != TAKES_CARDS or has_one_child
        work.ended = bit(_HASTY) * is_always_safe | bit(_SWAPPING) * (not may_swap_twins(form))
        call.positions = 0
        _begin_attempt(self.first_positions, work, _CAREFUL)

    def search(self, call: Call, work: Search) -> int:
        while True:
            form, tuning = self.form, _tuning_of(self, work)
            approach = _approach_of(form, tuning, work.kind)
            rules = GeneralRules(form, tuning.weights, approach)
            verdict = run_attempt(rules, tuning.costs, work, call)
            if verdict == NOT_YET:
                return NOT_YET
            work.budget -= work.turns.seen.count
            call.positions += work.turns.seen.count
            if verdict == WON and work.kind != _SWAPPING and write_out(rules, work, call.line):
                return WON
            is_exact = work.kind == _CAREFUL and not has_twins(form)
            if verdict == LOST and (work.kind >= _SWAPPING or is_exact):
                return LOST
            has_run_out = work.turns.seen.count < work.turns.limit and verdict != WON
            work.ended |= bit(work.kind) * (has_run_out or work.kind >= _SWAPPING)
            if work.budget <= 0 or (has(work.ended, _CAREFUL) and work.kind == _EXACT):
                call.nearest = nearest_step(form, work)[1]
                return UNDECIDED
            _begin_attempt(self.first_positions, work, _next_kind(form, work))

    def finish(self, call: Call, work: Search) -> None:
        remove_detours(WrittenRules(self.form), work.asked, call.line)


@inlined
def _next_kind(form: Form, work: Search) -> int:
    """Losses of two decks are too long to prove, unless a careful attempt has run out."""
    is_proof_due = work.tries == _TRIES_BEFORE_A_PROOF and work.kind < _SWAPPING
    if has(work.ended, _CAREFUL) or (is_proof_due and not has_repeats(form)):
        return _EXACT if has(work.ended, _SWAPPING) else _SWAPPING
    return _HASTY if work.tries % 3 == 1 and not has(work.ended, _HASTY) else _CAREFUL


@helper
def _begin_attempt(first_positions: int, work: Search, kind: int) -> None:
    if kind < _SWAPPING:
        positions = first_positions << min(work.tries, 20)
        work.tries += 1
    else:  # Half is kept back for a win, if there may be one.
        positions = work.budget if has(work.ended, _CAREFUL) else work.budget // 2 + 1
    work.kind = kind
    begin_turns(work.turns, min(positions, work.budget, _MOST_POSITIONS))


@inlined
def _tuning_of(driver: GeneralDriver, work: Search) -> Tuning:
    return driver.second if work.kind < _SWAPPING and work.tries % 2 == 0 else driver.first


@inlined
def _approach_of(form: Form, tuning: Tuning, kind: int) -> Approach:
    blurs_twins = kind != _EXACT and has_twins(form)
    return Approach(kind == _HASTY, blurs_twins, kind == _SWAPPING, tuning.jumps)
