"""A beam search: breadth first, keeping only the most promising positions at each depth.

One pass from the root is a *sweep*, and the positions that it keeps at one depth are a *layer*. A
sweep that had to leave nothing out is a complete search, so its failure proves a loss.

The moves from a layer wait as *candidates*, and a win is traced back along the `trail`.
"""

from typing import Generic

import numpy as np
from numpy.typing import NDArray

from dealpool.kernels.bits import mix
from dealpool.kernels.growing import Growing, reserve
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import (
    Array,
    Int32,
    Notes,
    Position,
    Struct,
    clear_record,
    copy_record,
    sized,
)
from dealpool.limits import MAX_LINE_MOVES
from dealpool.search.call import Call, is_slice_over
from dealpool.search.outcome import LOST, NOT_YET, UNDECIDED, WON
from dealpool.search.queue import Queue, clear, make_room, pop, push
from dealpool.search.rules import DOUBTFUL, Offers, Rules
from dealpool.search.trail import (
    Step,
    Trailed,
    add_to_trail,
    begin_trail,
    pack_candidate,
    trace_line,
    unpack_candidate,
)

Widths = NDArray[np.int64]
"""How many positions a layer may hold, for each sweep in turn."""

WIDEST = 2**18
# Narrow sweeps that break ties differently find wins that wide ones miss; wide ones prove losses.
WIDTHS = np.array([1, 4, 16, 64, 256, *[16, 16, 64] * 24, 1024, 4096, 16384, WIDEST])

_MOST_POSITIONS = 2**22  # that one sweep may remember
_MOST_CANDIDATES = 2**22
_JITTER = 3  # a mask: up to this much is added to a priority at random, so that sweeps differ

# The best positions of a layer tend to be variants of one, and to be lost for the same reason.
# So the game sorts them into groups, and a group may fill only a share of a crowded layer.
GROUPS = 1024
_SHARES = 64  # That share is one part in this many.
_CROWDED = 4  # A layer is crowded if it has more candidates than this per place.


class Layer(Struct, Generic[Position]):
    """The positions that a sweep keeps at one depth."""

    count: int
    steps: Growing[Int32]  # where in the trail each position is
    tables: Growing[Position]


class Beam(Trailed[Step], Generic[Position, Notes]):
    """The workspace of a series of sweeps."""

    root: Position  # where they start; the caller sets it
    notes: Notes  # the game's own
    # The series.
    budget: int  # the positions that are left for this sweep and later ones
    position_cost: int  # how much of a slice one position takes
    sweeps: int  # how many have ended
    tries_doubtful: bool  # whether `DOUBTFUL` moves are made
    dice: int  # a counter, which `mix` turns into random numbers
    # The current sweep.
    is_begun: bool
    width: int  # how many positions a layer may hold
    limit: int  # how many it may look at in all
    was_narrowed: bool  # It left a position out for want of room.
    skipped_doubtful: bool
    depth: int  # No position's line is longer.
    layers: Array[Layer[Position]] = sized(2)
    current: int  # which of the two layers was filled last
    # Filling the next layer.
    is_filling: bool
    offers: Offers
    candidates: Queue
    share: int  # how many of its places one group may take
    group_sizes: Array[Int32] = sized(GROUPS)  # how many each has taken
    # For `stretches` only.
    is_closing: bool  # whether the next stretch's first layer is being filled
    endings: Queue
    least_disorder: int  # in this stretch
    depth_of_least: int


@helper
def begin_sweeps(work: Beam[Position, Notes], budget: int, widths: Widths) -> None:
    """Start a series of sweeps that looks at `budget` positions in all."""
    clear_record(work.notes)
    work.budget, work.position_cost, work.sweeps, work.dice = budget, 1, 0, 0
    work.width, work.tries_doubtful, work.is_begun = widths[0], False, False


@helper
def begin_next_sweep(work: Beam[Position, Notes], widths: Widths) -> bool:
    """Get ready for a sweep of the next width, going round them. False if the budget is spent.

    After a sweep that had room for every position and still failed, doubtful moves are tried too.
    """
    work.budget -= work.seen.count
    work.sweeps += 1
    work.tries_doubtful |= not work.was_narrowed
    work.width, work.is_begun = widths[work.sweeps % len(widths)], False
    return work.budget > 0


@helper
def run_sweeps(
    rules: Rules[Position, Notes], work: Beam[Position, Notes], call: Call, widths: Widths
) -> int:
    """Go on with the series until it ends or the slice does. A win leaves its moves in the call."""
    while True:
        verdict = sweep(rules, work, call)
        if verdict != UNDECIDED or not begin_next_sweep(work, widths):
            return verdict


@inlined
def sweep(rules: Rules[Position, Notes], work: Beam[Position, Notes], call: Call) -> int:
    """Go on with the current sweep. Gives its verdict, or `NOT_YET` if the slice ends first."""
    verdict = UNDECIDED if work.is_begun else begin_sweep(rules, work, call)
    while verdict == UNDECIDED:
        if not work.layers[work.current].count:
            return verdict_without_a_win(work)
        if work.depth == MAX_LINE_MOVES:
            work.was_narrowed = True
            break
        verdict = fill_next_layer(rules, work, call, _SHARES)
    return verdict


