"""Which moves look promising in Spider of several suits, and in Spiderette.

A *run* is cards in suit and in sequence. A *break* is a card on one that is face down or not a rank
higher. To *close* a stretch is to fill the spaces, if the rules ask for that, and deal.
"""

from typing import NamedTuple

from dealpool.families.spider.disorder import (
    KEY_OF_FACE_DOWN,
    AssessedPiles,
    Weights,
    assess,
    cost_of_break,
    cost_of_foot,
    cost_of_hiding,
    cost_of_lying,
    key_of_card,
)
from dealpool.families.spider.moves import (
    Form,
    builds_on,
    can_deal,
    can_never_deal,
    first_space,
    make_move,
    place_to_lift,
    rank,
    remove_run,
    run_start,
)
from dealpool.families.spider.rules import COLUMNS
from dealpool.games.cards import ACE, RUN_LENGTH, Card
from dealpool.kernels.bits import bit, lowest, mix, widened, without_lowest
from dealpool.kernels.codes import DEAL_CODE, NO_MOVE, NO_SOURCE, Code, pack_move, unpack_move
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import (
    NOWHERE,
    STOCK,
    Place,
    card_at,
    carry,
    end,
    face_down,
    first_face_up,
    height,
    is_cleared,
    last_card,
    read_piles,
    start,
)
from dealpool.kernels.plain import PlainTable
from dealpool.kernels.records import Array, Int16, Struct, clear_record, local_record, sized
from dealpool.search.rules import DOUBTFUL, Offers, offer

_GROUP_MULTIPLIER = 61  # of a hash, so that it tells the columns apart


class _Ends(Struct):
    columns: Array[Int16] = sized(RUN_LENGTH + 1)  # for each rank, the set of those that end in it


class SuitRules(NamedTuple):
    """Spider's `Stretches`. A *stretch* is the play between two deals of the stock."""

    form: Form
    weights: Weights

    def read_root(self, root: AssessedPiles, table: PlainTable) -> None:
        read_piles(root, table)
        _assess_all(self, root)
        root.spent = 0

    def offer_moves(self, table: AssessedPiles, offers: Offers) -> None:
        """Offer every move but the deal, which is a `closing_move`."""
        ends, spaces = local_record(_Ends), 0
        clear_record(ends)
        for column in range(self.form.columns):
            if height(table, column):
                ends.columns[rank(last_card(table, column))] |= bit(column)
            else:
                spaces |= bit(column)
        for source in range(self.form.columns):
            if height(table, source):
                run, targets = run_start(table, source), 0
                for place in range(run, end(table, source)):
                    targets |= ends.columns[rank(card_at(table, place)) + 1]
                if targets | spaces:
                    leaving = _gain_of_leaving(self.weights, table, source, run)
                    _offer_builds(self, table, source, run, leaving, targets, offers)
                    _offer_spaces(self, table, source, run, leaving, spaces, offers)

    def try_move(self, table: AssessedPiles, move: Code) -> bool:
        """Make a move if it is legal, and assess the columns that it changes."""
        if move == DEAL_CODE:
            is_made = make_move(self.form, table, move)
            _assess_all(self, table)
            return is_made
        card, source, target = unpack_move(move)
        if self.form.columns < COLUMNS:  # In one deck, a card moves from wherever it lies.
            source = _column_of(self.form, table, card, source)
        place = place_to_lift(table, card, source, target)
        if place == NOWHERE:
            return False
        is_parting = self.weights.parting > 0 and place != run_start(table, source)
        table.spent += self.weights.move + self.weights.parting * is_parting
        _note_landing(self.weights, table, source, place, target)
        _note_leaving(self.weights, table, source, place)
        carry(table, source, place, target)
        if remove_run(table, target):
            assess(self.weights, table, target)
        return True

    def has_won(self, table: AssessedPiles) -> bool:
        return is_cleared(table)

    def table_key(self, table: AssessedPiles, is_exact: bool) -> int:
        """A hash of the columns and of the stock's size, by which a search knows a position again.

        Unless `is_exact`, it ignores the order of the columns that no stock card will land on: with
        3 cards in the stock, all but the first three.
        """
        key = height(table, STOCK)
        columns_told_apart = COLUMNS if is_exact else key
        for column in range(self.form.columns):
            key += mix(table.keys[column] + min(column, columns_told_apart))
        return key

    def group(self, table: AssessedPiles) -> int:
        """A hash of where each column's last break is. Most moves that keep it can be undone."""
        key = 0
        for column in range(self.form.columns):
            key = key * _GROUP_MULTIPLIER + table.settled[column]
        return mix(key)

    def disorder(self, table: AssessedPiles) -> int:
        """The sum of the columns' costs, and of the moves so far."""
        total = widened(table.spent)
        for column in range(self.form.columns):
            total += table.costs[column]
        return total

    def is_dead_end(self, table: AssessedPiles, notes: Struct) -> bool:
        return can_never_deal(self.form, table)

    def closing_move(self, table: AssessedPiles) -> Code:
        """The deal if it is legal, or else a move that fills a space for it, or `NO_MOVE`."""
        if can_deal(self.form, table):
            return DEAL_CODE
        return _best_filler(self, table) if height(table, STOCK) else NO_MOVE

    def cost_of_closing(self, table: AssessedPiles) -> int:
        """The disorder that the next deal would add, with the filling of any space before it."""
        cost = 0
        for column in range(min(self.form.columns, height(table, STOCK))):
            landing = card_at(table, end(table, STOCK) - 1 - column)
            if height(table, column):
                cost += _cost_of_landing(self.weights, table, landing, column)
            elif self.form.gaps:
                cost += cost_of_foot(self.weights, landing)
            else:  # A guess: some card fills the space, and the dealt one is a break on it.
                cost += self.weights.out_of_order + self.weights.first_breaks + self.weights.in_use
        return cost

    def is_last_stretch(self, table: AssessedPiles) -> bool:
        return not height(table, STOCK)


