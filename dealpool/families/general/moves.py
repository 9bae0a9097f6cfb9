"""The moves of a position, each with how much it should lower the disorder.

Of moves that lead to the same position but for the order of its columns, only one is offered.
"""

from typing import NamedTuple

from dealpool.families.general.disorder import (
    Weights,
    pile_cost,
    waste_cost,
)
from dealpool.families.general.form import (
    ALWAYS,
    BY_CELLS,
    FOR_ANY,
    TO_WASTE,
    WITH_NO_SPACES,
    Form,
    children_of_any,
    for_spaces,
    leaders_of,
    parents_of,
)
from dealpool.families.general.position import (
    CELLS,
    HOME,
    RESERVE,
    TALON,
    Tableau,
    awaits_a_deal,
    foundation_sets,
    has_later_copy,
    parts_of,
    shows_in_this_pass,
    step_of,
)
from dealpool.families.general.pruning import is_at_hand, splits_runs_freely
from dealpool.kernels.bits import bit, has, lowest, popcount, unsigned, widened, without_lowest
from dealpool.kernels.cards import CARDS, CardSet
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import (
    Place,
    card_at,
    cards_between,
    end,
    first_face_up,
    height,
    last_card,
    pile_of,
    start,
)
from dealpool.kernels.records import Array, Int32, Struct, local_record, sized
from dealpool.search.call import UNLIMITED
from dealpool.search.rules import Offers, offer

_ANY_WEIGHTS = Weights()  # for when only the moves matter, and not their gains

ColumnSet = int
"""Bit `column` is set for each column in it."""


class Manner(NamedTuple):
    """Which moves are offered. With none of these, they are the legal ones."""

    prepares: bool = False
    """Whether those are left out that `pruning.is_at_hand` makes needless."""
    jumps: bool = False
    """Whether each card of the talon is offered that dealing can show."""
    keeps_runs: bool = False
    """Whether a run is split only where `pruning.splits_runs_freely` allows."""


class _Targets(Struct):
    """Where cards can go in one position."""

    ends: CardSet  # the columns' last cards
    fitting: CardSet  # the cards that can go onto one of those
    for_spaces: CardSet  # the cards that can go into a space
    spaces: ColumnSet
    tried_spaces: ColumnSet  # the first one only, where columns are alike
    free_cells: int
    prepared: ColumnSet  # the one that a move must use, if any
    prunes: bool  # `Manner.prepares`
    ending_in: Array[Int32] = sized(CARDS + 1)  # for each of `ends`: the columns that it ends


@helper
def offer_steps(
    form: Form, weights: Weights, table: Tableau, offers: Offers, manner: Manner
) -> None:
    """Offer each legal move but the deal."""
    targets = local_record(_Targets)
    _find_targets(form, table, targets, manner.prepares)
    splits_runs = not manner.keeps_runs or splits_runs_freely(form, table)
    for column in range(table.columns):
        if height(table, column):
            _offer_from_column(form, weights, table, targets, offers, column, splits_runs)
    # The cards that have somewhere to go. With a free cell that is all of them: -1 has every bit.
    wanted = targets.fitting | targets.for_spaces | table.due | -(targets.free_cells > 0)
    for pile in range(CELLS, HOME):  # the cells, the reserve and the talon
        first, stop = start(table, pile), end(table, pile)
        if pile == RESERVE and not form.is_reserve_open:
            first = max(first, stop - 1)
        for place in range(first, stop):
            if has(wanted, card_at(table, place)) and (
                _shows(form, table, place - first + 1, manner.jumps)
                if pile == TALON
                else not has_later_copy(table, pile, place)
            ):
                gain = _gain_of_leaving(form, weights, table, pile, place)
                _offer_cards(form, weights, table, targets, offers, pile, place, place + 1, gain)
    if form.come_back:
        _offer_from_home(form, weights, table, targets, offers)


