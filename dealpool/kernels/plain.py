"""The form in which a position reaches compiled code, before a game reads it into its own."""

from dealpool.games.cards import Card
from dealpool.kernels.cards import CardSet
from dealpool.kernels.records import Array, Grid, Int8, Struct, sized

MOST_CARDS = 104
MOST_COLUMNS = 52  # Each place of a picture is a column, and a picture may take a whole deck.


class PlainTable(Struct):
    """A position, as the referee's `Table` has it."""

    columns: int  # how many there are
    # How many cards each of these five holds.
    waste: int
    stock: int
    cells: int
    home: int
    reserve: int
    lowest: int  # the rank that the foundations start with
    passes: int  # how often the waste may still be turned over
    heights: Array[int] = sized(MOST_COLUMNS)  # how many cards each column has
    hidden: Array[int] = sized(MOST_COLUMNS)  # how many of those are face down
    # The columns, each from its bottom card; the waste, likewise; the stock, from its next card;
    # the cells; the cards at home; and the reserve, from its bottom card.
    cards: Array[Card] = sized(MOST_CARDS)


class FullDeal(Struct):
    """Every card of a position, hidden ones included. Players read it only to turn a card up.

    Each game has its own sizes, from `grading.players.deal_type`.
    """

    home: CardSet
    undealt: Int8  # how many cards the stock has left, which are its last ones
    heights: Array[Int8] = sized(0)  # how many cards each column has
    hidden: Array[Int8] = sized(0)  # how many of those are face down
    columns: Grid[Int8] = sized(0, 0)  # each column's cards, from its bottom card
    stock: Array[Int8] = sized(0)  # its cards, after any that starts on the waste
