"""A dead-end test for Wasp under the house rule that deals only when no move is left.

A space always allows a move, so to be stuck every column must end in a card that takes no other: an
ace, a card whose child is undealt or face down, or one whose child lies beneath it. The last is
called a *ring* here, since moving the child would lay the cards on each other in a circle.

A game that is put in order too soon can never be stuck, so it can never deal. Without this test,
the search would try the countless ways to take its runs apart again.
"""

from dealpool.families.scorpion.position import Position, face_up
from dealpool.games.cards import RUN_LENGTH
from dealpool.kernels.bits import bit, has, lowest, popcount, without_lowest
from dealpool.kernels.cards import ACES, KINGS
from dealpool.kernels.jit import helper, inlined


@inlined
def can_never_deal(position: Position) -> bool:
    """Whether `wasp-stuck` has too few cards that take no other to end every column with one."""
    if not (position.any_card_to_space and position.deal_only_when_stuck):
        return False
    out_of_reach = (position.undealt | position.down) & ~KINGS
    take_no_card = ACES | out_of_reach << 1  # the aces, and the parents of those cards
    ends = popcount(take_no_card & position.in_play & ~position.undealt)
    columns = popcount(position.bottoms) + popcount(position.spaces)
    return ends < columns and ends + _most_rings(position) < columns


@helper
def _most_rings(position: Position) -> int:
    """An upper bound on how many rings can stand at once before the deal.

    A *link* is a face-up card that lies on a face-up one other than its parent. No move makes a new
    link. Going down a ring, ranks rise within a suit except at a link. So each link of a ring
    *leads* to a link that is in the suit of the card beneath it, and no lower. With 8H on 2S on 7H,
    the links 8H and 2S lead to each other.

    Links that lead to none, or that none leads to, are struck out. Of the rest, a ring takes one
    that leads to itself (`alone`), or else at least two.
    """
    links, earlier, alone = position.loose & face_up(position) & ~position.bottoms, 0, 0
    while links != earlier:
        earlier = unchecked = links
        reached = alone = 0
        while unchecked:
            link = lowest(unchecked)
            unchecked = without_lowest(unchecked)
            beneath = position.under[link]
            from_beneath_to_king = bit(RUN_LENGTH - beneath % RUN_LENGTH) - 1 << beneath
            onward = links & from_beneath_to_king
            if not onward or has(position.down, beneath):
                links &= ~bit(link)
            else:
                reached |= onward
                alone |= onward & bit(link)
        links &= reached
    return popcount(alone) + popcount(links & ~alone) // 2
