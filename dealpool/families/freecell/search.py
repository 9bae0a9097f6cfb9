"""FreeCell's search: short best-first attempts that judge differently, then a complete one."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dealpool.families.freecell.judging import Weights, disorder_of, offer_moves_of
from dealpool.families.freecell.position import POSITION, add_card, clear_table, make_move
from dealpool.games.freecell import COLUMNS
from dealpool.kernels.bits import mix
from dealpool.kernels.cards import ALL_CARDS
from dealpool.kernels.jit import kernel
from dealpool.kernels.records import Record, copy_record, record_type
from dealpool.search.best_first import MOST_POSITIONS, attempt, best_first_type, trace_line
from dealpool.search.detours import remove_detours

Records = NDArray[np.void]
Bytes = NDArray[np.uint8]

SEARCH = best_first_type(POSITION, notes=record_type(unused=np.int64))


class Plan(NamedTuple):
    """How one attempt searches. Any that ends before its limit has decided the position."""

    weights: Weights
    move_cost: int
    jitter: int
    limit: int


# Each was fitted, on uniform shuffles, to the deals that those before it left undecided.
_FIRST = Weights(27, 36, 4, 1, 2, 5, 10, 10, 43, 21, 29, 8, 3, 2)
_SECOND = Weights(15, 16, 8, 2, 1, 5, 6, 33, 49, 26, 30, 6, 11, 4)
_THIRD = Weights(14, 27, 3, 1, 9, 1, 25, 20, 33, 11, 34, 18, 2, 4)
_PATIENT = Weights(17, 31, 6, 1, 0, 2, 6, 28, 41, 14, 33, 3, 9, 3)

PLANS = (
    Plan(_FIRST, move_cost=19, jitter=0, limit=400),
    Plan(_SECOND, move_cost=10, jitter=0, limit=400),
    Plan(_THIRD, move_cost=16, jitter=0, limit=800),
    Plan(_PATIENT, move_cost=25, jitter=0, limit=6_000),
    Plan(_THIRD, move_cost=16, jitter=63, limit=30_000),
    Plan(_PATIENT, move_cost=25, jitter=15, limit=MOST_POSITIONS),
    Plan(_PATIENT, move_cost=30, jitter=0, limit=4_000),
)
FOR_A_PROOF, FOR_A_SHORTER_LINE = range(len(PLANS))[-2:]


class FreeCellRules(NamedTuple):
    weights: Weights

    def offer_moves(self, table: Record, offers: Record) -> None:
        offer_moves_of(table, self.weights, offers)

    def try_move(self, table: Record, move: int) -> bool:
        return make_move(table, move)

    def disorder(self, table: Record) -> int:
        return disorder_of(table, self.weights)

    def is_dead_end(self, table: Record, notes: Record) -> bool:
        return False

    def has_won(self, table: Record) -> bool:
        return bool(table.home == ALL_CARDS)

    def table_key(self, table: Record, is_exact: bool) -> int:
        key: int = table.key
        for column in range(COLUMNS if is_exact else 0):
            key = mix(key + table.last[column])
        return key

    def group(self, table: Record) -> int:
        return 0


@kernel
def set_out(
    roots: Records, cards: Bytes, targets: NDArray[np.int8], columns: int, cells: int
) -> None:
    """Each row of cards makes a position: each card goes to its target, and the rest are home."""
    for row in range(len(roots)):
        clear_table(roots[row], columns, cells)
        for place in range(len(targets)):
            add_card(roots[row], int(np.int64(cards[row, place])), int(np.int64(targets[place])))


@kernel
def attempt_each(
    workspace: Records, roots: Records, verdicts: Bytes, plan_index: int, limit: int, seed: int
) -> None:
    work, plan = workspace[0], PLANS[plan_index]
    work.limit, work.move_cost, work.jitter = limit, plan.move_cost, plan.jitter
    for row in range(len(roots)):
        copy_record(work.root, roots[row])
        work.dice = mix(seed)
        verdicts[row] = attempt(FreeCellRules(plan.weights), work)


@kernel
def make_line(workspace: Records) -> int:
    """Write down the win that was found last, without detours, and give its length."""
    work = workspace[0]
    trace_line(work)
    remove_detours(FreeCellRules(_FIRST), work.root, work.line)
    return int(work.line.length)
