"""Spiderette's dead-end test: a depth-first search of the easier game in `relaxation`.

It judges the positions that have at most one deal left. A state is *alive* if the test fails to
prove it lost. What is learned about a state is kept for the rest of the real search, since
positions that differ only in their loose cards meet in the same states.
"""

from dealpool.families.spider.moves import Form
from dealpool.families.spider.relaxation import (
    Layout,
    State,
    gather,
    land,
    landings,
    leave,
    read_state,
    settle,
    whole_suits,
)
from dealpool.games.cards import Card
from dealpool.kernels.bits import bit, highest, lowest, mix, without_lowest
from dealpool.kernels.cards import CARDS, CardSet
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import STOCK, Piles, card_at, end, height
from dealpool.kernels.records import Array, Struct, copy_record, sized

_MOST_STATES = 3_000  # for one position, which then counts as alive
_AMPLE_SPACES = 3  # With so many the relaxed game is hardly ever lost, and takes long to search.
_SLOTS = 2**17
_GROUP_SLOTS = 4096
_ALIVE = 1  # the lowest bit of an entry of `known`; the other bits are the state's key


class _Visit(Struct):
    """A state on the path, with the moves from it that have not been tried yet."""

    state: State
    key: int
    leavers: CardSet  # the high cards that can leave their columns
    landings: int  # a bit for each rank that the stock's next card may land on


class RelaxedSearch(Struct):
    """A depth-first search of the relaxed game. A state is *alive* unless it is proven lost."""

    layout: Layout
    path: Array[_Visit] = sized(2 * CARDS)  # from the position's own state to the current one
    known: Array[int] = sized(_SLOTS)  # the key of a state that was searched, and if it is `_ALIVE`
    alive: Array[int] = sized(_GROUP_SLOTS)  # the keys of groups in which a position was not stuck


@inlined
def is_stuck_in_group(form: Form, table: Piles, notes: RelaxedSearch, group: int) -> bool:
    """As `is_stuck`, but false at once if a similar position was not stuck.

    Positions are similar if they have the same stock and the same `SuitRules.group`.
    """
    key = mix(group + height(table, STOCK))
    slot = key & _GROUP_SLOTS - 1
    if notes.alive[slot] == key:
        return False
    if is_stuck(form, table, notes):
        return True
    notes.alive[slot] = key
    return False


@helper
def is_stuck(form: Form, table: Piles, notes: RelaxedSearch) -> bool:
    """Whether the position is lost even in the relaxed game. For one deck only.

    It is false if more than one deal is left, or the search gives up.
    """
    if height(table, STOCK) > form.columns:
        return False
    read_state(form, table, notes.layout, notes.path[0].state)
    depth = 0
    for _ in range(_MOST_STATES):
        if _is_alive(form, table, notes, notes.path[depth]):
            break
        while not _take_next_move(table, notes.layout, notes.path[depth], notes.path[depth + 1]):
            _remember(notes, notes.path[depth].key)
            if not depth:
                return True
            depth -= 1
        depth += 1
    for earlier in range(depth):  # No loss was proven, so the states on the path are alive.
        _remember(notes, notes.path[earlier].key | _ALIVE)
    return False


@inlined
def _is_alive(form: Form, table: Piles, notes: RelaxedSearch, visit: _Visit) -> bool:
    """Make a new state's harmless moves, and say whether it is nearly won or known to be alive.

    If not, its other moves are listed in the visit: none, if it is known to be lost.
    """
    state, layout = visit.state, notes.layout
    visit.leavers = visit.landings = 0
    column = height(table, STOCK) - state.undealt  # where the stock's next card lands
    if not (column and state.undealt):  # No card moves in the middle of a deal.
        visit.leavers = settle(layout, state)
        while not state.undealt and gather(state):
            visit.leavers = settle(layout, state)
        if _is_as_good_as_won(state):
            return True
    visit.key = mix(state.key + state.undealt) & ~_ALIVE
    known = notes.known[_slot_of(visit.key)]
    if known & ~_ALIVE == visit.key:
        visit.leavers = 0
        return bool(known & _ALIVE)
    if state.undealt:
        visit.landings = landings(form, layout, state, column, _dealt_to(table, column))
    return False


@inlined
def _is_as_good_as_won(state: State) -> bool:
    """Whether to count a state as alive without searching on.

    It is if it has ample spaces, or no stock and no high card. So is one in which a suit might go
    home before the deal, since the relaxed game cannot follow that.
    """
    is_through = whole_suits(state) != 0 if state.undealt else not state.highs
    return is_through or state.spaces >= _AMPLE_SPACES


@inlined
def _take_next_move(table: Piles, layout: Layout, visit: _Visit, following: _Visit) -> bool:
    """Put the state after the visit's next move into `following`. False if no move is left."""
    if visit.leavers:
        copy_record(following.state, visit.state)
        leave(layout, following.state, lowest(visit.leavers))
        visit.leavers = without_lowest(visit.leavers)
        return True
    column = height(table, STOCK) - visit.state.undealt
    while visit.landings:
        on_rank = highest(visit.landings)
        visit.landings ^= bit(on_rank)
        copy_record(following.state, visit.state)
        land(layout, following.state, column, _dealt_to(table, column), on_rank)
        if following.state.spaces >= 0:  # Otherwise the card cannot land on that rank.
            return True
    return False


@inlined
def _dealt_to(table: Piles, column: int) -> Card:
    """The card that the next deal puts on this column."""
    return card_at(table, end(table, STOCK) - 1 - column)


@inlined
def _remember(notes: RelaxedSearch, entry: int) -> None:
    """Store a state's key, with `_ALIVE` set unless it is lost, over whatever had its slot."""
    notes.known[_slot_of(entry)] = entry


@inlined
def _slot_of(key: int) -> int:
    """A state's index in `RelaxedSearch.known`, which its `_ALIVE` bit does not affect."""
    return key >> 1 & _SLOTS - 1
