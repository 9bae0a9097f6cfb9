"""Proving a position lost by playing a relaxed game, in which no move can do harm.

In that game a card that could once be built on stays so, and one that could once go home counts as
home. Cards that are built already take up a parent until they can go home, but no other card does.
So making every move reaches whatever real play could.

A *head* is a face-up card that lies where it was dealt, and any other face-up card is *built*. The
*reserve* is the stock's cards that can be had at any time. See `position`.
"""

from dealpool.families.klondike.position import (
    KlondikeDeal,
    Position,
    both_twins,
    either_twin,
    foundation_tops,
    spaces,
)
from dealpool.families.klondike.stock import Shifts, note_shifts
from dealpool.kernels.bits import lowest, popcount, without_lowest
from dealpool.kernels.cards import (
    KINGS,
    CardSet,
    children,
    due_home,
    first_parents,
    twins,
    union_over,
)
from dealpool.kernels.jit import helper, inlined


@helper
def stuck_cards(
    position: Position, deal: KlondikeDeal, playable: CardSet, shifts: Shifts
) -> CardSet:
    """The heads and cards of the stock that not even a relaxed game can move.

    In that game a card that could once be built on stays so, and no move does harm. So each round
    makes all the moves that it can, and any card that is left proves the position lost.

    `playable` is the cards that dealing can bring up now, and `shifts` is room to work in.
    """
    # Sets that grow as cards move: `reach` has the stock's cards that can be had, and `bases` the
    # cards that can be built on.
    stock, reach = note_shifts(position, deal, shifts), playable | position.reserve
    home, face_up = position.home, position.heads | position.built
    unmoved, bases = position.heads | stock | position.reserve, face_up
    can_return = home if deal.cards_come_back else 0
    vacant, shifted = spaces(deal, position.heads, 0), 0
    while unmoved:
        staying = position.built & ~home
        taken = first_parents(staying)  # one parent per card that is still built
        open_bases = both_twins(bases) | bases & ~either_twin(taken)
        has_space = vacant > popcount(staying & KINGS)
        fits = children(open_bases) | (KINGS & ~(deal.bottoms & unmoved) if has_space else 0)
        # A card counts as uncovered if it has no child, or its twin can take that child.
        uncovered = face_up & (~either_twin(taken) | twins(bases) & ~both_twins(taken))
        going = due_home(home) & (uncovered | reach)
        lowered = fits & (reach | foundation_tops(can_return, bases)) & ~bases  # new bases
        leaving = (fits | going) & unmoved & (face_up | reach)
        if not leaving | going | lowered:
            break
        shown = union_over(leaving & face_up, deal.beneath)
        home, face_up, bases = home | going, face_up | shown, bases | shown | lowered
        unmoved = unmoved & ~leaving | shown
        vacant += popcount(leaving & deal.bottoms)
        if stock & ~reach:
            reach, shifted = _shift(shifts, leaving & stock, reach, shifted)
    return unmoved


@inlined
def _shift(
    shifts: Shifts, leaving: CardSet, reach: CardSet, shifted: CardSet
) -> tuple[CardSet, CardSet]:
    """Add to `reach` the cards that dealing can bring up once those in `leaving` are gone.

    `shifted` has the stock's cards that come after one that has left. Gives both sets, updated.
    """
    while leaving:
        card = lowest(leaving)
        leaving = without_lowest(leaving)
        reach |= shifts.alone[card] | shifts.with_another[card] & shifted
        shifted |= shifts.with_another[card]
    return reach, shifted
