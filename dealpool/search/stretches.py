"""A beam search for games whose play falls into stretches, as between the deals of Spider.

Positions of different stretches cannot be compared, so each stretch gets a beam of its own. That
goes on for as long as it gains, and the next one starts from the best endings met on the way.
"""

from typing import NamedTuple, Protocol

import numpy as np

from dealpool.kernels.bits import mix
from dealpool.kernels.codes import DEAL_CODE, NO_MOVE
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.methods import compile_methods
from dealpool.kernels.records import Record, copy_record
from dealpool.limits import MAX_LINE_MOVES
from dealpool.search.beam import (
    GROUPS,
    PRIORITIES,
    WIDEST,
    begin,
    keep_the_best,
    list_candidates,
    share_out,
    trace_line,
)
from dealpool.search.detours import remove_detours
from dealpool.search.outcome import LOST, UNDECIDED, WON
from dealpool.search.queue import clear, pop, push
from dealpool.search.rules import Rules
from dealpool.search.seen import remember

_MOST_CLOSING_MOVES = 16


class Stretches(Rules, Protocol):
    """`offer_moves` leaves out the deal, which ends a stretch."""

    def closing_move(self, table: Record) -> int:
        """The deal if it is legal, or else a step towards it, or `NO_MOVE`."""

    def cost_of_closing(self, table: Record) -> int:
        """By how much those moves are expected to raise the disorder."""

    def is_last_stretch(self, table: Record) -> bool: ...


compile_methods(Stretches.closing_move, Stretches.cost_of_closing, Stretches.is_last_stretch)


class Pace(NamedTuple):
    patience: int
    """After so many layers without a better position, a stretch is given up."""
    last_patience: int
    shares: int
    """A group gets one of so many parts of a crowded layer."""
    ending_shares: int
    endings: int
    """So many are carried on for each place in a layer."""


@helper
def sweep_stretches(rules: Stretches, pace: Pace, work: Record) -> int:
    """As `beam.sweep`."""
    begin(rules, work)
    work.depth = 0
    is_won = rules.has_won(work.root)
    if rules.is_dead_end(work.root, work.notes):
        return LOST
    while work.layers[0].count and not is_won:
        is_won = _search_stretch(rules, pace, work) or _carry_endings(rules, pace, work)
    if not is_won:
        return UNDECIDED if work.was_narrowed or work.skipped_doubtful else LOST
    trace_line(work, work.seen.count - 1)
    remove_detours(rules, work.root, work.line)
    return WON


@helper
def _search_stretch(rules: Stretches, pace: Pace, work: Record) -> bool:
    """Go on from the first layer, and list the endings. Say whether the newest position wins."""
    is_last = rules.is_last_stretch(work.layers[0].tables[0])
    patience = pace.last_patience if is_last else pace.patience
    clear(work.endings)
    record, record_depth, depth = PRIORITIES, 0, 0
    while work.layers[depth & 1].count:
        layer, following = work.layers[depth & 1], work.layers[~depth & 1]
        least = _list_endings(rules, work, layer, is_last)
        if least < record:
            record, record_depth = least, depth
        # A search that has left nothing out goes on, since it may yet prove a loss.
        is_stale = work.was_narrowed and depth - record_depth >= patience
        if is_stale or work.depth + _MOST_CLOSING_MOVES >= MAX_LINE_MOVES:
            work.was_narrowed = True
            break
        list_candidates(rules, work, layer)
        share_out(work, work.candidates.count, pace.shares)
        if keep_the_best(rules, work, layer, following):
            return True
        depth += 1
        work.depth += 1
    return False


@inlined
def _list_endings(rules: Stretches, work: Record, layer: Record, is_last: bool) -> int:
    """Any position may end its stretch. Gives the least disorder in the layer."""
    least = PRIORITIES
    for index in range(layer.count):
        table = layer.tables[index]
        disorder = rules.disorder(table)
        least = min(least, disorder)
        if not is_last:
            ending = layer.steps[index] * GROUPS + rules.group(table) % GROUPS
            push(work.endings, disorder + rules.cost_of_closing(table), ending)
    return least


@helper
def _carry_endings(rules: Stretches, pace: Pace, work: Record) -> bool:
    """Fill the first layer from the best endings. Say whether the newest position wins."""
    endings, layer = work.endings, work.layers[0]
    layer.count, wanted = 0, min(pace.endings * work.width, WIDEST)
    work.depth += _MOST_CLOSING_MOVES
    share_out(work, endings.count, pace.ending_shares)
    while endings.count:
        if layer.count == wanted or work.seen.count + _MOST_CLOSING_MOVES >= work.limit:
            work.was_narrowed = True
            break
        step, group = divmod(pop(endings), GROUPS)
        table = layer.tables[layer.count]
        if work.group_sizes[group] == work.share:
            work.was_narrowed = True
        elif _close(rules, work, step, table):
            if rules.has_won(table):
                return True
            if rules.is_dead_end(table, work.notes):
                continue
            layer.steps[layer.count] = work.seen.count - 1
            layer.count += 1
            work.group_sizes[group] += 1
    return False


@helper
def _close(rules: Stretches, work: Record, step: int, table: Record) -> bool:
    """Play to the position of a step, and on into the next stretch. Say whether that is new."""
    trace_line(work, step)
    copy_record(table, work.root)
    for index in range(work.line.length):
        rules.try_move(table, np.int64(work.line.moves[index]))  # type: ignore[arg-type]
    move = NO_MOVE
    while move != DEAL_CODE:
        move = rules.closing_move(table)
        if move == NO_MOVE:
            return False
        rules.try_move(table, move)
        # A position on the way takes a step of the trail, under a key that no position has.
        key = rules.table_key(table, False) if move == DEAL_CODE else mix(work.seen.count)
        newest = work.seen.count
        if not remember(work.seen, key):
            return False
        work.trail_steps[newest], work.trail_moves[newest] = step, move
        step = newest
    return True
