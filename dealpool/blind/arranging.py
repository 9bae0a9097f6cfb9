"""A best-first search of the ways to rearrange the cards that are in sight.

Its table is a kind of `Piles`, with `UNSEEN` for each card that the player has not seen. A move
that turns such a card up leaves it lying at the end of its column, where it blocks all play.

A position's *cost* is its disorder, plus a little per move that led to it. Positions that are
nearly the same share a *group* (see `Moves.group`).
"""

from typing import Generic, Protocol, TypeVar

from dealpool.kernels.bits import highest, widened
from dealpool.kernels.codes import Code
from dealpool.kernels.growing import Growing, reserve
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.methods import compile_methods
from dealpool.kernels.piles import MOST_COLUMNS, Piles, face_down
from dealpool.kernels.records import (
    Array,
    Int32,
    copy_record,
    sized,
)
from dealpool.search.queue import Queue, clear, make_room, pop, push
from dealpool.search.rules import Moves, Offers
from dealpool.search.trail import Step, Trailed, add_to_trail, begin_trail

LONGEST_PLAN = 60
"""The most moves that a rearrangement may take, with any deal that ends it."""

# Priorities count from this one. It is high, as most positions of interest cost less than the root.
_PRIORITY_OF_THE_ROOT = 1536
_COST_OF_A_MOVE = 1  # in units of disorder, so that the shorter of two equal plans is chosen

# Most rearrangements are slight variants of others. So each time that a group doubles in size, its
# next positions are queued as if they cost this much more.
_CROWDING = 20
_GROUPS = 256

Piled = TypeVar("Piled", bound=Piles)  # a game's position


class _CostedStep(Step):
    cost: Int32  # the position's disorder, and the cost of the moves that lead to it
    turns_up: bool  # Its move shows a card that was face down.


class Arrangements(Trailed[_CostedStep], Generic[Piled]):
    """The workspace of a search."""

    group_sizes: Array[Int32] = sized(_GROUPS)  # how many positions each group has
    offers: Offers
    waiting: Queue  # the indices of the positions whose moves have not been made
    tables: Growing[Piled]  # one for each step of the trail


class Arranger(Moves[Piled], Protocol[Piled]):  # type: ignore[misc]
    """A game's moves among the cards in sight, and its disorder for them.

    `offer_moves` leaves out the deal and any move of or onto an `UNSEEN` card. Its gains are not
    used.
    """

    def assess_table(self, table: Piled) -> None:
        """Bring the table's own notes on its cards up to date, after cards were replaced."""

    def key_after(self, table: Piled, move: Code) -> int:
        """The `table_key` after a move, without making it: most lead to positions already seen."""

    def may_deal(self, table: Piled) -> bool: ...


compile_methods(Arranger.assess_table, Arranger.may_deal)
compile_methods(Arranger.key_after, inline=True)


@helper
def begin_arranging(rules: Arranger[Piled], search: Arrangements[Piled], root: Piled) -> None:
    """Start a search from a copy of the root, which is its position 0."""
    begin_trail(search, rules.table_key(root, False))
    reserve(search.tables, 1)
    copy_record(search.tables[0], root)
    search.trail[0].turns_up = False
    judge_again(rules, search)


@helper
def judge_again(rules: Arranger[Piled], search: Arrangements[Piled]) -> None:
    """Queue every position that has been reached afresh, at its cost under these rules."""
    clear(search.waiting)
    for group in range(_GROUPS):
        search.group_sizes[group] = 0
    make_room(search.waiting, search.seen.count)
    for index in range(search.seen.count):
        _queue_position(rules, search, index)


@helper
def arrange(
    rules: Arranger[Piled], search: Arrangements[Piled], positions: int, stops_at_new_cards: bool
) -> None:
    """Make every move from the best waiting position, until `positions` have been reached.

    With `stops_at_new_cards`, no move follows one that turns a card up.
    """
    offers = search.offers
    while search.waiting.count and search.seen.count < positions:
        origin = pop(search.waiting)
        step = search.trail[origin]
        if step.depth + 1 < LONGEST_PLAN and not (step.turns_up and stops_at_new_cards):
            offers.count = 0
            rules.offer_moves(search.tables[origin], offers)
            reserve(search.tables, search.seen.count + offers.count)
            make_room(search.waiting, offers.count)
            for index in range(offers.count):
                _try(rules, search, origin, widened(offers.moves[index]))


@inlined
def _try(rules: Arranger[Piled], search: Arrangements[Piled], origin: int, move: Code) -> None:
    """Make a move from the position at index `origin`, and keep the result if it is new."""
    index, before = search.seen.count, search.tables[origin]
    if add_to_trail(search, rules.key_after(before, move), origin, move):
        table, step = search.tables[index], search.trail[index]
        copy_record(table, before)
        rules.try_move(table, move)
        step.turns_up = _cards_face_down(table) < _cards_face_down(before)
        _queue_position(rules, search, index)


@inlined
def _queue_position(rules: Arranger[Piled], search: Arrangements[Piled], index: int) -> None:
    """Work out a position's cost and queue it: later, if its group has many positions already."""
    step = search.trail[index]
    step.cost = rules.disorder(search.tables[index]) + _COST_OF_A_MOVE * step.depth
    group = rules.group(search.tables[index]) & _GROUPS - 1
    search.group_sizes[group] += 1
    crowding = _CROWDING * highest(search.group_sizes[group])
    priority = _PRIORITY_OF_THE_ROOT + step.cost - search.trail[0].cost + crowding
    push(search.waiting, priority, index)


@inlined
def _cards_face_down(table: Piles) -> int:
    cards = 0
    for column in range(MOST_COLUMNS):
        cards += face_down(table, column)
    return cards


@inlined
def cheapest(search: Arrangements[Piled]) -> int:
    """The index of the best position that the search has reached."""
    best = 0
    for index in range(search.seen.count):
        if search.trail[index].cost < search.trail[best].cost:
            best = index
    return best
