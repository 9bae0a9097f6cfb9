"""Proving a Yukon position lost by playing a more generous game.

In it, a card that has once been uncovered stays open for good, and takes any number of cards. So
no move can do harm, and making them all reaches whatever real play could reach. If some card
still cannot leave its place, the position is lost.
"""

import numpy as np

from dealpool.compiled.bits import bit, lowest
from dealpool.compiled.jit import inlined
from dealpool.games.cards import DECK
from dealpool.solver.machinery.piles import card_at, end, first_face_up, height, last_card, start
from dealpool.solver.machinery.workspace import Record, record_type
from dealpool.solver.yukon.cards import EVERY_CARD, KINGS, children, due_home, parents
from dealpool.solver.yukon.moves import COLUMNS, cards_between, home_cards

NOTES = record_type(
    beneath=(np.int64, len(DECK)),  # as a set, which is empty for a bottom card
    load=(np.int64, len(DECK)),  # all the cards that lie on each
)


@inlined
def is_stuck(table: Record, notes: Record) -> bool:
    left = home = gone = home_cards(table)
    opened = face_up = 0
    has_space = False
    for column in range(COLUMNS):
        if height(table, column):
            _note_column(table, column, notes)
            opened |= bit(last_card(table, column))
            face_up |= cards_between(table, first_face_up(table, column), end(table, column))
        else:
            has_space = True
    while left != EVERY_CARD:
        going_home = opened & due_home(home)
        ready = (face_up | opened) & ~left
        leaving = going_home & ~left | _builders(ready, opened & ~gone, left, notes)
        if has_space:
            leaving |= ready & KINGS
        if not leaving | going_home:
            return True
        home |= going_home
        left |= leaving
        while leaving:
            beneath = notes.beneath[lowest(leaving)]
            opened |= beneath
            has_space |= not beneath
            leaving &= leaving - 1
    return False


@inlined
def _note_column(table: Record, column: int, notes: Record) -> None:
    load = 0
    for place in range(end(table, column) - 1, start(table, column) - 1, -1):
        card = card_at(table, place)
        is_bottom = place == start(table, column)
        notes.beneath[card] = 0 if is_bottom else bit(card_at(table, place - 1))
        notes.load[card] = load
        load |= bit(card)


@inlined
def _builders(ready: int, opened: int, left: int, notes: Record) -> int:
    """The ready cards that have an open parent which they do not carry themselves."""
    builders = 0
    waiting = ready & children(opened)
    while waiting:
        card = lowest(waiting)
        waiting &= waiting - 1
        targets = parents(bit(card)) & opened
        while targets:
            parent = lowest(targets)
            targets &= targets - 1
            between = notes.load[card] & ~notes.load[parent]
            if not notes.load[card] & bit(parent) or between & left:
                builders |= bit(card)
    return builders
