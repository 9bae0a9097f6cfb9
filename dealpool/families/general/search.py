"""Any game of columns, as the shared searches see it. A *stretch* lasts from deal to deal."""

from typing import NamedTuple

from dealpool.families.general.dead_ends import has_a_card_that_never_leaves
from dealpool.families.general.disorder import Weights, disorder_of
from dealpool.families.general.form import TO_COLUMNS, TO_WASTE, Form, first_twin, parents_of
from dealpool.families.general.moves import Manner, may_deal, offer_steps
from dealpool.families.general.position import (
    CELLS,
    HOME,
    NO_PILE,
    RESERVE,
    TALON,
    Step,
    Tableau,
    awaits_a_deal,
    is_finished,
    make_step,
    read_tableau,
)
from dealpool.families.general.pruning import (
    column_prepared_by,
    safe_cards,
    step_from_a_cell,
    step_home,
)
from dealpool.families.general.twins import (
    blurred_key,
    loose_cards,
    offer_going_home_as_a_twin,
    swap_for_a_twin,
    without_doubles,
)
from dealpool.kernels.bits import has, mix, widened
from dealpool.kernels.codes import DEAL_CODE, NO_MOVE
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import card_at, end, face_down, height, pile_key, start
from dealpool.kernels.plain import PlainTable
from dealpool.kernels.records import NoNotes, local_copy
from dealpool.search.call import UNLIMITED
from dealpool.search.rules import Offers, offer

MOST_STRETCHES = 160  # The last takes in all later deals, which are offered as plain moves.


class Approach(NamedTuple):
    """How one attempt searches. With none of these it is exact, and proves a win or a loss."""

    is_hasty: bool = False
    """Every card goes home as soon as it can. Finding no win proves nothing."""
    blurs_twins: bool = False
    """Positions that differ only in their twins count as one. That may lose a win too, unless:"""
    swaps_twins: bool = False
    """The game is the relaxed one of `twins`. Then it is finding a win that proves nothing."""
    jumps: bool = False
    """Dealing to a card of the waste and playing it is one step, so there is only one stretch."""


class GeneralRules(NamedTuple):
    """The `Stretches` of any game of columns. Its moves are steps."""

    form: Form
    weights: Weights
    approach: Approach

    def read_root(self, root: Tableau, table: PlainTable) -> None:
        read_tableau(self.form, root, table)

    def offer_moves(self, table: Tableau, offers: Offers) -> None:
        """Offer the steps worth trying. The deal is among them only once no stretch is left."""
        # It always `prepares`, and `keeps_runs` unless it swaps twins.
        manner = Manner(True, _jumps(self, table), not self.approach.swaps_twins)
        offer_steps(self.form, self.weights, table, offers, manner)
        if self.approach.swaps_twins:
            offer_going_home_as_a_twin(self.form, table, offers, self.weights.card)
        if table.deals == MOST_STRETCHES - 1 and self.closing_move(table) == DEAL_CODE:
            offer(offers, DEAL_CODE, 0)

    def try_move(self, table: Tableau, move: Step) -> bool:
        """Make an offered step, and all that follow unasked. It is not checked, so never fails."""
        step = swap_for_a_twin(table, move)
        while step:
            take_step(self.form, table, step)
            step = unasked_step(self, table)
        return True

    def disorder(self, table: Tableau) -> int:
        return disorder_of(self.form, self.weights, table)

    def table_key(self, table: Tableau, is_exact: bool) -> int:
        return key_of(self.form, table, is_exact, self.approach.blurs_twins)

    def group(self, table: Tableau) -> int:
        """A hash that similar positions share, so that the search can limit its effort on each.

        They have the same cards due, and as many in the talon and in the reserve. Their columns, in
        any order, have the last card that is not on a parent at the same heights.
        """
        group = mix(table.due) + height(table, TALON) + (height(table, RESERVE) << 8)
        for column in range(table.columns):
            first, place = start(table, column), end(table, column) - 1
            while place > first and has(
                parents_of(self.form, card_at(table, place)), card_at(table, place - 1)
            ):
                place -= 1
            group += mix(place - first)
        return mix(group)

    def is_dead_end(self, table: Tableau, notes: NoNotes) -> bool:
        return has_a_card_that_never_leaves(self.form, table, self.approach.swaps_twins)

    def has_won(self, table: Tableau) -> bool:
        return is_finished(self.form, table)

    def closing_move(self, table: Tableau) -> Step:
        """The deal, or `NO_MOVE` if it is illegal, jumps replace it, or a preparation waits."""
        is_due = not _jumps(self, table) and table.prepared == NO_PILE
        return DEAL_CODE if is_due and may_deal(self.form, table) else NO_MOVE

    def cost_of_closing(self, table: Tableau) -> int:
        """By how much a deal onto the columns raises the disorder. Any other counts as free."""
        if self.form.stock != TO_COLUMNS:
            return 0
        dealt = local_copy(table)
        make_step(self.form, dealt, DEAL_CODE)
        return self.disorder(dealt) - self.disorder(table)

    def is_last_stretch(self, table: Tableau) -> bool:
        """Whether no deal will start a new stretch: none is left, or all belong to this one."""
        is_over = table.passes == 0 and table.turned == height(table, TALON)
        is_full = table.deals == MOST_STRETCHES - 1
        return is_over or is_full or _jumps(self, table) or not height(table, TALON)


