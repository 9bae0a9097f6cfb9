"""A position as kernels hold it, and the rules of play on it.

A card's *parent* is the next higher card of its suit, `card + 1`, its *child* is the next lower,
and its *cover* is the card that lies on it. A card *joins* its parent, or *parks* in a space. It is
*loose* until it lies where it will end: on its face-up parent or, for a king, at a column's bottom.
"""

from typing import NamedTuple

import numpy as np

from dealpool.families.scorpion.rules import COLUMNS, STOCK_SIZE, deals_when_stuck, is_wasp
from dealpool.games import Game
from dealpool.games.cards import Card
from dealpool.kernels.bits import bit, has, lowest, mix
from dealpool.kernels.cards import ACES, ALL_CARDS, CARDS, KINGS, SUIT, CardSet
from dealpool.kernels.codes import DEAL_CODE, Code, card_of, target_of
from dealpool.kernels.jit import helper, inlined
from dealpool.kernels.plain import PlainTable
from dealpool.kernels.records import Array, Struct, UInt8, sized

# Stand-ins for a card, in `under`, `cover` and `top`.
TABLE = CARDS  # what a column's first card lies on, and the top of a space
NOTHING = CARDS + 1  # what covers a column's last card, and lies under a card in no column

STOCK_COLUMNS = (1 << STOCK_SIZE) - 1  # the set of columns that the stock lands on
_CARDS_IN_WHOLE_WORDS = 56  # 52 rounded up, so that `position_key` can read 8 at a time


class Position(Struct):
    """A position of Scorpion or Wasp, with its house rules.

    A card's *parent* is the next higher of its suit, `card + 1`. It *joins* that parent by moving
    onto it, or *parks* by moving to an empty column.
    """

    columns: Array[CardSet] = sized(COLUMNS)  # the cards in each
    spaces: int  # a bit for each empty column
    in_play: CardSet  # the cards that have not gone home, the stock's included
    undealt: CardSet  # the stock
    down: CardSet  # face down
    loose: CardSet  # not on their face-up parents or, if kings, at the bottom of a column
    bottoms: CardSet  # the cards that start a column
    under: Array[UInt8] = sized(_CARDS_IN_WHOLE_WORDS)  # what each card lies on, or `TABLE`
    cover: Array[UInt8] = sized(NOTHING + 1)  # what lies on each card, or `NOTHING`
    top: Array[UInt8] = sized(COLUMNS)  # each column's last card, or `TABLE`
    stock: Array[UInt8] = sized(STOCK_SIZE)  # the card that each of the first columns will get
    any_card_to_space: bool  # as in Wasp
    deal_only_when_stuck: bool
    runs_stay: bool  # A finished suit is not removed.


class HouseRules(NamedTuple):
    """What compiled code needs to know of a game. Which cards start face down is in its table."""

    any_card_to_space: bool
    deal_only_when_stuck: bool
    runs_stay: bool


def house_rules(game: Game) -> HouseRules:
    return HouseRules(is_wasp(game), deals_when_stuck(game), not game.removes_runs)


@helper
def read_position(position: Position, table: PlainTable, rules: HouseRules) -> None:
    """Fill `position` from the call's table."""
    position.any_card_to_space, position.deal_only_when_stuck, position.runs_stay = rules
    clear_table(position, table.columns)
    place = 0
    for column in range(table.columns):
        for row in range(table.heights[column]):
            add_card(position, table.cards[place], column)
            position.down |= (row < table.hidden[column]) << table.cards[place]
            place += 1
    for index in range(table.stock):
        add_to_stock(position, table.cards[place + index], index)


@helper
def clear_table(position: Position, width: int) -> None:
    """Make the position `width` empty columns, with no stock. Its house rules stay as they are."""
    position.spaces = bit(width) - 1
    position.in_play = position.undealt = position.down = position.loose = position.bottoms = 0
    for column in range(COLUMNS):
        position.columns[column] = 0
        position.top[column] = TABLE
    for card in range(CARDS):
        position.under[card] = position.cover[card] = NOTHING


@inlined
def add_card(position: Position, card: Card, column: int) -> None:
    """Put a new card at the end of a column, whatever the rules say."""
    _lay(position, card, column)
    position.top[column] = card
    position.columns[column] |= bit(card)
    position.in_play |= bit(card)


@inlined
def add_to_stock(position: Position, card: Card, place: int) -> None:
    """Make a new card the one that will be dealt to the column `place`."""
    position.stock[place] = card
    position.undealt |= bit(card)
    position.in_play |= bit(card)
    position.loose |= bit(card)


