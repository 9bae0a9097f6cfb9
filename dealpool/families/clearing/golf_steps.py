"""The steps of Golf and TriPeaks: deal until a free card fits the waste, and play it.

A node (see `sweeps`) holds the cards left in the layout, and its *time* is the number of deals so
far. The ways to a node leave different cards on the waste, so it notes the earliest time at which
each rank can be played without a further deal. A complete sweep therefore finds the fewest deals.

A *place* is where a card lies, and a card is *free* if none overlaps it (see `position`). A group
of ranks has *slack* if more cards are left to play it onto than it needs (see `golf_counts`).
"""

from collections.abc import Callable
from typing import NamedTuple, cast

import numpy as np

from dealpool.families.clearing.form import Form
from dealpool.families.clearing.golf_counts import FOLLOWERS, NEEDS, ONES, SIGNS, SUPPLIES, WORDS
from dealpool.families.clearing.position import (
    PLACES,
    UNKNOWN,
    Place,
    Places,
    Position,
    can_deal,
    card_at,
    deal,
    freed_by,
    place_of,
    rank_at,
    read_position,
    stock_of,
    take,
)
from dealpool.families.clearing.sweeps import Node, Sweeps, arrive
from dealpool.games.cards import RUN_LENGTH
from dealpool.kernels.bits import (
    bit,
    has,
    highest,
    lowest,
    popcount,
    unsigned,
    widened,
    without_lowest,
)
from dealpool.kernels.codes import DEAL_CODE, Code, card_of, waste_code
from dealpool.kernels.jit import inlined
from dealpool.kernels.plain import PlainTable
from dealpool.kernels.records import (
    Array,
    Grid,
    Int8,
    Struct,
    UInt8,
    copy_record,
    dtype_of,
    local_copy,
    sized,
)
from dealpool.search.call import CodedLine, append

_MOST_DEALS = 50  # All but the waste's first card, and one for the layout.
_NEVER = _MOST_DEALS + 1  # as a time
_NO_RANK = RUN_LENGTH  # `Times` has an unread entry for it, so writing needs no test.
_MIDDLE_SCORE = 60  # added to every score, to keep it above 0


class Times(Struct):
    """The earliest *time*, in deals made, at which each rank can be played; or `_NEVER`."""

    of_rank: Array[UInt8] = sized(RUN_LENGTH + 1)


class GolfNode(Node):
    """The cards left in the layout. Its `time` is the number of deals so far."""

    fits: Times  # when each rank fits a card that was played last, on some way to this node
    free: Places  # the cards that nothing overlaps
    # A byte for each group of ranks: 128, plus the cards in the layout that the group can be played
    # onto, less the group's own cards there. See `golf_counts`.
    slack: Array[int] = sized(WORDS)


class GolfNotes(Struct):
    """What is worked out once about the root, and room to trace a win."""

    ranks: Array[UInt8] = sized(PLACES)  # of the card at each place
    # By time. In `dealt_fits[_NEVER]` no rank ever fits, so it serves as a blank to copy.
    dealt_fits: Array[Times] = sized(_NEVER + 1)  # when each rank first fits a card dealt later
    stock_slack: Grid[int] = sized(_NEVER + 1, WORDS)  # what the cards still to be dealt add
    order: Array[Int8] = sized(PLACES)  # the places of a win, as they are played


GolfSweeps = Sweeps[GolfNode, GolfNotes]
WORKSPACE = dtype_of(GolfSweeps)


def _neighbours() -> np.ndarray:
    """By rule and rank: the two ranks that may be played onto it, padded with `_NO_RANK`."""
    ranks = [[r for r in range(RUN_LENGTH) if word >> r & 1] for word in FOLLOWERS.flat]
    padded = [[*pair, _NO_RANK, _NO_RANK][:2] for pair in ranks]
    return np.array(padded, np.uint8).reshape(*FOLLOWERS.shape, 2)


_NEIGHBOURS = _neighbours()
_byte = cast(Callable[[int], int], np.uint8)


class Weights(NamedTuple):
    """What each of these adds to a node's score."""

    deal: int
    free_card: int
    covering_card: int
    tight_group: int
    """A group of ranks with no slack. One with a slack of 1 counts for half as much."""


