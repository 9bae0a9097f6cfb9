"""Finding and forbidding *rings*: cards that would lie on each other in a circle.

A card *joins* when it moves onto its parent, and cannot join a parent that it carries. With 7H
under 2S under 8H, 2S or 8H must leave before 7H joins.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from dealpool.families.scorpion.cpsat.events import DEALING, KINGS, PARENT, Event, Events
from dealpool.families.scorpion.cpsat.formula import FALSE
from dealpool.families.scorpion.cpsat.stock import Landing
from dealpool.families.scorpion.cpsat.timeline import Timeline
from dealpool.games.cards import Card


class Ring(NamedTuple):
    """The cards of a ring, by how each came to lie there, less those that can never move."""

    joined: frozenset[Card]  # moved onto their parents
    unmoved: frozenset[Card]  # still where they lie on the table
    landed: frozenset[tuple[Card, Card]] = frozenset()
    """Stock cards, each with the card that it was dealt on."""


def forbid(ring: Ring, timeline: Timeline, landings: Sequence[Landing]) -> None:
    """Require that some card leaves the ring before another arrives, or is dealt elsewhere."""
    events = timeline.events
    arrivals = [events.join[card] for card in sorted(ring.joined)]
    departures = [events.leave[card] for card in sorted(ring.unmoved)]
    lands_elsewhere = []
    for card, under in sorted(ring.landed):
        lands_elsewhere.append(~landings[events.table.stock.index(card)].on.get(under, FALSE))
        if card in KINGS or under != PARENT[card]:
            departures.append(events.leave[card])
    if ring.landed:
        arrivals.append(DEALING)
    is_forced = timeline.is_forced
    if any(is_forced(departure, arrival) for departure in departures for arrival in arrivals):
        return
    # Only the departures that can come first, and the arrivals that can come last, need comparing.
    first = [one for one in departures if not any(is_forced(other, one) for other in departures)]
    last = [one for one in arrivals if not any(is_forced(one, other) for other in arrivals)]
    timeline.formula.require_any(
        *lands_elsewhere,
        *[timeline.before(departure, arrival) for departure in first for arrival in last],
    )


def short_rings(events: Events, most_joins: int) -> Iterator[Ring]:
    """The rings that at most `most_joins` joins can close among the cards as they lie."""
    downward = {}  # From each card to the bottom of its column, the cards that can move.
    for cards in events.table.columns:
        below: tuple[Card, ...] = ()
        for card in cards:
            below = downward[card] = (card, *below) if card in events.join else below

    def extend(joined: tuple[Card, ...], unmoved: tuple[Card, ...]) -> Iterator[Ring]:
        """Each ring that completes a chain of cards, by leading back to its first, `joined[0]`.

        `joined` has the chain's cards that move onto their parents, and `unmoved` those that stay.
        It walks down the column from the parent of the last to join. Each card on the way closes
        the ring, joins next, or stays. With 7H under 2S under 8H, the chain (7H,) passes 8H and 2S,
        which stay, and closes at 7H.
        """
        path = downward.get(PARENT[joined[-1]], ())
        for depth, card in enumerate(path):
            if card == joined[0]:
                yield Ring(frozenset(joined), frozenset(unmoved + path[:depth]))
            if card in joined or card in unmoved:
                return
            # Each ring is found once, from its lowest joining card.
            if len(joined) < most_joins and card > joined[0] and card not in KINGS:
                yield from extend((*joined, card), unmoved + path[:depth])

    for card in events.join:
        if card not in KINGS:
            yield from extend((card,), ())


def closed_rings(
    events: Events, order: Iterable[Event], dealt_on: Mapping[Card, Card]
) -> Iterator[Ring]:
    """The rings that form if the events happen in this order.

    `dealt_on` has the card that each stock card lands on.
    """
    under = {high: low for low, high in events.cover.items()}
    leavers = {events.leave[card]: card for card in events.parkers}
    joined: set[Card] = set()
    for event in order:
        if event == DEALING:
            under.update(dealt_on)
        elif event in leavers:
            under.pop(leavers[event], None)
        elif event in events.join and event not in KINGS:  # A join has its card's number.
            under[event] = PARENT[event]
            joined.add(event)
            path = [PARENT[event]]
            while path[-1] != event and path[-1] in under:
                path.append(under[path[-1]])
            if path[-1] == event:
                waiting = {card for card in path if card in events.join} - joined
                yield Ring(
                    frozenset(joined.intersection(path)),
                    frozenset(waiting.difference(dealt_on)),
                    frozenset((card, dealt_on[card]) for card in waiting.intersection(dealt_on)),
                )
