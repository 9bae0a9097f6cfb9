"""The players of Yukon.

They move a card from one parent to the other only to send the first one home, so they do not go
round in circles.
"""

from typing import NamedTuple

import numpy as np

from dealpool.compiled.bits import bit, has, lowest, popcount
from dealpool.compiled.jit import inlined, kernel
from dealpool.games.cards import CLUBS, DIAMONDS, HEARTS, RUN_LENGTH, SPADES
from dealpool.games.yukon import Yukon
from dealpool.grading.choice import FOUNDATION_COLUMN, Record, consider, pack_move, unpack_move
from dealpool.grading.ladder import Ladder
from dealpool.grading.piles import (
    ACES,
    ALL_CARDS,
    COLUMNS,
    KINGS,
    NO_CARD,
    PILES,
    carry,
    column_of,
    lay_out_piles,
    pile_of,
    rightmost_space,
    set_of,
    take_away,
)
from dealpool.grading.players import Scale
from dealpool.grading.rounds import Records, rate

_SCALE = Scale(medium=35, hard=52, expert=73, par=100, most_rounds=48)

# What a move scores if it ...
_DIGS = 2  # leaves a column that has hidden cards
_FREES_FOR_HOME = 1  # uncovers a card that can go to its foundation
_TURNS_UP = 4
_EMPTIES = 1
_BURIES = -1  # lands on a column that has hidden cards
_TRAPS_A_CHILD = -1  # for each loose card that it puts a parent of above
_STRANDS_A_CHILD = -4  # sends a card home that another may yet need to lie on

_TABLE = np.dtype(
    [
        *PILES,
        ("joined", np.int64),  # cards that lie on a face-up parent
        ("home", np.int64),
    ],
    align=True,
)

_SUIT = (1 << RUN_LENGTH) - 1
_BLACK = 1 << CLUBS * RUN_LENGTH | 1 << SPADES * RUN_LENGTH
_RED = 1 << DIAMONDS * RUN_LENGTH | 1 << HEARTS * RUN_LENGTH
"""Times a set of ranks, these give the cards of those ranks in one colour."""


def ladder(game: Yukon) -> Ladder:
    return Ladder(game, YukonPlayers(_SCALE), _TABLE, _rate)


class YukonPlayers(NamedTuple):
    scale: Scale

    def lay_out(self, table: Record, deal: Record) -> None:
        lay_out_piles(table, deal)
        for card in range(len(table.under)):
            if has(table.face_up, card):
                table.joined |= _children_of(set_of(table.under[card])) & bit(card)

    def weigh_moves(self, table: Record, mind: Record) -> None:
        ready = table.ends & _next_for_home(table)
        # A card that no other will need goes home at once, for that can do no harm.
        needed = _parents_of(ALL_CARDS & ~(table.home | table.joined | ACES))
        if ready & ~needed:
            _weigh_going_home(table, mind, lowest(ready & ~needed))
            return
        while ready:
            _weigh_going_home(table, mind, lowest(ready))
            ready &= ready - 1
        for target in range(COLUMNS):
            cards = _children_of(set_of(table.last[target])) & ~table.columns[target]
            _weigh_builds(table, mind, cards & table.face_up, target)
        if table.spaces:
            kings = table.face_up & KINGS & ~table.bottoms
            _weigh_builds(table, mind, kings, rightmost_space(table))

    def play(self, table: Record, move: int, deal: Record) -> None:
        card, source, target = unpack_move(move)
        if target == FOUNDATION_COLUMN:
            table.home |= bit(card)
            take_away(table, card, deal)
        else:
            table.joined |= bit(card) & ~KINGS
            carry(table, card, source, target, deal)

    def is_won(self, table: Record) -> bool:
        return bool(table.home == ALL_CARDS)


@inlined
def _of_the_other_colour(cards: int) -> int:
    black = (cards >> CLUBS * RUN_LENGTH | cards >> SPADES * RUN_LENGTH) & _SUIT
    red = (cards >> DIAMONDS * RUN_LENGTH | cards >> HEARTS * RUN_LENGTH) & _SUIT
    return black * _RED | red * _BLACK


@inlined
def _children_of(cards: int) -> int:
    return _of_the_other_colour(cards & ~ACES) >> 1


@inlined
def _parents_of(cards: int) -> int:
    return _of_the_other_colour(cards & ~KINGS) << 1


@inlined
def _next_for_home(table: Record) -> int:
    return int((table.home << 1 | ACES) & ~table.home)


@inlined
def _weigh_going_home(table: Record, mind: Record, card: int) -> None:
    source = column_of(table, card)
    score = _STRANDS_A_CHILD + _score_leaving(table, card, source)
    consider(mind, pack_move(card, source, FOUNDATION_COLUMN), score)


@inlined
def _weigh_builds(table: Record, mind: Record, cards: int, target: int) -> None:
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        if has(table.joined, card) and not set_of(table.under[card]) & _next_for_home(table):
            continue
        source = column_of(table, card)
        score = _score_build(table, card, source, target) if mind.care else 0
        consider(mind, pack_move(card, source, target), score)


@inlined
def _score_build(table: Record, card: int, source: int, target: int) -> int:
    trapped = _children_of(pile_of(table, card)) & table.columns[target] & ~table.joined
    return int(
        _score_leaving(table, card, source)
        + (table.hidden[target] > 0) * _BURIES
        + popcount(trapped) * _TRAPS_A_CHILD
    )


@inlined
def _score_leaving(table: Record, card: int, source: int) -> int:
    uncovered = set_of(table.under[card])
    is_lowest = table.under[card] == NO_CARD
    return int(
        (table.hidden[source] > 0) * _DIGS
        + is_lowest * (_TURNS_UP if table.hidden[source] else _EMPTIES)
        + (uncovered & _next_for_home(table) != 0) * _FREES_FOR_HOME
    )


@kernel
def _rate(
    players: YukonPlayers, deals: Records, tables: Records, sittings: Records, journal: Records
) -> int:
    return rate(players, deals[0], tables, sittings[0], journal)
