"""The *plans* among which Klondike's blind player chooses: the ways to show one more card.

Any move that a plan does not need is better made later, with that card known. So the plans are
found breadth first, by the search's own choices, and one that only adds to another is left out.

A *head* is a face-up card that lies where it was dealt, and the *row* is the waste and the stock.
"""

from dealpool.families.klondike.choices import (
    KlondikeDescent,
    Scores,
    add_choices,
    make_forced_moves,
    safe_cards,
)
from dealpool.families.klondike.lines import write_moves
from dealpool.families.klondike.position import KlondikeDeal, Position, position_key
from dealpool.families.klondike.steps import GOES_HOME, ILLEGAL, deal_to, take_step, trace_path
from dealpool.families.klondike.stock import keep_in_order, playable
from dealpool.kernels.bits import bit, has, highest, mix, popcount, widened
from dealpool.kernels.cards import CardSet
from dealpool.kernels.codes import DEAL_CODE, NO_MOVE
from dealpool.kernels.growing import Growing, reserve
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.records import Array, Struct, copy_record, local_copy, local_record, sized
from dealpool.search.call import UNLIMITED, Call, CodedLine, append, move_at
from dealpool.search.depth_first import begin_at
from dealpool.search.trail import Step, Trailed, add_to_trail, begin_trail

_MOST_PLANS = 32
_MOST_ALIKE = 6  # plans that end with the same card's move, or with a deal
_LAST_RESORT = 50_000  # positions that are tried before a game is given up
_CHOICES_PER_DEAL = 2  # A plan that ends with a deal is charged so many more choices.
_NONE = -1  # in the place of a step


class Plan(Struct):
    index: int  # of the position that it leads to, before any deal
    deals: bool  # It ends with a deal. Otherwise its last choice turns a card up.
    choices: int  # how many it takes, with any cards of the reserve that they use


class Plans(Trailed[Step]):
    """The search for plans."""

    root: Position
    deal: KlondikeDeal  # with the unseen cards in the blanks, in ascending order
    unseen: CardSet
    may_look: bool  # The stock has unseen cards.
    count: int
    plans: Array[Plan] = sized(_MOST_PLANS)
    positions: Growing[Position]  # one for each step of the trail


@helper
def list_plans(work: Plans, search: KlondikeDescent, scores: Scores, positions: int) -> None:
    """Fill `work.plans` from so many positions, or from more if those hold none.

    With endless passes it costs nothing to see the stock, so until then only safe moves are made.
    """
    copy_record(search.notes.deal, work.deal)
    begin_trail(work, 0)
    reserve(work.positions, 1)
    root = work.positions[0]
    copy_record(root, work.root)
    if _is_all_at_hand(work):
        keep_in_order(root, work.deal, 0)
    _settle(root, work.deal)
    work.count = index = 0
    while index < work.seen.count and work.seen.count < (positions if work.count else _LAST_RESORT):
        if not work.positions[index].heads & work.unseen:
            _branch_out(work, search, scores, index)
        index += 1


@inlined
def _is_all_at_hand(work: Plans) -> bool:
    """Whether every card of the row is known, and can be had at any time."""
    return work.deal.draw == 1 and work.root.passes == UNLIMITED and not work.may_look


@inlined
def _settle(position: Position, deal: KlondikeDeal) -> None:
    """Make the forced moves, but for those that would turn a card up."""
    make_forced_moves(position, deal, position.heads & ~deal.bottoms)


@inlined
def _branch_out(work: Plans, search: KlondikeDescent, scores: Scores, index: int) -> None:
    """Add the positions that one choice leads to from this one, and any plans that end there."""
    node, deal = begin_at(search, work.positions[index]), work.deal
    search.notes.this_pass, next_pass = playable(node, deal)
    top = _top_of_waste(node, deal)
    add_choices(scores, node, search, top if work.may_look else search.notes.this_pass | next_pass)
    harmless = safe_cards(node) & (node.heads | (top if deal.draw == 1 else 0))
    # The branches from `first` to `stop` are followed. That is all of them, or none while the stock
    # can be seen for free; but a harmless move home is made alone, with no deal.
    first, stop = 0, search.count * (not work.may_look or node.passes != UNLIMITED)
    may_deal = work.may_look
    for place in range(search.count):
        if search.waiting[place].went_home and has(harmless, widened(search.waiting[place].card)):
            first, stop, may_deal = place, place + 1, False
    if may_deal:
        _add_plan(work, search, index, True)
    reserve(work.positions, work.seen.count + stop)
    for place in range(stop - 1, first - 1, -1):  # The best scores come last.
        copy_record(work.positions[work.seen.count], search.waiting[place])
        branch = work.positions[work.seen.count]
        turns_up = branch.heads & work.unseen != 0
        if not turns_up:
            _settle(branch, deal)
        now, later = playable(branch, deal)
        key = mix(position_key(branch) ^ (now | later if branch.passes == UNLIMITED else now))
        if add_to_trail(work, mix(key + branch.passes), index, NO_MOVE) and turns_up:
            _add_plan(work, search, work.seen.count - 1, False)


