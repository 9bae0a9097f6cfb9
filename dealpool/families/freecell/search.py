"""FreeCell's search: short best-first attempts with different weights, then a complete one."""

from typing import NamedTuple

from dealpool.families.freecell.judging import Weights, disorder_of, offer_moves_of
from dealpool.families.freecell.position import Position, make_move, read_position
from dealpool.families.freecell.relaxation import RelaxedRules, RelaxedTable, begin_relaxed
from dealpool.families.freecell.rules import COLUMNS
from dealpool.kernels.bits import mix
from dealpool.kernels.cards import ALL_CARDS
from dealpool.kernels.codes import Code
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.plain import PlainTable
from dealpool.kernels.records import NoNotes, Struct, dtype_of, local_record
from dealpool.search.best_first import (
    MOST_POSITIONS,
    BestFirst,
    begin_attempt,
    go_on_with_attempt,
)
from dealpool.search.call import Call, CodedLine, copy_line, positions_allowed
from dealpool.search.detours import remove_detours
from dealpool.search.outcome import LOST, NOT_YET, UNDECIDED, WON
from dealpool.search.rules import Offers


class Attempt(NamedTuple):
    """The settings of one best-first search. See `BestFirst` for the last three."""

    weights: Weights
    move_cost: int
    jitter: int
    limit: int


# Each column of weights was fitted, on uniform shuffles, to the deals that the attempts before it
# left undecided. `python -m benchmarks.fitting freecell1 freecell` goes on fitting the first.
_WEIGHTS = {
    #                 first, second, third, patient
    "card":           (27, 15, 14, 17),
    "loose":          (36, 16, 27, 31),
    "blocker":        (4,  8,  3,  6),
    "loose_blocker":  (1,  2,  1,  1),
    "suit_blocker":   (2,  1,  9,  0),
    "cover":          (5,  5,  1,  2),
    "cell":           (10, 6,  25, 6),
    "column":         (10, 33, 20, 28),
    "crowding":       (43, 49, 33, 41),
    "frees_for_home": (21, 26, 11, 14),
    "frees_a_child":  (29, 30, 34, 33),
    "frees_a_parent": (8,  6,  18, 3),
    "digs":           (3,  11, 2,  9),
    "founds":         (2,  4,  4,  3),
}  # fmt: skip
_FIRST, _SECOND, _THIRD, _PATIENT = (
    Weights(**{name: row[column] for name, row in _WEIGHTS.items()}) for column in range(4)
)

ATTEMPTS = (
    Attempt(_FIRST, move_cost=19, jitter=0, limit=400),
    Attempt(_SECOND, move_cost=10, jitter=0, limit=400),
    Attempt(_THIRD, move_cost=16, jitter=0, limit=800),
    Attempt(_PATIENT, move_cost=25, jitter=0, limit=6_000),
    Attempt(_THIRD, move_cost=16, jitter=63, limit=30_000),
    Attempt(_PATIENT, move_cost=25, jitter=15, limit=MOST_POSITIONS),
)
"""Made in this order. If budget is left, the last is made again with other random choices."""

_LAST = len(ATTEMPTS) - 1
_USUAL_POSITIONS = sum(attempt.limit for attempt in ATTEMPTS)
_RELAXED_POSITIONS = 200_000
_LONG_LINE = 110  # moves; past it, one more attempt looks for a shorter line
_FOR_A_SHORTER_LINE = Attempt(_PATIENT, move_cost=30, jitter=0, limit=4_000)


class FreeCellWork(Struct):
    """The driver's workspace."""

    budget: int  # the positions that are left for this attempt and later ones
    attempts: int  # how many have ended
    is_relaxed: bool  # The relaxed game is being searched, as it is before the last attempt.
    main: BestFirst[Position]  # its root is the position to decide
    relaxed: BestFirst[RelaxedTable]  # of an easier game, whose loss proves this one lost


WORKSPACE = dtype_of(FreeCellWork)


