"""Spiderette's dead-end test: a relaxed game that forgets where the cards that have moved lie.

A column is a stack of runs, and the first card of its last run is its *high* card. Cards that lie
on that one, or have moved, are *loose*. Each loose card needs a parent of its own, or a space, but
may change it at any time. The stock's cards are parents from the start, and need no place.

A *group* is a set of similar positions: see `SuitRules.group`.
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
_MOST_WAITING = len(DECK) * COLUMNS  # A path frees each card once, from one of so many highs.
_AMPLE_SPACES = 3  # With so many the relaxed game is hardly ever lost, and takes long to search.
_SLOTS = 256
_GROUP_SLOTS = 4096
_SUIT = (1 << RUN_LENGTH) - 1
_ACES = sum(1 << ace for ace in range(0, len(DECK), RUN_LENGTH))

NOTES = record_type(
    # For each card that starts a run: the high that its leaving uncovers, and the cards on that.
    next_high=(np.int64, len(DECK)),
    next_loose=(np.int64, len(DECK)),
    # The states that wait, and the loose cards of most that were reached.
    highs=(np.int64, _MOST_WAITING),
    loose=(np.int64, _MOST_WAITING),
    seen=(np.int64, _SLOTS),
    # Groups in which some position was not stuck.
    alive=(np.int64, _GROUP_SLOTS),
)


@inlined
def is_stuck_in_group(form: Form, table: Record, notes: Record, group: int) -> bool:
    """As `is_stuck`, but it skips the test once another position of the group has passed it."""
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
        highs, loose = notes.highs[waiting], notes.loose[waiting]
        spaces = form.columns - popcount(highs)
        if spaces >= _AMPLE_SPACES or _has_whole_suit(highs | loose | stock):
            return False
        leavers = _highs_that_can_leave(highs, loose, stock, spaces)
        while leavers:
            high = lowest(leavers)
            leavers &= leavers - 1
            next_loose = loose | bit(high) | notes.next_loose[high]
            slot = mix(next_loose) & _SLOTS - 1
            if notes.seen[slot] != next_loose:
                notes.seen[slot] = notes.loose[waiting] = next_loose
                notes.highs[waiting] = highs ^ bit(high) | notes.next_high[high]
                waiting += 1
        if not waiting:
            return True
    return False


@inlined
def _note_runs(form: Form, table: Record, notes: Record) -> None:
    """Note what each run's leaving uncovers, and the state that the relaxed game starts from."""
    notes.highs[0] = notes.loose[0] = 0
    for column in range(form.columns):
        high = loose = 0
        for place in range(start(table, column), end(table, column)):
            card = card_at(table, place)
            if place > first_face_up(table, column) and follows(card, card_at(table, place - 1)):
                loose |= bit(card)
            else:
                notes.next_high[card], notes.next_loose[card] = high, loose
                high, loose = bit(card), 0
        notes.highs[0] |= high
        notes.loose[0] |= loose


@inlined
def _has_whole_suit(cards: int) -> bool:
    is_whole = False
    for ace in range(0, len(DECK), RUN_LENGTH):
        is_whole |= cards >> ace & _SUIT == _SUIT
    return is_whole


@inlined
def _highs_that_can_leave(highs: int, loose: int, stock: int, spaces: int) -> int:
    """The high cards whose run can move, with a parent or a space for every loose card.

    The run needs one for its high card, and one more if a loose card needs its last card as a
    parent.
    """
    parents = highs | loose | stock
    full = bit(KING)  # the ranks of which one more card would take a space
    spaces -= popcount(loose & _ACES << KING)
    for child in range(ACE, KING):
        spare = popcount(parents & _ACES << child + 1) - popcount(loose & _ACES << child)
        full |= (spare <= 0) << child
        spaces += min(spare, 0)
    leavers = 0
    while highs:
        high = last = lowest(highs)
        highs &= highs - 1
        while _is_needed(full, last) and has(loose | stock, last - 1):
            last -= 1
        if has(full, rank(high)) + _is_needed(full, last) <= spaces:
            leavers |= bit(high)
    return leavers


@inlined
def _is_needed(full: int, parent: int) -> bool:
    """Whether this card is needed as a parent, since the rank below has no parent to spare."""
    return has(full << 1, rank(parent))
