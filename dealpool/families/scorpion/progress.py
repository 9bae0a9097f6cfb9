"""A relaxed game in which no move ever does harm, so that it can be played without choosing.

It forgets columns, and only counts spaces. A card may join its parent even from beneath it, which
would close a *ring* of cards that lie on each other. Undealt cards are in hand and cover nothing.
Every real win is a win here too.

A card *joins* its parent, the next higher of its suit, or *parks* in a space. It is *loose* until
it lies where it will end. With 7H under 2S under 8H, joining 7H to 8H would close a ring.

The `position` stays as it was at the start, and a `Progress` says what has happened since.
"""

from dealpool.families.scorpion.position import Position, tops
from dealpool.games.cards import KING, Card
from dealpool.kernels.bits import bit, lowest, popcount, without_lowest
from dealpool.kernels.cards import ACES, ALL_CARDS, KINGS, CardSet
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Array, Struct, sized

MOST_HOLDS = 256


class Progress(Struct):
    """What has happened in the relaxed game since its `Position`."""

    exposed: CardSet  # cards that have been uncovered, or are in the stock and so in hand
    loose: CardSet  # cards that do not yet lie where they will end
    parked: CardSet  # cards that take up a space, until they join or their run is removed
    removable: CardSet  # the kings of runs that may yet be removed
    spaces: int  # how many columns are empty


class Holds(Struct):
    """Each *hold* keeps one card from joining its parent, until some other has left its place."""

    count: int
    card: Array[CardSet] = sized(MOST_HOLDS)  # the one that is kept back
    until: Array[CardSet] = sized(MOST_HOLDS)  # The hold ends when any of these leaves.


@inlined
def begin(progress: Progress, position: Position) -> None:
    """Start the relaxed game from this position."""
    progress.exposed = tops(position) | position.undealt
    progress.loose = position.loose
    progress.parked = 0
    progress.removable = 0 if position.runs_stay else position.in_play & KINGS
    progress.spaces = popcount(position.spaces)


@inlined
def hidden(progress: Progress, position: Position) -> CardSet:
    """The cards that are still face down."""
    return position.down & ~progress.exposed


@inlined
def unmoved(progress: Progress) -> CardSet:
    """The loose cards that still lie where they began."""
    return progress.loose & ~progress.parked


@inlined
def ready(progress: Progress, position: Position) -> CardSet:
    """The loose cards that show and whose parent is exposed. A hold or a ring may yet stop them."""
    with_exposed_parent = progress.exposed >> 1 & ~KINGS
    return progress.loose & with_exposed_parent & ~hidden(progress, position)


@inlined
def held(progress: Progress, holds: Holds) -> CardSet:
    """The cards that some hold still keeps from joining."""
    cards, moved = 0, ~unmoved(progress)
    for hold in range(holds.count):
        cards |= 0 if holds.until[hold] & moved else holds.card[hold]
    return cards


@inlined
def finished_runs(progress: Progress) -> CardSet:
    """The kings whose runs can be removed now: all twelve cards have joined, and the ace shows."""
    # Adding the ace's bit carries up to the king's exactly when all twelve cards between are set.
    joined_up = (ALL_CARDS & ~KINGS & ~progress.loose) + ACES
    with_exposed_ace = progress.exposed << KING  # each ace's bit, moved up to its king's
    return joined_up & with_exposed_ace & progress.removable


@inlined
def settle(progress: Progress, position: Position, cards: CardSet) -> None:
    """Join these cards to their parents or, if they are kings, remove their runs."""
    progress.spaces += popcount(cards & (progress.parked | position.bottoms))
    leaving = cards & ~progress.parked
    progress.loose &= ~cards
    progress.parked &= ~cards
    progress.removable &= ~cards
    exposed = progress.exposed
    while leaving:
        exposed |= bit(position.under[lowest(leaving)])
        leaving = without_lowest(leaving)
    progress.exposed = exposed & ALL_CARDS


@inlined
def park(progress: Progress, position: Position, card: Card) -> None:
    """Move a card that is not a bottom card into a space."""
    progress.spaces -= 1
    progress.parked |= bit(card)
    progress.loose &= ~(bit(card) & KINGS)  # A king now lies where it will end.
    progress.exposed |= bit(position.under[card]) & ALL_CARDS


@helper
def play_out(progress: Progress, position: Position, holds: Holds) -> bool:
    """Make every join that no hold forbids, and remove finished runs. Say whether any moved."""
    has_advanced = False
    while True:
        cards = ready(progress, position)
        if cards:
            cards &= ~held(progress, holds)
        cards = cards or finished_runs(progress)
        if not cards:
            return has_advanced
        settle(progress, position, cards)
        has_advanced = True
