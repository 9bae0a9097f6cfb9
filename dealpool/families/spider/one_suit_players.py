"""The players of one-suit Spider.

They split a run only to put its lower part on a run that starts higher, or to fill the spaces
before a deal, so they do not go round in circles.
"""

from typing import NamedTuple

from dealpool.families.spider.moves import Form
from dealpool.families.spider.rules import COLUMNS
from dealpool.families.spider.runs import (
    NO_CARD,
    Runs,
    awaits_filling,
    columns_ending_in,
    deal_a_row,
    is_bare,
    lay_out_runs,
    move_run,
    pieces_left,
    weigh_splits,
)
from dealpool.games.cards import KING, RUN_LENGTH, SPADES
from dealpool.grading.choice import Chooser, consider, has_choice, throw
from dealpool.grading.players import Scale
from dealpool.kernels.bits import bit, has, lowest, without_lowest
from dealpool.kernels.codes import DEAL_CODE, Code, pack_move, unpack_move
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.plain import FullDeal

# What a move scores if it ...
_TURNS_UP = 3
_EMPTIES = 3
_FREES_A_PARENT = 4  # uncovers a card that another run can then come to
_BURIES = -1  # lands on a column that has hidden cards
_RANKS_PER_POINT = 3  # A point is lost per this many ranks below king, so high cards move first.

_OVERLOOKS = 16  # On one turn in this many, the careless player deals with moves still to make.

_KING = SPADES * RUN_LENGTH + KING  # Every card is a spade, so a card's parent is `card + 1`.


class OneSuitPlayers(NamedTuple):
    """The `Players` of one-suit Spider."""

    scale: Scale
    form: Form

    def lay_out(self, table: Runs, deal: FullDeal) -> None:
        lay_out_runs(self.form, table, deal)
        table.is_filling = awaits_filling(self.form, table)

    def weigh_moves(self, table: Runs, chooser: Chooser) -> None:
        """Consider the first kind of move there is: builds, splits, moves to a space, the deal."""
        spaces = columns_ending_in(COLUMNS, table, NO_CARD)
        may_deal = table.undealt > 0 and (self.form.gaps or not spaces)
        # One suit forgives almost any move, so the careless player's fault is to overlook them.
        if may_deal and not chooser.care and throw(chooser, _OVERLOOKS) == 0:
            consider(chooser, DEAL_CODE, 0)
            return
        if not table.is_filling:
            _weigh_builds(table, chooser)
            if not has_choice(chooser):
                weigh_splits(table, chooser)
        if spaces and not has_choice(chooser):
            _weigh_moves_to_a_space(table, chooser, lowest(spaces), not self.form.gaps)
        if may_deal and not has_choice(chooser):
            consider(chooser, DEAL_CODE, 0)

    def play(self, table: Runs, move: Code, deal: FullDeal) -> None:
        """Deal or move a run, and note whether the spaces are now being filled for a deal."""
        if move == DEAL_CODE:
            deal_a_row(self.form, table, deal)
            table.is_filling = False
            return
        card, source, target = unpack_move(move)
        if card != table.high[source]:
            # Splitting a run into a space starts the filling of the spaces for a deal.
            table.is_filling = table.low[target] == NO_CARD
        move_run(table, move, deal)

    def shortfall(self, table: Runs) -> int:
        """How far a game that is over has stayed from a win. 0 if it is won."""
        return pieces_left(self.form, table)


@inlined
def _weigh_builds(table: Runs, chooser: Chooser) -> None:
    """Consider moving each column's whole last run onto a parent."""
    ends = sources = 0  # sets: the last cards, and the columns whose run has a parent
    for column in range(COLUMNS):
        ends |= bit(table.low[column])
    for column in range(COLUMNS):
        sources |= has(ends, table.high[column] + 1) << column
    while sources:
        source = lowest(sources)
        sources = without_lowest(sources)
        card = table.high[source]
        score = (
            _score_leaving(table, source) + (card - _KING) // _RANKS_PER_POINT
            if chooser.care
            else 0
        )
        targets = columns_ending_in(COLUMNS, table, card + 1)
        while targets:
            target = lowest(targets)
            targets = without_lowest(targets)
            buries = table.hidden[target] > 0
            consider(chooser, pack_move(card, source, target), score + buries * _BURIES)


@inlined
def _weigh_moves_to_a_space(table: Runs, chooser: Chooser, space: int, must_fill: bool) -> None:
    """Consider moving a run that covers something into the space.

    If there is none and the space must be filled for a deal, consider a run's last card.
    """
    for source in range(COLUMNS):
        if not is_bare(table, source):
            move = pack_move(table.high[source], source, space)
            consider(chooser, move, _score_leaving(table, source))
    if has_choice(chooser) or not (must_fill and table.undealt):
        return
    for source in range(COLUMNS):
        if table.low[source] != table.high[source]:
            consider(chooser, pack_move(table.low[source], source, space), 0)


@helper
def _score_leaving(table: Runs, source: int) -> int:
    """The points for what a column's last run uncovers by leaving."""
    if not table.covered[source]:
        return _TURNS_UP if table.hidden[source] else _EMPTIES
    child = table.covered_low[source, table.covered[source] - 1] - 1
    frees_a_parent = False
    for column in range(COLUMNS):
        frees_a_parent |= table.high[column] == child
    return frees_a_parent * _FREES_A_PARENT
