"""Which cards to park, and in what order, to win the relaxed game of `progress`.

To *park* a card is to move it to an empty column. That is the only choice in the relaxed game.

A card *joins* when it moves onto its parent, and is *loose* until it lies where it will end. A
*hold* forbids one card's join until one of some other cards has left its place.
"""

from dealpool.families.scorpion.position import Position
from dealpool.families.scorpion.progress import (
    Holds,
    Progress,
    begin,
    hidden,
    park,
    play_out,
    ready,
    unmoved,
)
from dealpool.games.cards import Card
from dealpool.kernels.bits import bit, has, lowest, mix, popcount, without_lowest
from dealpool.kernels.cards import ACES, ALL_CARDS, CARDS, KINGS, CardSet
from dealpool.kernels.growing import Growing, reserve
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import (
    Array,
    Int32,
    Struct,
    UInt8,
    copy_record,
    sized,
)
from dealpool.search.outcome import LOST, UNDECIDED, WON
from dealpool.search.seen import Seen, forget_all, remember

_MOST_NODES = 2**17
_NO_NODE = -1
_CARDS_WORTH_A_SPACE = 8  # In `_promise`, a space makes up for so many loose cards.


class _Node(Struct):
    """The relaxed game after one more park, and all the joins that follow from it."""

    progress: Progress
    choices: CardSet  # the cards worth parking next
    previous: Int32  # the index of the node before it
    card: Int32  # the one that parked
    rivals: int  # how many other nodes were waiting when this one was taken up


class Parks(Struct):
    """The search for the cards to *park*, or move to a space, so that the relaxed game is won."""

    allowed: CardSet  # the cards that may park
    count: int  # of `cards`
    cards: Array[UInt8] = sized(CARDS)  # the answer, last park first
    steps: int  # positions looked at, as counted by the budget; only the caller resets it
    node_count: int
    waiting_count: int
    seen: Seen
    waiting: Growing[Int32]  # a stack of the indices of nodes that are still to be taken up
    nodes: Growing[_Node]  # The one at `node_count` is being tried.


@helper
def find_parks(parks: Parks, position: Position, holds: Holds) -> int:
    """Give the verdict on the relaxed game under these holds. A win fills `parks.cards`.

    The search is depth first. It gives `WON` or `LOST`, or `UNDECIDED` if it runs out of room.
    """
    reserve(parks.nodes, 1)
    first = parks.nodes[0]
    begin(first.progress, position)
    play_out(first.progress, position, holds)
    parks.steps += 1
    parks.count = 0
    if not first.progress.loose:
        return WON
    if not first.progress.spaces:
        return LOST
    first.choices, first.previous = ALL_CARDS, _NO_NODE
    parks.node_count = parks.waiting_count = 1
    reserve(parks.waiting, 1)
    parks.waiting[0] = 0
    forget_all(parks.seen)
    while parks.waiting_count:
        if parks.node_count + CARDS > _MOST_NODES:  # A node has at most one child per card.
            return UNDECIDED
        reserve(parks.nodes, parks.node_count + CARDS + 1)
        reserve(parks.waiting, parks.node_count + CARDS + 1)
        parks.waiting_count -= 1
        index = parks.waiting[parks.waiting_count]
        if _is_new(parks, parks.nodes[index]) and _try_each_park(parks, position, holds, index):
            _list_parks(parks)
            return WON
    return LOST


@inlined
def _is_new(parks: Parks, node: _Node) -> bool:
    """Remember a node and say whether it is new. One with limited `choices` always counts as new.

    This is not done when the node is queued, since one that only waits may yet be dropped.
    """
    if node.choices != ALL_CARDS:  # Only some of the ways on from it are tried.
        return True
    return remember(parks.seen, mix(mix(node.progress.loose) ^ node.progress.parked))