@inlined
def _jumps(rules: GeneralRules, table: Tableau) -> bool:
    """Whether dealing to a card and playing it is one step. With no limit of passes it is."""
    return rules.form.stock == TO_WASTE and (rules.approach.jumps or table.passes == UNLIMITED)


@helper
def unasked_step(rules: GeneralRules, table: Tableau) -> Step:
    """The next step that the search makes with no choice, or 0."""
    form = rules.form
    cards = table.due if rules.approach.is_hasty else safe_cards(form, table)
    if cards and rules.approach.swaps_twins:
        cards = without_doubles(form, cards, loose_cards(form, table))
    return (cards and step_home(form, table, cards, True)) or step_from_a_cell(form, table)


@inlined
def take_step(form: Form, table: Tableau, step: Step) -> None:
    """Make a step, and note what it means for the search."""
    table.prepared = column_prepared_by(form, table, step)
    table.deals += step == DEAL_CODE and table.deals < MOST_STRETCHES - 1
    make_step(form, table, step)


@helper
def key_of(form: Form, table: Tableau, is_exact: bool, blurs_twins: bool) -> int:
    """A hash of the position. Unless `is_exact`, it leaves out what no win can depend on.

    With `blurs_twins` it tells no loose card from its twins. The shifts only keep apart the small
    numbers that go into a pile's salt.
    """
    is_ordered, key = is_exact or awaits_a_deal(form, table), mix(table.due)
    for column in range(table.columns):
        role = column * is_ordered * 2 + (column == table.prepared)  # what tells it from others
        salt = (role << 8) + face_down(table, column)
        key += (
            blurred_key(form, table, column, salt << 8)
            if blurs_twins
            else pile_key(table, column, salt)
        )
    for place in range(start(table, CELLS), end(table, CELLS)):
        card = card_at(table, place)
        key += mix(-1 - (first_twin(form, card) if blurs_twins else card))  # in any order
    if start(table, RESERVE) == start(table, HOME):  # There is no reserve and no talon.
        return key
    turned = widened(table.turned)
    if table.passes == UNLIMITED and not is_exact:
        # A waste of whole draws, or of the whole talon, shows no card that a new pass would not.
        # So it counts as empty.
        turned *= form.draw > 1 and turned % form.draw != 0 and turned != height(table, TALON)
    talon = pile_key(table, TALON, (TALON << 20) + (table.passes + 1 << 8) + turned)
    return key + talon + pile_key(table, RESERVE, RESERVE << 20)