class FreeCellRules(NamedTuple):
    """FreeCell as the shared searches' `Rules`."""

    weights: Weights
    cells: int
    """Only `read_root` needs this, so others pass 0: a position counts its own free cells."""

    def read_root(self, root: Position, table: PlainTable) -> None:
        read_position(root, table, self.cells)

    def offer_moves(self, table: Position, offers: Offers) -> None:
        offer_moves_of(table, self.weights, offers)

    def try_move(self, table: Position, move: Code) -> bool:
        return make_move(table, move)

    def disorder(self, table: Position) -> int:
        return disorder_of(table, self.weights)

    def is_dead_end(self, table: Position, notes: NoNotes) -> bool:
        """Never: only running out of moves proves a loss."""
        return False

    def has_won(self, table: Position) -> bool:
        return table.home == ALL_CARDS

    def table_key(self, table: Position, is_exact: bool) -> int:
        """A hash of the position. Only if `is_exact` does the order of the columns count."""
        key = table.key
        for column in range(COLUMNS if is_exact else 0):
            key = mix(key + table.last[column])
        return key

    def group(self, table: Position) -> int:
        """Positions are alike only if they are the same but for the order of their columns."""
        return table.key


class FreeCellDriver(NamedTuple):
    """Runs the attempts in turn. It decides any position, whether or not a deal leads to it."""

    cells: int

    def set_out(self, call: Call, work: FreeCellWork) -> None:
        """Read the call's position, and begin the first attempt."""
        read_position(work.main.root, call.table, self.cells)
        work.budget = positions_allowed(call, _USUAL_POSITIONS)
        work.attempts, work.is_relaxed = 0, False
        begin(work.main, ATTEMPTS[work.attempts], work.budget, 0)

    def search(self, call: Call, work: FreeCellWork) -> int:
        """Go on with the attempts until one has a verdict, or the budget or the slice ends.

        Gives `WON` or `LOST`, or else `UNDECIDED` for the budget and `NOT_YET` for the slice. The
        relaxed game counts only if it is lost.
        """
        while True:
            if work.is_relaxed:
                relaxed = RelaxedRules(call.table.columns, self.cells)
                verdict = go_on_with_attempt(relaxed, work.relaxed, call)  # type: ignore[arg-type]
                if verdict in (LOST, NOT_YET):
                    return verdict
                work.is_relaxed = False
            attempt = ATTEMPTS[min(work.attempts, _LAST)]
            verdict = go_on_with_attempt(FreeCellRules(attempt.weights, 0), work.main, call)
            if verdict != UNDECIDED or work.budget <= attempt.limit:
                return verdict
            work.budget -= attempt.limit
            _begin_next_attempt(call, work)

    def finish(self, call: Call, work: FreeCellWork) -> None:
        """Remove the detours. If the line is still long, try once more and keep the shorter."""
        rules, main = FreeCellRules(_FOR_A_SHORTER_LINE.weights, 0), work.main
        remove_detours(rules, main.root, call.line)
        if call.line.length <= _LONG_LINE:
            return
        first = local_record(CodedLine)
        copy_line(first, call.line)
        begin(main, _FOR_A_SHORTER_LINE, _FOR_A_SHORTER_LINE.limit, 0)
        if go_on_with_attempt(rules, main, call) == WON:
            remove_detours(rules, main.root, call.line)
        if first.length <= call.line.length:
            copy_line(call.line, first)


@inlined
def _begin_next_attempt(call: Call, work: FreeCellWork) -> None:
    """Get ready for the next attempt. Before the last one, the relaxed game is searched too."""
    work.attempts += 1
    begin(work.main, ATTEMPTS[min(work.attempts, _LAST)], work.budget, work.attempts)
    work.is_relaxed = work.attempts == _LAST
    if work.is_relaxed:
        begin_relaxed(work.relaxed, call.table, min(work.budget, _RELAXED_POSITIONS))


@helper
def begin(main: BestFirst[Position], attempt: Attempt, budget: int, seed: int) -> None:
    """Get ready for an attempt from `main.root`, with at most `budget` positions.

    `seed` picks its random choices, so that a repeated attempt goes another way.
    """
    main.limit, main.dice = min(attempt.limit, budget), mix(seed)
    main.move_cost, main.jitter = attempt.move_cost, attempt.jitter
    begin_attempt(FreeCellRules(attempt.weights, 0), main)
