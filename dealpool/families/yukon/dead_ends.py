"""Proving a Yukon position lost by playing a relaxed game.

In it, a card that has once been uncovered stays *open* for good and takes any number of cards, and
only an allotment's waits hold anything up. No move can then do harm, so making them all reaches
whatever real play that keeps to the allotment could reach. With an empty allotment, that is all
real play.

An *allotment* is a set of restrictions, or *waits*, such as "6H is built only once 7C has been
uncovered". `allotments` lists their kinds. A card *rests* once it is built on a parent, and has
*left* its place once it rests or is home.
"""

import numpy as np
from numpy.typing import NDArray

from dealpool.families.yukon.allotments import (
    ALLOTMENT_SIZE,
    FOLLOWS_TWIN,
    HOLDS_FIRST,
    HOLDS_SECOND,
    KINGS_AHEAD,
    LEAVES_FIRST,
    LEAVES_SECOND,
    NEEDS_FIRST,
    NEEDS_SECOND,
    NEVER_RESTS,
    RESTS_WITH_TWIN,
)
from dealpool.families.yukon.moves import COLUMNS, home_cards
from dealpool.games.cards import DECK, RUN_LENGTH, Card
from dealpool.games.table import Table
from dealpool.kernels.bits import bit, lowest, popcount
from dealpool.kernels.cards import (
    ALL_CARDS,
    KINGS,
    children,
    due_home,
    first_children,
    first_parents,
    parents,
    twins,
    union_over,
)
from dealpool.kernels.jit import helper, inlined, kernel
from dealpool.kernels.piles import (
    PILES,
    card_at,
    end,
    first_face_up,
    height,
    last_card,
    read_piles,
    start,
)
from dealpool.kernels.records import Record, clear_record, local_record, record_type
from dealpool.search.call import packed

Allotment = NDArray[np.int64]

NOTES = record_type(
    # Sets of cards, as the position has them.
    home=np.int64,
    face_up=np.int64,
    bottoms=np.int64,  # cards that start a column
    uncovered=np.int64,  # cards that end one
    resting=np.int64,  # counted as having left their places already
    beneath=(np.int64, len(DECK)),  # the card that each card lies on
    carried=(np.int64, len(DECK)),  # all that lies on each card
    spaces=np.int64,  # how many columns are empty
    no_allotment=(np.int64, ALLOTMENT_SIZE),  # all zeros
    # Where the relaxed game stopped.
    stuck=np.int64,  # the cards that never left their places
    held_up=np.int64,  # the cards for which the allotment, and nothing else, stopped a move
)


def stuck_cards(table: Table) -> set[Card]:
    """The cards that not even the relaxed game can move from where they lie."""
    stuck = _stuck_cards(packed(table))
    return {card for card in DECK if stuck >> card & 1}


@kernel
def _stuck_cards(table: Record) -> int:
    """`stuck_cards` for a `call.TABLE`, as a set of bits."""
    piles, notes = local_record(PILES), local_record(NOTES)
    read_piles(piles, table)
    clear_record(notes)
    return notes.stuck if is_stuck(piles, notes) else 0


@helper
def is_stuck(table: Record, notes: Record) -> bool:
    """Whether the relaxed game is lost even with no waits, which proves the position lost."""
    take_notes(table, notes)
    return not plays_out(notes, notes.no_allotment)


@helper
def take_notes(table: Record, notes: Record) -> None:
    """Fill in the `NOTES` that describe the position. No card is yet counted as resting."""
    notes.home = home_cards(table)
    notes.face_up = notes.bottoms = notes.uncovered = notes.resting = notes.spaces = 0
    for column in range(COLUMNS):
        if height(table, column):
            _note_column(table, column, notes)
        else:
            notes.spaces += 1