@inlined
def _top_of_waste(position: Position, deal: KlondikeDeal) -> CardSet:
    """The card that shows on the waste, as a set of one or none."""
    places = position.stock
    while popcount(places) > position.turned:
        places ^= bit(highest(places))
    return bit(widened(deal.order[highest(places)])) if places else 0


@helper
def _add_plan(work: Plans, search: KlondikeDescent, index: int, deals: bool) -> None:
    """Add the plan that leads to a position, unless an earlier one is as good."""
    ending, alike = work.positions[index], 0
    for earlier in range(work.count):
        other = work.positions[work.plans[earlier].index]
        if work.plans[earlier].deals == deals and (deals or other.card == ending.card):
            alike += 1
            if alike == _MOST_ALIKE or _can_catch_up(work, search, other, index, deals):
                return
    if work.count < _MOST_PLANS:
        plan, work.count = work.plans[work.count], work.count + 1
        plan.index, plan.deals = index, deals
        used = popcount(work.positions[0].reserve & ~ending.reserve)
        plan.choices = work.trail[index].depth + used + _CHOICES_PER_DEAL * deals


@inlined
def _can_catch_up(
    work: Plans, search: KlondikeDescent, other: Position, index: int, deals: bool
) -> bool:
    """Whether the position at `index` only adds moves to `other`, which could all be made later."""
    ending = work.positions[index]
    if other.home & ~ending.home or other.built & ~(ending.built | ending.home):
        return False
    if deals or ending.passes != UNLIMITED:
        return other.stock == ending.stock and other.turned == ending.turned
    # Take from `other` the stock's cards that the path here took, and see if the same are left.
    _lay_path(work, search, index)
    here = local_copy(other)
    for depth in range(1, search.depth + 1):
        card = widened(search.path[depth].card)
        if search.path[depth].stock != search.path[depth - 1].stock:
            deal_to(here, work.deal, card)
    return here.stock == ending.stock


@helper
def _lay_path(work: Plans, search: KlondikeDescent, index: int) -> None:
    """Put the positions from the root to this one into the search's path."""
    search.depth = work.trail[index].depth
    for depth in range(search.depth, -1, -1):
        copy_record(search.path[depth], work.positions[index])
        index = work.trail[index].before


@helper
def write_plan(work: Plans, search: KlondikeDescent, plan: Plan, call: Call) -> None:
    """Fill the call's line with a plan's moves."""
    steps = local_record(CodedLine)
    _lay_path(work, search, plan.index)
    trace_path(steps, search, local_copy(work.root), work.deal)
    # The last step stays, as it turns the card up, unless the plan ends with a deal.
    for index in range(steps.length - 2 + plan.deals, -1, -1):
        _drop_if_idle(work, steps, index)
    write_moves(call.line, steps, call.table, work.root, work.deal)
    if plan.deals:
        append(call.line, DEAL_CODE)


@inlined
def _drop_if_idle(work: Plans, steps: CodedLine, index: int) -> None:
    """Drop a step home that the later ones do not need, with any that brings its card back.

    The search sends home all that it can. A person would send only the safe cards that show.
    """
    here, step = local_copy(work.root), move_at(steps, index)
    for earlier in range(index):
        take_step(here, work.deal, move_at(steps, earlier))
    card, after = step % GOES_HOME, local_copy(here)
    # A plain step is a safe one that takes a single move, with no deal.
    is_plain = take_step(after, work.deal, step) == 1 and has(safe_cards(here), card)
    if step < GOES_HOME or is_plain or (after.stock != here.stock and not _is_all_at_hand(work)):
        return
    for dropped in (_NONE, card):  # As a step, `card` builds it again.
        if _can_go_on(work, local_copy(here), steps, index + 1, dropped):
            kept = index
            for later in range(index + 1, steps.length):
                steps.moves[kept] = steps.moves[later]
                kept += steps.moves[later] != dropped
            steps.length = kept
            return


@helper
def _can_go_on(work: Plans, here: Position, steps: CodedLine, first: int, dropped: int) -> bool:
    """Whether the steps from `first` on, but for any equal to `dropped`, can be taken on `here`."""
    for index in range(first, steps.length):
        step = move_at(steps, index)
        if step != dropped and take_step(here, work.deal, step) == ILLEGAL:
            return False
    return True