@inlined
def _find_targets(form: Form, table: Tableau, targets: _Targets, prunes: bool) -> None:
    """Fill in `targets`. `ending_in` is set only for the `ends`, and is read for no other card."""
    ends = spaces = 0
    for column in range(table.columns):
        if height(table, column):
            card = last_card(table, column)
            others = targets.ending_in[unsigned(card)] * has(ends, card)
            targets.ending_in[unsigned(card)], ends = others | bit(column), ends | bit(card)
        else:
            spaces |= bit(column)
    targets.ends, targets.fitting, targets.spaces = ends, children_of_any(form, ends), spaces
    targets.for_spaces = for_spaces(form) if spaces else 0
    targets.free_cells = form.cells - height(table, CELLS)
    targets.prunes = prunes
    targets.prepared = bit(table.prepared + 1) >> 1  # empty for `NO_PILE`
    targets.tried_spaces = spaces if awaits_a_deal(form, table) else spaces & -spaces


@inlined
def _shows(form: Form, table: Tableau, number: int, jumps: bool) -> bool:
    """Whether the talon's card of this number is the waste's top or, with `jumps`, can become it.

    Cards are numbered from 1. Only this pass and the next are asked, since later ones repeat the
    next. That one shows every `draw`th card.
    """
    if not jumps:
        return number == table.turned
    return shows_in_this_pass(form, table, number) or (
        table.passes != 0 and number % form.draw == 0
    )


@inlined
def _gain_of_leaving(form: Form, weights: Weights, table: Tableau, pile: int, place: Place) -> int:
    """By how much the disorder falls when the card at `place` leaves a cell, reserve or talon.

    With limited passes, that includes the cost of dealing to it.
    """
    if pile == CELLS:
        return weights.card + weights.cell + weights.no_cell * (height(table, CELLS) == form.cells)
    if pile == RESERVE or table.passes == UNLIMITED:
        return weights.reserve if pile == RESERVE else weights.stock
    gain, below = (
        0,
        cards_between(table, start(table, TALON), min(place, start(table, TALON) + table.turned)),
    )
    for passed in range(start(table, TALON) + table.turned, place):  # They join the waste.
        gain += weights.stock - waste_cost(weights, card_at(table, passed), below)
        below |= bit(card_at(table, passed))
    is_dealt = place < start(table, TALON) + table.turned
    return gain + (waste_cost(weights, card_at(table, place), below) if is_dealt else weights.stock)


@inlined
def _offer_from_column(
    form: Form,
    weights: Weights,
    table: Tableau,
    targets: _Targets,
    offers: Offers,
    column: int,
    splits_runs: bool,
) -> None:
    """Offer the moves of each card that can be lifted. Of equal cards, that is the last.

    It goes down from the column's end while each card `is_led`: the one under it would carry it.
    `passed` is the cards met so far. Unless `splits_runs`, a led card moves to another column only
    to uncover a due one, or if it ends the column and could also go home or to a cell.
    """
    first, stop, passed = start(table, column), end(table, column), 0
    wanted = targets.fitting | targets.for_spaces
    for place in range(stop - 1, first_face_up(table, column) - 1, -1):
        card, under = card_at(table, place), card_at(table, max(place - 1, first))
        is_led = place > first_face_up(table, column) and has(leaders_of(form, card), under)
        has_other_uses = place == stop - 1 and (targets.free_cells > 0 or has(table.due, card))
        if has_other_uses or (
            has(wanted & ~passed, card) and (splits_runs or not is_led or has(table.due, under))
        ):
            below = cards_between(table, first, place)
            gain = pile_cost(form, weights, table, place, stop, under, below)
            gain += weights.face_down * (place == first_face_up(table, column) > first)
            gain += weights.no_space * (place == first and not targets.spaces)
            _offer_cards(form, weights, table, targets, offers, column, place, stop, gain)
        if not is_led:
            break
        passed |= bit(card)


