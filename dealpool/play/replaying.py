"""The table after a player's moves, as the player sees it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from dealpool.blind.sight import hidden_in_reserve
from dealpool.formats.boards.dealing import places_of
from dealpool.games import DEFAULT_GAME, AnyGame, Game, parse_game
from dealpool.games.cards import KING, NAMES, RANKS, RUN_LENGTH, SUITS, Card, suit_of
from dealpool.games.moves import Line, format_line, format_move
from dealpool.games.refusals import RuleError
from dealpool.games.table import Table

FACE_DOWN = "??"


@dataclass(frozen=True)
class Column:
    """One column of a `Position`, or its reserve."""

    down: int
    """How many cards lie face down."""
    up: list[str]
    """The face-up cards, bottom card first."""


@dataclass(frozen=True)
class History:
    """How a `Position` came about. Hints need it, to remember cards and to keep to a plan."""

    cards: str
    """The deal, with `??` for each card that the player has not seen."""
    line: str
    """The moves so far."""


@dataclass(frozen=True)
class Position:
    """A table, with nothing in it that the player cannot see."""

    columns: list[Column]
    stock: int
    """How many cards are still to be dealt."""
    foundations: dict[str, str | None] | None
    """Each suit's highest card at home, in a game that has foundations."""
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
    reserve: Column | None = None
    foundation_tops: list[str | None] = field(default_factory=list)
    """The top card of every foundation: one for each letter of the rules' `suits`."""
    first_rank: str = "A"
    """The rank that the foundations start with, which is the lowest for every rule."""
    history: History | None = None


def replay(cards: str, line: str = "", game: AnyGame = DEFAULT_GAME) -> Position:
    """Play a line from the start of a deal. Raises `IllegalMoveError` at its first illegal move."""
    rules = parse_game(game)
    deal = rules.parse_deal(cards)
    return position_after(rules, deal, rules.read_line(rules.lay_out(deal), line))


def position_after(game: Game, deal: Sequence[Card], line: Line) -> Position:
    table = game.lay_out(deal)
    never_dealt, play = len(table.stock), game.referee.play
    for number, move in enumerate(line, start=1):
        try:
            play(table, move)
        except RuleError as rule:
            raise rule.at(number, format_move(move)) from None
        if len(table.stock) < never_dealt:
            never_dealt = len(table.stock)
    places = places_of(game)
    unseen = [
        *places.reserve[: hidden_in_reserve(game, table)],
        *places.stock[len(places.stock) - never_dealt + game.piles.open_stock :],
        *places.out_of_play,
    ]
    for column, down in zip(places.columns, table.hidden, strict=True):
        unseen += column[:down]
    seen = [NAMES[card] for card in deal]
    for place in unseen:
        seen[place] = FACE_DOWN
    return position_of(game, table, len(line), History(" ".join(seen), format_line(line)))


def position_of(rules: Game, table: Table, moves: int, history: History | None = None) -> Position:
    tops = _tops(rules, table) if rules.piles.foundations else []
    down = hidden_in_reserve(rules, table)
    reserve = Column(down, [NAMES[card] for card in table.reserve[down:]])
    won = rules.is_won(table)
    return Position(
        columns=[
            Column(down, [NAMES[card] for card in table.face_up(column)])
            for column, down in enumerate([] if rules.shape else table.hidden)
        ],
        stock=len(table.stock),
        foundations=_highest_of_each_suit(tops) if tops else None,
        completed=[] if rules.clears else _completed(rules, table),
        moves=moves,
        won=won,
        legal_moves=[] if won else [format_move(move) for move in rules.legal_moves(table)],
        waste=[NAMES[card] for card in table.waste],
        cells=[NAMES[card] for card in table.cells],
        passes=table.passes,
        rows=rules.shape.in_rows(_card_in_each_place(table)) if rules.shape else [],
        stock_top=NAMES[table.stock[0]] if rules.piles.open_stock and table.stock else None,
        removed=[NAMES[card] for card in sorted(table.home)] if rules.piles.removed else [],
        reserve=reserve if rules.rules.reserve.size else None,
        foundation_tops=tops,
        first_rank=RANKS[table.lowest],
        history=history,
    )


def _card_in_each_place(table: Table) -> list[str | None]:
    places = zip(table.columns, table.hidden, strict=True)
    return [FACE_DOWN if down else NAMES[cards[0]] if cards else None for cards, down in places]


def _tops(game: Game, table: Table) -> list[str | None]:
    """The top card of the foundation for each letter of `suits`: in a suit, the highest first."""
    of_suit: dict[str, list[str]] = {suit: [] for suit in SUITS}
    for card in sorted(table.foundation_tops(), key=lambda card: _height(table, card)):
        of_suit[NAMES[card][1]].append(NAMES[card])
    return [of_suit[suit].pop() if of_suit[suit] else None for suit in game.rules.suits]


def _highest_of_each_suit(tops: list[str | None]) -> dict[str, str | None]:
    return dict.fromkeys(SUITS) | {top[1]: top for top in reversed(tops) if top}


def _height(table: Table, card: Card) -> int:
    return (card - table.lowest) % RUN_LENGTH


def _completed(game: Game, table: Table) -> list[str]:
    highest = (table.lowest + KING) % RUN_LENGTH
    last = [card for card in table.home if card % RUN_LENGTH == highest]
    if game.rules.foundations.take == "none":
        last = [cards[-1] for at, cards in enumerate(table.columns) if table.ends_in_run(at)]
    return [SUITS[suit_of(card)] for card in last]
