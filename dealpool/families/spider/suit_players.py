"""The players of Spider in several suits, and of Spiderette.

They remember nothing, and still do not go round in circles. A *gain* turns a card up, mends a
break or lengthens the higher of two runs, and no move but a deal undoes one. Any other move is made
only if a gain or a deal must follow, or else to empty a column that need not be filled again.
"""

from typing import NamedTuple

from dealpool.families.spider.moves import Form, follows, rank
from dealpool.families.spider.runs import (
    NO_CARD,
    awaits_filling,
    columns_ending_in,
    deal_a_row,
    is_bare,
    lay_out_runs,
    move_run,
)
from dealpool.games.cards import KING
from dealpool.grading.choice import consider, has_choice
from dealpool.grading.players import Scale
from dealpool.kernels.bits import bit, has, lowest
from dealpool.kernels.codes import DEAL_CODE, pack_move
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Record

# What a move scores if it ...
_IN_SUIT = 4
_TURNS_UP = 1
_NEARS_A_SPACE = 2  # leaves its column with one card or run, or none
_BURIES = -1  # lands on a column that has hidden cards
_RANKS_A_POINT = 2  # High cards go first, while the lower ones can still follow them.
_FREES_A_RUN = 3  # uncovers a run that has somewhere to go
_KING_TO_A_SPACE = 1


class SuitPlayers(NamedTuple):
    scale: Scale
    form: Form
    near_win: int
    """Where wins are too rare to grade by, a game with fewer cards face down counts as one."""

    def lay_out(self, table: Record, deal: Record) -> None:
        lay_out_runs(self.form, table, deal)

    def weigh_moves(self, table: Record, chooser: Record) -> None:
        form = self.form
        spaces = columns_ending_in(form.columns, table, NO_CARD)
        must_fill = table.undealt > 0 and not form.gaps
        sight = _look(form, table, spaces)
        if not awaits_filling(form, table):
            _weigh_builds(form, table, chooser, sight)
            if not has_choice(chooser):
                _weigh_splits(form, table, chooser)
            if not has_choice(chooser):
                _weigh_emptying(form, table, chooser, sight, must_fill)
            if not has_choice(chooser):
                _weigh_sidesteps(form, table, chooser, sight)
        if spaces and not has_choice(chooser):
            _weigh_digging(form, table, chooser, sight)
        if spaces and must_fill and not has_choice(chooser):
            _weigh_filling(form, table, chooser, lowest(spaces))
        if table.undealt and (form.gaps or not spaces) and not has_choice(chooser):
            consider(chooser, DEAL_CODE, 0)

    def play(self, table: Record, move: int, deal: Record) -> None:
        if move == DEAL_CODE:
            deal_a_row(self.form, table, deal)
        else:
            move_run(table, move, deal)

    def is_won(self, table: Record) -> bool:
        hidden = 0
        for column in range(self.form.columns):
            hidden += table.hidden[column]
        return not table.runs_left or hidden < self.near_win


class _Sight(NamedTuple):
    spaces: int
    broken: int
    """The columns whose last run lies on a hidden card, or on one that is not a rank higher."""
    end_ranks: int
    """The ranks that columns end in."""


@inlined
def _look(form: Form, table: Record, spaces: int) -> _Sight:
    broken = end_ranks = 0
    for column in range(form.columns):
        if not has(spaces, column):
            end_ranks |= bit(rank(table.low[column]))
            broken |= (
                _lies_broken(table, column, table.covered[column], table.high[column]) << column
            )
    return _Sight(spaces, broken, end_ranks)


@inlined
def _lies_broken(table: Record, column: int, covered: int, high: int) -> bool:
    """Of a run that covers so many others."""
    if not covered:
        return bool(table.hidden[column] > 0)
    return rank(table.covered_low[column, covered - 1]) != rank(high) + 1


@inlined
def _parents(form: Form, table: Record, sight: _Sight, card: int) -> int:
    """The columns that the card can be built on."""
    columns = 0
    if has(sight.end_ranks, rank(card) + 1):
        for column in range(form.columns):
            columns |= (rank(table.low[column]) == rank(card) + 1) << column
    return columns & ~sight.spaces