@inlined
def is_won(position: Position) -> bool:
    return not position.loose


@inlined
def column_of(position: Position, card: Card) -> int:
    """The column that holds a card. It is worked out with no branch."""
    found = 0
    for column in range(1, COLUMNS):
        found += column * has(position.columns[column], card)
    return found


@inlined
def tops(position: Position) -> CardSet:
    """The set of the columns' last cards."""
    cards = 0
    for column in range(COLUMNS):
        cards |= bit(position.top[column])
    return cards & ALL_CARDS


@inlined
def face_up(position: Position) -> CardSet:
    """The cards that show in the columns."""
    return position.in_play & ~position.undealt & ~position.down


@inlined
def may_park(position: Position) -> CardSet:
    """The set of cards that the rules ever let into a space: all in Wasp, and else the kings."""
    return ALL_CARDS if position.any_card_to_space else KINGS


@helper
def can_join(position: Position) -> CardSet:
    """The set of face-up cards whose parent ends another column."""
    cards = 0
    for column in range(COLUMNS):
        child_of_top = (bit(position.top[column]) & ALL_CARDS & ~ACES) >> 1
        cards |= child_of_top & ~position.columns[column]
    return cards & face_up(position)


@inlined
def can_park(position: Position) -> CardSet:
    """The set of cards that may move to a space now."""
    return face_up(position) & may_park(position) if position.spaces else 0


@helper
def can_deal(position: Position) -> bool:
    """Whether the deal is legal. `-stuck` allows no move left but a whole column's to a space."""
    if not position.undealt:
        return False
    if not position.deal_only_when_stuck:
        return True
    movers = can_join(position) | can_park(position) & ~position.bottoms
    return not movers


@helper
def play(position: Position, code: Code) -> None:
    """Make a legal move."""
    if code == DEAL_CODE:
        deal(position)
        return
    card, target = card_of(code), target_of(code)
    source, beneath = column_of(position, card), position.under[card]
    pile, member = bit(card), position.cover[card]
    while member != NOTHING:
        pile |= bit(member)
        member = position.cover[member]
    _lay(position, card, target)
    position.top[target] = position.top[source]
    position.columns[target] |= pile
    position.columns[source] &= ~pile
    _uncover(position, source, beneath)
    _remove_runs(position, source)
    _remove_runs(position, target)


@helper
def deal(position: Position) -> None:
    """Put the stock on the first three columns, and remove any suit that this finishes."""
    position.undealt = 0
    for column in range(STOCK_SIZE):
        add_card(position, position.stock[column], column)
        _remove_runs(position, column)


@helper
def position_key(position: Position) -> int:
    """A hash of the position. It ignores the order of the columns that no stock card will reach."""
    key = mix(position.down)
    for eight_cards in position.under.view(np.int64):  # type: ignore[attr-defined]
        key = mix(key ^ eight_cards)
    if position.undealt:
        for column in range(STOCK_SIZE):
            key = mix(key ^ position.columns[column])
    return key


@inlined
def _lay(position: Position, card: Card, column: int) -> None:
    """Link a card to whatever ends a column, and note whether it is loose there."""
    beneath = position.top[column]
    position.under[card] = beneath
    position.cover[beneath] = card
    position.spaces &= ~bit(column)
    position.bottoms = position.bottoms & ~bit(card) | (beneath == TABLE) << card
    is_settled = beneath == (TABLE if has(KINGS, card) else card + 1)
    is_loose = not is_settled or has(position.down, beneath)
    position.loose = position.loose & ~bit(card) | is_loose << card


@inlined
def _uncover(position: Position, column: int, card: Card) -> None:
    """Make `card` the last of its column, face up. With `TABLE`, the column becomes a space."""
    position.top[column] = card
    position.cover[card] = NOTHING
    position.down &= ~bit(card)
    position.spaces |= (card == TABLE) << column


@inlined
def _remove_runs(position: Position, column: int) -> None:
    """Remove each whole suit, king to ace, that ends the column, unless runs stay."""
    while not position.runs_stay and has(ACES, position.top[column]):
        run = SUIT << position.top[column]  # the ace and the twelve cards above it
        if run & position.loose & ~KINGS:
            return
        king = lowest(run & KINGS)
        _uncover(position, column, position.under[king])
        position.under[king] = NOTHING
        position.columns[column] &= ~run
        position.in_play &= ~run
        position.loose &= ~run
        position.bottoms &= ~run
