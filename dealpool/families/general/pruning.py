"""What the search need not try, each with the rules under which no win is lost by that.

A *preparation* is a move that is of use only to a later move of the same column. It can always wait
until just before that one, so the search insists that the next move uses the column.
"""

from dealpool.families.general.form import (
    A_RUN,
    ALWAYS,
    ANY_PILE,
    BY_OTHER_SUIT,
    BY_SUIT,
    TAKES_CARDS,
    Form,
    has_repeats,
    parents_of,
)
from dealpool.families.general.position import (
    CELLS,
    HOME,
    NO_PILE,
    RESERVE,
    TALON,
    Step,
    Tableau,
    awaits_a_deal,
    has_later_copy,
    is_open_talon,
    parts_of,
    step_of,
)
from dealpool.kernels.bits import has
from dealpool.kernels.cards import KINGS, CardSet
from dealpool.kernels.codes import DEAL_CODE
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import (
    card_at,
    cards_between,
    end,
    first_face_up,
    height,
    last_card,
    pile_of,
    start,
)


@inlined
def _moves_can_wait(form: Form, table: Tableau) -> bool:
    """Whether a preparation can be put off until the move that needs it.

    It cannot if a deal or the reserve may change a column unasked. Nor can it unless cards go home
    singly, since a build may otherwise be what wins.
    """
    is_filled = form.fills_spaces and height(table, RESERVE) > 0
    return form.take == TAKES_CARDS and not is_filled and not awaits_a_deal(form, table)


@inlined
def is_at_hand(form: Form, table: Tableau, pile: int) -> bool:
    """Whether a pile's cards are as good there as on a column, until one is wanted as a parent.

    Building one is then a preparation. An open reserve's are, and an open talon's.
    """
    is_open = (pile == RESERVE and form.is_reserve_open != 0) or (
        pile == TALON and is_open_talon(form, table)
    )
    return is_open and _moves_can_wait(form, table)


@inlined
def tidies_cells(form: Form, table: Tableau) -> bool:
    """Whether a cell's card goes onto its parent unasked. Taking it off again is a preparation.

    That holds where no other card could go there, and no other preparation may be waiting.
    """
    has_one_child = form.build == BY_SUIT and not form.up_too and not has_repeats(form)
    has_others = form.is_reserve_open or is_open_talon(form, table)
    return form.cells > 0 and has_one_child and not has_others and _moves_can_wait(form, table)


@inlined
def step_from_a_cell(form: Form, table: Tableau) -> Step:
    """A step of a cell's card onto its parent, where `tidies_cells` allows that, or else 0."""
    if table.prepared != NO_PILE or not height(table, CELLS) or not tidies_cells(form, table):
        return 0
    # Cards build down in suit here, so each one's parent is the next bit.
    parents = (cards_between(table, start(table, CELLS), end(table, CELLS)) & ~KINGS) << 1
    for column in range(table.columns):
        if height(table, column) and has(parents, last_card(table, column)):
            place = start(table, CELLS)
            while card_at(table, place) != last_card(table, column) - 1:
                place += 1
            return step_of(place, column)
    return 0


@inlined
def column_prepared_by(form: Form, table: Tableau, step: Step) -> int:
    """The column that the next move must use if this step is a preparation, and else `NO_PILE`."""
    place, target = parts_of(step)
    if step == DEAL_CODE or target == HOME:
        return NO_PILE
    if place >= start(table, CELLS):
        return target if is_at_hand(form, table, pile_of(table, place)) else NO_PILE
    if target != CELLS or not tidies_cells(form, table):
        return NO_PILE
    source = pile_of(table, place)
    is_built = place > first_face_up(table, source) and has(
        parents_of(form, card_at(table, place)), card_at(table, place - 1)
    )
    return source if is_built else NO_PILE


@inlined
def splits_runs_freely(form: Form, table: Tableau) -> bool:
    """Whether a run may have to be split for any reason but to send the uncovered card home.

    Otherwise, whatever would be built on that card can go where the rest of the run would have
    gone, as the two have the same parents (Blake and Gent, 2019).
    """
    is_plain = form.carry == A_RUN and form.build != BY_OTHER_SUIT and not form.up_too
    return not is_plain or form.cells > 0 or form.take != TAKES_CARDS or awaits_a_deal(form, table)


@inlined
def safe_cards(form: Form, table: Tableau) -> CardSet:
    """The due cards that can go home at once with no win lost.

    Before a deal onto the columns a card may have other uses: to fill a space that would hold the
    deal up, to keep the reserve out of one, or to carry away whatever is dealt onto it.
    """
    has_other_uses = form.when != ALWAYS or form.fills_spaces or form.carry == ANY_PILE
    return 0 if has_other_uses and awaits_a_deal(form, table) else table.safe


@helper
def step_home(form: Form, table: Tableau, cards: CardSet, jumps: bool) -> Step:
    """A step that sends one of these cards home and changes nothing else, or 0 if there is none.

    With `jumps`, a card of an open talon may be dealt to. When three are drawn, playing from the
    waste changes which cards show on the next pass.
    """
    for column in range(table.columns):
        last = end(table, column) - 1
        if last >= start(table, column) and has(cards, card_at(table, last)):
            return step_of(last, HOME)
    for pile in range(CELLS, HOME):
        first, stop = start(table, pile), end(table, pile)
        if pile == RESERVE and not form.is_reserve_open:
            first = max(first, stop - 1)
        elif pile == TALON and not (jumps and is_open_talon(form, table)):
            # Only the waste's top may go, and only if that changes no later pass's draws.
            stop = first + table.turned * (form.draw == 1 or table.passes == 0)
            first = max(first, stop - 1)
        for place in range(first, stop):
            if has(cards, card_at(table, place)) and not has_later_copy(table, pile, place):
                return step_of(place, HOME)
    return 0
