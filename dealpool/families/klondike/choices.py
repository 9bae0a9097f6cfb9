"""The moves of Klondike that need no choice, and the choices that are left.

A *head* is a face-up card that lies where it was dealt, and any other face-up card is *built*. A
built card needs a *place*: a face-up parent to itself (see `position`). The *reserve* is the
stock's cards that can be had at any time.

A *choice* is the move of a head or a card of the stock, or a built card's move home that could not
be taken back. To *lower* a card is to build it from a foundation or the reserve, which is done only
as a choice needs it. The README here shows why no win is lost by any of this.
"""

from typing import NamedTuple

from dealpool.families.klondike.position import (
    KlondikeDeal,
    Position,
    either_twin,
    fitting,
    leave_column,
    lowerable,
    missing_places,
    spaces,
    spare_places,
    suit_cards,
    suit_up_to,
    within_reach_of_home,
)
from dealpool.families.klondike.stock import Shifts, deals_to_reach, place_of, take_from_stock
from dealpool.games.cards import Card
from dealpool.kernels.bits import bit, has, lowest, mix, popcount, without_lowest
from dealpool.kernels.cards import (
    ALL_CARDS,
    CARDS,
    KINGS,
    CardSet,
    children,
    due_home,
    parents,
    twins,
)
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Array, Struct, sized
from dealpool.search.depth_first import Descent, add_branch
from dealpool.search.seen import Seen


class KlondikeNotes(Struct):
    """What a depth-first search of Klondike keeps, besides its positions."""

    deal: KlondikeDeal
    dice: int  # a counter, which `mix` turns into random numbers
    this_pass: CardSet  # what dealing can bring up from the current node, without turning the waste
    lowerings: Array[CardSet] = sized(CARDS)  # a stack of sets of cards to lower, for `_add_ways`
    shifts: Shifts  # room for the dead-end test
    # For the scout (see `search`), which keeps what it has seen from one errand to the next.
    errand: int  # the number of the current one; always 0 in the main search
    unrefuted: Seen  # the positions on its path whenever an errand ended without a loss


KlondikeDescent = Descent[Position, KlondikeNotes]


class Scores(NamedTuple):
    """The points that a choice gets for each thing that it does. The highest is tried first."""

    turns_up: int
    digs: int  # for each face-down card under it
    empties: int  # its column
    is_built: int  # sends home a card that is built
    is_from_stock: int
    helps_a_head: int  # by being its parent, or the card before it on a foundation
    goes_home: int  # from the stock
    is_safe: int  # from the stock, if the card is one of the `safe_cards`
    deals: int  # for each deal that it takes
    uses_a_pass: int  # needs the waste turned over
    brings_back: int  # for each card that it lowers from a foundation
    lowers_reserve: int  # for each card that it lowers from the reserve
    jitter: int = 0
    """A mask for a random number that is added to each score, so that searches differ."""


@helper
def make_forced_moves(position: Position, deal: KlondikeDeal, staying: CardSet) -> None:
    """Send home each card that is safe there, or could come straight back, unless `staying`."""
    while True:
        may_go, face_up = safe_cards(position), position.heads | position.built
        if deal.cards_come_back:
            settled_kings = position.heads & deal.bottoms & KINGS
            may_go |= position.built | settled_kings
        uncovered = face_up & spare_places(face_up, position.built)
        cards = due_home(position.home) & may_go & ~staying & (uncovered | position.reserve)
        if not cards:
            return
        while cards:
            card = lowest(cards)
            cards &= ~(bit(card) | twins(bit(card)))  # One twin may still carry a child.
            position.home |= bit(card)
            position.reserve &= ~bit(card)
            leave_column(position, deal, card)


@inlined
def add_choices(scores: Scores, node: Position, work: KlondikeDescent, playable: CardSet) -> None:
    """Add a branch to the search for each card that can be built or go home.

    `playable` is the set of cards that dealing can bring to the top of the waste.
    """
    deal = work.notes.deal
    has_space = spaces(deal, node.heads, node.built) > 0
    fits = fitting(_possible_bases(node, deal), has_space, node, deal)
    builds = (node.heads | playable) & fits & ~safe_cards(node)
    going = (node.heads | node.built | playable) & within_reach_of_home(node)
    while builds:
        _add_ways(scores, node, work, lowest(builds), False)
        builds = without_lowest(builds)
    while going:
        _add_ways(scores, node, work, lowest(going), True)
        going = without_lowest(going)


