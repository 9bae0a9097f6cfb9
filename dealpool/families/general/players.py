"""The players of any game of columns. They lean towards the moves that lower the disorder most.

They do not go round in circles, since a card moves only once until some move is progress: one that
sends a card home, takes one from the talon or the reserve, or off a card that it was dealt onto.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dealpool.families.general.disorder import Weights, distance_of
from dealpool.families.general.form import HIDDEN, TO_COLUMNS, TO_WASTE, Form, parents_of
from dealpool.families.general.moves import Manner, may_deal, offer_steps
from dealpool.families.general.position import (
    CELLS,
    HOME,
    RESERVE,
    TALON,
    Step,
    Tableau,
    is_finished,
    make_step,
    parts_of,
    read_tableau,
)
from dealpool.families.general.pruning import safe_cards, step_home
from dealpool.families.general.written import code_of, legal_step
from dealpool.games.cards import Card
from dealpool.grading.choice import Chooser, consider, has_choice, is_reckless, is_tempted, throw
from dealpool.grading.players import Dealer, Scale
from dealpool.kernels.bits import bit, has, widened
from dealpool.kernels.cards import CardSet
from dealpool.kernels.codes import DEAL_CODE, Code
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import card_at, end, first_face_up, height, pile_of, start
from dealpool.kernels.plain import PlainTable
from dealpool.kernels.records import dtype_of, local_copy, local_record
from dealpool.search.call import UNLIMITED, packed
from dealpool.search.rules import Offers

_IDLE_PASSES = 2  # Turning the waste over this often with no progress shows nothing new.
_POINTS_BEHIND = 3  # A move that scores more than this below the best is not considered.
_RECKLESS_BREADTH = 3  # The reckless player looks this many times as far.
_GAIN_PER_POINT = 4  # A move scores a point for each so much that it lowers the disorder.
_OVERLOOKED = 12  # With a deal at hand, the careless player misses one move in so many.
_NO_GAIN = -(2**15)  # the lowest gain that `Offers` can hold; it marks a move as ruled out


class Played(Tableau):
    """A player's game. It holds the hidden cards too, which are blanked before any choice."""

    moved: CardSet  # the cards that have moved since the last progress
    idle_passes: int  # how often the waste has been turned over since then


class TableDealer(Dealer):
    """Hands the players a deal as the referee's table, since a `FullDeal` lacks some piles."""

    def record_of(self, cards: Sequence[Card]) -> NDArray[np.void]:
        return np.array([packed(self.game.lay_out(cards))], dtype_of(PlainTable))


class GeneralPlayers(NamedTuple):
    """The `Players` of any game of columns."""

    scale: Scale
    form: Form
    weights: Weights

    def lay_out(self, table: Played, deal: PlainTable) -> None:
        """Set up the position. The table comes all zeros, so no card counts as `moved`."""
        read_tableau(self.form, table, deal)

    def weigh_moves(self, table: Played, chooser: Chooser) -> None:
        """Let the chooser pick a step, and turn its choice into a written move."""
        choose_step(self.form, self.weights, table, chooser)
        if has_choice(chooser):
            chooser.choice = code_of(table, chooser.choice)

    def play(self, table: Played, move: Code, deal: PlainTable) -> None:
        play_step(
            self.form, table, move if move == DEAL_CODE else legal_step(self.form, table, move)
        )

    def shortfall(self, table: Played) -> int:
        """How far a game that is over has stayed from a win. 0 only if it is won."""
        return 0 if is_finished(self.form, table) else max(1, distance_of(self.form, table))


