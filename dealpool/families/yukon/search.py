"""Which moves of Yukon need trying, and which look promising.

A card is *resting* if it lies on a face-up parent, or is a face-up king that starts a column.
"""

from typing import NamedTuple

from dealpool.families.yukon.dead_ends import is_stuck
from dealpool.families.yukon.moves import COLUMNS, home_cards, is_resting, make_move, taken_by
from dealpool.families.yukon.refuter import Refuter, is_refuted
from dealpool.games.moves import FOUNDATION
from dealpool.kernels.bits import bit, has
from dealpool.kernels.cards import KINGS, children, due_home
from dealpool.kernels.codes import Code, move_code
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import (
    Piles,
    Place,
    card_at,
    cards_in_columns,
    end,
    face_down,
    first_face_up,
    height,
    is_cleared,
    last_card,
    position_key,
    read_piles,
    start,
    unseen_key,
)
from dealpool.kernels.plain import PlainTable
from dealpool.search.rules import Offers, offer

# What each of these adds to the disorder.
_FACE_DOWN = 8
_NOT_RESTING = 8
_NOT_HOME = 1
_SIDESTEP = 4  # the price of a move from one parent to the other


class YukonRules(NamedTuple):
    """Yukon's `Rules` for the beam search."""

    columns: int
    trials: int = 0
    """How many trials the refuter gets for each position. With 0 it is not asked."""

    def read_root(self, root: Piles, table: PlainTable) -> None:
        read_piles(root, table)

    def offer_moves(self, table: Piles, offers: Offers) -> None:
        """Offer each move home and each build, or only a move home that can do no harm."""
        home = home_cards(table)
        wanted = 0  # the cards that some column takes
        for column in range(COLUMNS):
            wanted |= taken_by(table, column)
            if not height(table, column) or not has(due_home(home), last_card(table, column)):
                continue
            card = last_card(table, column)
            # Once its children are home, nothing can be built on this card. It ends its column,
            # so it will never carry another either: any win works as well without it.
            is_useless = not children(bit(card)) & ~home
            if is_useless:
                offers.count = 0  # Withdraw the earlier offers.
            gain = _NOT_HOME + _gain_of_leaving(table, column, end(table, column) - 1)
            offer(offers, move_code(card, FOUNDATION), gain)
            if is_useless:
                return
        for source in range(COLUMNS):
            for place in range(first_face_up(table, source), end(table, source)):
                if has(wanted, card_at(table, place)):
                    _offer_builds(table, source, place, offers)

    def try_move(self, table: Piles, move: Code) -> bool:
        return make_move(table, move)

    def has_won(self, table: Piles) -> bool:
        return is_cleared(table)

    def table_key(self, table: Piles, is_exact: bool) -> int:
        """A hash of the position. Unless `is_exact`, it ignores the order of the columns."""
        return position_key(table, self.columns, not is_exact)

    def group(self, table: Piles) -> int:
        """A hash that similar positions share: how many cards are face down in each column."""
        return unseen_key(table)

    def disorder(self, table: Piles) -> int:
        """Points for each card that is not home, face down, or not on a parent."""
        total = _NOT_HOME * cards_in_columns(table)
        for column in range(COLUMNS):
            total += _FACE_DOWN * face_down(table, column)
            for place in range(start(table, column), end(table, column)):
                total += _NOT_RESTING * (not is_resting(table, column, place))
        return total

    def is_dead_end(self, table: Piles, notes: Refuter) -> bool:
        """Whether the relaxed game is lost outright, or under every allotment of parents."""
        if is_stuck(table, notes.relaxed):
            return True
        return self.trials > 0 and is_refuted(notes, table, self.trials)


@inlined
def _offer_builds(table: Piles, source: int, place: Place, offers: Offers) -> None:
    """Offer the move of the card at `place` to each column that takes it."""
    card = card_at(table, place)
    is_king = has(KINGS, card)
    # Columns are all alike, so a king needs one space at most, and any will do.
    if is_king and place == start(table, source):
        return
    for target in range(COLUMNS):
        if target != source and has(taken_by(table, target), card):
            gain = _gain_of_leaving(table, source, place)
            offer(offers, move_code(card, target), gain if gain else -_SIDESTEP)
            if is_king:
                return


@helper
def _gain_of_leaving(table: Piles, column: int, place: Place) -> int:
    """By how much the disorder falls when the card at `place` is built elsewhere.

    Going home gains `_NOT_HOME` more, which the caller adds.
    """
    if is_resting(table, column, place):
        return 0
    turns_up = start(table, column) < place == first_face_up(table, column)
    return _NOT_RESTING + _FACE_DOWN * turns_up