class GolfSteps(NamedTuple):
    """Golf or TriPeaks, for the sweeps and the advisor. A *step* deals to a card and plays it."""

    rule: int  # an index into `golf_counts.KINGS`
    weights: Weights

    def read_root(self, position: Position, form: Form, table: PlainTable) -> None:
        read_position(position, form, table, 1)  # Only the waste's top card matters.
        position.passes = 0  # The waste is never turned over.

    def plant_root(self, work: GolfSweeps) -> None:
        """Note the root's ranks and its stock, and make the first node from it."""
        root, notes, node = work.root, work.notes, work.nodes[0]
        _note_stock(self.rule, notes, root, work.deadline)
        node.left, node.free, node.time = root.layout, root.free, 0
        for word in range(WORDS):
            node.slack[word] = SIGNS  # 128 in each byte, which stands for 0
        places = root.layout
        while places:
            notes.ranks[lowest(places)] = rank = rank_at(root, lowest(places))
            for word in range(WORDS):
                node.slack[word] += SUPPLIES[self.rule, rank, word] - NEEDS[self.rule, rank, word]
            places = without_lowest(places)
        copy_record(node.fits, notes.dealt_fits[_NEVER])
        _let_follow(self.rule, node.fits, root.top % RUN_LENGTH, 0)

    def add_children(self, work: GolfSweeps, index: int) -> None:
        """Add a node for playing each free card as early as it fits.

        A card is skipped if it never fits, or if playing it would leave some group's slack below 0.
        """
        node, notes, rule = local_copy(work.nodes[index]), work.notes, unsigned(self.rule)
        places = node.free
        while places:
            place = lowest(places)
            places = without_lowest(places)
            rank = notes.ranks[unsigned(place)]
            time = _time_to_play(node, notes, rank)
            signs = SIGNS  # A group's bit is cleared if its slack would fall below 0.
            # On the waste the card can still be played onto, so this test keeps its `SUPPLIES`.
            for word in range(WORDS):
                signs &= node.slack[word] + NEEDS[rule, rank, word] + notes.stock_slack[time, word]
            if signs != SIGNS or time == _NEVER:
                continue
            found, is_new = arrive(work, node.left ^ bit(place))
            child = work.nodes[found]
            if is_new:
                child.free = node.free ^ bit(place) | freed_by(work.root, child.left, place)
                for word in range(WORDS):
                    change = NEEDS[rule, rank, word] - SUPPLIES[rule, rank, word]
                    child.slack[word] = node.slack[word] + change
                copy_record(child.fits, notes.dealt_fits[_NEVER])
                child.time = time
            child.time = min(child.time, time)
            _let_follow(rule, child.fits, rank, time)

    def score_node(self, node: GolfNode, work: GolfSweeps) -> int:
        """A weighted sum of features, by which a sweep chooses the nodes to keep.

        `tightness` counts, in halves, the groups of ranks that have few neighbours left to be
        played onto: see `Weights.tight_group` and `golf_counts`.
        """
        weights, tightness = self.weights, 0
        for word in range(WORDS):
            # This leaves out the waste's top card, so it can be one below the true slack.
            slack = node.slack[word] + work.notes.stock_slack[node.time, word]
            below_zero, below_one = ~slack & SIGNS, ~(slack - ONES) & SIGNS  # a bit per group
            tightness += popcount(below_zero) + popcount(below_one)
        return (
            _MIDDLE_SCORE
            + weights.deal * widened(node.time)
            + weights.free_card * popcount(node.free)
            + weights.covering_card * popcount(node.left & work.root.covering)
            + weights.tight_group * tightness // 2
        )

    def is_goal(self, node: GolfNode, work: GolfSweeps) -> bool:
        return node.left == 0

    def write_win(self, work: GolfSweeps, line: CodedLine) -> None:
        """Append the win's moves: for each card in its order, deal until it fits, and play it."""
        _trace_order(self.rule, work)
        position = local_copy(work.root)
        for step in range(work.depth):
            place = widened(work.notes.order[step])
            while not fits(self.rule, position, place):
                deal(position)
                append(line, DEAL_CODE)
            position.top = card_at(position, place)
            append(line, waste_code(position.top))

    def list_choices(self, position: Position, moves: CodedLine) -> None:
        """Append each card's move that fits the waste, and a deal if one is left."""
        places = playable(self.rule, position)
        while places:
            append(moves, waste_code(card_at(position, lowest(places))))
            places = without_lowest(places)
        if can_deal(position):
            append(moves, DEAL_CODE)

    def make_choice(self, position: Position, move: Code) -> None:
        make_move(position, move)

    def is_in_reach(self, position: Position, move: Code) -> bool:
        """Always: `list_choices` lists only the cards that fit now."""
        return True