@inlined
def _offer_from_home(
    form: Form, weights: Weights, table: Tableau, targets: _Targets, offers: Offers
) -> None:
    """Offer the moves of the foundations' top cards back to the columns, once for equal cards."""
    tops = foundation_sets(table)[2] & (targets.fitting | targets.for_spaces)
    for place in range(start(table, HOME), end(table, HOME) if tops else 0):
        card = card_at(table, place)
        if has(tops, card):
            tops ^= bit(card)
            _offer_cards(form, weights, table, targets, offers, HOME, place, place + 1, 0)


@helper
def _offer_cards(
    form: Form,
    weights: Weights,
    table: Tableau,
    targets: _Targets,
    offers: Offers,
    source: int,
    place: Place,
    stop: Place,
    gain: int,
) -> None:
    """Offer every move of the cards from `place` to `stop`, whose leaving alone gains `gain`."""
    card, is_single = card_at(table, place), stop - place == 1
    is_elsewhere = targets.prepared & ~bit(source) != 0  # Then it must go to the prepared column.
    if is_single and source != HOME and not is_elsewhere:
        if has(table.due, card):
            offer(offers, step_of(place, HOME), gain)
        is_needless = source == CELLS or (targets.prunes and is_at_hand(form, table, source))
        if targets.free_cells and not is_needless:
            cost = weights.card + weights.cell + weights.no_cell * (targets.free_cells == 1)
            offer(offers, step_of(place, CELLS), gain - cost)
    columns = _columns_for(form, table, targets, source, place, stop)
    columns &= targets.prepared if is_elsewhere else -1
    while columns:
        target, columns = lowest(columns), without_lowest(columns)
        below = cards_between(table, start(table, target), end(table, target))
        under = card_at(table, max(end(table, target) - 1, 0))
        cost = pile_cost(form, weights, table, place, stop, under, below)
        cost += weights.no_space * (targets.spaces == bit(target))
        offer(offers, step_of(place, target), gain - cost)


@inlined
def _columns_for(
    form: Form, table: Tableau, targets: _Targets, source: int, place: Place, stop: Place
) -> ColumnSet:
    """The columns that take the cards from `place` to `stop`."""
    card, columns = card_at(table, place), 0
    parents = parents_of(form, card) & targets.ends
    while parents:
        columns |= widened(targets.ending_in[unsigned(lowest(parents))])
        parents = without_lowest(parents)
    # Moving a whole column to a space changes nothing, unless a deal tells columns apart.
    is_slide = source < CELLS and place == start(table, source) and not awaits_a_deal(form, table)
    spaces = targets.tried_spaces if has(targets.for_spaces, card) and not is_slide else 0
    if form.carry == BY_CELLS:
        # A run may have a card for each free cell and one more, doubled for each space. A space
        # that it moves into does not count.
        doublings = popcount(targets.spaces) * (form.spaces == FOR_ANY)
        if stop - place > targets.free_cells + 1 << doublings:
            return 0
        if stop - place > targets.free_cells + 1 << max(doublings - 1, 0):
            spaces = 0
    return (columns | spaces) & ~bit(source)


@helper
def may_deal(form: Form, table: Tableau) -> bool:
    """Whether the rules allow a deal now. Turning the waste over counts as one."""
    if form.stock == TO_WASTE:
        return table.turned < height(table, TALON) or (table.turned > 0 and table.passes != 0)
    if not height(table, TALON) or form.when == ALWAYS:
        return height(table, TALON) > 0
    if form.when == WITH_NO_SPACES:
        spaces = 0
        for column in range(table.columns):
            spaces += not height(table, column)
        return not spaces
    return _is_stuck(form, table)


@inlined
def _is_stuck(form: Form, table: Tableau) -> bool:
    """Whether no card has a move, other than sliding a whole column into an empty one."""
    offers = local_record(Offers)
    offers.count = 0
    offer_steps(form, _ANY_WEIGHTS, table, offers, Manner(False, False, False))
    for index in range(offers.count):
        place, target = parts_of(widened(offers.moves[index]))
        source = pile_of(table, place)
        if max(source, target) >= CELLS or height(table, target) or place > start(table, source):
            return False
    return True
