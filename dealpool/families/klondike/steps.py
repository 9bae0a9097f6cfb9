"""Lines as *steps*: a card, and whether it goes home or is built. Deals and columns come later."""

import numpy as np
from numpy.typing import NDArray

from dealpool.families.klondike.position import (
    POSITION,
    fitting,
    leave_column,
    spaces,
    spare_places,
    suit_cards,
)
from dealpool.families.klondike.stock import deals_to_reach, place_of, playable, take_from_stock
from dealpool.games.cards import KING
from dealpool.kernels.bits import bit, has, lowest
from dealpool.kernels.cards import ACES, ALL_CARDS, due_home
from dealpool.kernels.jit import helper, inlined, kernel
from dealpool.kernels.records import Record, copy_record, record_type
from dealpool.limits import MAX_LINE_MOVES

GOES_HOME = 64
"""Added to a step's card."""
ILLEGAL = 10**6
"""In place of a number of moves."""

STEPS = record_type(
    length=np.int64,
    steps=(np.uint8, MAX_LINE_MOVES),
    here=POSITION,
    trial=POSITION,
)


@helper
def take_step(position: Record, deal: Record, step: int) -> int:
    """Give the moves that a step takes, deals included. An illegal one changes nothing."""
    card, goes_home = step % GOES_HOME, step >= GOES_HOME
    face_up = position.heads | position.built
    spare = spare_places(face_up, position.built)
    if goes_home:
        allowed = due_home(position.home) & (spare | ~face_up)
    else:
        returning = position.home & ~((position.home & ~ACES) >> 1) if deal.cards_come_back else 0
        allowed = fitting(spare, spaces(deal, position.heads, position.built) > 0, position, deal)
        allowed &= ~position.built & (returning | ~position.home)
    if not has(allowed, card):
        return ILLEGAL
    deals = 0 if has(face_up | position.home, card) else _deal_to(position, deal, card)
    if deals == ILLEGAL:
        return ILLEGAL
    leave_column(position, deal, card)
    position.home = position.home & ~bit(card) | goes_home << card
    position.built |= (not goes_home) << card
    return deals + 1


@inlined
def _deal_to(position: Record, deal: Record, card: int) -> int:
    now, later = playable(position, deal)
    if not has(now | later, card):
        return ILLEGAL
    place = place_of(position, deal, card)
    deals = deals_to_reach(position, deal, place, has(now, card))
    take_from_stock(position, place, has(now, card))
    return deals


@kernel
def trace(lines: NDArray[np.void], path: NDArray[np.void], root: Record, deal: Record) -> None:
    """Write down the steps of a search's winning path."""
    line: Record = lines[0]
    line.length = 0
    copy_record(line.here, root)
    for depth in range(len(path)):
        node: Record = path[depth]
        if depth:
            _write_choice(line, deal, node)
        _send_home(line, deal, node.home)
    _send_home(line, deal, ALL_CARDS)


@inlined
def _write_choice(line: Record, deal: Record, node: Record) -> None:
    for rank in range(KING, -1, -1):
        cards = node.lowered & ACES << rank
        while cards:
            _write(line, deal, lowest(cards))
            cards &= cards - 1
    if node.went_home:
        _send_home(line, deal, suit_cards(node.card) & bit(node.card + 1) - 1)
    else:
        _write(line, deal, np.int64(node.card))  # type: ignore[arg-type]


@helper
def _send_home(line: Record, deal: Record, cards: int) -> None:
    """In any order that works."""
    untried = cards & due_home(line.here.home)
    while untried:
        was_sent = _write(line, deal, lowest(untried) + GOES_HOME)
        untried = cards & due_home(line.here.home) if was_sent else untried & untried - 1


@helper
def _write(line: Record, deal: Record, step: int) -> bool:
    if line.length == MAX_LINE_MOVES or take_step(line.here, deal, step) == ILLEGAL:
        return False
    line.steps[line.length] = step
    line.length += 1
    return True
