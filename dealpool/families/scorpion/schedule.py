"""Decide a position by ordering its moves, without walking through the positions between them.

The result is a *schedule*: the joins and parks that win, in order. Win the relaxed game, then
rehearse that win under the real rule that a card cannot join a parent above it. If a ring stops the
rehearsal, then in every real win the last of the ring's joins comes after one of its other cards
has left. So hold back each join in turn, and try again.

That is exact once the stock is dealt. Before then, the stock's cards count as playable at any time,
so only a loss is sure. Work is counted in *steps*, which are positions of the relaxed game.
No schedule parts a card from its face-up parent; the README here shows why none need.

A card *joins* its parent, the next higher of its suit, or *parks* in a space. The relaxed game (see
`progress`) lets 7H join an 8H that lies above it, which closes a *ring* of cards that lie on each
other. A *hold* forbids one card's join until one of some other cards has left its place.
"""

from dealpool.families.scorpion.parks import Parks, find_parks
from dealpool.families.scorpion.position import TABLE, Position
from dealpool.families.scorpion.progress import (
    MOST_HOLDS,
    Holds,
    Progress,
    begin,
    finished_runs,
    held,
    hidden,
    park,
    ready,
    settle,
    unmoved,
)
from dealpool.games.cards import Card
from dealpool.kernels.bits import bit, has, lowest, popcount, without_lowest
from dealpool.kernels.cards import CARDS, CardSet
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Array, Struct, UInt8, copy_record, sized
from dealpool.search.call import ENDLESS
from dealpool.search.outcome import LOST, NOT_YET, UNDECIDED, WON

_MOST_MOVES = 2 * CARDS  # A card parks at most once, and joins at most once.
_STEPS_PER_REHEARSAL = 16  # its cost to the budget


class _Ring(Struct):
    """Cards that would lie on each other in a circle, if one joined a parent that it carries."""

    joins: CardSet  # its cards that would lie on their parents, having moved there
    unmoved: CardSet  # its loose cards that lie where they began
    untried: CardSet  # the joins that have not yet been held back


class Schedule(Struct):
    """An order of joins and parks that wins, and the search for one.

    The search wins the relaxed game, *rehearses* that win with the real rule against rings, and
    adds a hold whenever a ring stops it.
    """

    length: int  # in moves
    cards: Array[UInt8] = sized(_MOST_MOVES)  # the card of each move
    onto: Array[UInt8] = sized(_MOST_MOVES)  # its parent for a join, or `TABLE` for a park
    # The rehearsal.
    progress: Progress
    under: Array[UInt8] = sized(CARDS)  # what each card lies on by now
    # The search through the holds.
    holds: Holds
    rings: Array[_Ring] = sized(MOST_HOLDS)  # the reason for each hold
    fatal_ring: _Ring  # the ring that ended the last branch; none if it has no joins
    last_step: int  # the count of `parks.steps` at which the search gives up
    parks: Parks


@inlined
def find_schedule(schedule: Schedule, position: Position, may_park: CardSet, steps: int) -> int:
    """Give the verdict on a position within about `steps` steps. A win fills the schedule.

    That is `WON`, `LOST` or `UNDECIDED`. Only the cards of the set `may_park` may park.
    """
    begin_schedule(schedule, may_park, steps)
    return go_on_with_schedule(schedule, position, ENDLESS)


@inlined
def begin_schedule(schedule: Schedule, may_park: CardSet, steps: int) -> None:
    """Get ready for `go_on_with_schedule`, with a budget of so many `steps`."""
    schedule.holds.count = schedule.fatal_ring.joins = 0
    schedule.parks.allowed, schedule.last_step = may_park, schedule.parks.steps + steps


@helper
def go_on_with_schedule(schedule: Schedule, position: Position, pause: int) -> int:
    """As `find_schedule`, but it gives `NOT_YET` once the count of steps reaches `pause`."""
    holds, parks = schedule.holds, schedule.parks
    # The ring that ended the last branch often ends the next one too, so it is tried first.
    fatal = schedule.fatal_ring
    while parks.steps < schedule.last_step and holds.count < MOST_HOLDS:
        if parks.steps >= pause:
            return NOT_YET
        if not fatal.joins or _can_avoid(schedule, position, fatal):
            fatal.joins = 0
            verdict = find_parks(parks, position, holds)
            if verdict == UNDECIDED:
                return UNDECIDED
            if verdict == WON:
                blocked = _rehearse(schedule, position)
                if not schedule.progress.loose:
                    return WON
                _hold_back_one_of(schedule, position, blocked)
                continue
        # These holds allow no win. Go back to the newest ring that has a join left to hold back.
        while holds.count and not schedule.rings[holds.count - 1].untried:
            holds.count -= 1
            if not fatal.joins:
                copy_record(fatal, schedule.rings[holds.count])
        if not holds.count:
            return LOST
        _hold(schedule, lowest(schedule.rings[holds.count - 1].untried))
    return UNDECIDED


