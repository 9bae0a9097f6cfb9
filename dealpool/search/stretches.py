"""A beam search for games whose play falls into stretches, as between the deals of Spider.

Positions of different stretches cannot be compared, so each stretch gets a beam of its own, which
goes on for as long as it finds better positions. Any position met is a possible *ending*. The best
endings are *closed*, by dealing the stock, and the results start the next stretch.
"""

from typing import NamedTuple, Protocol

from dealpool.kernels.bits import mix
from dealpool.kernels.codes import DEAL_CODE, NO_MOVE, Code
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.methods import compile_methods
from dealpool.kernels.records import Notes, Position, copy_record
from dealpool.limits import MAX_LINE_MOVES
from dealpool.search.beam import (
    GROUPS,
    WIDEST,
    Beam,
    Widths,
    begin_next_sweep,
    begin_sweep,
    fill_next_layer,
    keep_spare_table,
    share_out,
    spare_table,
    verdict_without_a_win,
)
from dealpool.search.call import Call, is_slice_over, move_at
from dealpool.search.outcome import NOT_YET, UNDECIDED, WON
from dealpool.search.queue import PRIORITIES, clear, make_room, pop, push
from dealpool.search.rules import Rules
from dealpool.search.trail import Step, Trailed, add_to_trail, trace_line

MOST_CLOSING_MOVES = 16
"""A bound on the moves that close a stretch: those that prepare the deal, and the deal."""


class Stretches(Rules[Position, Notes], Protocol[Position, Notes]):  # type: ignore[misc]
    """The rules of such a game. `offer_moves` leaves out the deal, which ends a stretch."""

    def closing_move(self, table: Position) -> Code:
        """The deal if it is legal, or else a move that prepares it, or `NO_MOVE`."""

    def cost_of_closing(self, table: Position) -> int:
        """By how much preparing and making the deal should raise the disorder."""

    def is_last_stretch(self, table: Position) -> bool: ...


compile_methods(Stretches.closing_move, Stretches.cost_of_closing, Stretches.is_last_stretch)


class Pace(NamedTuple):
    """How long a stretch is searched, and how much variety is kept."""

    stale_layers: int
    """A stretch is closed after this many layers without a better position."""
    stale_layers_at_the_end: int
    """The same for the last stretch."""
    shares: int
    """A group may take one place in this many of a crowded layer."""
    ending_shares: int
    """The same for the first layer of a stretch."""
    endings: int
    """How many times the beam's width that first layer may be."""
    least_share: int = 1
    """A group may take so many places of a layer, however narrow the beam is."""

    def sweep_on(
        self, rules: Stretches[Position, Notes], beam: Beam[Position, Notes], call: Call
    ) -> int:
        return sweep(rules, self, beam, call)


@helper
def run_stretches(
    rules: Stretches[Position, Notes],
    pace: Pace,
    work: Beam[Position, Notes],
    call: Call,
    widths: Widths,
) -> int:
    """As `beam.run_sweeps`, with each sweep going stretch by stretch."""
    while True:
        verdict = sweep(rules, pace, work, call)
        if verdict != UNDECIDED or not begin_next_sweep(work, widths):
            return verdict