@inlined
def safe_cards(position: Position) -> CardSet:
    """The cards within reach of home that no other will need to lie on.

    5H is safe if both black fours and both red threes are within reach of home too.
    """
    needed = parents(ALL_CARDS & ~within_reach_of_home(position))
    return within_reach_of_home(position) & ~needed & ~parents(needed)


@inlined
def _possible_bases(position: Position, deal: KlondikeDeal) -> CardSet:
    """The cards that might be built on: those face up, and all that could be lowered in turn."""
    bases, cards = position.heads | position.built, lowerable(position, deal)
    bases |= cards & KINGS if spaces(deal, position.heads, position.built) else 0
    while children(bases) & cards & ~bases:
        bases |= children(bases) & cards
    return bases


@helper
def _add_ways(
    scores: Scores, node: Position, work: KlondikeDescent, card: Card, goes_home: bool
) -> None:
    """Add a branch for each set of lowered cards that lets `card` be built, or go home.

    To *lower* a card is to build it from a foundation or the reserve. Every built card must have a
    parent of its own. So with no black seven free, 6H can be built by first lowering 7C or 7S,
    which may in turn need a red eight.
    """
    deal, lowerings = work.notes.deal, work.notes.lowerings
    # A card that is to go home keeps its own place until then, but can hold no other.
    built = node.built | (0 if goes_home else bit(card))
    face_up = (node.heads | built) & ~(bit(card) if goes_home else 0)
    lowerings[0], count = 0, 1
    while count:
        count -= 1
        lowered = lowerings[count]
        if spaces(deal, node.heads, built | lowered) < 0:
            continue
        missing = missing_places(face_up | lowered, built | lowered)
        if not missing:
            _add_choice(scores, node, work, card, goes_home, lowered)
        # Try each twin that would supply the first missing place.
        first_missing = missing ^ without_lowest(missing)
        candidates = either_twin(first_missing) & lowerable(node, deal) & ~lowered
        while candidates:
            parent = lowest(candidates)
            candidates = without_lowest(candidates)
            # A card from a foundation can come back only after those that lie on it there.
            on_it = node.home & suit_cards(parent) & ~suit_up_to(parent)
            lowerings[count] = lowered | bit(parent) | on_it
            count += 1


@inlined
def _add_choice(
    scores: Scores,
    node: Position,
    work: KlondikeDescent,
    card: Card,
    goes_home: bool,
    lowered: CardSet,
) -> None:
    """Score one choice, and add the position after it as a branch.

    The `lowered` cards are built first. Then `card` is built, or else goes home after any lower
    cards of its suit that are in the reserve.
    """
    notes, deal = work.notes, work.notes.deal
    notes.dice += 1
    score = mix(notes.dice) & scores.jitter
    score += scores.brings_back * popcount(lowered & node.home)
    score += scores.lowers_reserve * popcount(lowered & node.reserve)
    if has(node.heads | node.built, card):
        branch = add_branch(work, score + _score_in_column(scores, node, deal, card))
        leave_column(branch, deal, card)
    else:
        place, is_in_this_pass = place_of(node, deal, card), has(notes.this_pass, card)
        score += scores.deals * deals_to_reach(node, deal, place, is_in_this_pass)
        score += scores.uses_a_pass * (not is_in_this_pass)
        branch = add_branch(work, score + _score_from_stock(scores, node, card, goes_home))
        take_from_stock(branch, place, is_in_this_pass)
    branch.card, branch.went_home, branch.lowered = card, goes_home, lowered
    branch.was_built = has(node.built, card)
    branch.home = node.home & ~lowered | (suit_up_to(card) if goes_home else 0)
    branch.built |= lowered | (0 if goes_home else bit(card))
    branch.reserve &= ~(branch.home | lowered)


@inlined
def _score_in_column(scores: Scores, node: Position, deal: KlondikeDeal, card: Card) -> int:
    """The points for moving a card that lies in a column."""
    if has(node.built, card):
        return scores.is_built
    depth = deal.depth[card]
    return scores.turns_up + scores.digs * depth if depth else scores.empties


@inlined
def _score_from_stock(scores: Scores, node: Position, card: Card, goes_home: bool) -> int:
    """The points for playing a card of the stock or the waste, apart from the deals it takes."""
    next_in_suit = (bit(card) & ~KINGS) << 1
    helped = next_in_suit if goes_home else children(bit(card))
    score = scores.is_from_stock + scores.helps_a_head * (helped & node.heads != 0)
    return score + scores.goes_home * goes_home + scores.is_safe * has(safe_cards(node), card)
