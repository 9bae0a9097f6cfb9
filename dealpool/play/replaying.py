"""The table after a player's moves, as the player sees it."""

from dataclasses import dataclass, field

from dealpool.games import DEFAULT_GAME, Game, parse_game
from dealpool.games.cards import KING, NAMES, SUITS, rank_of, suit_of
from dealpool.games.moves import format_move
from dealpool.games.table import Table

FACE_DOWN = "??"


@dataclass(frozen=True)
class Column:
    """One column of a `Position`."""

    down: int
    """How many cards lie face down."""
    up: list[str]
    """The face-up cards, bottom card first."""


@dataclass(frozen=True)
class Position:
    """A table, with nothing in it that the player cannot see."""

    columns: list[Column]
    stock: int
    """How many cards are still to be dealt."""
    foundations: dict[str, str | None] | None
    """Each suit's top card, in a game that has foundations."""
    completed: list[str]
    """The suit of each run or foundation that is finished."""
    moves: int
    won: bool
    legal_moves: list[str]
    waste: list[str] = field(default_factory=list)
    """Bottom card first."""
    cells: list[str] = field(default_factory=list)
    """The cards in free cells."""
    passes: int | None = None
    """How many more times the waste may be turned over, where that is limited."""
    rows: list[list[str | None]] = field(default_factory=list)
    """In the place of `columns`, in a game whose cards overlap in rows. Top row first, with None
    for a card that is gone and `??` for one that is face down."""
    stock_top: str | None = None
    """The stock's top card, in a game where it is face up."""
    removed: list[str] = field(default_factory=list)
    """The cards that are gone, in a game that removes them to a heap."""


def replay(cards: str, line: str = "", game: str = DEFAULT_GAME) -> Position:
    """Play a line from the start of a deal. Raises `IllegalMoveError` at its first illegal move."""
    rules = parse_game(game)
    start = rules.lay_out(rules.parse_deal(cards))
    moves = rules.read_line(start, line)
    return position_of(rules, rules.play_out(start, moves), len(moves))


def position_of(rules: Game, table: Table, moves: int) -> Position:
    won = rules.is_won(table)
    return Position(
        columns=[
            Column(down, [NAMES[card] for card in table.face_up(column)])
            for column, down in enumerate([] if rules.shape else table.hidden)
        ],
        stock=len(table.stock),
        foundations=_foundations(table) if rules.piles.foundations else None,
        completed=[] if rules.clears else _completed(table),
        moves=moves,
        won=won,
        legal_moves=[] if won else [format_move(move) for move in rules.legal_moves(table)],
        waste=[NAMES[card] for card in table.waste],
        cells=[NAMES[card] for card in table.cells],
        passes=table.passes,
        rows=rules.shape.in_rows(_card_in_each_place(table)) if rules.shape else [],
        stock_top=NAMES[table.stock[0]] if rules.piles.open_stock and table.stock else None,
        removed=[NAMES[card] for card in sorted(table.home)] if rules.piles.removed else [],
    )


def _card_in_each_place(table: Table) -> list[str | None]:
    places = zip(table.columns, table.hidden, strict=True)
    return [FACE_DOWN if down else NAMES[cards[0]] if cards else None for cards, down in places]


def _foundations(table: Table) -> dict[str, str | None]:
    tops = {SUITS[suit_of(card)]: NAMES[card] for card in table.foundation_tops()}
    return {suit: tops.get(suit) for suit in SUITS}


def _completed(table: Table) -> list[str]:
    gone = [card for card in table.home if rank_of(card) == KING]
    stayed = [cards[-1] for column, cards in enumerate(table.columns) if table.ends_in_run(column)]
    return [SUITS[suit_of(card)] for card in gone + stayed]
