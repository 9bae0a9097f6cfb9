"""Lines as *steps*: a card, and whether it goes home or is built. Deals and columns come later.

A *head* is a face-up card that lies where it was dealt, and any other face-up card is *built*. A
card is *lowered* when it is built only to serve as a parent. See `position` and `choices`.
"""

from dealpool.families.klondike.choices import KlondikeDescent
from dealpool.families.klondike.position import (
    KlondikeDeal,
    Position,
    fitting,
    foundation_tops,
    leave_column,
    spaces,
    spare_places,
    suit_up_to,
)
from dealpool.families.klondike.stock import deals_to_reach, place_of, playable, take_from_stock
from dealpool.games.cards import KING, Card
from dealpool.kernels.bits import bit, has, lowest, widened, without_lowest
from dealpool.kernels.cards import ACES, ALL_CARDS, CardSet, due_home
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import local_copy
from dealpool.limits import MAX_LINE_MOVES
from dealpool.search.call import CodedLine, append

Step = int
"""A card's number if the card is built, and that plus `GOES_HOME` if it goes home."""

GOES_HOME = 64
ILLEGAL = 10**6
"""Stands for the number of moves of a step that cannot be taken."""
NO_ACE = -1


@helper
def take_step(position: Position, deal: KlondikeDeal, step: Step) -> int:
    """Take a step, and give its number of moves, deals included. `ILLEGAL` changes nothing."""
    card, goes_home = step % GOES_HOME, step >= GOES_HOME
    face_up = position.heads | position.built
    spare = spare_places(face_up, position.built)
    if goes_home:
        allowed = due_home(position.home) & (spare | ~face_up)
    else:
        returning = foundation_tops(position.home, 0) if deal.cards_come_back else 0
        allowed = fitting(spare, spaces(deal, position.heads, position.built) > 0, position, deal)
        allowed &= ~position.built & (returning | ~position.home)
    if not has(allowed, card):
        return ILLEGAL
    deals = 0 if has(face_up | position.home, card) else deal_to(position, deal, card)
    if deals == ILLEGAL:
        return ILLEGAL
    leave_column(position, deal, card)
    position.home = position.home & ~bit(card) | goes_home << card
    position.built |= (not goes_home) << card
    return deals + 1


@inlined
def deal_to(position: Position, deal: KlondikeDeal, card: Card) -> int:
    """Deal until a card is on top of the waste, and take it. Gives the deals, or `ILLEGAL`."""
    now, later = playable(position, deal)
    if not has(now | later, card):
        return ILLEGAL
    place = place_of(position, deal, card)
    deals = deals_to_reach(position, deal, place, has(now, card))
    take_from_stock(position, place, has(now, card))
    return deals


@helper
def ace_dealt_past(position: Position, deal: KlondikeDeal, step: Step) -> Card:
    """The first ace that shows on the waste and is dealt over on the way to a step, or `NO_ACE`."""
    first, soonest = NO_ACE, take_step(local_copy(position), deal, step)
    # A step of one move has no deal, so it passes no ace.
    aces = ACES & ~(position.home | position.heads | position.built) if soonest > 1 else 0
    while aces:
        moves = take_step(local_copy(position), deal, lowest(aces) + GOES_HOME)
        if moves < soonest:
            first, soonest = lowest(aces), moves
        aces = without_lowest(aces)
    return first


@helper
def trace(steps: CodedLine, search: KlondikeDescent, root: Position, deal: KlondikeDeal) -> None:
    """Fill `steps` with the win that a depth-first search has left in its path."""
    here = local_copy(root)
    trace_path(steps, search, here, deal)
    _send_home(steps, here, deal, ALL_CARDS)


@helper
def trace_path(
    steps: CodedLine, search: KlondikeDescent, here: Position, deal: KlondikeDeal
) -> None:
    """Fill `steps` with the search's path, and take them on `here`, which starts as its root.

    The path notes only choices, so the forced moves home are put back between them.
    """
    steps.length = 0
    for depth in range(search.depth + 1):
        if depth:
            _write_choice(steps, here, deal, search.path[depth])
        _send_home(steps, here, deal, search.path[depth].home)


@inlined
def _write_choice(steps: CodedLine, here: Position, deal: KlondikeDeal, node: Position) -> None:
    """Write the steps of the choice that led to `node`, and take them on `here`.

    First come the cards that it lowered to serve as parents, highest first, and then its own.
    """
    for rank in range(KING, -1, -1):
        cards = node.lowered & (ACES << rank)  # those of this rank
        while cards:
            _write(steps, here, deal, lowest(cards))
            cards = without_lowest(cards)
    if node.went_home:
        _send_home(steps, here, deal, suit_up_to(widened(node.card)))
    else:
        _write(steps, here, deal, widened(node.card))


@helper
def _send_home(steps: CodedLine, here: Position, deal: KlondikeDeal, cards: CardSet) -> None:
    """Write steps that send these cards home, in any order that works."""
    untried = cards & due_home(here.home)
    while untried:
        was_sent = _write(steps, here, deal, lowest(untried) + GOES_HOME)
        untried = cards & due_home(here.home) if was_sent else without_lowest(untried)


@helper
def _write(steps: CodedLine, here: Position, deal: KlondikeDeal, step: Step) -> bool:
    """Take a step and add it to the line, if it is legal. Say whether it was."""
    if steps.length == MAX_LINE_MOVES or take_step(here, deal, step) == ILLEGAL:
        return False
    append(steps, step)
    return True
