"""A best-first search of the ways to rearrange the cards that are in sight.

Its table is one of `piles.PILES`, with `UNSEEN` for each card that the player has not seen. A move
that turns such a card up leaves it lying at the end of its column, where it blocks all play.

A position's *cost* is its disorder, plus a little per move that led to it. Positions that are
nearly the same share a *group* (see `Moves.group`).
"""

from typing import Protocol

import numpy as np

from dealpool.kernels.bits import highest
from dealpool.kernels.growing import growing, reserve
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.methods import compile_methods
from dealpool.kernels.piles import MOST_COLUMNS, face_down
from dealpool.kernels.records import Record, copy_record, record_type
from dealpool.search.call import move_at
from dealpool.search.queue import clear, make_room, pop, push, queue_type
from dealpool.search.rules import OFFERS, Moves
from dealpool.search.seen import SEEN, forget_all, remember

LONGEST_PLAN = 60
"""The most moves that a rearrangement may take, with any deal that ends it."""

_PRIORITIES = 2048
# Priorities count from this one. It is high, as most positions of interest cost less than the root.
_PRIORITY_OF_THE_ROOT = 1536
_COST_OF_A_MOVE = 1  # in units of disorder, so that the shorter of two equal plans is chosen

# Most rearrangements are slight variants of others. So each time that a group doubles in size, its
# next positions are queued as if they cost this much more.
_CROWDING = 20
_GROUPS = 256

_STEP = record_type(
    before=np.int32,  # the index of the position that the move was made from
    move=np.int16,
    depth=np.int16,
    cost=np.int32,  # the position's disorder, and the cost of the moves that lead to it
    turns_up=np.bool_,  # Its move shows a card that was face down.
)


class Arranger(Moves, Protocol):
    """A game's moves among the cards in sight, and its disorder for them.

    `offer_moves` leaves out the deal and any move of or onto an `UNSEEN` card. Its gains are not
    used.
    """

    def assess_table(self, table: Record) -> None:
        """Bring the table's own notes on its cards up to date, after cards were replaced."""

    def key_after(self, table: Record, move: int) -> int:
        """The `table_key` after a move, without making it: most lead to positions already seen."""

    def may_deal(self, table: Record) -> bool: ...


compile_methods(Arranger.assess_table, Arranger.may_deal)
compile_methods(Arranger.key_after, inline=True)


def arrangements_type(table: np.dtype[np.void]) -> np.dtype[np.void]:
    """The workspace of a search: each position that it has reached, and the step that led there."""
    return record_type(
        group_sizes=(np.int32, _GROUPS),
        offers=OFFERS,
        waiting=queue_type(_PRIORITIES),
        seen=SEEN,
        steps=growing(_STEP),
        tables=growing(table),
    )


@helper
def begin_arranging(rules: Arranger, search: Record, root: Record) -> None:
    """Start a search from a copy of the root, which is its position 0."""
    forget_all(search.seen)
    remember(search.seen, rules.table_key(root, False))
    _make_room_for(search, 0)
    copy_record(search.tables[0], root)
    search.steps[0].depth, search.steps[0].turns_up = 0, False
    judge_again(rules, search)


@helper
def judge_again(rules: Arranger, search: Record) -> None:
    """Queue every position that has been reached afresh, at its cost under these rules."""
    clear(search.waiting)
    for group in range(_GROUPS):
        search.group_sizes[group] = 0
    make_room(search.waiting, search.seen.count)
    for index in range(search.seen.count):
        _queue_position(rules, search, index)


@helper
def arrange(rules: Arranger, search: Record, positions: int, stops_at_new_cards: bool) -> None:
    """Make every move from the best waiting position, until `positions` have been reached.

    With `stops_at_new_cards`, no move follows one that turns a card up.
    """
    offers = search.offers
    while search.waiting.count and search.seen.count < positions:
        origin = pop(search.waiting)
        step = search.steps[origin]
        if step.depth + 1 < LONGEST_PLAN and not (step.turns_up and stops_at_new_cards):
            offers.count = 0
            rules.offer_moves(search.tables[origin], offers)
            _make_room_for(search, offers.count)
            for index in range(offers.count):
                _try(rules, search, origin, move_at(offers, index))


@inlined
def _make_room_for(search: Record, count: int) -> None:
    reserve(search.tables, search.seen.count + count)
    reserve(search.steps, search.seen.count + count)
    make_room(search.waiting, count)


@inlined
def _try(rules: Arranger, search: Record, origin: int, move: int) -> None:
    """Make a move from the position at index `origin`, and keep the result if it is new."""
    index, before = search.seen.count, search.tables[origin]
    if remember(search.seen, rules.key_after(before, move)):
        table, step = search.tables[index], search.steps[index]
        copy_record(table, before)
        rules.try_move(table, move)
        step.before, step.move, step.depth = origin, move, search.steps[origin].depth + 1
        step.turns_up = _cards_face_down(table) < _cards_face_down(before)
        _queue_position(rules, search, index)


@inlined
def _queue_position(rules: Arranger, search: Record, index: int) -> None:
    """Work out a position's cost and queue it: later, if its group has many positions already."""
    step = search.steps[index]
    step.cost = rules.disorder(search.tables[index]) + _COST_OF_A_MOVE * step.depth
    group = rules.group(search.tables[index]) & _GROUPS - 1
    search.group_sizes[group] += 1
    crowding = _CROWDING * highest(search.group_sizes[group])
    priority = _PRIORITY_OF_THE_ROOT + step.cost - search.steps[0].cost + crowding
    push(search.waiting, priority, index)


@inlined
def _cards_face_down(table: Record) -> int:
    cards = 0
    for column in range(MOST_COLUMNS):
        cards += face_down(table, column)
    return cards


@inlined
def least_cost(search: Record) -> int:
    """The cost of the best position that the search has reached."""
    least: int = search.steps[0].cost
    for index in range(search.seen.count):
        least = min(least, search.steps[index].cost)
    return least


@inlined
def write_moves_to(search: Record, index: int, line: Record) -> None:
    """Fill `line` with the moves from the root to the position at `index`."""
    step = search.steps[index]
    line.length = step.depth
    while step.depth:
        line.moves[step.depth - 1] = step.move
        step = search.steps[step.before]