@inlined
def _score_leaving(table: Record, source: int) -> int:
    turns_up = not table.covered[source] and table.hidden[source] > 0
    nears_a_space = table.covered[source] + table.hidden[source] <= 1
    return int(_TURNS_UP * turns_up + _NEARS_A_SPACE * nears_a_space)


@inlined
def _weigh_builds(form: Form, table: Record, chooser: Record, sight: _Sight) -> None:
    """A whole run goes onto its own suit, or from a break onto any."""
    for source in range(form.columns):
        card = table.high[source]
        targets = 0 if card == NO_CARD else _parents(form, table, sight, card)
        while targets:
            target = lowest(targets)
            targets &= targets - 1
            in_suit = table.low[target] == card + 1
            if in_suit or has(sight.broken, source):
                score = _IN_SUIT * in_suit + _BURIES * (table.hidden[target] > 0)
                score += _score_leaving(table, source) + (rank(card) - KING) // _RANKS_A_POINT
                consider(chooser, pack_move(card, source, target), score)


@inlined
def _weigh_splits(form: Form, table: Record, chooser: Record) -> None:
    """A run's lower part goes onto a run of its suit that starts higher."""
    for source in range(form.columns):
        high, low = table.high[source], table.low[source]
        if low == high:
            continue
        for target in range(form.columns):
            if low < table.low[target] <= high < table.high[target]:
                consider(chooser, pack_move(table.low[target] - 1, source, target), 0)


@inlined
def _weigh_emptying(
    form: Form, table: Record, chooser: Record, sight: _Sight, must_fill: bool
) -> None:
    """A column's only run goes onto another suit, if the space can be kept or dug with."""
    for source in range(form.columns):
        if is_bare(table, source) and not has(sight.spaces, source):
            card = table.high[source]
            targets = _parents(form, table, sight, card)
            for target in range(form.columns if targets else 0):
                if has(targets, target) and (not must_fill or sight.broken & ~bit(target)):
                    consider(chooser, pack_move(card, source, target), rank(card) // _RANKS_A_POINT)


@inlined
def _weigh_sidesteps(form: Form, table: Record, chooser: Record, sight: _Sight) -> None:
    """A run leaves another suit for a like card or a space, to uncover one that can then gain."""
    for source in range(form.columns):
        if not table.covered[source] or has(sight.broken, source):
            continue
        card = table.high[source]
        parents = _parents(form, table, sight, card)
        targets = parents | sight.spaces & -sight.spaces
        for target in range(form.columns if targets else 0):
            if has(targets, target) and _uncovers_a_gain(form, table, sight, source, target):
                consider(chooser, pack_move(card, source, target), has(parents, target))


@helper
def _uncovers_a_gain(form: Form, table: Record, sight: _Sight, source: int, target: int) -> bool:
    below = table.covered[source] - 1
    high, low = table.covered_high[source, below], table.covered_low[source, below]
    others = ~(bit(source) | bit(target) | sight.spaces)
    if _lies_broken(table, source, below, high) and _parents(form, table, sight, high) & others:
        return True
    for column in range(form.columns):
        is_joined = follows(high, table.low[column]) or follows(table.high[column], low)
        if is_joined and has(others, column):
            return True
    return False


@inlined
def _weigh_digging(form: Form, table: Record, chooser: Record, sight: _Sight) -> None:
    """A run goes from a break into a space."""
    for source in range(form.columns):
        if has(sight.broken, source):
            card, below = table.high[source], table.covered[source] - 1
            score = _score_leaving(table, source) + _KING_TO_A_SPACE * (rank(card) == KING)
            if below >= 0:
                has_parent = has(sight.end_ranks, rank(table.covered_high[source, below]) + 1)
                score += _FREES_A_RUN * has_parent
            consider(chooser, pack_move(card, source, lowest(sight.spaces)), score)


@inlined
def _weigh_filling(form: Form, table: Record, chooser: Record, space: int) -> None:
    """The stock waits for every space to be filled: by a whole run, or else by one card."""
    for source in range(form.columns):
        if table.covered[source]:
            consider(chooser, pack_move(table.high[source], source, space), 0)
    for source in range(0 if has_choice(chooser) else form.columns):
        if table.low[source] != table.high[source]:
            consider(chooser, pack_move(table.low[source], source, space), 0)
