"""A relaxed game in which no move ever does harm, so that it can be played without choosing.

It forgets columns, and only counts spaces. A card may join its parent even from beneath it, which
would close a *ring* of cards that lie on each other. Undealt cards are in hand and cover nothing.
Every real win is a win here too.

A card *joins* its parent, the next higher of its suit, or *parks* in a space. It is *loose* until
it lies where it will end. With 7H under 2S under 8H, joining 7H to 8H would close a ring.

The `position` stays as it was at the start, and a `PROGRESS` says what has happened since.
"""

import numpy as np

from dealpool.families.scorpion.position import tops
from dealpool.games.cards import KING
from dealpool.kernels.bits import bit, lowest, popcount
from dealpool.kernels.cards import ACES, ALL_CARDS, KINGS
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Record, record_type

MOST_HOLDS = 256

PROGRESS = record_type(
    exposed=np.int64,  # cards that have been uncovered, or are in hand
    loose=np.int64,
    parked=np.int64,  # cards that take up a space, until they join or their run is removed
    removable=np.int64,  # the kings of runs that may yet be removed
    spaces=np.int64,  # how many
)

# A *hold* keeps a `card` from joining until one of the cards in `until` has left its place. Both
# are sets.
HOLDS = record_type(count=np.int64, card=(np.int64, MOST_HOLDS), until=(np.int64, MOST_HOLDS))


@inlined
def begin(progress: Record, position: Record) -> None:
    progress.exposed = tops(position) | position.undealt
    progress.loose = position.loose
    progress.parked = 0
    progress.removable = 0 if position.runs_stay else position.in_play & KINGS
    progress.spaces = popcount(position.spaces)


@inlined
def hidden(progress: Record, position: Record) -> int:
    """The cards that are still face down."""
    cards: int = position.down & ~progress.exposed
    return cards


@inlined
def unmoved(progress: Record) -> int:
    """The loose cards that still lie where they began."""
    cards: int = progress.loose & ~progress.parked
    return cards


@inlined
def ready(progress: Record, position: Record) -> int:
    """The loose cards that show and whose parent is exposed. A hold or a ring may yet stop them."""
    cards: int = progress.loose & ~KINGS & progress.exposed >> 1 & ~hidden(progress, position)
    return cards


@inlined
def held(progress: Record, holds: Record) -> int:
    """The cards that some hold still keeps from joining."""
    cards, moved = 0, ~unmoved(progress)
    for hold in range(holds.count):
        cards |= 0 if holds.until[hold] & moved else holds.card[hold]
    return cards


@inlined
def finished_runs(progress: Record) -> int:
    """The kings whose runs can be removed now: all twelve cards have joined, and the ace shows."""
    # Adding the ace's bit carries up to the king's exactly when all twelve cards between are set.
    joined_up = (ALL_CARDS & ~KINGS & ~progress.loose) + ACES
    kings: int = joined_up & progress.exposed << KING & progress.removable
    return kings


@inlined
def settle(progress: Record, position: Record, cards: int) -> None:
    """Join these cards to their parents or, if they are kings, remove their runs."""
    progress.spaces += popcount(cards & (progress.parked | position.bottoms))
    leaving = cards & ~progress.parked
    progress.loose &= ~cards
    progress.parked &= ~cards
    progress.removable &= ~cards
    exposed = progress.exposed
    while leaving:
        exposed |= bit(position.under[lowest(leaving)])
        leaving &= leaving - 1
    progress.exposed = exposed & ALL_CARDS


@inlined
def park(progress: Record, position: Record, card: int) -> None:
    """Move a card that is not a bottom card into a space."""
    progress.spaces -= 1
    progress.parked |= bit(card)
    progress.loose &= ~(bit(card) & KINGS)
    progress.exposed |= bit(position.under[card]) & ALL_CARDS


@helper
def play_out(progress: Record, position: Record, holds: Record) -> bool:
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
