"""A dead-end test for Golf and TriPeaks that only counts ranks.

Each card of the layout must be played onto a card of its own, of a neighbouring rank. So a group
of ranks, such as the aces and threes, cannot have more cards in the layout than there are
neighbours (twos and fours) in the layout, in the stock and on top of the waste. That is Hall's
condition for a matching. A group's *slack* is how many neighbours it has to spare.

Each group's slack is one byte, counted from 128, so eight groups are updated by one addition.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from dealpool.games.cards import ACE, KING, RUN_LENGTH

WORDS = 4  # of eight groups each
ONES = 0x0101010101010101  # a 1 in each byte
SIGNS = (ONES << 7) - 2**64
"""The top bit of each byte. It is set while that group's slack is at least 0."""
KINGS = ("end", "wrap", "dead")
"""The values of `clear.kings`. A *rule* is an index into these."""

_GROUPS = 8 * WORDS
_RANKS = range(RUN_LENGTH)
_LONGEST_SPAN = 7  # every other rank, from ace to king


def _followers(top: int, kings: str) -> set[int]:
    """The ranks that may be played onto a card of rank `top`."""
    if kings == "dead" and top == KING:
        return set()
    ranks = {top - 1, top + 1}
    return {rank % RUN_LENGTH for rank in ranks if kings == "wrap" or ACE <= rank <= KING}


def _tightest_groups(followers: list[set[int]]) -> list[tuple[set[int], set[int]]]:
    """The groups to test, each as its ranks and the ranks that they can be played onto.

    A group is every other rank over some span, such as the threes, fives and sevens. Those with the
    fewest neighbours to spare are chosen. `followers` has the `_followers` of each rank.
    """
    spans = {
        tuple(rank % RUN_LENGTH for rank in range(first, first + 2 * length, 2))
        for first, length in product(_RANKS, range(1, _LONGEST_SPAN + 1))
    }
    groups = [
        ({*span}, {top for top in _RANKS if followers[top] & {*span}})
        for span in sorted(spans)
        # A group may go round from king to ace only if the ranks do.
        if len(span) == 1 or KING in followers[ACE] or span[-1] > span[0]
    ]
    return sorted(groups, key=lambda g: (len(g[1]) - len(g[0]), len(g[0])))[:_GROUPS]


def _tables() -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
    """Work out `FOLLOWERS`, `NEEDS` and `SUPPLIES`, for each rule on kings."""
    follows = np.zeros((len(KINGS), RUN_LENGTH), np.int64)
    # The needs and then the supplies, with a byte per group. Eight bytes are read as one word.
    counts = np.zeros((2, len(KINGS), RUN_LENGTH, _GROUPS), np.uint8)
    for rule, kings in enumerate(KINGS):
        followers = [_followers(top, kings) for top in _RANKS]
        follows[rule] = [sum(1 << rank for rank in ranks) for ranks in followers]
        for byte, (group, neighbours) in enumerate(_tightest_groups(followers)):
            counts[0, rule, [*group], byte] = counts[1, rule, [*neighbours], byte] = 1
    needs, supplies = counts.view(np.int64)
    return follows, needs, supplies


FOLLOWERS, NEEDS, SUPPLIES = _tables()
"""By rule and rank. `FOLLOWERS` is the set of ranks that may be played onto it. The others are
`WORDS` words with a byte per group: 1 if the rank is in the group, and 1 if it is a neighbour."""
