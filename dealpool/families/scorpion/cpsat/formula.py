"""A builder of CP-SAT models, and the one place that calls OR-Tools.

Most models here solve in a few milliseconds. Building them from `cp_model`'s expressions would
take longer than that, so they are written in the text form of its protocol buffer. The
literals `TRUE` and `FALSE` are worked out here, and seldom reach the solver.
"""

import threading
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TYPE_CHECKING

from dealpool.search.deadline import OutOfTimeError, seconds_left

if TYPE_CHECKING:
    from ortools.sat.python.cp_model_helper import CpModelProto, CpSolverResponse, SatParameters

Variable = int
Literal = int
"""A Boolean variable, or `~variable` for its negation, as CP-SAT numbers them."""

TRUE: Literal = 0
FALSE: Literal = ~TRUE

_UNBOUNDED = 1 << 20

# These models are small and all about order, so that simplifying them costs more than it saves.
# The older linear propagator sees a cycle of precedences at once. The solver's own handler would
# swallow Ctrl-C and report a spent budget.
_PARAMETERS = """
    num_workers: 1 random_seed: 1 catch_sigint_signal: false
    cp_model_presolve: false cp_model_probing_level: 0 symmetry_level: 0 linearization_level: 0
    new_linear_propagation: false use_sat_inprocessing: false
"""


class BudgetSpentError(Exception):
    """The effort ran out with neither a solution nor a proof that there is none."""


@dataclass
class Budget:
    """What is left to spend, in CP-SAT's deterministic time, which does not depend on load."""

    left: float


@dataclass(frozen=True)
class Solution:
    values: Sequence[int]
    optimal: bool

    def holds(self, literal: Literal) -> bool:
        return bool(self.values[literal]) if literal >= 0 else not self.values[~literal]


