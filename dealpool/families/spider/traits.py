"""The *traits* of a Spider position: counts from which the planner estimates its odds of a win.

They are counted only for the position that each brief search ends in, so they may cost more than
the disorder does. A *run* is cards in suit and in sequence, and a *sequence* may mix suits. A
*break* is a card on a face-up one that is not a rank higher. A column's *foot* is its bottom card.
"""

from typing import NamedTuple

from dealpool.blind.planner import Tally
from dealpool.families.spider.moves import Form, rank
from dealpool.games.cards import ACE, KING, RUN_LENGTH, SUITS, UNSEEN, Card
from dealpool.kernels.bits import bit, has, popcount, widened
from dealpool.kernels.cards import CARDS, SUIT, CardSet
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import (
    HOME,
    STOCK,
    Piles,
    card_at,
    end,
    face_down,
    first_face_up,
    height,
    last_card,
)
from dealpool.kernels.records import Array, Int8, Struct, clear_record, local_record, sized

_WHOLE = 24  # Shares are counted in parts of this.
_SUITS = len(SUITS)


class ColumnTraits(NamedTuple):
    """Each is summed over the columns that have cards."""

    face_down: int
    has_face_down: int
    one_face_down: int
    turned_up: int  # Its last card has just been turned up, and is yet to be seen.
    breaks: int
    other_suits: int
    on_lower: int
    breaks_over_face_down: int
    other_suits_over_face_down: int
    other_suits_on_top: int  # in the last sequence
    kings_that_bury: int
    face_down_under_king: int
    in_order: int  # It has no face-down card, and is one sequence.
    one_run: int  # The same, and one run.
    one_break: int  # It has no face-down card, and two sequences.
    sequence_on_face_down: int  # Its face-up cards are one sequence.
    run_on_face_down: int
    king_at_foot: int  # of a column that is in order
    rank_at_foot: int  # of any other that is
    ace_at_end: int
    in_runs: int  # For each card, how many of its run lie under it.
    few_obstacles: int  # A share: 1 / (1 + breaks + face-down cards).
    few_runs: int  # The same, counting changes of suit too.
    can_leave: int  # Its last sequence has a parent at the end of a column.
    can_leave_next: int  # It has none there, but one that a single sequence covers.
    parents_to_come: int  # It has none at an end: the share of the unseen cards that would do.


class TableTraits(NamedTuple):
    """The traits of the table as a whole."""

    always: int  # 1, so that its weight is the constant term
    deals_left: int
    space: int  # 1 if there is any
    more_spaces: int  # those after the first
    end_ranks: int  # how many different ranks the columns end in
    fitting: int  # The share of the unseen cards that could be built on a column's end.
    fitting_in_suit: int
    suits_home: int
    any_suit_home: int
    best_suit: int  # the most ranks of one suit that are face up
    whole_suits: int  # those with every rank face up
    links_of_whole_suit: int  # the most different cards in a run, on their parent, in such a suit
    orphans: int  # For each rank, by how many its face-up cards outnumber their parents.
    nearest_space: int  # The highest `few_runs` of a column.
    next_nearest_space: int


TRAITS = ("disorder", *ColumnTraits._fields, *TableTraits._fields)
_FIRST_OF_TABLE = 1 + len(ColumnTraits._fields)  # an index in `TRAITS`


class _Survey(Struct):
    """What the columns hold between them."""

    face_up: CardSet
    linked: CardSet  # the cards that lie on their parent in suit
    ends: CardSet  # the columns' last cards
    under_last_break: CardSet  # the cards that a column's last sequence lies on
    of_rank: Array[Int8] = sized(RUN_LENGTH)  # how many are face up


@helper
def count_traits(form: Form, table: Piles, unseen: Array[int], tally: Tally) -> None:
    """Add all traits but the disorder to the tally. `unseen` has how often each card is unseen."""
    survey = local_record(_Survey)
    clear_record(survey)
    for column in range(form.columns):
        _survey_column(table, column, survey)
    nearest = next_nearest = 0  # the two highest `few_runs`: how near a column is to a space
    for column in range(form.columns):
        if height(table, column):
            traits = _column_traits(table, column, survey, unseen)
            for index in range(len(traits)):
                tally.counts[1 + index] += traits[index]  # The disorder is at 0.
            next_nearest = max(next_nearest, min(nearest, traits.few_runs))
            nearest = max(nearest, traits.few_runs)
    of_table = _table_traits(form, table, survey, unseen, nearest, next_nearest)
    for index in range(len(of_table)):
        tally.counts[_FIRST_OF_TABLE + index] += of_table[index]


@inlined
def _survey_column(table: Piles, column: int, survey: _Survey) -> None:
    """Add a column's face-up cards to the survey, unless its last card is yet to be seen."""
    if not height(table, column) or last_card(table, column) == UNSEEN:
        return
    first, covered = first_face_up(table, column), 0
    for place in range(first, end(table, column)):
        card = card_at(table, place)
        survey.face_up |= bit(card)
        survey.of_rank[rank(card)] += 1
        if place > first and rank(card_at(table, place - 1)) != rank(card) + 1:
            covered = bit(card_at(table, place - 1))
        elif place > first and card_at(table, place - 1) == card + 1:
            survey.linked |= bit(card)
    survey.ends |= bit(last_card(table, column))
    survey.under_last_break |= covered


@helper
def _ranks_of(cards: CardSet) -> int:
    """The ranks that these cards have, with a bit for each."""
    return (cards | cards >> RUN_LENGTH | cards >> 2 * RUN_LENGTH | cards >> 3 * RUN_LENGTH) & SUIT