@inlined
def _can_avoid(schedule: Schedule, position: Position, ring: _Ring) -> bool:
    """Whether the relaxed game might still be won with one of this ring's joins held back."""
    holds, joins = schedule.holds, ring.joins
    holds.until[holds.count] = ring.unmoved
    holds.count += 1
    while joins:
        holds.card[holds.count - 1] = bit(lowest(joins))
        if find_parks(schedule.parks, position, holds) != LOST:
            break
        joins = without_lowest(joins)
    holds.count -= 1
    return bool(joins)


@helper
def _rehearse(schedule: Schedule, position: Position) -> CardSet:
    """Play the relaxed win, closing no ring, and write its moves into the schedule.

    It has won if no card is left loose. Gives the set of cards whose joins a ring has stopped.
    """
    progress, parks_left = schedule.progress, schedule.parks.count
    schedule.parks.steps += _STEPS_PER_REHEARSAL
    schedule.length = 0
    begin(progress, position)
    for card in range(CARDS):
        schedule.under[card] = position.under[card]
    while True:
        joiners = ready(progress, position) & ~held(progress, schedule.holds)
        if _join(schedule, position, joiners):
            continue
        kings = finished_runs(progress)
        if kings:
            settle(progress, position, kings)
            continue
        while parks_left and not has(unmoved(progress), schedule.parks.cards[parks_left - 1]):
            parks_left -= 1
        if not parks_left or not progress.spaces:
            return joiners
        card = schedule.parks.cards[parks_left - 1]
        if has(hidden(progress, position), card):
            return joiners
        park(progress, position, card)
        _note(schedule, card, TABLE)


@inlined
def _join(schedule: Schedule, position: Position, cards: CardSet) -> bool:
    """Join those of the cards that close no ring, and say whether there were any."""
    joined = 0
    while cards:
        card = lowest(cards)
        cards = without_lowest(cards)
        # Walk down from the parent. Meeting the card itself means that its join would close a ring.
        beneath = card + 1
        while beneath < TABLE and beneath != card:
            beneath = schedule.under[beneath]
        if beneath != card:
            joined |= bit(card)
            _note(schedule, card, card + 1)
    settle(schedule.progress, position, joined)
    return joined != 0


@inlined
def _note(schedule: Schedule, card: Card, beneath: Card) -> None:
    """Add to the schedule the move of `card` onto `beneath`: its parent, or `TABLE`."""
    schedule.under[card] = beneath
    schedule.cards[schedule.length] = card
    schedule.onto[schedule.length] = beneath
    schedule.length += 1


@inlined
def _hold_back_one_of(schedule: Schedule, position: Position, blocked: CardSet) -> None:
    """Add a hold against one of the rings that the `blocked` cards would close.

    It takes the ring with the fewest joins, since each of those may have to be held back in turn.
    """
    ring, loose = schedule.rings[schedule.holds.count], schedule.progress.loose
    least, chosen = CARDS * CARDS, 0  # more than any ring costs
    while blocked:
        card = lowest(blocked)
        blocked = without_lowest(blocked)
        above, member = 0, card + 1
        while member != card:
            above |= bit(member)
            member = schedule.under[member]
        joins = above & position.loose & ~loose | bit(card)
        cost = CARDS * popcount(joins) + popcount(above & loose)  # Unmoved cards break ties.
        if cost < least:
            least, chosen = cost, card
            ring.joins, ring.untried, ring.unmoved = joins, joins, above & loose
    schedule.holds.until[schedule.holds.count] = ring.unmoved
    schedule.holds.count += 1
    _hold(schedule, chosen)


@inlined
def _hold(schedule: Schedule, card: Card) -> None:
    """Make this the card that the newest hold keeps back."""
    newest = schedule.holds.count - 1
    schedule.holds.card[newest] = bit(card)
    schedule.rings[newest].untried &= ~bit(card)