class Formula:
    """Variables and constraints. More may be added between calls of `solve`.

    A constraint that takes `when` applies only if that literal is true.
    """

    def __init__(self) -> None:
        from ortools.sat.python.cp_model_helper import CpModelProto

        self._proto = CpModelProto()
        self._unsent: list[str] = []  # text that is not yet in `_proto`
        self._variables = 0
        self._contradictory = False
        self.integer(1, 1)  # Variable 0 is `TRUE`.

    def integer(self, low: int, high: int) -> Variable:
        """A new variable, from `low` to `high`."""
        self._unsent.append(f"variables{{domain:[{low},{high}]}}")
        self._variables += 1
        return self._variables - 1

    def boolean(self) -> Literal:
        return self.integer(0, 1)

    def require_any(self, *literals: Literal) -> None:
        """Require that at least one of the literals is true."""
        if TRUE not in literals:
            undecided = [literal for literal in literals if literal != FALSE]
            self._contradictory |= not undecided
            self._unsent.append(f"constraints{{bool_or{{literals:{undecided}}}}}")

    def if_all(self, *literals: Literal) -> Literal:
        """A literal that must be true if all of these are. Otherwise the solver may choose."""
        if FALSE in literals:
            return FALSE
        undecided = [literal for literal in literals if literal != TRUE]
        if len(undecided) <= 1:
            return undecided[0] if undecided else TRUE
        result = self.boolean()
        self.require_any(result, *[~literal for literal in undecided])
        return result

    def only_if_all(self, *literals: Literal) -> Literal:
        """A literal that must be false unless all of these are true. Then the solver may choose."""
        if FALSE in literals:
            return FALSE
        result = self.boolean()
        undecided = [literal for literal in literals if literal != TRUE]
        self._unsent.append(
            f"constraints{{enforcement_literal:{result} bool_and{{literals:{undecided}}}}}"
        )
        return result

    def require_at_most(self, most: int, literals: Iterable[Literal], when: Literal = TRUE) -> None:
        """Require that no more than `most` of the literals are true."""
        possible = [literal for literal in literals if literal != FALSE]
        undecided = [literal for literal in possible if literal != TRUE]
        room = most - (len(possible) - len(undecided))
        if room < 0:
            self.require_any(~when)
        elif room == 1 < len(undecided) and when == TRUE:
            self._unsent.append(f"constraints{{at_most_one{{literals:{undecided}}}}}")
        elif room < len(undecided):
            terms, negations = _sum_of(undecided)
            self._linear(terms, -_UNBOUNDED, room - negations, when)

    def require_gap(self, first: Variable, second: Variable, gap: int, when: Literal) -> None:
        """Require that `second` is at least `gap` above `first`."""
        self._linear(f"vars:[{first},{second}]coeffs:[-1,1]", gap, _UNBOUNDED, when)

    def reaches(self, variable: Variable, bound: int) -> Literal:
        """A literal that is true exactly when the variable is at least `bound`."""
        literal, term = self.boolean(), f"vars:{variable} coeffs:1"
        self._linear(term, bound, _UNBOUNDED, literal)
        self._linear(term, -_UNBOUNDED, bound - 1, ~literal)
        return literal

    def minimize(self, literals: Sequence[Literal]) -> None:
        """Prefer solutions in which few of these literals are true."""
        terms, _ = _sum_of([literal for literal in literals if literal not in (TRUE, FALSE)])
        self._unsent.append(f"objective{{{terms}}}")

    def solve(self, budget: Budget) -> Solution | None:
        """A solution, or None if there provably is none. It may raise `BudgetSpentError`."""
        from ortools.sat.python.cp_model_helper import CpSolverStatus

        if self._contradictory:
            return None
        if budget.left <= 0:
            raise BudgetSpentError
        if not self._proto.merge_text_format("".join(self._unsent)):
            raise AssertionError("CP-SAT cannot read the model")
        self._unsent.clear()
        response = _solve_interruptibly(self._proto, budget.left)
        budget.left -= response.deterministic_time
        if response.status == CpSolverStatus.MODEL_INVALID:
            raise AssertionError(f"CP-SAT refuses the model: {response.solution_info}")
        if response.status == CpSolverStatus.UNKNOWN:
            raise BudgetSpentError
        if response.status == CpSolverStatus.INFEASIBLE:
            return None
        return Solution(list(response.solution), response.status == CpSolverStatus.OPTIMAL)

    def _linear(self, terms: str, low: int, high: int, when: Literal) -> None:
        """Require that a sum, whose `terms` are in text form, is from `low` to `high`."""
        if when != FALSE:
            condition = "" if when == TRUE else f"enforcement_literal:{when} "
            self._unsent.append(
                f"constraints{{{condition}linear{{{terms} domain:[{low},{high}]}}}}"
            )


def _sum_of(literals: Sequence[Literal]) -> tuple[str, int]:
    """A sum of literals as terms in text form, and a constant to add: `~x` counts as 1 - x."""
    variables = [max(literal, ~literal) for literal in literals]
    signs = [1 if literal >= 0 else -1 for literal in literals]
    return f"vars:{variables}coeffs:{signs}", signs.count(-1)


def _parameters(limit: float) -> "SatParameters":
    """CP-SAT's settings, with `limit` as its effort in deterministic time."""
    from ortools.sat.python.cp_model_helper import SatParameters

    parameters = SatParameters()
    if not parameters.merge_text_format(_PARAMETERS):
        raise AssertionError("CP-SAT cannot read its parameters")
    parameters.max_deterministic_time = limit
    return parameters


def _solve_interruptibly(proto: "CpModelProto", limit: float) -> "CpSolverResponse":
    """Solve within the effort `limit`, in another thread, so that this one still sees Ctrl-C."""
    from ortools.sat.python.cp_model_helper import SolveWrapper

    solver, timeout = SolveWrapper(), min(seconds_left(), threading.TIMEOUT_MAX)
    solver.set_parameters(_parameters(limit))
    with ThreadPoolExecutor(1) as thread:
        try:
            response: CpSolverResponse = thread.submit(solver.solve, proto).result(timeout)
        except TimeoutError:
            raise OutOfTimeError from None
        finally:
            solver.stop_search()
    return response