@inlined
def sweep(
    rules: Stretches[Position, Notes], pace: Pace, work: Beam[Position, Notes], call: Call
) -> int:
    """As `beam.sweep`: fill layers while the stretch improves, close its endings, and repeat."""
    verdict = UNDECIDED
    if not work.is_begun:
        verdict = begin_sweep(rules, work, call)
        _begin_stretch(work)
    while verdict == UNDECIDED:
        if work.is_closing:
            verdict = _close_endings(rules, pace, work, call)
            if verdict == UNDECIDED and not work.layers[work.current].count:
                return verdict_without_a_win(work)
        elif work.is_filling or _is_worth_going_on(rules, pace, work):
            shares = min(pace.shares, work.width // pace.least_share)
            verdict = fill_next_layer(rules, work, call, shares)
        else:
            work.is_closing, work.layers[work.current].count = True, 0
            work.depth += MOST_CLOSING_MOVES
            share_out(work, work.endings.count, pace.ending_shares)
    return verdict


@inlined
def _begin_stretch(work: Beam[Position, Notes]) -> None:
    work.is_closing, work.least_disorder, work.depth_of_least = False, PRIORITIES, work.depth
    clear(work.endings)


@inlined
def _is_worth_going_on(
    rules: Stretches[Position, Notes], pace: Pace, work: Beam[Position, Notes]
) -> bool:
    """Queue the current layer's positions as endings, and say whether to search past them.

    An ending is queued as its step in the trail and its group, packed into one number.
    """
    layer = work.layers[work.current]
    if not layer.count:
        return False
    is_last = rules.is_last_stretch(layer.tables[0])
    make_room(work.endings, 0 if is_last else layer.count)
    for index in range(layer.count):
        table = layer.tables[index]
        disorder = rules.disorder(table)
        if disorder < work.least_disorder:
            work.least_disorder, work.depth_of_least = disorder, work.depth
        if not is_last:
            ending = layer.steps[index] * GROUPS + rules.group(table) % GROUPS
            push(work.endings, disorder + rules.cost_of_closing(table), ending)
    stale_layers = pace.stale_layers_at_the_end if is_last else pace.stale_layers
    # A search that has left nothing out goes on, since it may yet prove a loss.
    is_stale = work.was_narrowed and work.depth - work.depth_of_least >= stale_layers
    if is_stale or work.depth + MOST_CLOSING_MOVES >= MAX_LINE_MOVES:
        work.was_narrowed = True
        return False
    return True


@inlined
def _close_endings(
    rules: Stretches[Position, Notes], pace: Pace, work: Beam[Position, Notes], call: Call
) -> int:
    """Close the best endings, to fill the next stretch's first layer.

    Gives `WON`, `NOT_YET` or `UNDECIDED`, as `fill_next_layer` does.
    """
    layer, wanted = work.layers[work.current], min(pace.endings * work.width, WIDEST)
    while work.endings.count:
        if layer.count == wanted or work.seen.count + MOST_CLOSING_MOVES >= work.limit:
            work.was_narrowed = True
            break
        if is_slice_over(call, 1):
            return NOT_YET
        step, group = divmod(pop(work.endings), GROUPS)
        table = spare_table(layer)
        if work.group_sizes[group] == work.share:
            work.was_narrowed = True
        elif _close(rules, work, call, step, table):
            if rules.has_won(table):
                trace_line(work.trail, work.seen.count - 1, call.line)
                return WON
            if not rules.is_dead_end(table, work.notes):
                keep_spare_table(work, layer, group)
    _begin_stretch(work)
    return UNDECIDED


@inlined
def _close(
    rules: Stretches[Position, Notes],
    work: Beam[Position, Notes],
    call: Call,
    step: int,
    table: Position,
) -> bool:
    """Replay the moves up to an ending's `step` on `table`, and deal. True if the result is new."""
    trace_line(work.trail, step, call.line)
    call.slice -= call.line.length
    copy_record(table, work.root)
    for index in range(call.line.length):
        rules.try_move(table, move_at(call.line, index))
    return deal_into_trail(rules, work, step, table)


@inlined
def deal_into_trail(
    rules: Stretches[Position, Notes], work: Trailed[Step], step: int, table: Position
) -> bool:
    """Deal on the table of this `step`, after any moves that prepare it, and add all to the trail.

    True if the deal could be made and gives a new position, which is then the trail's last.
    """
    move = NO_MOVE
    while move != DEAL_CODE:
        move = rules.closing_move(table)
        if move == NO_MOVE:
            return False
        rules.try_move(table, move)
        # A position before the deal may have been seen, so it joins the trail under a made-up key.
        key = rules.table_key(table, False) if move == DEAL_CODE else mix(work.seen.count)
        if not add_to_trail(work, key, step, move):
            return False
        step = work.seen.count - 1
    return True
