"""The moves of every Spider, on a table of `Piles`.

A *run* is face-up cards in suit and in sequence, such as 9S 8S 7S. Only a run moves as one.
"""

from typing import NamedTuple

from dealpool.families.spider.rules import deals_into_spaces
from dealpool.games import Game
from dealpool.games.cards import ACE, RUN_LENGTH, Card
from dealpool.kernels.codes import DEAL_CODE, Code, unpack_move
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.piles import (
    HOME,
    NOWHERE,
    STOCK,
    Piles,
    Place,
    card_at,
    cards_in_columns,
    carry,
    end,
    first_face_up,
    height,
    last_card,
)


class Form(NamedTuple):
    """What compiled code needs to know of a game."""

    columns: int
    gaps: bool
    """Whether the stock may be dealt while a column is empty."""


def form_of(game: Game) -> Form:
    return Form(len(game.rules.columns.heights), deals_into_spaces(game))


@inlined
def rank(card: Card) -> int:
    """As `rank_of`, but faster: `card * 79 >> 10` is `card // 13` for every card."""
    return card - RUN_LENGTH * (card * 79 >> 10)


@inlined
def builds_on(card: Card, under: Card) -> bool:
    """Whether `under` is one rank higher than the card, in any suit."""
    return rank(under) == rank(card) + 1


@inlined
def follows(card: Card, under: Card) -> bool:
    """Whether a card on `under` continues its run, as 8S does on 9S."""
    return under == card + 1 and rank(under) != ACE


@helper
def run_start(table: Piles, column: int) -> Place:
    """The place at which a column's last run starts. For an empty column, that is its `end`."""
    place = end(table, column) - (height(table, column) > 0)
    first = first_face_up(table, column)
    while place > first and follows(card_at(table, place), card_at(table, place - 1)):
        place -= 1
    return place


@helper
def first_space(form: Form, table: Piles) -> int:
    """The leftmost empty column, or `NOWHERE`."""
    for column in range(form.columns):
        if not height(table, column):
            return column
    return NOWHERE


@helper
def can_deal(form: Form, table: Piles) -> bool:
    """Whether the stock has cards, and no empty column forbids dealing them."""
    return height(table, STOCK) > 0 and (form.gaps or first_space(form, table) == NOWHERE)


@inlined
def can_never_deal(form: Form, table: Piles) -> bool:
    """Whether the columns hold too few cards to fill them all, as they must be before a deal."""
    return not form.gaps and height(table, STOCK) > 0 and cards_in_columns(table) < form.columns


@helper
def make_move(form: Form, table: Piles, move: Code) -> bool:
    """Make a move if it is legal, and say whether it was. It must name its source."""
    if move == DEAL_CODE:
        return _deal(form, table)
    card, source, target = unpack_move(move)
    place = place_to_lift(table, card, source, target)
    if place == NOWHERE:
        return False
    carry(table, source, place, target)
    remove_run(table, target)
    return True


@inlined
def place_to_lift(table: Piles, card: Card, source: int, target: int) -> Place:
    """Where the card lies in `source`, or `NOWHERE` if it may not move to `target`."""
    if source == target or not height(table, source):
        return NOWHERE
    if height(table, target) and not builds_on(card, last_card(table, target)):
        return NOWHERE
    place = end(table, source) - 1 - (card - last_card(table, source))  # if it is in the last run
    return place if run_start(table, source) <= place < end(table, source) else NOWHERE


@helper
def _deal(form: Form, table: Piles) -> bool:
    """Deal a card to each column if that is legal, and say whether it was."""
    if not can_deal(form, table):
        return False
    for column in range(min(form.columns, height(table, STOCK))):
        carry(table, STOCK, end(table, STOCK) - 1, column)
        remove_run(table, column)
    return True


@helper
def remove_run(table: Piles, column: int) -> bool:
    """Send a run from king to ace home, if the column ends in one, and say whether it did.

    No second one can lie under it, as that would have left earlier.
    """
    if rank(last_card(table, column)) == ACE:
        place = run_start(table, column)
        if end(table, column) - place == RUN_LENGTH:
            carry(table, column, place, HOME)
            return True
    return False
