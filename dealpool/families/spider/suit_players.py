"""The players of Spider in several suits, and of Spiderette.

They remember nothing, and still do not go round in circles. A *gain* turns a card up, mends a
break or lengthens the higher of two runs, and no move but a deal undoes one. Any other move is made
only if a gain or a deal must follow, or else to empty a column that need not be filled again.

A *break* is a card on one that is face down or not a rank higher.
"""

from typing import NamedTuple

from dealpool.families.spider.moves import Form, follows, rank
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
from dealpool.games.cards import KING, Card
from dealpool.grading.choice import Chooser, consider, has_choice, is_reckless, throw
from dealpool.grading.players import Scale
from dealpool.kernels.bits import bit, has, lowest, without_lowest
from dealpool.kernels.codes import DEAL_CODE, Code, pack_move
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.plain import FullDeal

# What a move scores if it ...
_IN_SUIT = 4
_TURNS_UP = 1
_NEARS_A_SPACE = 2  # leaves its column with one card or run, or none
_BURIES = -1  # lands on a column that has hidden cards
_RANKS_PER_POINT = 2  # A point is gained per this many ranks, so high cards move first.
_FREES_A_RUN = 3  # uncovers a run that has somewhere to go
_KING_TO_A_SPACE = 1

_OVERLOOKS = 160  # On one turn in this many, the reckless player deals with moves still to make.


class SuitPlayers(NamedTuple):
    """The `Players` of Spider in several suits."""

    scale: Scale
    form: Form

    def lay_out(self, table: Runs, deal: FullDeal) -> None:
        lay_out_runs(self.form, table, deal)

    def weigh_moves(self, table: Runs, chooser: Chooser) -> None:
        """Consider only the best kind of move that there is. The deal comes last."""
        form = self.form
        spaces = columns_ending_in(form.columns, table, NO_CARD)
        must_fill = table.undealt > 0 and not form.gaps
        survey = _look(form, table, spaces)
        may_deal = table.undealt > 0 and (form.gaps or not spaces)
        if may_deal and is_reckless(chooser) and throw(chooser, _OVERLOOKS) == 0:
            consider(chooser, DEAL_CODE, 0)
            return
        if not awaits_filling(form, table):
            _weigh_builds(form, table, chooser, survey)
            if not (has_choice(chooser) or is_reckless(chooser)):
                weigh_splits(table, chooser)
            if not has_choice(chooser):
                _weigh_emptying(form, table, chooser, survey, must_fill)
            if not (has_choice(chooser) or (may_deal and is_reckless(chooser))):
                _weigh_sidesteps(form, table, chooser, survey)
        if spaces and not has_choice(chooser):
            _weigh_digging(form, table, chooser, survey)
        if spaces and must_fill and not has_choice(chooser):
            _weigh_filling(form, table, chooser, lowest(spaces))
        if may_deal and not has_choice(chooser):
            consider(chooser, DEAL_CODE, 0)

    def play(self, table: Runs, move: Code, deal: FullDeal) -> None:
        if move == DEAL_CODE:
            deal_a_row(self.form, table, deal)
        else:
            move_run(table, move, deal)

    def shortfall(self, table: Runs) -> int:
        """How far a game that is over has stayed from a win. 0 if it is won."""
        return pieces_left(self.form, table)


class _Survey(NamedTuple):
    """Sets that are the same for all moves of a position, with a bit per column or rank."""

    spaces: int
    """The empty columns."""
    broken: int
    """The columns whose last run lies on a hidden card, or on one that is not a rank higher."""
    end_ranks: int
    """The ranks that columns end in."""


@inlined
def _look(form: Form, table: Runs, spaces: int) -> _Survey:
    """Survey the columns, given the set of those that are empty."""
    broken = end_ranks = 0
    for column in range(form.columns):
        if not has(spaces, column):
            end_ranks |= bit(rank(table.low[column]))
            broken |= (
                _lies_broken(table, column, table.covered[column], table.high[column]) << column
            )
    return _Survey(spaces, broken, end_ranks)


@inlined
def _lies_broken(table: Runs, column: int, covered: int, high: Card) -> bool:
    """Whether `high`, the first card of a run with `covered` face-up runs under it, is a break."""
    if not covered:
        return table.hidden[column] > 0
    return rank(table.covered_low[column, covered - 1]) != rank(high) + 1


@inlined
def _parents(form: Form, table: Runs, survey: _Survey, card: Card) -> int:
    """The set of columns that the card can be built on."""
    columns = 0
    if has(survey.end_ranks, rank(card) + 1):
        for column in range(form.columns):
            columns |= (rank(table.low[column]) == rank(card) + 1) << column
    return columns & ~survey.spaces