@helper
def _share(unseen: Array[int], cards: CardSet) -> int:
    """The share of the unseen cards that are among these, from 0 to `_WHOLE`."""
    among = total = 0
    for card in range(CARDS):
        among, total = among + unseen[card] * has(cards, card), total + unseen[card]
    return _WHOLE * among // max(total, 1)


@inlined
def _in_every_suit(ranks: int) -> CardSet:
    """All the cards of a set of ranks. The multiplier, the four aces, copies it to each suit."""
    return (ranks & SUIT) * ((bit(CARDS) - 1) // SUIT)


@inlined
def _column_traits(table: Piles, column: int, survey: _Survey, unseen: Array[int]) -> ColumnTraits:
    """The traits of a column that has cards. `unseen` has how often each card is unseen.

    Here `foot` is its first face-up card, and `head` the first card of its last sequence.
    """
    first, hidden = first_face_up(table, column), face_down(table, column)
    foot: Card = card_at(table, first)
    is_known = foot != UNSEEN
    breaks = other_suits = on_top = on_lower = in_run = in_runs = 0
    kings, under, head = widened(hidden > 0 and is_known and rank(foot) == KING), foot, foot
    for place in range(first + 1, end(table, column)):
        card = card_at(table, place)
        if rank(under) != rank(card) + 1:
            breaks, on_top, in_run, head = breaks + 1, 0, 0, card
            on_lower += rank(card) >= rank(under)
            kings += rank(card) == KING
        elif under != card + 1:
            other_suits, on_top, in_run = other_suits + 1, on_top + 1, 0
        else:
            in_run += 1
        in_runs, under = in_runs + in_run, card
    parent = bit(rank(head) + 1) & SUIT if is_known else 0  # a set of ranks; empty for a king
    can_leave = parent & _ranks_of(survey.ends) != 0
    is_sequence, is_run = is_known & (breaks == 0), is_known & (breaks + other_suits == 0)
    is_in_order = is_sequence & (hidden == 0)
    can_leave_next = not can_leave and parent & _ranks_of(survey.under_last_break) != 0
    parents_to_come = 0 if can_leave else _share(unseen, _in_every_suit(parent))
    return ColumnTraits(
        face_down=hidden,
        has_face_down=widened(hidden > 0),
        one_face_down=widened(hidden == 1),
        turned_up=widened(not is_known),
        breaks=breaks,
        other_suits=other_suits,
        on_lower=on_lower,
        breaks_over_face_down=breaks * (hidden > 0),
        other_suits_over_face_down=other_suits * (hidden > 0),
        other_suits_on_top=on_top,
        kings_that_bury=kings,
        face_down_under_king=hidden * (kings > 0),
        in_order=widened(is_in_order),
        one_run=widened(is_run & (hidden == 0)),
        one_break=widened((breaks == 1) & (hidden == 0)),
        sequence_on_face_down=widened(is_sequence & (hidden > 0)),
        run_on_face_down=widened(is_run & (hidden > 0)),
        king_at_foot=widened(is_in_order & (rank(foot) == KING)),
        rank_at_foot=rank(foot) % KING * is_in_order,  # 0 for a king
        ace_at_end=widened(is_known & (rank(under) == ACE)),
        in_runs=in_runs,
        few_obstacles=_WHOLE // (1 + hidden + breaks),
        few_runs=_WHOLE // (1 + hidden + breaks + other_suits),
        can_leave=widened(can_leave),
        can_leave_next=widened(can_leave_next),
        parents_to_come=parents_to_come,
    )


@inlined
def _table_traits(
    form: Form, table: Piles, survey: _Survey, unseen: Array[int], nearest: int, next_nearest: int
) -> TableTraits:
    """The traits of the whole table. `nearest` and `next_nearest` are its highest `few_runs`."""
    spaces = best_suit = whole_suits = links = orphans = 0
    for column in range(form.columns):
        spaces += not height(table, column)
    for suit in range(_SUITS):
        ranks = popcount(survey.face_up >> suit * RUN_LENGTH & SUIT)
        best_suit, whole_suits = max(best_suit, ranks), whole_suits + (ranks == RUN_LENGTH)
        if ranks == RUN_LENGTH:
            links = max(links, popcount(survey.linked >> suit * RUN_LENGTH & SUIT))
    for lower in range(KING):
        orphans += max(survey.of_rank[lower] - survey.of_rank[lower + 1], 0)
    return TableTraits(
        always=1,
        deals_left=deals_left(form, table),
        space=min(spaces, 1),
        more_spaces=max(spaces - 1, 0),
        end_ranks=popcount(_ranks_of(survey.ends)),
        fitting=_share(unseen, _in_every_suit(_ranks_of(survey.ends) >> 1)),
        fitting_in_suit=_share(unseen, (survey.ends & ~_in_every_suit(bit(ACE))) >> 1),
        suits_home=height(table, HOME) // RUN_LENGTH,
        any_suit_home=widened(height(table, HOME) > 0),
        best_suit=best_suit,
        whole_suits=whole_suits,
        links_of_whole_suit=links,
        orphans=orphans,
        nearest_space=nearest,
        next_nearest_space=next_nearest,
    )


@inlined
def deals_left(form: Form, table: Piles) -> int:
    """How many more times the stock can be dealt. The last deal may be a short one."""
    return -(-height(table, STOCK) // form.columns)