@inlined
def fits(rule: int, position: Position, place: Place) -> bool:
    """Whether the card at a place may be played onto the waste, once it is free."""
    return has(FOLLOWERS[rule, position.top % RUN_LENGTH], rank_at(position, place))


@inlined
def playable(rule: int, position: Position) -> Places:
    """The set of free places whose cards are known, and fit the waste."""
    places, found = position.free, 0
    while places:
        place = lowest(places)
        is_known = card_at(position, place) != UNKNOWN
        found |= (fits(rule, position, place) & is_known) << place
        places = without_lowest(places)
    return found


@inlined
def make_move(position: Position, move: Code) -> None:
    """Deal, or play a free card onto the waste. The move must be legal."""
    if move == DEAL_CODE:
        deal(position)
    else:
        position.top = card_of(move)
        take(position, place_of(position, position.top, position.free))


@inlined
def _note_stock(rule: int, notes: GolfNotes, root: Position, deadline: int) -> None:
    """Fill in `dealt_fits` and `stock_slack`, for a win with fewer than `deadline` deals.

    It works back from the last card that may be dealt: each time has what the next one has, and
    what one more card adds.
    """
    stock = stock_of(root)
    while popcount(stock) >= deadline:
        stock ^= bit(highest(stock))
    for rank in range(RUN_LENGTH):
        notes.dealt_fits[_NEVER].of_rank[rank] = _NEVER
    copy_record(notes.dealt_fits[popcount(stock)], notes.dealt_fits[_NEVER])
    for word in range(WORDS):
        notes.stock_slack[popcount(stock), word] = 0
    for time in range(popcount(stock), 0, -1):
        rank = rank_at(root, highest(stock))
        stock ^= bit(highest(stock))
        copy_record(notes.dealt_fits[time - 1], notes.dealt_fits[time])
        _let_follow(rule, notes.dealt_fits[time - 1], rank, time)
        for word in range(WORDS):
            supply = SUPPLIES[rule, rank, word]
            notes.stock_slack[time - 1, word] = notes.stock_slack[time, word] + supply


@inlined
def _let_follow(rule: int, times: Times, top: int, time: int) -> None:
    """Note in `times` that the ranks which go onto `top` can be played as early as `time`."""
    for side in range(2):
        rank = _NEIGHBOURS[rule, top, side]
        times.of_rank[rank] = min(times.of_rank[rank], _byte(time))


@inlined
def _time_to_play(node: GolfNode, notes: GolfNotes, rank: int) -> int:
    """The earliest time at which a rank can be played from this node, or `_NEVER`."""
    return min(node.fits.of_rank[rank], notes.dealt_fits[node.time].of_rank[rank])


@inlined
def _trace_order(rule: int, work: GolfSweeps) -> None:
    """Fill `notes.order` with the places that the win plays, by walking back from the goal.

    Nodes keep no link to an earlier one, since many ways merge in each. So this looks in the layer
    before for a node that has one more card, and can play it in time for the next card of the win.
    """
    notes, goal = work.notes, work.nodes[work.goal]
    left, next_rank, deadline = goal.left, _NO_RANK, widened(goal.time)
    for depth in range(work.depth - 1, -1, -1):
        for index in range(work.starts[depth], work.starts[depth + 1]):
            node = work.nodes[index]
            played = node.left ^ left
            if popcount(played) != 1:
                continue
            place = lowest(played)
            rank = widened(notes.ranks[place])
            time = ready = widened(_time_to_play(node, notes, notes.ranks[place]))
            # `ready` is when the win's next card can follow: at once, or else after more deals.
            if next_rank != _NO_RANK and not has(FOLLOWERS[rule, rank], next_rank):
                ready = widened(notes.dealt_fits[time].of_rank[next_rank])
            if ready <= deadline:
                notes.order[depth], left, next_rank, deadline = place, node.left, rank, time
                break
