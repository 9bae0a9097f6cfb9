"""The moves of Yukon, on a table of `Piles`."""

from dealpool.families.yukon.rules import HEIGHTS
from dealpool.games.moves import FOUNDATION
from dealpool.kernels.bits import bit, has
from dealpool.kernels.cards import KINGS, CardSet, children, due_home
from dealpool.kernels.codes import Code, card_of, target_of
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import (
    HOME,
    Piles,
    Place,
    card_at,
    carry,
    end,
    first_face_up,
    height,
    last_card,
    start,
)

COLUMNS = len(HEIGHTS)


@helper
def home_cards(table: Piles) -> CardSet:
    """The set of cards on the foundations."""
    cards = 0
    for place in range(start(table, HOME), end(table, HOME)):
        cards |= bit(card_at(table, place))
    return cards


@inlined
def is_resting(table: Piles, column: int, place: Place) -> bool:
    """Whether the card at `place` is on a face-up parent, or is a face-up king in a space."""
    card = card_at(table, place)
    if place == start(table, column):
        return has(KINGS, card) and place == first_face_up(table, column)
    is_on_face_up = place > first_face_up(table, column)
    return is_on_face_up and has(children(bit(card_at(table, place - 1))), card)


@inlined
def taken_by(table: Piles, column: int) -> CardSet:
    """The set of cards that could be built on a column."""
    return children(bit(last_card(table, column))) if height(table, column) else KINGS


@inlined
def make_move(table: Piles, move: Code) -> bool:
    """Make a move if it is legal, and say whether it was."""
    card, target = card_of(move), target_of(move)
    # The move need not name its source, so find the card's place and then its pile.
    place = source = 0
    while card_at(table, place) != card:
        place += 1
    while end(table, source) <= place:
        source += 1
    if source in (HOME, target) or place < first_face_up(table, source):
        return False
    if target == FOUNDATION:
        if place != end(table, source) - 1 or not has(due_home(home_cards(table)), card):
            return False
        target = HOME
    elif not has(taken_by(table, target), card):
        return False
    carry(table, source, place, target)
    return True