@inlined
def _note_column(table: Record, column: int, notes: Record) -> None:
    """Add a column that has cards to the notes."""
    bottom, first_seen = start(table, column), first_face_up(table, column)
    carried = face_up = 0
    for place in range(end(table, column) - 1, bottom - 1, -1):
        card = card_at(table, place)
        notes.beneath[card] = bit(card_at(table, place - 1)) if place > bottom else 0
        notes.carried[card] = carried
        carried |= bit(card)
        if place >= first_seen:
            face_up = carried
    notes.face_up |= face_up
    notes.bottoms |= bit(card_at(table, bottom))
    notes.uncovered |= bit(last_card(table, column))


@helper
def plays_out(notes: Record, allotment: Allotment) -> bool:
    """Whether the relaxed game sends every card home, when it keeps to the allotment's waits.

    If not, `notes.held_up` has the cards whose waits may be to blame.
    """
    home, left = notes.home, notes.home | notes.resting
    opened = notes.uncovered | union_over(notes.resting, notes.beneath)
    notes.held_up = notes.resting & _kept_from_resting(allotment, opened, home)
    if notes.held_up:
        return False
    while home != ALL_CARDS:
        ready = (notes.face_up | opened) & ~left
        # A column is free once its bottom card has left. A resting king holds it until it is home.
        spaces = notes.spaces + popcount(notes.bottoms & (left & ~notes.resting | home))
        builds = _with_a_parent(notes, ready, opened, left) | (ready & KINGS if spaces else 0)
        due = opened & due_home(home)
        waiting = _kept_from_resting(allotment, opened, home) | _queued(
            allotment, builds, spaces, home
        )
        going_home = due & ~_kept_from_home(allotment, opened, home)
        leaving = builds & ~waiting | going_home & ~left
        if not leaving | going_home:
            notes.stuck, notes.held_up = ALL_CARDS & ~left, builds | children(due)
            return False
        home |= going_home
        left |= leaving
        opened |= union_over(leaving, notes.beneath)
    return True


@inlined
def _with_a_parent(notes: Record, ready: int, opened: int, left: int) -> int:
    """The cards among `ready` that have an open parent to be built on.

    A parent that lies on the card itself counts only once it has got off.
    """
    found = 0
    cards = ready & children(opened)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        carried, targets = notes.carried[card], parents(bit(card)) & opened
        is_free = targets & ~carried != 0
        while targets and not is_free:
            # A parent gets off when it leaves its place, or a card between the two does.
            is_free = carried & ~notes.carried[lowest(targets)] & left != 0
            targets &= targets - 1
        found |= is_free << card
    return found


@inlined
def _kept_from_resting(allotment: Allotment, opened: int, home: int) -> int:
    """The cards that the allotment does not yet allow to be built."""
    kept: int = (
        allotment[NEVER_RESTS]
        | allotment[NEEDS_FIRST] & ~first_children(opened)
        | allotment[NEEDS_SECOND] & ~first_children(twins(opened))
        | allotment[FOLLOWS_TWIN] & ~twins(home)
    )
    return kept


@inlined
def _kept_from_home(allotment: Allotment, opened: int, home: int) -> int:
    """The parents that the allotment does not yet allow to go home."""
    together = allotment[RESTS_WITH_TWIN] & ~home & ~twins(home)
    first = allotment[HOLDS_FIRST] & ~home | allotment[LEAVES_FIRST] & ~first_children(
        twins(opened)
    )
    second = allotment[HOLDS_SECOND] & ~home | allotment[LEAVES_SECOND] & ~first_children(opened)
    return first_parents(first | together) | twins(first_parents(second | together))


@inlined
def _queued(allotment: Allotment, builds: int, spaces: int, home: int) -> int:
    """The kings among `builds` that must wait, since kings ahead of them need all the spaces."""
    queued = 0
    kings = builds & KINGS
    while kings:
        king = lowest(kings)
        kings &= kings - 1
        queued |= (popcount(allotment[KINGS_AHEAD + king // RUN_LENGTH] & ~home) >= spaces) << king
    return queued