@inlined
def begin_sweep(rules: Rules[Position, Notes], work: Beam[Position, Notes], call: Call) -> int:
    """Start the first layer with the root. Gives `UNDECIDED`, unless it is won or a dead end."""
    work.is_begun, work.limit = True, min(work.budget, _MOST_POSITIONS)
    work.was_narrowed = work.skipped_doubtful = work.is_filling = False
    work.depth = work.current = work.layers[0].count = call.line.length = 0
    begin_trail(work, rules.table_key(work.root, False))
    copy_record(spare_table(work.layers[0]), work.root)
    keep_spare_table(work, work.layers[0], 0)
    if rules.has_won(work.root):
        return WON
    return LOST if rules.is_dead_end(work.root, work.notes) else UNDECIDED


@inlined
def verdict_without_a_win(work: Beam[Position, Notes]) -> int:
    """`LOST` if the sweep left nothing out, and else `UNDECIDED`."""
    return UNDECIDED if work.was_narrowed or work.skipped_doubtful else LOST


@helper
def fill_next_layer(
    rules: Rules[Position, Notes], work: Beam[Position, Notes], call: Call, shares: int
) -> int:
    """Make the best moves from the current layer, and keep the new positions but no dead ends.

    Gives `WON` if one of them is won, `NOT_YET` if the slice ends first, and else `UNDECIDED`.
    `shares` is as for `share_out`.
    """
    layer, following = work.layers[work.current], work.layers[1 - work.current]
    if not work.is_filling:
        _list_candidates(rules, work, layer)
        share_out(work, work.candidates.count, shares)
        work.is_filling, following.count = True, 0
    while work.candidates.count:
        if following.count == work.width or work.seen.count >= work.limit:
            work.was_narrowed = True
            break
        if is_slice_over(call, work.position_cost):
            return NOT_YET
        if _try_best_candidate(rules, work, layer, following):
            trace_line(work.trail, work.seen.count - 1, call.line)
            return WON
    work.is_filling, work.current = False, 1 - work.current
    work.depth += 1
    return UNDECIDED


@inlined
def _list_candidates(
    rules: Rules[Position, Notes], work: Beam[Position, Notes], layer: Layer[Position]
) -> None:
    """Queue each move from the layer, by the disorder that it should leave. None is made yet."""
    offers = work.offers
    clear(work.candidates)
    for parent in range(layer.count):
        offers.count = 0
        rules.offer_moves(layer.tables[parent], offers)
        if work.candidates.count + offers.count > _MOST_CANDIDATES:
            work.was_narrowed = True
            return
        make_room(work.candidates, offers.count)
        disorder = rules.disorder(layer.tables[parent])
        for index in range(offers.count):
            gain = offers.gains[index]
            if gain == DOUBTFUL:
                if not work.tries_doubtful:
                    work.skipped_doubtful = True
                    continue
                gain = 0
            work.dice += 1
            priority = disorder - gain + (mix(work.dice) & _JITTER)
            push(work.candidates, priority, pack_candidate(parent, offers.moves[index]))


@inlined
def _try_best_candidate(
    rules: Rules[Position, Notes],
    work: Beam[Position, Notes],
    layer: Layer[Position],
    following: Layer[Position],
) -> bool:
    """Make the best queued move from `layer`, and say whether it wins.

    The position joins `following` if it is new and no dead end, and its group has room.
    """
    parent, move = unpack_candidate(pop(work.candidates))
    table = spare_table(following)
    copy_record(table, layer.tables[parent])
    rules.try_move(table, move)
    group = rules.group(table) % GROUPS
    if work.group_sizes[group] == work.share:
        work.was_narrowed = True
    elif add_to_trail(work, rules.table_key(table, False), layer.steps[parent], move):
        if rules.has_won(table):
            return True
        if not rules.is_dead_end(table, work.notes):
            keep_spare_table(work, following, group)
    return False


@inlined
def spare_table(layer: Layer[Position]) -> Position:
    """The free table after the layer's last position, on which to try a move."""
    reserve(layer.tables, layer.count + 1)
    reserve(layer.steps, layer.count + 1)
    return layer.tables[layer.count]


@inlined
def keep_spare_table(work: Beam[Position, Notes], layer: Layer[Position], group: int) -> None:
    """Add the spare table to the layer. It must be the newest position seen."""
    layer.steps[layer.count] = work.seen.count - 1
    layer.count += 1
    work.group_sizes[group] += 1


@helper
def share_out(work: Beam[Position, Notes], candidates: int, shares: int) -> None:
    """Set how many places of the next layer a group may take: one in `shares`, if it is crowded."""
    is_crowded = candidates > _CROWDED * work.width
    work.share = -(-work.width // shares) if is_crowded else work.width
    for group in range(GROUPS):
        work.group_sizes[group] = 0
