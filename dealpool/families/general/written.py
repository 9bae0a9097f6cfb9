"""Moves as a line has them: each names its card, and every deal and move home is a move."""

from typing import NamedTuple

from dealpool.families.general.form import (
    BY_CELLS,
    FOR_ANY,
    FOR_KINGS,
    Form,
    leaders_of,
    parents_of,
)
from dealpool.families.general.moves import may_deal
from dealpool.families.general.position import (
    CELLS,
    HOME,
    RESERVE,
    TALON,
    Step,
    Tableau,
    foundation_sets,
    is_finished,
    make_step,
    parts_of,
    rank,
    shifted,
    step_of,
)
from dealpool.families.general.search import key_of
from dealpool.games import moves
from dealpool.games.cards import KING, Card
from dealpool.kernels.bits import has, widened
from dealpool.kernels.codes import DEAL_CODE, Code, pack_move, unpack_move
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import (
    Place,
    card_at,
    end,
    first_face_up,
    height,
    last_card,
    pile_of,
)

_FOUNDATION, _CELL, _WASTE, _RESERVE = moves.FOUNDATION, moves.CELL, moves.WASTE, moves.RESERVE
_NOWHERE = -1


@inlined
def _as_written(pile: int) -> int:
    """A pile of a `Tableau`, as a written move numbers it. Columns keep their numbers."""
    if pile < CELLS:
        return pile
    return (
        _CELL
        if pile == CELLS
        else _RESERVE
        if pile == RESERVE
        else _WASTE
        if pile == TALON
        else _FOUNDATION
    )


@inlined
def _as_pile(written: int) -> int:
    """The pile of a `Tableau` that a written move's source or target stands for."""
    if written >= 0:
        return written
    return (
        CELLS
        if written == _CELL
        else RESERVE
        if written == _RESERVE
        else TALON
        if written == _WASTE
        else HOME
    )


@helper
def code_of(table: Tableau, step: Step) -> Code:
    """A step of this position, as it is written."""
    if step == DEAL_CODE:
        return DEAL_CODE
    place, target = parts_of(step)
    card = shifted(card_at(table, place), widened(table.lowest))
    return pack_move(card, _as_written(pile_of(table, place)), _as_written(target))


@helper
def legal_step(form: Form, table: Tableau, code: Code) -> Step:
    """The step that a card's written move is, or 0 if the rules refuse it."""
    card, source, target = unpack_move(code)
    card, source, target = shifted(card, -widened(table.lowest)), _as_pile(source), _as_pile(target)
    place = _place_to_lift(form, table, card, source)
    if place == _NOWHERE or source == target:
        return 0
    count = end(table, source) - place if source < CELLS else 1
    if target < CELLS:
        is_legal = _takes(form, table, target, card, count)
    elif target == CELLS:
        is_legal = count == 1 and source != HOME and height(table, CELLS) < form.cells
    else:
        is_legal = count == 1 and has(table.due, card)
    return step_of(place, target) * is_legal


@inlined
def _place_to_lift(form: Form, table: Tableau, card: Card, pile: int) -> Place:
    """The place of the last such card in a pile, if it can be lifted, and else `_NOWHERE`."""
    first, stop = first_face_up(table, pile), end(table, pile)
    if pile == TALON:
        stop = first + table.turned
    if pile == TALON or (pile == RESERVE and not form.is_reserve_open):
        first = max(first, stop - 1)
    # Only a foundation's top card can come back.
    if pile == HOME and not (form.come_back and has(foundation_sets(table)[2], card)):
        return _NOWHERE
    for place in range(stop - 1, first - 1, -1):
        if card_at(table, place) == card:
            return place
        if pile < CELLS and not has(
            leaders_of(form, card_at(table, place)), card_at(table, max(place - 1, 0))
        ):
            break
    return _NOWHERE


@inlined
def _takes(form: Form, table: Tableau, column: int, card: Card, count: int) -> bool:
    """Whether a column takes `count` cards, of which this is the first."""
    if form.carry == BY_CELLS and count > 1:
        # A run may have a card for each free cell and one more, doubled for each other space.
        room = form.cells - height(table, CELLS) + 1
        for other in range(table.columns * (form.spaces == FOR_ANY)):
            room <<= other != column and not height(table, other)
        if count > room:
            return False
    if height(table, column):
        return has(parents_of(form, card), last_card(table, column))
    return form.spaces == FOR_ANY or (form.spaces == FOR_KINGS and rank(card) == KING)


class WrittenRules(NamedTuple):
    """The rules move for move, as far as `remove_detours` needs them."""

    form: Form

    def try_move(self, table: Tableau, move: Code) -> bool:
        """Make a written move if it is legal, and say whether it was."""
        if move == DEAL_CODE:
            step = DEAL_CODE * may_deal(self.form, table)
        else:
            step = legal_step(self.form, table, move)
        if step:
            make_step(self.form, table, step)
        return step != 0

    def table_key(self, table: Tableau, is_exact: bool) -> int:
        """A hash of the position. It is always exact, since written moves name their columns."""
        return key_of(self.form, table, True, False)

    def has_won(self, table: Tableau) -> bool:
        return is_finished(self.form, table)
