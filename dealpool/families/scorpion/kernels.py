"""Setting out positions for the search: one table, or many deals in one call."""

import numpy as np
from numpy.typing import NDArray

from dealpool.families.scorpion.lines import MOST_MOVES, remove_detours
from dealpool.families.scorpion.natural import make_natural
from dealpool.families.scorpion.position import add_card, add_to_stock, clear_table
from dealpool.families.scorpion.search import begin_search, search_until, steps_taken
from dealpool.games.scorpion import COLUMNS, ROWS, STOCK_SIZE
from dealpool.kernels.bits import bit
from dealpool.kernels.codes import Codes
from dealpool.kernels.jit import helper, kernel
from dealpool.kernels.records import Record
from dealpool.search.outcome import WON

Bytes = NDArray[np.uint8]


@kernel
def set_out(workspace: Record, cards: Bytes, heights: Bytes, hidden: Bytes) -> None:
    """Begin a search of the table with these cards, given column by column and then the stock."""
    position, place = workspace[0].start, 0
    clear_table(position, len(heights))
    for column in range(len(heights)):
        for row in range(heights[column]):
            add_card(position, cards[place], column)
            position.down |= bit(cards[place]) if row < hidden[column] else 0
            place += 1
    for index in range(len(cards) - place):
        add_to_stock(position, cards[place + index], index)
    begin_search(workspace[0])


@kernel
def tidy_line(workspace: Record) -> None:
    search = workspace[0]
    remove_detours(search.editor, search.start, search.line)


@kernel
def screen_decks(
    workspace: Record,
    decks: Bytes,
    hidden: Bytes,
    steps: int,
    verdicts: Bytes,
    lengths: Codes,
    codes: Codes,
) -> tuple[int, int]:
    """Search each deal for about so many steps, writing the lines of wins one after another.

    Stops early once as many steps are spent in all, or `codes` may have no room for another line.
    Returns how many deals and how many codes are done.
    """
    search = workspace[0]
    deals = written = spent = 0
    while deals < len(decks) and spent < steps and written + MOST_MOVES <= len(codes):
        _lay_out(search.start, decks[deals], hidden)
        begin_search(search)
        verdicts[deals] = search_until(workspace, steps)
        if verdicts[deals] == WON:
            lengths[deals] = search.line.length
            for index in range(search.line.length):
                codes[written + index] = search.line.codes[index]
            written += search.line.length
        spent += steps_taken(search)
        deals += 1
    return deals, written


@helper
def _lay_out(position: Record, deck: Bytes, hidden: Bytes) -> None:
    clear_table(position, len(hidden))
    for column in range(COLUMNS):
        for row in range(ROWS):
            card = deck[row * COLUMNS + column]
            add_card(position, card, column)
            position.down |= bit(card) if row < hidden[column] else 0
    for index in range(STOCK_SIZE):
        add_to_stock(position, deck[ROWS * COLUMNS + index], index)


@kernel
def naturalise(workspace: Record) -> None:
    make_natural(workspace[0])


@kernel
def naturalise_deal(workspace: Record, deck: Bytes, hidden: Bytes, codes: Codes) -> None:
    """`naturalise` a line of `screen_decks`."""
    search = workspace[0]
    _lay_out(search.start, deck, hidden)
    search.line.length = len(codes)
    for index in range(len(codes)):
        search.line.codes[index] = codes[index]
    make_natural(search)