@helper
def _assess_all(rules: SuitRules, table: AssessedPiles) -> None:
    """Work out every column's notes afresh."""
    for column in range(rules.form.columns):
        assess(rules.weights, table, column)


@inlined
def _note_landing(
    weights: Weights, table: AssessedPiles, source: int, place: Place, target: int
) -> None:
    """Update the notes on `target` for the run that is about to come from `place`."""
    card, row = card_at(table, place), height(table, target)
    if row:
        table.costs[target] += weights.other_suit * (last_card(table, target) != card + 1)
    else:
        table.costs[target] = cost_of_foot(weights, card)
    for index in range(end(table, source) - place):
        table.keys[target] += key_of_card(card - index, row + index)


@inlined
def _note_leaving(weights: Weights, table: AssessedPiles, source: int, place: Place) -> None:
    """Update the notes on `source` for the run that is about to leave from `place`."""
    first, hidden = start(table, source), face_down(table, source)
    card, row = card_at(table, place), place - first
    table.costs[source] -= _gain_of_leaving(weights, table, source, place)
    for index in range(end(table, source) - place):
        table.keys[source] -= key_of_card(card - index, row + index)
    if row and row == table.settled[source]:  # The run lies on the last break.
        table.keys[source] -= KEY_OF_FACE_DOWN * (row == hidden)
        row -= 1
        # Go down to the break before it, which is now the last.
        while row > hidden and builds_on(
            card_at(table, first + row), card_at(table, first + row - 1)
        ):
            row -= 1
        table.breaks[source], table.settled[source] = table.breaks[source] - 1, row


@inlined
def _column_of(form: Form, table: AssessedPiles, card: Card, likely: int) -> int:
    """The column whose last run holds the card. `likely` is tried first.

    If none does, it gives some column from which `place_to_lift` will refuse the move.
    """
    if likely != NO_SOURCE and _may_lead_a_run(table, card, likely):
        return likely
    for column in range(form.columns):
        if _may_lead_a_run(table, card, column):
            return column
    return 0


@inlined
def _may_lead_a_run(table: AssessedPiles, card: Card, column: int) -> bool:
    """Whether the card lies where it would if the column's last run held it.

    In a column that ends in 7S, 9S must be third from the end. The card between is not checked.
    """
    if not height(table, column):
        return False
    place = end(table, column) - 1 - (card - last_card(table, column))
    return start(table, column) <= place < end(table, column) and card_at(table, place) == card


