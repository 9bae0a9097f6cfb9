"""Deciding FreeCell: which attempts are made, and how a short line is got from them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from dealpool.families.freecell.position import POSITION
from dealpool.families.freecell.relaxation import is_lost_even_relaxed
from dealpool.families.freecell.search import (
    FOR_A_PROOF,
    FOR_A_SHORTER_LINE,
    PLANS,
    SEARCH,
    Bytes,
    Records,
    attempt_each,
    make_line,
    set_out,
)
from dealpool.games.freecell import COLUMNS, FreeCell
from dealpool.games.moves import CELL, Line
from dealpool.games.shuffles import Decks
from dealpool.games.table import Table
from dealpool.kernels.codes import decode_line
from dealpool.kernels.records import Workspaces
from dealpool.search.budget import positions_allowed
from dealpool.search.outcome import (
    LOST,
    SEARCH_ENGINE,
    UNDECIDED,
    VERDICTS,
    WON,
    Effort,
    Outcome,
    Screening,
)
from dealpool.search.solver import Solver

_USUAL_POSITIONS = sum(plan.limit for plan in PLANS[: FOR_A_PROOF + 1])
_POSITIONS_A_CALL = 2**21  # the most that is done between two chances for Ctrl-C
_RELAXED_POSITIONS = 200_000
_LONG_LINE = 110  # moves; past it, a second search looks for a shorter line

_WORKSPACES = Workspaces(SEARCH)


class _Attempt(NamedTuple):
    plan: int
    limit: int
    number: int
    """Seeds its random choices."""


class FreeCellSolver(Solver):
    game: FreeCell

    def decide(self, table: Table, effort: Effort) -> Outcome:
        """Any position will do, whether or not a deal leads to it."""
        root = position_of(self.game, table)
        with ExitStack() as cleanup:
            verdict = self._verdict(table, root, _attempts(effort), cleanup)
            line = _short_line(root) if verdict == WON else None
        return Outcome(VERDICTS[verdict], SEARCH_ENGINE, line)

    def screen(self, decks: Decks, effort: Effort) -> Screening:
        """Only verdicts: a deal is solved again if its line is asked for."""
        targets = np.arange(len(self.game.deck)) % COLUMNS
        roots = _set_out(self.game, decks, targets.tolist(), COLUMNS)
        verdicts = np.full(len(decks), UNDECIDED, np.uint8)
        attempts = list(_attempts(effort))
        for attempt in attempts[:FOR_A_PROOF]:
            rows, size = np.flatnonzero(verdicts == UNDECIDED), _POSITIONS_A_CALL // attempt.limit
            for first in range(0, len(rows), size):
                some = rows[first : first + size]
                verdicts[some] = _try(roots[some], attempt)

        def table(row: int) -> Table:
            return self.game.lay_out(decks[row].tolist())

        with ExitStack() as cleanup:
            for row in np.flatnonzero(verdicts == UNDECIDED).tolist():
                verdicts[row] = self._verdict(
                    table(row), roots[[row]], attempts[FOR_A_PROOF:], cleanup
                )
        return Screening(verdicts.tobytes(), lambda row: self.decide(table(row), effort).line or ())

    def _verdict(
        self, table: Table, root: Records, attempts: Iterable[_Attempt], cleanup: ExitStack
    ) -> int:
        for attempt in attempts:
            if attempt.number == FOR_A_PROOF:
                if is_lost_even_relaxed(self.game, table, min(attempt.limit, _RELAXED_POSITIONS)):
                    return LOST
                cleanup.enter_context(_WORKSPACES.released_after())
            if (verdict := int(_try(root, attempt)[0])) != UNDECIDED:
                return verdict
        return UNDECIDED


def position_of(game: FreeCell, table: Table) -> Records:
    """The referee's table, as an array of one `POSITION`."""
    cards = [*chain(*table.columns), *table.cells]
    targets = [column for column, pile in enumerate(table.columns) for _ in pile]
    targets += [CELL] * len(table.cells)
    return _set_out(game, np.array([cards], np.uint8), targets, len(table.columns))


def _set_out(game: FreeCell, cards: Bytes, targets: Sequence[int], columns: int) -> Records:
    roots = np.zeros(len(cards), POSITION)
    cards = np.require(cards, np.uint8, ["C", "W"])  # Any other kind would be compiled for anew.
    set_out(roots, cards, np.array(targets, np.int8), columns, game.cells)
    return roots


def _attempts(effort: Effort) -> Iterator[_Attempt]:
    """If the budget outlasts the plans, the last one is tried again with other random choices."""
    budget = positions_allowed(effort, _USUAL_POSITIONS)
    for number in count():
        plan = min(number, FOR_A_PROOF)
        yield _Attempt(plan, min(PLANS[plan].limit, budget), number)
        budget -= PLANS[plan].limit
        if budget <= 0:
            return


def _try(roots: Records, attempt: _Attempt) -> Bytes:
    verdicts = np.empty(len(roots), np.uint8)
    attempt_each(_WORKSPACES.get(), roots, verdicts, *attempt)
    return verdicts


def _short_line(root: Records) -> Line:
    line = _last_line()
    second = _Attempt(FOR_A_SHORTER_LINE, PLANS[FOR_A_SHORTER_LINE].limit, 0)
    if len(line) > _LONG_LINE and _try(root, second)[0] == WON:
        return min(line, _last_line(), key=len)
    return line


def _last_line() -> Line:
    workspace = _WORKSPACES.get()
    length = make_line(workspace)
    return decode_line(workspace["line"]["moves"][0, :length])
