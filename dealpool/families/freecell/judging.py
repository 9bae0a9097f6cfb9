"""Which moves FreeCell offers, and how promising positions and moves look.

The solver and the simulated players count the same things, each with weights of their own.

A *run* is cards that each lie on a parent, such as 9S 8H 7C. A card on a parent is *joined*, and
any other is *loose*. A position's *room* is its free cells and spaces together. A move's *gain* is
how good it looks: roughly, by how much it lowers the disorder.
"""

from typing import NamedTuple

from dealpool.families.freecell.position import (
    FLOOR,
    Position,
    card_under,
    column_of,
    last_card,
    last_cards,
    longest_run,
    safe_to_send_home,
)
from dealpool.families.freecell.rules import COLUMNS
from dealpool.games.cards import KING, RUN_LENGTH, Card
from dealpool.games.moves import CELL, FOUNDATION
from dealpool.kernels.bits import bit, has, lowest, popcount, without_lowest
from dealpool.kernels.cards import (
    ALL_CARDS,
    CardSet,
    children,
    due_home,
    higher_in_suit,
    higher_than_any,
    parents,
)
from dealpool.kernels.codes import move_code
from dealpool.kernels.jit import helper, inlined
from dealpool.search.rules import Offers, offer

_SEVEN = KING // 2  # the middle rank


class Weights(NamedTuple):
    """What each of these adds to the disorder, and then what else makes a move look good."""

    card: int  # that is not at home
    loose: int  # a card that does not lie on a parent
    blocker: int  # a card that lies anywhere above a lower one
    loose_blocker: int  # more, if it is loose too
    suit_blocker: int  # more, if the lower one is of its suit
    cover: int  # for each card above one that is due at home
    cell: int  # in use
    column: int  # in use
    crowding: int  # for having no room; it is halved by each free cell and each space
    # A move is the better if it ...
    frees_for_home: int  # uncovers a card that is due at home
    frees_a_child: int  # uncovers a card that has a parent to go to
    frees_a_parent: int  # uncovers a card that a card in a cell or at an end can come to
    digs: int  # leaves a column, for each card there that is due at home
    founds: int  # goes into a space, for each rank that its card is above a seven


@helper
def disorder_of(table: Position, weights: Weights) -> int:
    """A guess at how far the win is: the weighted count of all that is out of place."""
    due = due_home(table.home)
    covers = 0  # how many cards lie above each card that is due, in all
    for column in range(COLUMNS):
        card = last_card(table, column)
        covered = table.columns[column] & due & ~bit(card)
        while covered:
            covers += popcount(covered)
            card = card_under(table, card)
            covered &= ~bit(card)
    return (
        weights.card * popcount(ALL_CARDS & ~table.home)
        + weights.loose * popcount(ALL_CARDS & ~table.home & ~table.joined)
        + _blocking(table, weights, ALL_CARDS)
        + weights.cover * covers
        + weights.cell * popcount(table.cells)
        + weights.column * (COLUMNS - popcount(table.spaces))
        + (weights.crowding >> _room(table))
    )


@helper
def offer_moves_of(table: Position, weights: Weights, offers: Offers) -> None:
    """Offer each legal move that does more than swap columns, or just one safe move home."""
    ends = last_cards(table)
    ready = (ends | table.cells) & due_home(table.home)
    safe = safe_to_send_home(table.home, ready) if ready else 0
    if safe:
        offer(offers, move_code(lowest(safe), FOUNDATION), weights.card + weights.loose)
        return
    survey = _Survey(ends, ready, children(ends), parents(ends | table.cells))
    for column in range(COLUMNS):
        if table.columns[column]:
            _offer_from_column(table, weights, survey, column, offers)
    cells = table.cells
    while cells:
        card = lowest(cells)
        cells = without_lowest(cells)
        gain = weights.cell + weights.loose
        _offer_targets(table, weights, survey, card, bit(card), gain, _room(table) + 1, offers)


class _Survey(NamedTuple):
    """Sets of cards that are the same for all moves of a position."""

    ends: CardSet  # the columns' last cards
    ready: CardSet  # those of the ends and the cells that can go home
    wanted: CardSet  # the children of the ends
    wanted_as_parents: CardSet  # the parents of the ends, and of the cards in cells


