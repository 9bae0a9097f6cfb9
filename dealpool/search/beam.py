"""A beam search: breadth first, keeping only the most promising positions at each depth.

A sweep that had to leave nothing out is a complete search, so its failure proves a loss.
"""

import numpy as np

from dealpool.kernels.bits import mix
from dealpool.kernels.codes import CODE_BITS
from dealpool.kernels.jit import helper
from dealpool.kernels.records import Record, copy_record, record_type
from dealpool.limits import MAX_LINE_MOVES
from dealpool.search.detours import line_type, remove_detours
from dealpool.search.outcome import LOST, UNDECIDED, WON
from dealpool.search.queue import clear, pop, push, queue_type, room
from dealpool.search.rules import DOUBTFUL, OFFERS, Rules
from dealpool.search.seen import forget_all, remember, seen_type

MOST_POSITIONS = 2**22
"""How many positions one sweep can remember."""
WIDEST = 2**18

_MOST_CANDIDATES = 2**22
PRIORITIES = 2048
_JITTER = 3  # a mask: so much is added to a priority at random, so that sweeps differ
_MOVE_MASK = (1 << CODE_BITS) - 1

# The best positions of a layer tend to be variants of one, and to be lost for the same reason.
# So the game sorts them into groups, and a group gets only a share.
GROUPS = 1024
_SHARES = 64
_CROWDED = 4  # Shares apply from so many candidates for each place in the layer.


def beam_type(table: np.dtype[np.void], notes: np.dtype[np.void]) -> np.dtype[np.void]:
    """A sweep's workspace, which takes at most about 250 MB."""
    layer = record_type(
        count=np.int64,
        steps=(np.int32, WIDEST),  # where in the trail each position is
        tables=(table, WIDEST),
    )
    return record_type(
        # What is asked.
        root=table,
        width=np.int64,
        limit=np.int64,  # of positions, at most MOST_POSITIONS
        tries_doubtful=np.bool_,
        dice=np.int64,
        # What is found, besides the verdict and the count of `seen`.
        was_narrowed=np.bool_,
        skipped_doubtful=np.bool_,
        line=line_type(table),
        # Room to work in.
        notes=notes,
        offers=OFFERS,
        share=np.int64,
        group_sizes=(np.int32, GROUPS),
        layers=(layer, 2),
        candidates=queue_type(PRIORITIES, _MOST_CANDIDATES),
        endings=queue_type(PRIORITIES, MOST_POSITIONS),  # only for `stretches`
        depth=np.int64,  # likewise: no position's line is longer
        seen=seen_type(MOST_POSITIONS),
        trail_steps=(np.int32, MOST_POSITIONS),  # the step before each step
        trail_moves=(np.int16, MOST_POSITIONS),
    )


@helper
def sweep(rules: Rules, work: Record) -> int:
    """Search from the root, and give the verdict. A win leaves its line in the workspace."""
    begin(rules, work)
    if rules.has_won(work.root):
        return WON
    if rules.is_dead_end(work.root, work.notes):
        return LOST
    for depth in range(MAX_LINE_MOVES):
        layer, following = work.layers[depth & 1], work.layers[~depth & 1]
        list_candidates(rules, work, layer)
        share_out(work, work.candidates.count, _SHARES)
        if keep_the_best(rules, work, layer, following):
            trace_line(work, work.seen.count - 1)
            remove_detours(rules, work.root, work.line)
            return WON
        if following.count == 0:
            return UNDECIDED if work.was_narrowed or work.skipped_doubtful else LOST
    work.was_narrowed = True
    return UNDECIDED


@helper
def begin(rules: Rules, work: Record) -> None:
    work.was_narrowed = work.skipped_doubtful = False
    work.line.length = 0
    forget_all(work.seen)
    _is_new(rules, work, work.root)
    layer = work.layers[0]
    copy_record(layer.tables[0], work.root)
    layer.count = 1
    layer.steps[0] = 0


@helper
def list_candidates(rules: Rules, work: Record, layer: Record) -> None:
    """Queue each move from the layer. Only those that leave the queue again are ever made."""
    offers = work.offers
    clear(work.candidates)
    for parent in range(layer.count):
        offers.count = 0
        rules.offer_moves(layer.tables[parent], offers)
        if room(work.candidates) < offers.count:
            work.was_narrowed = True
            return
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
            push(work.candidates, priority, parent << CODE_BITS | offers.moves[index])


@helper
def keep_the_best(rules: Rules, work: Record, layer: Record, following: Record) -> bool:
    """Fill the following layer with new positions that are no dead ends. Say whether one wins."""
    following.count = 0
    while work.candidates.count:
        if following.count == work.width or work.seen.count >= work.limit:
            work.was_narrowed = True
            break
        candidate = pop(work.candidates)
        parent, move = candidate >> CODE_BITS, candidate & _MOVE_MASK
        table = following.tables[following.count]
        copy_record(table, layer.tables[parent])
        rules.try_move(table, move)
        group = rules.group(table) % GROUPS
        if work.group_sizes[group] == work.share:
            work.was_narrowed = True
            continue
        if not _is_new(rules, work, table):
            continue
        step = work.seen.count - 1
        work.trail_steps[step] = layer.steps[parent]
        work.trail_moves[step] = move
        if rules.has_won(table):
            return True
        if not rules.is_dead_end(table, work.notes):
            following.steps[following.count] = step
            following.count += 1
            work.group_sizes[group] += 1
    return False


@helper
def share_out(work: Record, candidates: int, shares: int) -> None:
    is_crowded = candidates > _CROWDED * work.width
    work.share = -(-work.width // shares) if is_crowded else work.width
    for group in range(GROUPS):
        work.group_sizes[group] = 0


@helper
def _is_new(rules: Rules, work: Record, table: Record) -> bool:
    return remember(work.seen, rules.table_key(table, False))


@helper
def trace_line(work: Record, step: int) -> None:
    """Follow the trail back from a step to the root."""
    line = work.line
    line.length = 0
    while step:
        line.moves[line.length] = work.trail_moves[step]
        line.length += 1
        step = work.trail_steps[step]
    for index in range(line.length // 2):
        mirror = line.length - 1 - index
        line.moves[index], line.moves[mirror] = line.moves[mirror], line.moves[index]