@inlined
def _score_leaving(table: Runs, source: int) -> int:
    """The points for what a column's last run uncovers by leaving."""
    turns_up = not table.covered[source] and table.hidden[source] > 0
    nears_a_space = table.covered[source] + table.hidden[source] <= 1
    return _TURNS_UP * turns_up + _NEARS_A_SPACE * nears_a_space


@inlined
def _weigh_builds(form: Form, table: Runs, chooser: Chooser, survey: _Survey) -> None:
    """Consider moving a whole run onto its own suit, or from a break onto any suit."""
    for source in range(form.columns):
        card = table.high[source]
        targets = 0 if card == NO_CARD else _parents(form, table, survey, card)
        while targets:
            target = lowest(targets)
            targets = without_lowest(targets)
            in_suit = table.low[target] == card + 1
            if in_suit or has(survey.broken, source):
                score = _IN_SUIT * in_suit + _BURIES * (table.hidden[target] > 0)
                score += _score_leaving(table, source) + (rank(card) - KING) // _RANKS_PER_POINT
                consider(chooser, pack_move(card, source, target), score)


@inlined
def _weigh_emptying(
    form: Form, table: Runs, chooser: Chooser, survey: _Survey, must_fill: bool
) -> None:
    """Consider moving a column's only run onto a parent of another suit, to make a space.

    If the space must be filled for a deal, some other column must have a break to move into it.
    """
    for source in range(form.columns):
        if is_bare(table, source) and not has(survey.spaces, source):
            card = table.high[source]
            targets = _parents(form, table, survey, card)
            for target in range(form.columns if targets else 0):
                if has(targets, target) and (not must_fill or survey.broken & ~bit(target)):
                    consider(
                        chooser, pack_move(card, source, target), rank(card) // _RANKS_PER_POINT
                    )


@inlined
def _weigh_sidesteps(form: Form, table: Runs, chooser: Chooser, survey: _Survey) -> None:
    """Consider moving a run off a parent of another suit, if that uncovers a gain.

    It may go to another parent, which scores more, or to the first space.
    """
    for source in range(form.columns):
        if not table.covered[source] or has(survey.broken, source):
            continue
        card = table.high[source]
        parents = _parents(form, table, survey, card)
        first_space = survey.spaces & -survey.spaces  # as a set, which may be empty
        targets = parents | first_space
        for target in range(form.columns if targets else 0):
            if has(targets, target) and _uncovers_a_gain(form, table, survey, source, target):
                score = 1 if has(parents, target) else 0  # Older Numba takes no bool for it.
                consider(chooser, pack_move(card, source, target), score)


@helper
def _uncovers_a_gain(form: Form, table: Runs, survey: _Survey, source: int, target: int) -> bool:
    """Whether moving `source`'s last run to `target` lets the run under it make a gain.

    It does if that run can leave a break for a parent, or be joined to another run of its suit.
    """
    below = table.covered[source] - 1
    high, low = table.covered_high[source, below], table.covered_low[source, below]
    others = ~(bit(source) | bit(target) | survey.spaces)
    if _lies_broken(table, source, below, high) and _parents(form, table, survey, high) & others:
        return True
    for column in range(form.columns):
        is_joined = follows(high, table.low[column]) or follows(table.high[column], low)
        if is_joined and has(others, column):
            return True
    return False


@inlined
def _weigh_digging(form: Form, table: Runs, chooser: Chooser, survey: _Survey) -> None:
    """Consider moving a run from a break into a space."""
    for source in range(form.columns):
        if has(survey.broken, source):
            card, below = table.high[source], table.covered[source] - 1
            score = _score_leaving(table, source) + _KING_TO_A_SPACE * (rank(card) == KING)
            if below >= 0:  # A face-up run is uncovered, and `below` is its index.
                has_parent = has(survey.end_ranks, rank(table.covered_high[source, below]) + 1)
                score += _FREES_A_RUN * has_parent
            consider(chooser, pack_move(card, source, lowest(survey.spaces)), score)


@inlined
def _weigh_filling(form: Form, table: Runs, chooser: Chooser, space: int) -> None:
    """Consider filling a space, as a deal requires: with a whole run, or else with one card."""
    for source in range(form.columns):
        if table.covered[source]:
            consider(chooser, pack_move(table.high[source], source, space), 0)
    for source in range(0 if has_choice(chooser) else form.columns):
        if table.low[source] != table.high[source]:
            consider(chooser, pack_move(table.low[source], source, space), 0)
