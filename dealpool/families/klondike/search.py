"""The search of Klondike, and the *scout* that runs ahead of it.

At each position the scout searches an easier game, with most of the stock in the *reserve*: taken
out of its order, so that those cards can be had at any time. That game is far smaller, and a loss
in it *refutes* the position, which then needs no more searching. One search by the scout is an
*errand*.
"""

from typing import NamedTuple

from dealpool.families.klondike.choices import (
    KlondikeDescent,
    Scores,
    add_choices,
    make_forced_moves,
)
from dealpool.families.klondike.dead_ends import stuck_cards
from dealpool.families.klondike.position import KlondikeDeal, Position, position_key
from dealpool.families.klondike.stock import keep_in_order, playable
from dealpool.kernels.bits import mix
from dealpool.kernels.cards import CardSet
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Struct, copy_record
from dealpool.search.call import UNLIMITED, Call, is_slice_over
from dealpool.search.depth_first import (
    MOST_POSITIONS,
    advance,
    begin_at,
    go_deeper,
)
from dealpool.search.outcome import LOST, NOT_YET, UNDECIDED, WON
from dealpool.search.seen import forget_all, has_seen, remember

NO_SCOUT = -1

# An errand is cut short when the positions spent reach a multiple of this.
_LONGEST_ERRAND = 2**21


class ScoutedSearch(Struct):
    """The main search, and the *scout*, which tries to prove each of its positions lost.

    The scout searches an easier game, in which most of the stock can be had at any time. One such
    search is an *errand*.
    """

    budget: int  # in positions, of both searches
    spent: int
    scouts_stock: int  # how many places of the stock the scout keeps in order, or `NO_SCOUT`
    # While the scout is on an errand.
    is_scouting: bool
    errand_limit: int  # the errand ends when the scout has seen so many positions in all
    earlier_branches: int  # how many nodes waited in `main` before this position's were added
    main: KlondikeDescent
    scout: KlondikeDescent


class KlondikeTree(NamedTuple):
    """The game as a `Tree` for the depth-first search. The scores order its choices."""

    scores: Scores

    def visit(self, node: Position, work: KlondikeDescent) -> bool:
        """Say whether the node is won, or else add its choices as branches.

        For the scout, a position that an earlier errand failed to refute counts as won.
        """
        notes, deal = work.notes, work.notes.deal
        make_forced_moves(node, deal, 0)
        covering = node.heads & ~deal.bottoms  # the heads that lie on face-down cards
        if not node.stock and not covering:
            return True  # No card is out of reach, so they can go home from the lowest up.
        key = position_key(node)
        if notes.errand and has_seen(notes.unrefuted, key):
            return True
        notes.this_pass, next_pass = playable(node, deal)
        cards = notes.this_pass | next_pass
        if _is_new(node, work, key, cards) and not stuck_cards(node, deal, cards, notes.shifts):
            add_choices(self.scores, node, work, cards)
        return False


@inlined
def _is_new(node: Position, work: KlondikeDescent, key: int, cards: CardSet) -> bool:
    """Remember the node. False if it was seen before, with as many passes left or more.

    `key` is its `position_key`, and `cards` are those that dealing can bring to the top.
    """
    # A built card's move home may lead back to a position on the path, and be cut off there. So
    # what it reaches counts as seen only within this errand.
    key += work.notes.errand if node.was_built else 0
    if node.passes == UNLIMITED:
        return remember(work.seen, mix(key ^ cards))
    key = mix(key ^ work.notes.this_pass)
    for more_passes in range(node.passes + 1, work.path[0].passes + 1):
        if has_seen(work.seen, mix(key + more_passes)):
            return False
    return remember(work.seen, mix(key + node.passes))


@helper
def begin(
    search: ScoutedSearch,
    root: Position,
    deal: KlondikeDeal,
    in_order: int,
    scouts_stock: int,
    budget: int,
) -> None:
    """Get ready to search from `root`, for at most `budget` positions.

    The main search keeps the first `in_order` cards of the stock in order, and the scout the first
    `scouts_stock`. The rest are in the reserve.
    """
    search.budget, search.spent, search.scouts_stock = budget, 0, scouts_stock
    search.is_scouting = False
    main, scout = search.main, search.scout
    keep_in_order(begin_at(main, root), deal, in_order)
    copy_record(main.notes.deal, deal)
    copy_record(scout.notes.deal, deal)
    main.notes.dice = scout.notes.errand = scout.notes.dice = 0
    forget_all(main.seen)
    forget_all(scout.seen)
    forget_all(scout.notes.unrefuted)


@helper
def go_on(search: ScoutedSearch, tree: KlondikeTree, scouts_tree: KlondikeTree, call: Call) -> int:
    """Search until there is a verdict or the slice ends. A win leaves its path in `search.main`.

    Gives `WON` or `LOST`; `UNDECIDED` if budget or room runs out; or `NOT_YET` if the slice does.
    """
    main = search.main
    while True:
        if not search.is_scouting:
            if search.spent >= search.budget:
                return UNDECIDED
            if is_slice_over(call, 1):
                return NOT_YET
            waiting, seen = main.count, main.seen.count
            if tree.visit(main.path[main.depth], main):
                return WON
            search.spent += main.seen.count - seen
            if main.count > waiting and search.scouts_stock != NO_SCOUT:
                _send_scout(search, waiting)
        if search.is_scouting and not _is_scout_back(search, scouts_tree, call):
            return NOT_YET
        if not main.count:
            return LOST
        if not advance(main):
            return UNDECIDED


@inlined
def _send_scout(search: ScoutedSearch, earlier_branches: int) -> None:
    """Begin an errand from the main search's current position, unless the scout is out of room."""
    scout, notes = search.scout, search.scout.notes
    if max(scout.seen.count + 1, notes.unrefuted.count + len(scout.path)) > MOST_POSITIONS:
        return
    root = begin_at(scout, search.main.path[search.main.depth])
    keep_in_order(root, notes.deal, search.scouts_stock)
    root.was_built = False
    notes.errand += 1
    next_multiple = -(-search.spent // _LONGEST_ERRAND) * _LONGEST_ERRAND
    last = min(search.budget, next_multiple)
    search.errand_limit = scout.seen.count + last - search.spent
    search.is_scouting, search.earlier_branches = True, earlier_branches


@inlined
def _is_scout_back(search: ScoutedSearch, tree: KlondikeTree, call: Call) -> bool:
    """Go on with the errand, and say whether it has ended. A loss drops the position's branches.

    Any other end marks the positions on the scout's path as `unrefuted`.
    """
    scout, seen = search.scout, search.scout.seen.count
    verdict = go_deeper(tree, scout, search.errand_limit, call)
    search.spent += scout.seen.count - seen
    if verdict == NOT_YET:
        return False
    if verdict == LOST:
        search.main.count = search.earlier_branches
    else:
        for depth in range(scout.depth + 1):
            remember(scout.notes.unrefuted, position_key(scout.path[depth]))
    search.is_scouting = False
    return True