@helper
def choose_step(form: Form, weights: Weights, table: Played, chooser: Chooser) -> None:
    """`consider` each step that a player might make, going only by the cards in sight.

    A card that can safely go home does so. Otherwise the steps near the best gain are considered,
    and the deal if none gains anything. Each level of care halves how many are overlooked.
    """
    sight, offers = local_copy(table), local_record(Offers)
    _hide_cards(form, sight)
    safe = step_home(form, sight, safe_cards(form, sight), False)
    if safe or is_finished(form, sight):
        if safe:
            consider(chooser, safe, 0)
        return
    offers.count = 0
    offer_steps(form, weights, sight, offers, Manner(False, False, True))
    can_deal = sight.idle_passes < _IDLE_PASSES and may_deal(form, sight)
    if is_reckless(chooser) and _takes_any_progress(form, sight, offers, chooser, can_deal):
        return
    best = 0 if can_deal else _NO_GAIN
    for index in range(offers.count):
        is_overlooked = can_deal and throw(chooser, _OVERLOOKED << chooser.care) == 0
        if is_overlooked or _is_shunned(sight, widened(offers.moves[index])):
            offers.gains[index] = _NO_GAIN
        best = max(best, offers.gains[index])
    breadth = _RECKLESS_BREADTH if is_reckless(chooser) else 1 + is_tempted(chooser)
    least = best - _GAIN_PER_POINT * _POINTS_BEHIND * breadth
    for index in range(offers.count):
        gain = widened(offers.gains[index])
        if gain > max(least, _NO_GAIN):
            consider(chooser, widened(offers.moves[index]), (gain - best) // _GAIN_PER_POINT)
    if can_deal and best <= 0:
        consider(chooser, DEAL_CODE, 0)


@inlined
def _takes_any_progress(
    form: Form, table: Played, offers: Offers, chooser: Chooser, can_deal: bool
) -> bool:
    """The reckless player's turn: consider each build and move home that is progress, all alike.

    Gives whether there was any. It overlooks half as many as the careless player.
    """
    for index in range(offers.count):
        step = widened(offers.moves[index])
        is_overlooked = can_deal and throw(chooser, 2 * _OVERLOOKED) == 0
        is_obvious = parts_of(step)[1] != CELLS and not _is_shunned(table, step)
        if is_obvious and _is_progress(form, table, step) and not is_overlooked:
            consider(chooser, step, 0)
    return has_choice(chooser)


@inlined
def _hide_cards(form: Form, table: Played) -> None:
    """Blank the face-down cards, the stock, and a reserve's covered cards."""
    for column in range(table.columns):
        for place in range(start(table, column), first_face_up(table, column)):
            table.cards[place] = HIDDEN
    for place in range(
        start(table, RESERVE), (end(table, RESERVE) - 1) * (not form.is_reserve_open)
    ):
        table.cards[place] = HIDDEN
    for place in range(start(table, TALON) + table.turned, end(table, TALON)):
        table.cards[place] = HIDDEN


@inlined
def _is_shunned(table: Played, step: Step) -> bool:
    """Whether a step brings a card back from home, or moves one again with no progress since."""
    place, target = parts_of(step)
    is_again = place < start(table, RESERVE) and has(table.moved, card_at(table, place))
    return place >= start(table, HOME) or (is_again and target != HOME)


@helper
def play_step(form: Form, table: Played, step: Step) -> None:
    """Make a step, and update `moved` and `idle_passes`, which keep a player from circling."""
    if step == DEAL_CODE:
        is_turned_over = table.turned == height(table, TALON)
        table.idle_passes += is_turned_over and table.passes == UNLIMITED and form.stock == TO_WASTE
        # After a deal onto the columns, all may move again.
        table.moved *= form.stock != TO_COLUMNS
    elif _is_progress(form, table, step):
        table.moved = table.idle_passes = 0
    else:
        table.moved |= bit(card_at(table, parts_of(step)[0]))
    make_step(form, table, step)


@inlined
def _is_progress(form: Form, table: Played, step: Step) -> bool:
    """Whether a step is progress, after which each card may move again.

    It is if it sends a card home, takes one from the reserve or the talon, turns one up, or takes
    one off a card that is not its parent.
    """
    place, target = parts_of(step)
    source = pile_of(table, place)
    if target == HOME or source >= CELLS:
        return target == HOME or source != CELLS
    if place == first_face_up(table, source):
        return place > start(table, source)
    return not has(parents_of(form, card_at(table, place)), card_at(table, place - 1))
