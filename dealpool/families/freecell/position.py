"""A FreeCell position as kernels hold it, and its moves.

Each card knows only what it lies on, so a run of any length moves in one step, and the hash of
those links is the same whatever the order of the columns and the cells.

A *run* is cards that each lie on a parent, such as 9S 8H 7C.
"""

from dealpool.families.freecell.rules import COLUMNS
from dealpool.games.cards import Card
from dealpool.games.moves import CELL, FOUNDATION
from dealpool.kernels.bits import bit, has, mix, popcount, unsigned, widened
from dealpool.kernels.cards import (
    ALL_CARDS,
    CARDS,
    CardSet,
    children,
    due_home,
    higher_in_suit,
    higher_than_any,
    parents,
)
from dealpool.kernels.codes import Code, card_of, target_of
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.plain import PlainTable
from dealpool.kernels.records import Array, Int8, Struct, UInt8, sized

FLOOR, _IN_A_CELL = CARDS, CARDS + 1
"""Stand-ins for a card. A column's first card lies on `FLOOR`, and an empty column ends in it."""
_LINK_BITS = 6


class Position(Struct):
    """A position, with the sets of cards by which it is judged."""

    key: int  # its hash: the XOR of each card's `_link`
    home: CardSet
    cells: CardSet  # the cards in the cells
    joined: CardSet  # those that lie on a parent; any other is *loose*
    blockers: CardSet  # those that lie anywhere above a lower card
    suit_blockers: CardSet  # those that lie above a lower card of their own suit
    columns: Array[CardSet] = sized(COLUMNS)  # each column's cards
    last: Array[UInt8] = sized(COLUMNS)  # each column's last card, or `FLOOR`
    under: Array[UInt8] = sized(CARDS)  # the card that each one in a column lies on, or `FLOOR`
    spaces: UInt8  # a bit for each empty column
    free_cells: Int8  # how many cells are empty


@helper
def clear_table(table: Position, columns: int, cells: int) -> None:
    """Empty the table. Every card counts as at home until `add_card` lays it out."""
    table.key = table.cells = table.joined = table.blockers = table.suit_blockers = 0
    table.home, table.spaces, table.free_cells = ALL_CARDS, bit(columns) - 1, cells
    for column in range(COLUMNS):
        table.columns[column], table.last[column] = 0, FLOOR


@helper
def add_card(table: Position, card: Card, target: int) -> None:
    """Put a card in a `CELL` or at the end of a column, whatever the rules say."""
    table.home ^= bit(card)
    if target == CELL:
        _put_in_a_cell(table, card)
    else:
        _put_down(table, card, bit(card), card, target)


@helper
def read_position(position: Position, table: PlainTable, cells: int) -> None:
    """Fill `position` from the call's table, in a game with so many cells."""
    clear_table(position, table.columns, cells)
    place = 0
    for column in range(table.columns):
        for _ in range(table.heights[column]):
            add_card(position, table.cards[place], column)
            place += 1
    for index in range(table.cells):
        add_card(position, table.cards[place + index], CELL)


@inlined
def last_card(table: Position, column: int) -> Card:
    """A column's last card, or `FLOOR` if it is empty."""
    return widened(table.last[unsigned(column)])


@inlined
def card_under(table: Position, card: Card) -> Card:
    """The card that a card in a column lies on, or `FLOOR`."""
    return widened(table.under[unsigned(card)])


@inlined
def last_cards(table: Position) -> CardSet:
    """The cards that end a column."""
    cards = 0
    for column in range(COLUMNS):
        cards |= bit(last_card(table, column))
    return cards & ALL_CARDS  # without `FLOOR`


@inlined
def column_of(table: Position, card: Card) -> int:
    """The column that holds a card. The card must not be at home or in a cell."""
    found = 0
    for column in range(1, COLUMNS):
        found += column * has(table.columns[column], card)
    return found


@inlined
def longest_run(table: Position, to_a_space: bool) -> int:
    """How many cards can move at once. A space that is the target cannot help to move them."""
    by_cells = table.free_cells + 1
    return by_cells << popcount(table.spaces) >> to_a_space  # Each space doubles it.


@inlined
def safe_to_send_home(home: CardSet, ready: CardSet) -> CardSet:
    """Those cards of the set `ready`, all due at home, that no other will need to lie on.

    A child that could go home itself needs no parent, unless its own child needs it.
    """
    waiting = ALL_CARDS & ~home & ~due_home(home)
    may_need_a_parent = waiting | parents(waiting) & ~home
    return ready & ~parents(may_need_a_parent)


@helper
def make_move(table: Position, move: Code) -> bool:
    """Make a move if it is legal, and say whether it was."""
    card, target = card_of(move), target_of(move)
    if has(table.home, card) or not _takes(table, card, target):
        return False
    run, last = bit(card), card
    if has(table.cells, card):
        if target == CELL:
            return False
        table.cells ^= run
        table.free_cells += 1
        table.key ^= _link(card, _IN_A_CELL)
    else:
        source = column_of(table, card)
        run, last = _run_from(table, card, source), last_card(table, source)
        most = 1 if target < 0 else longest_run(table, has(table.spaces, target))  # < 0: no column
        if not 0 < popcount(run) <= most:
            return False
        _lift(table, card, run, source)
    if target == FOUNDATION:
        table.home |= run
    elif target == CELL:
        _put_in_a_cell(table, card)
    else:
        _put_down(table, card, run, last, target)
    return True


@inlined
def _takes(table: Position, card: Card, target: int) -> bool:
    """Whether `target`, which is a column, `FOUNDATION` or `CELL`, would accept the card."""
    if target == FOUNDATION:
        return has(due_home(table.home), card)
    if target == CELL:
        return bool(table.free_cells)
    if has(table.spaces, target):
        return True
    return has(children(bit(last_card(table, target)) & ALL_CARDS), card)


@inlined
def _run_from(table: Position, card: Card, column: int) -> CardSet:
    """The set of the card and those on it, or 0 if they are not a run."""
    above = last_card(table, column)
    run = bit(above)
    while above != card:
        if not has(table.joined, above):
            return 0
        above = card_under(table, above)
        run |= bit(above)
    return run


@inlined
def _lift(table: Position, card: Card, run: CardSet, column: int) -> None:
    """Take the set `run`, which starts at `card`, off the end of a column."""
    under = table.last[column] = card_under(table, card)
    table.key ^= _link(card, under)
    table.columns[column] ^= run
    table.spaces |= (under == FLOOR) << column
    table.joined &= ~bit(card)
    table.blockers &= ~run
    table.suit_blockers &= ~run


@inlined
def _put_down(table: Position, card: Card, run: CardSet, last: Card, column: int) -> None:
    """Put the set `run`, which goes from `card` to `last`, at the end of a column."""
    under = table.under[card] = last_card(table, column)
    table.key ^= _link(card, under)
    table.joined |= children(bit(under) & ALL_CARDS) & bit(card)
    table.blockers |= run & higher_than_any(table.columns[column])
    table.suit_blockers |= run & higher_in_suit(table.columns[column])
    table.columns[column] |= run
    table.last[column] = last
    table.spaces &= ~bit(column)


@inlined
def _put_in_a_cell(table: Position, card: Card) -> None:
    """Put a card, which has been lifted already, in a free cell."""
    table.key ^= _link(card, _IN_A_CELL)
    table.cells |= bit(card)
    table.free_cells -= 1


@inlined
def _link(card: Card, under: Card) -> int:
    """A hash of one card lying on another. A position's key is the XOR of these."""
    return mix(card << _LINK_BITS | under)
