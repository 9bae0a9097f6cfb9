"""A proof of a loss from what must move before what.

A card *leaves* its column when it goes home, or onto a parent or into a space. Before that it must
be uncovered or lifted with what lies on it, and its parent or the lower cards of its suit must be
uncovered. The test propagates that until nothing changes, in a *relaxed* game where a card that
was once uncovered stays so, and every card of the talon and the reserve is at hand. Each real move
can be made there, so a card that never leaves there never goes home.
"""

from dealpool.families.general.form import (
    FOR_ANY,
    TAKES_CARDS,
    TO_COLUMNS,
    Form,
    children_of_any,
    for_spaces,
    has_repeats,
    leaders_of,
    parents_of,
)
from dealpool.families.general.position import HOME, RESERVE, TALON, Tableau
from dealpool.families.general.twins import blurred, loose_cards
from dealpool.kernels.bits import bit, has, unsigned
from dealpool.kernels.cards import ALL_CARDS, CardSet, higher_in_suit
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import Place, card_at, cards_between, end, first_face_up, height, start
from dealpool.kernels.records import Array, Struct, local_record, sized
from dealpool.limits import MAX_COLUMNS


class _Reach(Struct):
    """How far the relaxed game has come."""

    uncovered: CardSet
    at_hand: CardSet  # the cards that can be played from the talon or the reserve
    parents: CardSet  # the cards that can be built on
    for_spaces: CardSet  # the cards that have a space to go to
    buildable: CardSet  # the cards that have a parent or a space
    homeward: CardSet  # the cards whose lower ones in their suit are all uncovered or at home
    stops: Array[Place] = sized(MAX_COLUMNS)  # of each column: every card from here on has left


@helper
def has_a_card_that_never_leaves(form: Form, table: Tableau, swaps_twins: bool) -> bool:
    """Whether the relaxed game is lost. It is not if a cell or a space can take any card."""
    if form.take != TAKES_CARDS or form.cells or (form.fills_spaces and height(table, RESERVE)):
        return False
    reach, loose = local_record(_Reach), loose_cards(form, table) if swaps_twins else 0
    for column in range(table.columns):
        reach.stops[column] = end(table, column)
        if form.spaces == FOR_ANY and not height(table, column):
            return False
    home = cards_between(table, start(table, HOME), end(table, HOME))
    # The waste is a pile like any other once it can no longer be turned over.
    waste = start(table, TALON) + table.turned * (table.passes == 0)
    talon = cards_between(table, waste, end(table, TALON))
    reach.at_hand = cards_between(table, start(table, RESERVE), end(table, RESERVE)) | talon
    reach.uncovered = talon * (form.stock == TO_COLUMNS)
    reach.parents = reach.buildable = reach.for_spaces = reach.homeward = 0
    while True:
        emptied, left, before = (
            0,
            0,
            (reach.parents, reach.for_spaces, reach.homeward, reach.at_hand),
        )
        for column in range(table.columns):
            emptied += _dig(form, table, reach, column)
            left += reach.stops[column] - start(table, column)
        waste = _dig_waste(table, reach, waste)
        if (not left and waste == start(table, TALON)) or (emptied and form.spaces == FOR_ANY):
            return False
        reach.for_spaces = for_spaces(form) * (emptied > 0)
        reach.parents = reach.uncovered | (reach.at_hand | home * form.come_back) & reach.buildable
        reach.buildable = children_of_any(form, reach.parents) | reach.for_spaces
        reach.parents |= (reach.at_hand | home * form.come_back) & reach.buildable
        missing = ALL_CARDS & ~(blurred(form, reach.uncovered, loose) | reach.at_hand | home)
        reach.homeward = blurred(form, ALL_CARDS & ~higher_in_suit(missing), loose)
        if (reach.parents, reach.for_spaces, reach.homeward, reach.at_hand) == before:
            return True


@inlined
def _dig(form: Form, table: Tableau, reach: _Reach, column: int) -> bool:
    """Let each card of a column leave that can, and say whether the bottom one has.

    A card cannot be built on one that it would take along, unless that has another copy.
    """
    first, is_uncovered, taken_along = start(table, column), True, 0
    for place in range(reach.stops[unsigned(column)] - 1, first - 1, -1):
        card = card_at(table, place)
        reach.uncovered |= bit(card) * is_uncovered
        can_be_built = parents_of(form, card) & reach.parents & ~taken_along != 0
        is_uncovered = can_be_built or has(reach.for_spaces | reach.homeward * is_uncovered, card)
        if is_uncovered:
            taken_along = 0
            reach.stops[unsigned(column)] -= reach.stops[unsigned(column)] == place + 1
        elif place > first_face_up(table, column) and has(
            leaders_of(form, card), card_at(table, place - 1)
        ):
            taken_along |= bit(card) * (not has_repeats(form))
        else:
            return False
    return is_uncovered


@inlined
def _dig_waste(table: Tableau, reach: _Reach, stop: Place) -> Place:
    """Let the waste's cards under `stop` leave in turn, and give the place of the last that has."""
    while stop > start(table, TALON):
        card = card_at(table, stop - 1)
        reach.at_hand |= bit(card)
        if not has(reach.buildable | reach.homeward, card):
            break
        stop -= 1
    return stop
