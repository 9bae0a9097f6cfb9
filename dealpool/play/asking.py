"""What a caller asks about: a deal or a position, and the moves made from it."""

from dataclasses import asdict, dataclass

from dealpool.errors import InputError
from dealpool.formats import fields
from dealpool.formats.boards import fitting
from dealpool.formats.boards.board import Board
from dealpool.formats.boards.shapes import parse_layout
from dealpool.formats.boards.stocks import parse_stock
from dealpool.formats.positions import Written, read_deal, read_position
from dealpool.games import Game, parse_game
from dealpool.games.cards import Card
from dealpool.games.moves import Line
from dealpool.games.table import Table
from dealpool.play.replaying import Position

AnyPosition = Position | Written


@dataclass(frozen=True)
class Question:
    game: Game
    start: Table
    """Where the moves begin. It may hold `UNSEEN` cards."""
    moves: Line
    deal: tuple[Card, ...] | None
    """The cards in dealing order, if the caller gave them."""

    def table(self) -> Table:
        """The table after the moves. Raises `IllegalMoveError` at the first illegal one."""
        return self.game.play_out(self.start.copy(), self.moves)


def ask(
    cards: str | None,
    line: str,
    game: str,
    position: AnyPosition | None,
    layout: str | None,
    stock: str | None = None,
) -> Question:
    """Read a caller's text. `line` is the moves, and `cards` fill in what a `position` hides."""
    rules, layout, stock = parse_game(game), parse_layout(layout), parse_stock(stock)
    deal = None if cards is None else fields.cards_of(read_deal(cards, rules, layout, stock), rules)
    if position is None:
        if deal is None:
            raise InputError("Give a deal's cards, or a position.")
        start = rules.lay_out(deal)
        return Question(rules, start, rules.read_line(start, line), deal)
    written = asdict(position) if isinstance(position, Position) else position
    row = read_position(written, rules, layout, stock)
    named = fields.game_of(row, rules)
    if deal is not None and named != rules:
        raise InputError(f"The position is of {named.name}, but the deal is of {rules.name}.")
    board = row.board
    if board is None:
        opening = named.lay_out(fields.cards_of(row, named))
        board = Board(opening.columns, opening.hidden, opening.stock, opening.waste)
    start = fitting.fit(named, board, deal)
    return Question(named, start, named.read_line(start, line), deal)
