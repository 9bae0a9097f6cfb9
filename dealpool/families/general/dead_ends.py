"""A proof of a loss from what must move before what.

A card *leaves* its pile when it goes home, or onto a parent or into a space. Before that it must be
uncovered or lifted with what lies on it, and its parent or the lower cards of its suit must be
uncovered. The test propagates that until nothing changes, in a *relaxed* game where a card that was
once uncovered stays so. Each real move can be made there, so a card that never leaves there never
goes home.

On its last pass the stock is dealt in order, whenever nothing else can leave: no move does harm in
the relaxed game, so that is its best play. Otherwise the whole talon is at hand, as the reserve is.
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
from dealpool.games.cards import Card
from dealpool.kernels.bits import bit, has, unsigned
from dealpool.kernels.cards import ALL_CARDS, CardSet, higher_in_suit
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import Place, card_at, cards_between, end, first_face_up, height, start
from dealpool.kernels.plain import MOST_CARDS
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
    # On the last pass: the stock's next card, and the waste's cards that have not left.
    next_of_stock: Place
    waste_size: int
    waste: Array[Card] = sized(MOST_CARDS)


@helper
def has_a_card_that_never_leaves(form: Form, table: Tableau, swaps_twins: bool) -> bool:
    """Whether the relaxed game is lost, which proves the position lost.

    It is false without foundations that take cards, with cells, while a reserve fills spaces, and
    once a space can take any card. With `swaps_twins`, a card may go home as its twin: see `twins`.
    """
    if form.take != TAKES_CARDS or form.cells or (form.fills_spaces and height(table, RESERVE)):
        return False
    reach, loose = local_record(_Reach), loose_cards(form, table) if swaps_twins else 0
    for column in range(table.columns):
        reach.stops[column] = end(table, column)
        if form.spaces == FOR_ANY and not height(table, column):
            return False
    _set_out(form, table, reach)
    home = cards_between(table, start(table, HOME), end(table, HOME))
    while True:
        before = (reach.parents, reach.for_spaces, reach.homeward, reach.at_hand)
        emptied = remaining = 0  # counts of columns, and of cards that have yet to leave
        for column in range(table.columns):
            emptied += _dig(form, table, reach, column)
            remaining += reach.stops[column] - start(table, column)
        _dig_waste(reach)
        remaining += reach.waste_size + end(table, TALON) - reach.next_of_stock
        if not remaining or (emptied and form.spaces == FOR_ANY):
            return False
        reach.for_spaces = for_spaces(form) * (emptied > 0)
        # A card at hand, or one that comes back from home, is a parent once it can be built.
        placed = (reach.at_hand | home * form.come_back) & reach.buildable
        reach.buildable = children_of_any(form, reach.uncovered | placed) | reach.for_spaces
        reach.parents = reach.uncovered | (reach.at_hand | home * form.come_back) & reach.buildable
        # A card that is still buried keeps the higher ones of its suit from going home.
        missing = ALL_CARDS & ~(blurred(form, reach.uncovered, loose) | reach.at_hand | home)
        reach.homeward = blurred(form, ALL_CARDS & ~higher_in_suit(missing), loose)
        is_still = (reach.parents, reach.for_spaces, reach.homeward, reach.at_hand) == before
        if is_still and not _deal_to_a_card_that_leaves(form, table, reach):
            return True


@inlined
def _set_out(form: Form, table: Tableau, reach: _Reach) -> None:
    """Start the relaxed game, with no card of a column uncovered. The caller sets `stops`.

    The reserve is at hand, and so is the talon unless this is its last pass.
    """
    first, stop, is_last_pass = start(table, TALON), end(table, TALON), table.passes == 0
    talon = 0 if is_last_pass else cards_between(table, first, stop)
    reach.at_hand = cards_between(table, start(table, RESERVE), first) | talon
    reach.uncovered = talon * (form.stock == TO_COLUMNS)  # A card dealt onto a column is a parent.
    reach.parents = reach.buildable = reach.for_spaces = reach.homeward = 0
    reach.waste_size = table.turned * is_last_pass
    reach.next_of_stock = first + table.turned if is_last_pass else stop
    for index in range(reach.waste_size):
        reach.waste[index] = card_at(table, first + index)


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
        # Whether this card leaves, and so uncovers the next. It goes home only if it is uncovered.
        is_uncovered = can_be_built or has(reach.for_spaces | reach.homeward * is_uncovered, card)
        if is_uncovered:
            taken_along = 0
            reach.stops[unsigned(column)] -= reach.stops[unsigned(column)] == place + 1
        elif place > first_face_up(table, column) and has(
            leaders_of(form, card), card_at(table, place - 1)
        ):
            # It may yet ride on the card under it.
            taken_along |= bit(card) * (not has_repeats(form))
        else:
            return False
    return is_uncovered


@inlined
def _dig_waste(reach: _Reach) -> bool:
    """Let the waste's top cards leave while they can, and say whether any has."""
    size = reach.waste_size
    while size and has(reach.buildable | reach.homeward, reach.waste[unsigned(size - 1)]):
        size -= 1
        reach.at_hand |= bit(reach.waste[unsigned(size)])
    has_left, reach.waste_size = size < reach.waste_size, size
    return has_left


@inlined
def _deal_to_a_card_that_leaves(form: Form, table: Tableau, reach: _Reach) -> bool:
    """Deal in the relaxed game until a card leaves the waste. False if the stock runs out."""
    while not _dig_waste(reach):
        if reach.next_of_stock == end(table, TALON):
            return False
        for _ in range(min(form.draw, end(table, TALON) - reach.next_of_stock)):
            reach.waste[unsigned(reach.waste_size)] = card_at(table, reach.next_of_stock)
            reach.waste_size, reach.next_of_stock = reach.waste_size + 1, reach.next_of_stock + 1
    return True
