"""From a board to a table, in a game such as Golf. `opening` is the table as it was dealt.

A position need not name the cards that are gone: Golf's waste below its top card, or the
pairs that Pyramid has removed. Any card that it leaves out is taken to be one, and goes `home`.
"""

from collections.abc import Iterator
from itertools import chain

from dealpool.formats.boards.board import Board, agree
from dealpool.games import Game
from dealpool.games.cards import UNSEEN, Card
from dealpool.games.table import Table


def arrange(game: Game, board: Board, opening: Table) -> Table:
    """The board's piles as a table. Which cards are face down follows from the rules."""
    stock, waste, home = board.stock, board.waste, board.removed
    if opening.waste and not waste and board.home:  # PySolFC's name for the waste is foundation.
        waste, board.home = board.home[-1:], []
    if opening.waste and not waste and len(stock) == len(opening.waste + opening.stock):
        waste, stock = stock[:1], stock[1:]
    if opening.waste:  # The waste is never turned over, so unknown cards within it do not matter.
        waste = [card for card in waste[:-1] if card != UNSEEN] + waste[-1:]
    table = Table(board.columns, [0] * len(board.columns), stock, home, waste, board.cells)
    table.passes = board.passes
    if game.shape and len(table.columns) == len(opening.columns):
        for place, over in enumerate(game.shape.over):
            is_covered = table.columns[place] and any(table.columns[other] for other in over)
            table.hidden[place] = opening.hidden[place] if is_covered else 0
    elif len(table.columns) == len(opening.columns):
        pairs = zip(table.columns, opening.hidden, strict=True)
        table.hidden = [min(down, len(cards[:-1])) for cards, down in pairs]
    if table.passes is None and len(stock) == len(opening.stock) and all(table.columns):
        table.passes = opening.passes
    return table


def faults_of_layout(game: Game, board: Board, table: Table, opening: Table) -> Iterator[str]:
    widths = game.shape and [*map(len, game.shape.rows)]
    if board.rows and board.rows != widths:
        shown = board.rows if len(board.rows) <= len(opening.columns) else sum(board.rows)
        yield f"its rows have {shown} places, " + (
            f"not {widths}" if widths else "but the game has columns"
        )
    elif len(table.columns) != len(opening.columns):
        expected = "but the game has rows" if widths else f"not {len(opening.columns)}"
        yield f"it has {len(table.columns)} columns, {expected}"
    for number, (cards, dealt) in enumerate(zip(table.columns, opening.columns, strict=False), 1):
        if len(cards) > len(dealt):
            yield f"column {number} has {len(cards)} cards, but is dealt {len(dealt)}"
            break
    if board.home:
        yield "it has foundations, which the game has not"
    if board.reserve:
        yield "it has a reserve, which the game has not"
    if board.cells:
        yield "it has cells, which the game has not"
    left = len(table.stock) + (0 if opening.waste else len(table.waste))
    if left > len(opening.stock):
        pile = "the stock has" if opening.waste else "the stock and waste have"
        yield f"{pile} {left} cards, but the game deals {len(opening.stock)} to it"


def fill_from_deal(game: Game, table: Table, opening: Table) -> Iterator[str]:
    """Fill in the table's unknown cards, and yield each way in which it does not fit the deal."""
    for cards, dealt in zip(table.columns, opening.columns, strict=True):
        if not _fill(cards, dealt[: len(cards)]):
            yield "its layout was dealt other cards"
            break
    kept = [card for card in opening.stock if not (game.piles.removed and card in table.home)]
    is_whole = len(kept) == len(table.waste + table.stock)
    if UNSEEN in table.stock or opening.waste:
        if table.passes != opening.passes and not is_whole:
            yield "it does not say which cards of the stock were removed (list them after Removed:)"
        elif not _fill(table.stock, kept[len(kept) - len(table.stock) :]):
            yield "the stock is not what the deal leaves there"
    if game.piles.removed:
        fits = _fill(table.waste, kept[: len(table.waste)]) if is_whole else True
        known = [card for card in table.waste + table.stock if card != UNSEEN]
        if not fits or known != [card for card in kept if card in known]:
            yield "the stock or the waste is not what the deal leaves there"


def _fill(written: list[Card], dealt: list[Card]) -> bool:
    """Whether the cards agree where they are known. If so, they all become known."""
    if fits := agree(written, dealt):
        written[:] = dealt
    return fits


def put_away_the_rest(game: Game, table: Table) -> None:
    """Add to `home` the cards that the table leaves out: as `UNSEEN`, if any card is unknown."""
    cards = [*chain(*table.columns, table.stock, table.waste, table.home)]
    rest = [UNSEEN] * len(game.deck) if UNSEEN in cards else sorted({*game.deck} - {*cards})
    table.home += rest[: max(0, len(game.deck) - len(cards))]


def drop_cards_out_of_play(game: Game, table: Table, named: int, never_dealt: list[Card]) -> None:
    """Take from `home` as many cards as a short stock leaves over, which nobody has seen.

    Its first `named` cards were written, and stay. Of the others, any of `never_dealt` go first.
    """
    rest = sorted(table.home[named:], key=lambda card: card not in never_dealt)
    table.home[named:] = rest[game.rules.cards_left_over - game.rules.stock_size :]
