"""What the players of Scorpion and Wasp like.

None of them parts a card from its face-up parent or slides a whole column, so every game ends.
"""

from typing import NamedTuple

from dealpool.compiled.bits import lowest, popcount
from dealpool.compiled.jit import inlined
from dealpool.games.scorpion import STOCK_SIZE
from dealpool.grading.choice import (
    DEAL_STOCK,
    Record,
    consider,
    has_choice,
    is_tempted,
    pack_move,
    unpack_move,
)
from dealpool.grading.scorpion.table import (
    ALL_CARDS,
    KINGS,
    NO_CARD,
    carry,
    children_of,
    column_of,
    deal_stock,
    ends_in_run,
    lay_out,
    pile_of,
    remove_runs,
    rightmost_space,
)

# What a move scores if it ...
_DIGS = 1  # leaves a column that has hidden cards
_FREES_A_PARENT = 2  # uncovers a card whose child can then come to it
_TURNS_UP = 2
_EMPTIES = 1
_BURIES = -1  # lands on a column that has hidden cards
_TRAPS_A_CHILD = -1  # for each card that it puts above that card's own child
_FILLS_A_SPACE = -1
_TURNS_UP_BY_A_SPACE = 4


class ScorpionPlayers(NamedTuple):
    any_card_to_space: bool
    deal_only_when_stuck: bool
    runs_stay: bool

    def lay_out(self, table: Record, deal: Record) -> None:
        lay_out(table, deal)

    def weigh_moves(self, table: Record, mind: Record) -> None:
        if not (table.is_dealt or self.deal_only_when_stuck) and is_tempted(mind):
            consider(mind, DEAL_STOCK, 0)
            return
        _weigh_builds(table, mind)
        fit_a_space = table.face_up & ~table.bottoms if table.spaces else 0
        if not self.any_card_to_space:
            fit_a_space &= KINGS
        # A space that takes any card is worth keeping for as long as there is something to build.
        if not (self.any_card_to_space and has_choice(mind)):
            _weigh_moves_to_a_space(table, mind, fit_a_space & ~table.joined)
        if not (has_choice(mind) or table.is_dealt or (self.deal_only_when_stuck and fit_a_space)):
            consider(mind, DEAL_STOCK, 0)

    def play(self, table: Record, move: int, deal: Record) -> None:
        if move == DEAL_STOCK:
            deal_stock(table, deal)
            for column in range(0 if self.runs_stay else STOCK_SIZE):
                remove_runs(table, column, deal)
            return
        card, source, target = unpack_move(move)
        carry(table, card, source, target, deal)
        if not self.runs_stay and (ends_in_run(table, source) or ends_in_run(table, target)):
            remove_runs(table, source, deal)
            remove_runs(table, target, deal)

    def is_won(self, table: Record) -> bool:
        """Each card on the table is on its parent, but for kings that start a column."""
        return bool(
            table.joined == ALL_CARDS ^ KINGS and not table.face_up & KINGS & ~table.bottoms
        )


@inlined
def _weigh_builds(table: Record, mind: Record) -> None:
    cards = table.wanted & table.face_up
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        source, target = column_of(table, card), column_of(table, card + 1)
        score = _score_build(table, card, source, target) if mind.care else 0
        consider(mind, pack_move(card, source, target), score)


@inlined
def _weigh_moves_to_a_space(table: Record, mind: Record, cards: int) -> None:
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        source = column_of(table, card)
        score = _score_move_to_a_space(table, card, source) if mind.care else 0
        # The stock lands on the left, so spaces are filled from the right.
        consider(mind, pack_move(card, source, rightmost_space(table)), score)


@inlined
def _score_build(table: Record, card: int, source: int, target: int) -> int:
    is_lowest = table.under[card] == NO_CARD
    trapped = children_of(pile_of(table, card)) & table.columns[target]
    return int(
        _score_leaving(table, card, source)
        + is_lowest * (_TURNS_UP if table.hidden[source] else _EMPTIES)
        + (table.hidden[target] > 0) * _BURIES
        + popcount(trapped) * _TRAPS_A_CHILD
    )


@inlined
def _score_move_to_a_space(table: Record, card: int, source: int) -> int:
    turns_up = table.under[card] == NO_CARD
    return int(
        _score_leaving(table, card, source) + _FILLS_A_SPACE + turns_up * _TURNS_UP_BY_A_SPACE
    )


@inlined
def _score_leaving(table: Record, card: int, source: int) -> int:
    under = table.under[card]
    uncovered = 0 if under == NO_CARD else 1 << under
    frees_a_parent = children_of(uncovered) & table.face_up & ~table.stacks[card] != 0
    return int((table.hidden[source] > 0) * _DIGS + frees_a_parent * _FREES_A_PARENT)
