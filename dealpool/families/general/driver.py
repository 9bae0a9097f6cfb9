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

# The kinds of attempt: see `Approach`. The two below `_SWAPPING` are attempts at a win, and the
# others at a proof. All but `_EXACT` blur twins.
_CAREFUL, _HASTY, _SWAPPING, _EXACT = range(4)
_TRIES_BEFORE_A_PROOF = 3
_TRIES_PER_HASTY = 3  # One attempt at a win in so many is hasty, starting with the second.
_MOST_DOUBLINGS = 20  # of the first attempt's positions, so that they cannot overflow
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
        """Read the position, rule out the kinds of attempt that are of no use, and begin one."""
        form = self.form
        read_tableau(form, work.asked, call.table)
        work.budget, work.tries = positions_allowed(call, self.positions), 0
        has_one_child = form.build == BY_SUIT and not form.up_too and not has_repeats(form)
        # Where no card does harm by going home, a hasty attempt has nothing to add.
        is_always_safe = form.take != TAKES_CARDS or has_one_child
        work.ended = bit(_HASTY) * is_always_safe | bit(_SWAPPING) * (not may_swap_twins(form))
        call.positions = 0
        _begin_attempt(self.first_positions, work, _CAREFUL)

    def search(self, call: Call, work: Search) -> int:
        """Go on with the current attempt, and begin the next while none decides the position.

        Gives `WON`, `LOST` or `UNDECIDED`, or `NOT_YET` if the call's slice ends first.
        """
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
            is_exact = work.kind == _CAREFUL and not has_twins(form)  # It had no twins to blur.
            if verdict == LOST and (work.kind >= _SWAPPING or is_exact):
                return LOST
            # It found nothing more to look at, so a longer attempt of this kind would not help.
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
    """The kind of the next attempt: `_CAREFUL`, `_HASTY`, `_SWAPPING` or `_EXACT`.

    A proof is tried after the first few attempts at a win, and once a careful one has run out of
    positions. With repeated cards only the latter holds, as such losses are too long to prove.
    """
    is_proof_due = work.tries == _TRIES_BEFORE_A_PROOF and work.kind < _SWAPPING
    if has(work.ended, _CAREFUL) or (is_proof_due and not has_repeats(form)):
        return _EXACT if has(work.ended, _SWAPPING) else _SWAPPING
    is_haste_due = work.tries % _TRIES_PER_HASTY == 1
    return _HASTY if is_haste_due and not has(work.ended, _HASTY) else _CAREFUL


@helper
def _begin_attempt(first_positions: int, work: Search, kind: int) -> None:
    """Begin an attempt of this kind. Each attempt at a win gets twice the last one's positions."""
    if kind < _SWAPPING:
        positions = first_positions << min(work.tries, _MOST_DOUBLINGS)
        work.tries += 1
    else:  # Half is kept back for a win, if there may be one.
        positions = work.budget if has(work.ended, _CAREFUL) else work.budget // 2 + 1
    work.kind = kind
    begin_turns(work.turns, min(positions, work.budget, _MOST_POSITIONS))


@inlined
def _tuning_of(driver: GeneralDriver, work: Search) -> Tuning:
    """The current attempt's tuning: the second for every other attempt at a win, else the first."""
    return driver.second if work.kind < _SWAPPING and work.tries % 2 == 0 else driver.first


@inlined
def _approach_of(form: Form, tuning: Tuning, kind: int) -> Approach:
    """The corners that an attempt of this kind cuts."""
    blurs_twins = kind != _EXACT and has_twins(form)
    return Approach(kind == _HASTY, blurs_twins, kind == _SWAPPING, tuning.jumps)
