"""Decide a position by ordering its moves, without walking through the positions between them.

Win the relaxed game, then rehearse that win under the real rule that a card cannot join a parent
above it. If a ring stops the rehearsal, then in every real win the last of the ring's joins comes
after one of its other cards has left. So hold back each join in turn, and try again.

That is exact once the stock is dealt. Before, it has the stock in hand and only proves losses.
No plan parts a card from its face-up parent; docs/families/scorpion.md shows why none need.
"""

import numpy as np

from dealpool.families.scorpion.parks import PARKS, find_parks
from dealpool.families.scorpion.position import TABLE
from dealpool.families.scorpion.progress import (
    HOLDS,
    MOST_HOLDS,
    PROGRESS,
    begin,
    finished_runs,
    held,
    hidden,
    park,
    ready,
    settle,
    unmoved,
)
from dealpool.kernels.bits import bit, has, lowest, popcount
from dealpool.kernels.cards import CARDS
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Record, copy_record, record_type
from dealpool.search.outcome import LOST, UNDECIDED, WON

_MOST_MOVES = 2 * CARDS  # A card parks at most once, and joins at most once.
_STEPS_PER_REHEARSAL = 16

_RING = record_type(
    joins=np.int64,  # its cards that would lie on their parents, having moved there
    unmoved=np.int64,  # its loose cards that lie where they began
    untried=np.int64,  # the joins that have not yet been held back
)

PLAN = record_type(
    length=np.int64,
    cards=(np.uint8, _MOST_MOVES),
    onto=(np.uint8, _MOST_MOVES),  # a parent, or the table
    progress=PROGRESS,
    under=(np.uint8, CARDS),
    holds=HOLDS,
    rings=(_RING, MOST_HOLDS),  # the reason for each hold
    fatal_ring=_RING,
    parks=PARKS,
)


@helper
def find_plan(plan: Record, position: Record, may_park: int, steps: int) -> int:
    """The verdict, if it takes no more than about so many steps. A win leaves its moves here."""
    holds, parks = plan.holds, plan.parks
    holds.count, parks.allowed = 0, may_park
    last_step = parks.steps + steps
    # The ring that ended the last branch often ends the next one too, so it is tried first.
    fatal = plan.fatal_ring
    fatal.joins = 0
    while parks.steps < last_step and holds.count < MOST_HOLDS:
        if not fatal.joins or _can_avoid(plan, position, fatal):
            fatal.joins = 0
            verdict = find_parks(parks, position, holds)
            if verdict == UNDECIDED:
                return UNDECIDED
            if verdict == WON:
                blocked = _rehearse(plan, position)
                if not plan.progress.loose:
                    return WON
                _hold_back_one_of(plan, position, blocked)
                continue
        while holds.count and not plan.rings[holds.count - 1].untried:
            holds.count -= 1
            if not fatal.joins:
                copy_record(fatal, plan.rings[holds.count])
        if not holds.count:
            return LOST
        _hold(plan, lowest(plan.rings[holds.count - 1].untried))
    return UNDECIDED


@inlined
def _can_avoid(plan: Record, position: Record, ring: Record) -> bool:
    """Whether the relaxed game might be won without closing this ring."""
    holds, joins = plan.holds, ring.joins
    holds.until[holds.count] = ring.unmoved
    holds.count += 1
    while joins:
        holds.card[holds.count - 1] = bit(lowest(joins))
        if find_parks(plan.parks, position, holds) != LOST:
            break
        joins &= joins - 1
    holds.count -= 1
    return bool(joins)


@helper
def _rehearse(plan: Record, position: Record) -> int:
    """Play the relaxed win as far as it really goes. Return the cards that rings then block."""
    progress, parks_left = plan.progress, plan.parks.count
    plan.parks.steps += _STEPS_PER_REHEARSAL
    plan.length = 0
    begin(progress, position)
    for card in range(CARDS):
        plan.under[card] = position.under[card]
    while True:
        joiners = ready(progress, position) & ~held(progress, plan.holds)
        if _join(plan, position, joiners):
            continue
        kings = finished_runs(progress)
        if kings:
            settle(progress, position, kings)
            continue
        while parks_left and not has(unmoved(progress), plan.parks.cards[parks_left - 1]):
            parks_left -= 1
        if not parks_left or not progress.spaces:
            return joiners
        card = plan.parks.cards[parks_left - 1]
        if has(hidden(progress, position), card):
            return joiners
        park(progress, position, card)
        _note(plan, card, TABLE)


@inlined
def _join(plan: Record, position: Record, cards: int) -> bool:
    """Join those of the cards that close no ring, and say whether there were any."""
    joined = 0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        beneath = card + 1
        while beneath < TABLE and beneath != card:
            beneath = plan.under[beneath]
        if beneath != card:
            joined |= bit(card)
            _note(plan, card, card + 1)
    settle(plan.progress, position, joined)
    return joined != 0


@inlined
def _note(plan: Record, card: int, beneath: int) -> None:
    plan.under[card] = beneath
    plan.cards[plan.length] = card
    plan.onto[plan.length] = beneath
    plan.length += 1


@inlined
def _hold_back_one_of(plan: Record, position: Record, blocked: int) -> None:
    """Add a hold for the ring that leaves the fewest choices."""
    ring, loose = plan.rings[plan.holds.count], plan.progress.loose
    fewest, chosen = CARDS * CARDS, 0
    while blocked:
        card = lowest(blocked)
        blocked &= blocked - 1
        above, member = 0, card + 1
        while member != card:
            above |= bit(member)
            member = plan.under[member]
        joins = above & position.loose & ~loose | bit(card)
        choices = CARDS * popcount(joins) + popcount(above & loose)
        if choices < fewest:
            fewest, chosen = choices, card
            ring.joins, ring.untried, ring.unmoved = joins, joins, above & loose
    plan.holds.until[plan.holds.count] = ring.unmoved
    plan.holds.count += 1
    _hold(plan, chosen)


@inlined
def _hold(plan: Record, card: int) -> None:
    """Make this the card that the newest hold keeps back."""
    newest = plan.holds.count - 1
    plan.holds.card[newest] = bit(card)
    plan.rings[newest].untried &= ~bit(card)
