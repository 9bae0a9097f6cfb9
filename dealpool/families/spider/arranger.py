"""Spider for the planner: the moves among the cards in sight, and how good a position looks.

The planner is `blind.planner`. A *run* is cards in suit and in sequence, such as 9S 8S 7S. A
*break* is here a card on a face-up one that is not a rank higher, such as 5H on 9S. A column's
*foot* is its bottom card.
"""

from typing import NamedTuple

import numpy as np

from dealpool.families.spider.disorder import AssessedPiles
from dealpool.families.spider.moves import (
    Form,
    can_deal,
    can_never_deal,
    first_space,
    make_move,
    rank,
    run_start,
)
from dealpool.games.cards import ACE, KING, RUN_LENGTH, UNSEEN, Card
from dealpool.kernels.bits import bit, either, has, mix, popcount, unsigned, widened
from dealpool.kernels.codes import DEAL_CODE, Code, pack_move, source_of, target_of, unpack_move
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import (
    HOME,
    NOWHERE,
    STOCK,
    card_at,
    end,
    face_down,
    height,
    last_card,
    start,
)
from dealpool.kernels.plain import MOST_CARDS
from dealpool.search.rules import Offers, offer

_MULTIPLIER = 0x5851F42D4C957F2D  # any large odd number
_ROW_KEYS = np.array([pow(_MULTIPLIER, row + 1, 2**63) for row in range(MOST_CARDS)])
_LOST = 4_000  # the disorder that is added once the stock can never be dealt
_PARTS = 4  # Two weights are multiplied by large counts, and so are given in quarters.


class Judgement(NamedTuple):
    """What each of these adds to the disorder. "More" means on top of the weights above it."""

    # For each card.
    face_down: int
    other_suit: int  # on the next higher rank of another suit
    is_break: int
    on_lower: int  # more for a break on a card that is no higher
    over_face_down: int  # more for a break or `other_suit`, in a column with face-down cards
    over_break: int  # more for `other_suit`, if there is a break under it
    king_buries: int  # a king that lies on anything
    in_run: int  # in quarters, for each card of its run that lies under it
    # For each column that has cards.
    has_face_down: int
    one_face_down: int
    obstacles: int  # times n / (n + 1), for n breaks and face-down cards: the first costs most
    runs: int  # the same, with each `other_suit` counted in n too
    is_in_order: int  # It has no break and no face-down card.
    king_at_foot: int  # more, if it starts with a king
    rank_at_foot: int  # more, in quarters, times the rank of any other foot
    ace_at_end: int
    # For the table.
    space: int
    more_spaces: int  # for each after the first
    space_after_stock: int  # more for each, once the stock is gone
    end_rank: int  # for each different rank that a column ends in
    suit_home: int


