"""What a caller asks about: a deal or a position, and the moves made from it."""

from collections import Counter
from contextlib import suppress
from dataclasses import asdict, dataclass
from itertools import chain
from typing import NamedTuple

from dealpool.errors import IllegalMoveError, InputError
from dealpool.formats import fields
from dealpool.formats.boards import fitting
from dealpool.formats.boards.board import Board, agree
from dealpool.formats.boards.records import read_board
from dealpool.formats.boards.shapes import parse_layout
from dealpool.formats.boards.stocks import parse_stock
from dealpool.formats.positions import Written, read_deal, read_position
from dealpool.games import AnyGame, Game, parse_game
from dealpool.games.cards import UNSEEN, Card
from dealpool.games.moves import Line, parse_line
from dealpool.games.table import Table
from dealpool.play.replaying import Position, position_after

AnyPosition = Position | Written


class Past(NamedTuple):
    """An opening, and the moves that were made from it."""

    opening: Table
    moves: Line


@dataclass(frozen=True)
class Question:
    game: Game
    start: Table
    """Where the moves begin. It may hold `UNSEEN` cards."""
    moves: Line
    deal: tuple[Card, ...] | None
    """The cards in dealing order, if the caller gave them."""
    past: Past | None = None
    """How `start` came about, if it was given as a record of ours."""
    remembered: tuple[Card, ...] = ()
    """Failing that: the stock as far as the player says that they know it."""

    def whole(self) -> Past:
        """The earliest table that is known, and every move since."""
        opening, earlier = self.past or Past(self.start, ())
        return Past(opening, earlier + self.moves)

    def table(self) -> Table:
        """The table after the moves. Raises `IllegalMoveError` at the first illegal one."""
        return self.game.play_out(self.start.copy(), self.moves)


def ask(
    cards: str | None,
    line: str,
    game: AnyGame,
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
    if row.board is None:
        dealt = fields.cards_of(row, named)
        if deal not in (None, dealt):
            raise InputError("This cannot be a position of this deal: it was dealt other cards.")
        start = named.lay_out(dealt)
        return Question(named, start, named.read_line(start, line), deal)
    if past := _retraced(named, row.board, deal):
        start = named.play_out(past.opening.copy(), past.moves)
        return Question(named, start, named.read_line(start, line), deal, past)
    start = fitting.fit(named, row.board, deal)
    remembered = _remembered(named, row.board, start)
    return Question(named, start, named.read_line(start, line), deal, None, remembered)


def _retraced(game: Game, board: Board, deal: tuple[Card, ...] | None) -> Past | None:
    """A record's history, if that leads to just this record. One that was edited has none."""
    if board.history is None:
        return None
    seen, text = board.history
    unseen = (Counter(game.deck) - Counter(seen)).elements()
    cards = deal or [next(unseen, card) if card == UNSEEN else card for card in seen]
    if agree(seen, cards) and tuple(sorted(cards)) == game.deck:
        with suppress(InputError, IllegalMoveError):
            moves = parse_line(text)
            if read_board(asdict(position_after(game, cards, moves))) == board:
                return Past(game.lay_out(deal or seen), moves)
    return None


def _remembered(game: Game, board: Board, start: Table) -> tuple[Card, ...]:
    """In a position with any `??`, such as `Stock: 7H ?? ??`, the stock's named cards were seen.

    One that names every card may just be a full deal.
    """
    if not (game.piles.waste and UNSEEN in chain(*board.columns, board.stock, board.reserve)):
        return ()
    written = board.stock[len(board.stock) - len(start.stock) :]
    return tuple(w if w == UNSEEN else card for w, card in zip(written, start.stock, strict=True))