@inlined
def _try_each_park(parks: Parks, position: Position, holds: Holds, index: int) -> bool:
    """Try each park from the node at `index`, and queue the results. Say whether one wins.

    A node that wins is left at `nodes[node_count]`, for `_list_parks`.
    """
    node = parks.nodes[index]
    node.rivals = parks.waiting_count
    cards = node.choices & parks.allowed & unmoved(node.progress)
    cards &= ~hidden(node.progress, position) & ~position.bottoms
    cards &= ~position.undealt | KINGS  # A card in hand covers nothing, and only a king must park.
    while cards and node.progress.spaces:
        following = parks.nodes[parks.node_count]
        following.previous, following.card, following.choices = index, lowest(cards), ALL_CARDS
        cards = without_lowest(cards)
        parks.steps += 1
        progress = following.progress
        copy_record(progress, node.progress)
        park(progress, position, following.card)
        has_advanced = play_out(progress, position, holds)
        if not progress.loose:
            return True
        if not has_advanced:
            if progress.spaces:
                following.choices = _partners(progress, position, holds, following.card)
                _queue(parks, node.rivals)
            continue
        outdone = _earliest_outdone(parks, following)
        if outdone != _NO_NODE:
            parks.waiting_count = parks.nodes[outdone].rivals  # Drop all queued since then.
            _queue(parks, parks.waiting_count)
            break
        if progress.spaces:
            _queue(parks, node.rivals)
    return False


@inlined
def _earliest_outdone(parks: Parks, node: _Node) -> int:
    """The index of the earliest ancestor that this node is at least as good as, or `_NO_NODE`.

    That is one in which every card that is parked now was parked already. The node has then got
    further without using another space, so the ancestor's other branches need no trying.
    """
    earliest, index = _NO_NODE, node.previous
    while index != _NO_NODE:
        if not node.progress.parked & ~parks.nodes[index].progress.parked:
            earliest = index
        index = parks.nodes[index].previous
    return earliest


@inlined
def _partners(progress: Progress, position: Position, holds: Holds, card: Card) -> CardSet:
    """The set of cards worth parking next, after parking `card` has let nothing move.

    A park can always wait until just before the join that needs it, so the next park must serve the
    same join. Those parks can be made in a fixed order: the cards over the parent, those over the
    joining card, and those that end its holds. A king may park for no join at all.
    """
    uncovered = bit(position.under[card]) & ALL_CARDS
    partners = KINGS | uncovered & position.down
    face_down = hidden(progress, position)
    hidden_child = (uncovered & ~ACES) >> 1 & face_down
    if hidden_child:
        blocker = lowest(hidden_child)
        while has(face_down, blocker):
            blocker = position.cover[blocker]
        partners |= bit(blocker)
    joiners = ready(progress, position)
    for hold in range(holds.count):
        if holds.card[hold] & joiners and not holds.until[hold] & ~unmoved(progress):
            partners |= holds.until[hold]
    return partners


@inlined
def _queue(parks: Parks, first_sibling: int) -> None:
    """Push the new node on the stack, but under the top one if that is a sibling and no worse.

    Its siblings are on the stack from the index `first_sibling` on.
    """
    waiting, last, new = parks.waiting, parks.waiting_count, parks.node_count
    waiting[last] = new
    if last > first_sibling and _promise(parks, waiting[last - 1]) >= _promise(parks, new):
        waiting[last], waiting[last - 1] = waiting[last - 1], new
    parks.waiting_count += 1
    parks.node_count += 1


@inlined
def _promise(parks: Parks, index: int) -> int:
    """How good a node looks: the more spaces and the fewer loose cards, the higher."""
    progress = parks.nodes[index].progress
    return _CARDS_WORTH_A_SPACE * progress.spaces - popcount(progress.loose)


@inlined
def _list_parks(parks: Parks) -> None:
    """Fill `parks.cards` with the parks that led to the winning node, last first."""
    index = parks.node_count
    while index:  # Node 0 is the start, before any park.
        parks.cards[parks.count] = parks.nodes[index].card
        parks.count += 1
        index = parks.nodes[index].previous
