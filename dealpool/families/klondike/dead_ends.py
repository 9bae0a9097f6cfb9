"""Proving a position lost by playing a relaxed game, in which no move can do harm.

In that game a card that could once be built on stays so, and one that could once go home counts as
home. Cards that are built already take up a parent until they can go home, but no other card does.
So making every move reaches whatever real play could.

A *head* is a face-up card that lies where it was dealt, and any other face-up card is *built*. The
*reserve* is the stock's cards that can be had at any time. See `position`.
"""

from dealpool.families.klondike.position import both, either, spaces
from dealpool.families.klondike.stock import note_shifts
from dealpool.kernels.bits import lowest, popcount
from dealpool.kernels.cards import (
    ACES,
    KINGS,
    children,
    due_home,
    first_parents,
    twins,
    union_over,
)
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Record


@helper
def stuck_cards(position: Record, deal: Record, playable: int, shifts: Record) -> int:
    """The heads and cards of the stock that not even the relaxed game can move.

    Any such card proves the position lost. `playable` is the set of cards that dealing can bring up
    now, and `shifts` is room to work in.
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
        fits = children(both(bases) | bases & ~either(taken))
        fits |= KINGS & ~(deal.bottoms & unmoved) if vacant > popcount(staying & KINGS) else 0
        uncovered = face_up & (~either(taken) | twins(bases) & ~both(taken))
        going = due_home(home) & (uncovered | reach)
        lowered = fits & (reach | _on_top(can_return, bases)) & ~bases
        leaving = (fits | going) & unmoved & (face_up | reach)
        if not leaving | going | lowered:
            break
        shown = union_over(leaving & face_up, deal.beneath)
        home, face_up, bases = home | going, face_up | shown, bases | shown | lowered
        unmoved = unmoved & ~leaving | shown
        vacant += popcount(leaving & deal.bottoms)
        if stock & ~reach:
            reach, shifted = _shift(shifts, leaving & stock, reach, shifted)
    return int(unmoved)


@inlined
def _on_top(home: int, lowered: int) -> int:
    """The cards that could be on top of a foundation, once those in `lowered` have come back."""
    return home & ~((home & ~lowered & ~ACES) >> 1)


@inlined
def _shift(shifts: Record, leaving: int, reach: int, shifted: int) -> tuple[int, int]:
    """Add to `reach` the cards that dealing can bring up once those in `leaving` are gone.

    `shifted` has the stock's cards that come after one that has left. Gives both sets, updated.
    """
    while leaving:
        card = lowest(leaving)
        leaving &= leaving - 1
        reach |= shifts.alone[card] | shifts.with_another[card] & shifted
        shifted |= shifts.with_another[card]
    return reach, shifted
