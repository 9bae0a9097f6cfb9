"""A deal or a position as a person sees it on the table.

Rows are lists of Rich's segments. Its `Text` takes five times as long, to wrap what never wraps.
"""

import textwrap
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import zip_longest

from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style

from dealpool import Deal, Position
from dealpool.deals.deal import dealt
from dealpool.games import Game
from dealpool.games.shape import Shape
from dealpool.play.replaying import FACE_DOWN, position_of
from dealpool_cli.output import can_print, counted

Row = list[Segment]

_SUIT_STYLES = {"C": "bold green", "D": "bold yellow", "H": "bold red", "S": "bold"}
_LEVEL_STYLES = {"easy": "green", "medium": "cyan", "hard": "yellow", "expert": "red"}
_GAP, _NO_CARD = Segment("  "), Segment("  ")
_SOLUTION_WIDTH = 78


def level_style(level: str | None) -> str:
    return _LEVEL_STYLES.get(level or "", "dim")


def draw(console: Console, deal: Deal, *, solution: bool) -> None:
    """Print a deal's heading and opening and, with `solution`, its winning lines."""
    game, cards = dealt(deal)
    rows = [_heading(deal), [], *_table(game, position_of(game, game.lay_out(cards), 0))]
    if solution:
        rows += _line(f"Solution in {counted(deal.moves, 'move')}", deal.solution)
    if solution and deal.par_solution:
        rows += _line(f"Par {deal.par}", deal.par_solution)
    _print(console, rows)


def draw_table(console: Console, game: Game, position: Position) -> None:
    _print(console, _table(game, position))


def _print(console: Console, rows: Iterable[Row]) -> None:
    end = Segment.line()
    console.print(Segments(segment for row in rows for segment in (*row, end)))


def _line(title: str, line: str) -> list[Row]:
    moves = textwrap.fill(line, _SOLUTION_WIDTH, break_on_hyphens=False)
    return [[], [_styled(f"{title}:", "bold")], [Segment(moves)]]


def _table(game: Game, position: Position) -> Iterator[Row]:
    back = _styled("░░" if can_print("░") else "##", "blue")
    for row in _rows(game.shape, position, back) if game.shape else _columns(position, back):
        while row and not row[-1].text.strip():
            row.pop()
        yield row and [_GAP, *row]
    if piles := [*_other_piles(game, position, back)]:
        yield []
    yield from ([_GAP, *pile] for pile in piles)


def _columns(position: Position, back: Segment) -> Iterator[Row]:
    """The rows of a game of columns, under their numbers. `back` is a face-down card."""
    columns = [[back] * column.down + [*map(_face, column.up)] for column in position.columns]
    numbers = [_styled(f"{number:>2}", "dim") for number in range(1, len(columns) + 1)]
    return (_joined(_GAP, row) for row in (numbers, *zip_longest(*columns, fillvalue=_NO_CARD)))


def _rows(shape: Shape, position: Position, back: Segment) -> Iterator[Row]:
    """The rows of a layout such as Pyramid's. An offset of 1 is a card's width."""
    for offsets, cards in zip(shape.rows, position.rows, strict=True):
        row: Row = []
        reached = 0
        for offset, card in zip(offsets, cards, strict=True):
            row += (
                Segment(_NO_CARD.text * (offset - reached)),
                back if card == FACE_DOWN else _face(card),
            )
            reached = offset + 1
        yield row


def _other_piles(game: Game, position: Position, back: Segment) -> Iterator[Row]:
    """A row for each pile besides the columns: stock, waste, reserve, cells and home."""
    if position.stock:
        top = _face(position.stock_top) if position.stock_top else back
        yield [top, Segment(f" stock: {counted(position.stock, 'card')}")]
    if game.piles.waste:
        yield _pile("waste", position.waste or [None])
    if position.passes is not None:
        yield [Segment(f"turns of the waste left: {position.passes}")]
    if reserve := position.reserve:
        under = Segment(f" on {reserve.down} face down" if reserve.down else "")
        yield [*_pile("reserve", reserve.up or [None]), under]
    if free := game.piles.cells:
        yield _pile("cells", [*position.cells, *[None] * free][:free])
    if position.foundations is not None:
        yield _pile("foundations", position.foundation_tops)
        if game.rules.foundations.start == "dealt":
            yield [Segment(f"first rank: {position.first_rank}")]
    elif position.completed:
        yield [Segment(f"finished runs: {' '.join(position.completed)}")]


def _pile(name: str, cards: Iterable[str | None]) -> Row:
    return [Segment(f"{name}: "), *_joined(Segment(" "), map(_face, cards))]


@cache
def _face(card: str | None) -> Segment:
    """A card's name in its suit's colour, or dashes for an empty place."""
    return _styled(card, _SUIT_STYLES[card[1]]) if card else _styled("--", "dim")


def _styled(text: str, style: str) -> Segment:
    return Segment(text, Style.parse(style))


def _joined(gap: Segment, parts: Iterable[Segment]) -> Row:
    return [segment for part in parts for segment in (gap, part)][1:]


def _heading(deal: Deal) -> Row:
    level = deal.difficulty or "ungraded"
    rating = "" if deal.rating is None else f" (rating {deal.rating})"
    parts = [
        _styled(deal.id, "bold"),
        Segment(deal.game),
        _styled(level + rating, level_style(level)),
    ]
    if deal.win_rate is not None:
        is_simulated = deal.elo == deal.simulated_elo or not deal.plays
        parts.append(Segment(f"win rate {deal.win_rate}%{' (simulated)' * is_simulated}"))
    if deal.par is not None:
        parts.append(Segment(f"par {deal.par}"))
    if deal.shuffle:
        parts.append(Segment(f"{deal.shuffle} #{deal.number}" if deal.number else deal.shuffle))
    if deal.retired:
        parts.append(_styled("retired", "red"))
    if deal.tags:
        parts.append(_styled("tags: " + ", ".join(deal.tags), "dim"))
    return _joined(_GAP, parts)
