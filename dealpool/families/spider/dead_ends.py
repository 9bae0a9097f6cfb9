"""Spiderette's dead-end test: a relaxed game that forgets where the cards that have moved lie.

A column is a stack of runs, and the highest card of its last run is its *head*. Cards that lie on
a head, or have moved, are *loose*. Each loose card needs a parent of its own, or a space, but may
change it at any time. The stock's cards are parents from the start, and need no place.
"""

import numpy as np

from dealpool.families.spider.moves import Form, follows, rank
from dealpool.games.cards import ACE, DECK, KING, RUN_LENGTH
from dealpool.games.spider import COLUMNS
from dealpool.kernels.bits import bit, has, lowest, mix, popcount
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import STOCK, card_at, end, first_face_up, height, is_cleared, start
from dealpool.kernels.records import Record, record_type

_MOST_STATES = 512
_MOST_WAITING = len(DECK) * COLUMNS  # A path frees each card once, from one of so many heads.
_AMPLE_SPACES = 3  # With so many the relaxed game is hardly ever lost, and takes long to search.
_SLOTS = 256
_GROUP_SLOTS = 4096
_SUIT = (1 << RUN_LENGTH) - 1
_ACES = sum(1 << ace for ace in range(0, len(DECK), RUN_LENGTH))

NOTES = record_type(
    # For each card that starts a run: the head that its leaving uncovers, and the cards on that.
    next_head=(np.int64, len(DECK)),
    next_loose=(np.int64, len(DECK)),
    # The states that wait, and the loose cards of most that were reached.
    heads=(np.int64, _MOST_WAITING),
    loose=(np.int64, _MOST_WAITING),
    seen=(np.int64, _SLOTS),
    # Groups in which some position was not stuck.
    alive=(np.int64, _GROUP_SLOTS),
)


@inlined
def is_stuck_in_group(form: Form, table: Record, notes: Record, group: int) -> bool:
    """A group's positions mostly share a fate, so one that is alive spares the rest the test."""
    key = mix(group + height(table, STOCK))
    slot = key & _GROUP_SLOTS - 1
    if notes.alive[slot] == key:
        return False
    if is_stuck(form, table, notes):
        return True
    notes.alive[slot] = key
    return False


@helper
def is_stuck(form: Form, table: Record, notes: Record) -> bool:
    """Whether no suit can ever be gathered, even in the relaxed game. For one deck only."""
    if is_cleared(table):
        return False
    stock = 0
    for place in range(start(table, STOCK), end(table, STOCK)):
        stock |= bit(card_at(table, place))
    _note_runs(form, table, notes)
    for slot in range(_SLOTS):
        notes.seen[slot] = 0
    waiting = 1
    for _ in range(_MOST_STATES):
        waiting -= 1
        heads, loose = notes.heads[waiting], notes.loose[waiting]
        spaces = form.columns - popcount(heads)
        if spaces >= _AMPLE_SPACES or _has_whole_suit(heads | loose | stock):
            return False
        leavers = _heads_that_can_leave(heads, loose, stock, spaces)
        while leavers:
            head = lowest(leavers)
            leavers &= leavers - 1
            next_loose = loose | bit(head) | notes.next_loose[head]
            slot = mix(next_loose) & _SLOTS - 1
            if notes.seen[slot] != next_loose:
                notes.seen[slot] = notes.loose[waiting] = next_loose
                notes.heads[waiting] = heads ^ bit(head) | notes.next_head[head]
                waiting += 1
        if not waiting:
            return True
    return False


@inlined
def _note_runs(form: Form, table: Record, notes: Record) -> None:
    """Also notes the first state."""
    notes.heads[0] = notes.loose[0] = 0
    for column in range(form.columns):
        head = loose = 0
        for place in range(start(table, column), end(table, column)):
            card = card_at(table, place)
            if place > first_face_up(table, column) and follows(card, card_at(table, place - 1)):
                loose |= bit(card)
            else:
                notes.next_head[card], notes.next_loose[card] = head, loose
                head, loose = bit(card), 0
        notes.heads[0] |= head
        notes.loose[0] |= loose


@inlined
def _has_whole_suit(cards: int) -> bool:
    is_whole = False
    for ace in range(0, len(DECK), RUN_LENGTH):
        is_whole |= cards >> ace & _SUIT == _SUIT
    return is_whole


@inlined
def _heads_that_can_leave(heads: int, loose: int, stock: int, spaces: int) -> int:
    """A head needs a place to go, and so does any card that would lie on the end of its run."""
    parents = heads | loose | stock
    full = bit(KING)  # the ranks of which one more card would take a space
    spaces -= popcount(loose & _ACES << KING)
    for child in range(ACE, KING):
        spare = popcount(parents & _ACES << child + 1) - popcount(loose & _ACES << child)
        full |= (spare <= 0) << child
        spaces += min(spare, 0)
    leavers = 0
    while heads:
        head = last = lowest(heads)
        heads &= heads - 1
        while _is_needed(full, last) and has(loose | stock, last - 1):
            last -= 1
        if has(full, rank(head)) + _is_needed(full, last) <= spaces:
            leavers |= bit(head)
    return leavers


@inlined
def _is_needed(full: int, parent: int) -> bool:
    return has(full << 1, rank(parent))