@inlined
def _gain_of_leaving(weights: Weights, table: AssessedPiles, source: int, place: Place) -> int:
    """By how much a column's disorder falls when the card at `place` leaves it."""
    card = card_at(table, place)
    if place == start(table, source):
        return cost_of_foot(weights, card)
    mended = cost_of_break(weights, max(table.breaks[source] - 1, 0))
    if place == first_face_up(table, source):
        return cost_of_hiding(weights, card) + mended
    under = card_at(table, place - 1)
    return cost_of_lying(weights, card, under) + mended * (not builds_on(card, under))


@inlined
def _cost_of_landing(weights: Weights, table: AssessedPiles, card: Card, target: int) -> int:
    """The disorder that a card adds by being dealt onto a column that has cards."""
    under = last_card(table, target)
    broken = cost_of_break(weights, table.breaks[target]) * (not builds_on(card, under))
    return cost_of_lying(weights, card, under) + broken


@inlined
def _offer_builds(
    rules: SuitRules,
    table: AssessedPiles,
    source: int,
    run: Place,
    leaving: int,
    targets: int,
    offers: Offers,
) -> None:
    """Offer the run that starts at the place `run`, or its lower part, to each parent.

    `leaving` is the gain of lifting the whole run, and `targets` the columns that end in a parent.
    """
    last, length = last_card(table, source), end(table, source) - run
    while targets:
        target = lowest(targets)
        targets = without_lowest(targets)
        under = last_card(table, target)
        moved = rank(under) - rank(last)  # how many cards
        card = last + moved - 1
        gain = leaving if moved == length else -rules.weights.parting
        if under != card + 1:
            gain -= rules.weights.other_suit
        elif rank(last) == ACE:
            target_run = run_start(table, target)
            if end(table, target) - target_run + moved == RUN_LENGTH:  # A whole suit goes home.
                gain += _gain_of_leaving(rules.weights, table, target, target_run)
        offer(offers, pack_move(card, source, target), gain)


@inlined
def _offer_spaces(
    rules: SuitRules,
    table: AssessedPiles,
    source: int,
    run: Place,
    leaving: int,
    spaces: int,
    offers: Offers,
) -> None:
    """Offer the run that starts at the place `run`, and each lower part of it, to the spaces.

    All are doubtful but moving the whole run, off another card, to the first space. `leaving` is
    the gain of lifting it.
    """
    first = lowest(spaces)
    if spaces and not height(table, STOCK):  # Only the stock tells one space from another.
        spaces = bit(first)
    while spaces:
        target = lowest(spaces)
        spaces = without_lowest(spaces)
        for place in range(run, end(table, source)):
            card, gain = card_at(table, place), DOUBTFUL
            if target == first and start(table, source) < place == run:
                gain = leaving - cost_of_foot(rules.weights, card)
            offer(offers, pack_move(card, source, target), gain)


@helper
def _best_filler(rules: SuitRules, table: AssessedPiles) -> Code:
    """The move into the first space that leaves the least disorder after the deal, or `NO_MOVE`.

    It moves a column's last run or, if that is the whole column, only its last card.
    """
    space, best, most = first_space(rules.form, table), NO_MOVE, DOUBTFUL
    for source in range(rules.form.columns):
        if height(table, source) < 2:  # Moving a lone card would only leave another space.
            continue
        place = run_start(table, source)
        if place == start(table, source):
            place = end(table, source) - 1
        card = card_at(table, place)
        gain = _gain_of_leaving(rules.weights, table, source, place)
        gain -= cost_of_foot(rules.weights, card)
        # The deal then lands on the moved run and on the card that it uncovers. Without the move,
        # it would land on the run where that lies now.
        gain -= _cost_of_covering(rules.weights, table, space, last_card(table, source))
        gain -= _cost_of_covering(rules.weights, table, source, card_at(table, place - 1))
        gain += _cost_of_covering(rules.weights, table, source, last_card(table, source))
        if gain > most:
            best, most = pack_move(card, source, space), gain
    return best


@inlined
def _cost_of_covering(weights: Weights, table: AssessedPiles, column: int, card: Card) -> int:
    """The disorder that the next deal would add to a column, if the column ended in `card`."""
    if column >= height(table, STOCK):
        return 0
    return cost_of_lying(weights, card_at(table, end(table, STOCK) - 1 - column), card)