@inlined
def _offer_from_column(
    table: Position, weights: Weights, survey: _Survey, column: int, offers: Offers
) -> None:
    """Offer the moves of each run that ends the column and is short enough to move."""
    card, run = last_card(table, column), 0
    for length in range(1, longest_run(table, False) + 1):
        run |= bit(card)
        under = card_under(table, card)
        fits_a_cell = length == 1 and table.free_cells > 0
        if fits_a_cell or table.spaces or has(survey.wanted | survey.ready, card):
            gain = _gain_of_leaving(table, weights, survey, card, run, column)
            room = _room(table) + (under == FLOOR)
            _offer_targets(table, weights, survey, card, run, gain, room, offers)
            if fits_a_cell:
                cost = weights.cell + weights.loose + _crowding(table, weights, room - 1)
                offer(offers, move_code(card, CELL), gain - cost)
        if not has(table.joined, card):
            return
        card = under


@inlined
def _gain_of_leaving(
    table: Position, weights: Weights, survey: _Survey, card: Card, run: CardSet, column: int
) -> int:
    """The gain of lifting the set `run`, which starts at `card`, before it is put down again."""
    under, due = card_under(table, card), due_home(table.home)
    is_loose = not has(table.joined, card)
    covered = popcount(table.columns[column] & ~run & due)
    return (
        _blocking(table, weights, run)
        + weights.loose * is_loose
        + (weights.cover * popcount(run) + weights.digs) * covered
        + weights.column * (under == FLOOR)
        + weights.frees_for_home * has(due, under)
        + weights.frees_a_child * (has(survey.wanted, under) & is_loose)
        + weights.frees_a_parent * (has(survey.wanted_as_parents, under) & is_loose)
    )


@inlined
def _offer_targets(
    table: Position,
    weights: Weights,
    survey: _Survey,
    card: Card,
    run: CardSet,
    gain: int,
    room: int,
    offers: Offers,
) -> None:
    """Offer the moves of `run`, which starts at `card`: home, onto each parent, and to a space.

    `gain` is what lifting it has gained, and `room` is how many cells and spaces are then free.
    """
    if has(survey.ready, card):
        cost = _crowding(table, weights, room) - weights.card
        offer(offers, move_code(card, FOUNDATION), gain - cost)
    hosts = parents(bit(card)) & survey.ends if has(survey.wanted, card) else 0
    while hosts:
        target = column_of(table, lowest(hosts))
        hosts = without_lowest(hosts)
        cost = _crowding(table, weights, room) + _cost_of_landing(table, weights, run, target)
        offer(offers, move_code(card, target), gain - cost)
    if not table.spaces or popcount(run) > longest_run(table, True):
        return
    # Moving a whole column to a space would only swap two columns.
    if has(table.cells, card) or card_under(table, card) != FLOOR:
        cost = weights.column + weights.loose + _crowding(table, weights, room - 1)
        gain += weights.founds * (card % RUN_LENGTH - _SEVEN)
        offer(offers, move_code(card, lowest(table.spaces)), gain - cost)


@inlined
def _cost_of_landing(table: Position, weights: Weights, run: CardSet, target: int) -> int:
    """The disorder that a run adds by burying the cards of the column `target`."""
    beneath = table.columns[target]
    return (
        weights.blocker * popcount(run & higher_than_any(beneath))
        + weights.suit_blocker * popcount(run & higher_in_suit(beneath))
        + weights.cover * popcount(run) * popcount(beneath & due_home(table.home))
    )


@inlined
def _blocking(table: Position, weights: Weights, cards: CardSet) -> int:
    """The disorder that these cards add by lying above lower ones."""
    return (
        weights.blocker * popcount(cards & table.blockers)
        + weights.loose_blocker * popcount(cards & table.blockers & ~table.joined)
        + weights.suit_blocker * popcount(cards & table.suit_blockers)
    )


@inlined
def _room(table: Position) -> int:
    """How many free cells and spaces there are together."""
    return table.free_cells + popcount(table.spaces)


@inlined
def _crowding(table: Position, weights: Weights, room: int) -> int:
    """How much the disorder rises if the table is left with `room` free cells and spaces."""
    return (weights.crowding >> room) - (weights.crowding >> _room(table))