class SpiderArranger(NamedTuple):
    """Spider's `blind.arranging.Arranger`."""

    form: Form
    judgement: Judgement
    parts_runs: bool
    """Whether a run's last card may go to a space, as it may have to before a deal."""

    def offer_moves(self, table: AssessedPiles, offers: Offers) -> None:
        """Offer each column's last run to every parent and to the first space."""
        ends, space = _end_ranks(self.form, table), first_space(self.form, table)
        for source in range(self.form.columns):
            if _ends_in_a_known_card(table, source):
                run = run_start(table, source)
                _offer_builds(self.form, table, source, end(table, source) - run, ends, offers)
                if space != NOWHERE and run > start(table, source):
                    offer(offers, pack_move(card_at(table, run), source, space), 0)
                if space != NOWHERE and self.parts_runs and run < end(table, source) - 1:
                    offer(offers, pack_move(last_card(table, source), source, space), 0)

    def try_move(self, table: AssessedPiles, move: Code) -> bool:
        """Make a move if it is legal, and assess the two columns that it changes."""
        is_made = make_move(self.form, table, move)
        if move != DEAL_CODE:  # The cards of a deal are yet to be guessed.
            _assess(self.judgement, table, source_of(move))
            _assess(self.judgement, table, target_of(move))
        return is_made

    def assess_table(self, table: AssessedPiles) -> None:
        for column in range(self.form.columns):
            _assess(self.judgement, table, column)

    def may_deal(self, table: AssessedPiles) -> bool:
        return can_deal(self.form, table)

    def table_key(self, table: AssessedPiles, is_exact: bool) -> int:
        """A hash of the position, from its columns' hashes in any order."""
        key = 0
        for column in range(self.form.columns):
            key += mix(table.keys[column])
        return key

    def key_after(self, table: AssessedPiles, move: Code) -> int:
        """The `table_key` after a move, worked out without making it."""
        card, source, target = unpack_move(move)
        length = card - last_card(table, source) + 1  # of the run that moves
        source_key, target_key = table.keys[source], table.keys[target]
        key = self.table_key(table, False) - mix(source_key) - mix(target_key)
        for index in range(length):
            source_key -= _key_of_card(card - index, height(table, source) - length + index)
            target_key += _key_of_card(card - index, height(table, target) + index)
        return key + mix(source_key) + mix(target_key)

    def group(self, table: AssessedPiles) -> int:
        """A hash of where each column's last break is. Most moves that keep it can be undone."""
        key = 0
        for column in range(self.form.columns):
            key = key * _MULTIPLIER + table.settled[column]
        return mix(key)

    def disorder(self, table: AssessedPiles) -> int:
        """The columns' own costs, and those of the spaces, the last cards and the suits home."""
        weights, spaces = self.judgement, 0
        total = weights.suit_home * (height(table, HOME) // RUN_LENGTH)
        total += weights.end_rank * popcount(_end_ranks(self.form, table))
        for column in range(self.form.columns):
            total += table.costs[column]
            spaces += not height(table, column)
        if spaces:
            total += weights.space + weights.more_spaces * (spaces - 1)
            total += weights.space_after_stock * spaces * (not height(table, STOCK))
        return total + _LOST * can_never_deal(self.form, table)


@inlined
def _ends_in_a_known_card(table: AssessedPiles, column: int) -> bool:
    """Whether a column has a last card, and that card is not `UNSEEN`."""
    return (height(table, column) > 0) & (last_card(table, column) != UNSEEN)


@inlined
def _end_ranks(form: Form, table: AssessedPiles) -> int:
    """The ranks that the columns end in, with a bit for each."""
    ranks = 0
    for column in range(form.columns):
        ranks |= _ends_in_a_known_card(table, column) << rank(last_card(table, column))
    return ranks


@inlined
def _offer_builds(
    form: Form, table: AssessedPiles, source: int, length: int, ends: int, offers: Offers
) -> None:
    """Offer a column's last run, and each lower part of it, to every column that takes it.

    `length` is the run's, and `ends` is the set of ranks that the columns end in.
    """
    last = last_card(table, source)
    ranks_of_run = bit(length) - 1 << rank(last)
    taking = ends & ranks_of_run << 1  # those one above a card of the run
    for target in range(form.columns if taking else 0):
        if _ends_in_a_known_card(table, target) and has(taking, rank(last_card(table, target))):
            card = last + rank(last_card(table, target)) - rank(last) - 1
            offer(offers, pack_move(card, source, target), 0)


@helper
def _assess(weights: Judgement, table: AssessedPiles, column: int) -> None:
    """Work out a column's `costs`, `keys` and `settled` again, from the cards in sight.

    It goes up the face-up cards, counting each that is a break, on another suit, or in a run.
    """
    first, hidden, stop = start(table, column), face_down(table, column), end(table, column)
    if first == stop:
        table.costs[column] = table.keys[column] = table.settled[column] = 0
        return
    under = card_at(table, first + hidden)
    # Face-down cards are unknown, so the column's number stands for them in the hash.
    key = _key_of_card(under, hidden) + (mix(column) if hidden else 0)
    breaks = other_suits = in_run = in_runs = 0
    settled, cost = hidden, weights.king_buries * (hidden > 0 and _is_rank(under, KING))
    for row in range(hidden + 1, stop - first):
        card = card_at(table, first + row)
        key += _key_of_card(card, row)
        is_break = rank(under) != rank(card) + 1
        is_other_suit = ~is_break & (under != card + 1)
        in_run = either(is_break | is_other_suit, 0, in_run + 1)
        in_runs += in_run
        breaks, other_suits = breaks + is_break, other_suits + is_other_suit
        settled = either(is_break, row, settled)
        cost += weights.on_lower * (rank(card) >= rank(under))
        cost += weights.king_buries * (rank(card) == KING)
        cost += weights.over_break * (is_other_suit & (breaks > 0))
        under = card
    cost += weights.in_run * in_runs // _PARTS + weights.ace_at_end * _is_rank(under, ACE)
    cost += _cost_of_obstacles(weights, hidden, breaks, other_suits)
    if not hidden and not breaks:
        cost += _cost_in_order(weights, card_at(table, first))
    table.costs[column], table.keys[column], table.settled[column] = cost, key, settled


@inlined
def _key_of_card(card: Card, row: int) -> int:
    """The hash of a card in a row. A column's is the sum of its cards', so it is easy to update."""
    return (card + 1) * widened(_ROW_KEYS[unsigned(row)])


@inlined
def _is_rank(card: Card, wanted: int) -> bool:
    """Whether a card is known, and of this rank."""
    return card != UNSEEN and rank(card) == wanted


@inlined
def _cost_of_obstacles(weights: Judgement, hidden: int, breaks: int, other_suits: int) -> int:
    """A column's disorder from its counts of face-down cards, breaks and changes of suit."""
    cost = weights.face_down * hidden + weights.is_break * breaks + weights.other_suit * other_suits
    if hidden:
        cost += weights.has_face_down + weights.one_face_down * (hidden == 1)
        cost += weights.over_face_down * (breaks + other_suits)
    cost += weights.obstacles - weights.obstacles // (hidden + breaks + 1)
    return cost + weights.runs - weights.runs // (hidden + breaks + other_suits + 1)


@inlined
def _cost_in_order(weights: Judgement, foot: Card) -> int:
    """The disorder of a column with no break and no face-down card, by its bottom card.

    An unseen one counts as a middle rank.
    """
    if _is_rank(foot, KING):
        return weights.is_in_order + weights.king_at_foot
    middling = KING // 2 if foot == UNSEEN else rank(foot)
    return weights.is_in_order + weights.rank_at_foot * middling // _PARTS
