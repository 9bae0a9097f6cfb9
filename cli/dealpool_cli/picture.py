"""A deal or a position as a person sees it on the table."""

import textwrap
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from rich.console import Console
from rich.text import Text

from dealpool import Deal, Position
from dealpool.deals.deal import dealt
from dealpool.games import Game
from dealpool.games.shape import Shape
from dealpool.play.replaying import FACE_DOWN, position_of
from dealpool_cli.output import can_print, counted

_SUIT_STYLES = {"C": "bold green", "D": "bold yellow", "H": "bold red", "S": "bold"}
_LEVEL_STYLES = {"easy": "green", "medium": "cyan", "hard": "yellow", "expert": "red"}
_GAP = "  "
_SOLUTION_WIDTH = 78


def level_style(level: str | None) -> str:
    return _LEVEL_STYLES.get(level or "", "dim")


def draw(console: Console, deal: Deal, *, solution: bool) -> None:
    """Print a deal's heading and opening and, with `solution`, its winning lines."""
    game, cards = dealt(deal)
    console.print(_heading(deal), end="\n\n")
    draw_table(console, game, position_of(game, game.lay_out(cards), 0))
    if solution:
        _draw_line(console, f"Solution in {counted(deal.moves, 'move')}", deal.solution)
    if solution and deal.par_solution:
        _draw_line(console, f"Par {deal.par}", deal.par_solution)


def _draw_line(console: Console, title: str, line: str) -> None:
    console.print(f"\n{title}:", style="bold")
    console.print(textwrap.fill(line, _SOLUTION_WIDTH, break_on_hyphens=False))


def draw_table(console: Console, game: Game, position: Position) -> None:
    back = Text("░░" if can_print("░") else "##", "blue")
    for row in _rows(game.shape, position, back) if game.shape else _columns(position, back):
        line = Text(_GAP) + row
        line.rstrip()
        console.print(line)
    if piles := [*_other_piles(game, position, back)]:
        console.print()
    for pile in piles:
        console.print(Text(_GAP) + pile)


def _columns(position: Position, back: Text) -> Iterator[Text]:
    """The rows of text for a game of columns, under their numbers. `back` is a face-down card."""
    columns = [[back] * column.down + [*map(_face, column.up)] for column in position.columns]
    numbers = [Text(f"{number:>2}", "dim") for number in range(1, len(columns) + 1)]
    return map(Text(_GAP).join, (numbers, *zip_longest(*columns, fillvalue=Text("  "))))


def _rows(shape: Shape, position: Position, back: Text) -> Iterator[Text]:
    """The rows of text for a layout such as Pyramid's. An offset of 1 is two characters."""
    for offsets, cards in zip(shape.rows, position.rows, strict=True):
        line = Text()
        for offset, card in zip(offsets, cards, strict=True):
            line.pad_right(len(_GAP) * offset - len(line))
            line += back if card == FACE_DOWN else _face(card)
        yield line


def _other_piles(game: Game, position: Position, back: Text) -> Iterator[Text]:
    """A row of text for each pile besides the columns: stock, waste, reserve, cells and home."""
    if position.stock:
        top = _face(position.stock_top) if position.stock_top else back
        yield Text.assemble(top, f" stock: {counted(position.stock, 'card')}")
    if game.piles.waste:
        yield _row("waste", position.waste or [None])
    if position.passes is not None:
        yield Text(f"turns of the waste left: {position.passes}")
    if reserve := position.reserve:
        cards = _row("reserve", reserve.up or [None])
        yield cards + Text(f" on {reserve.down} face down" if reserve.down else "")
    if free := game.piles.cells:
        yield _row("cells", [*position.cells, *[None] * free][:free])
    if position.foundations is not None:
        yield _row("foundations", position.foundation_tops)
        if game.rules.foundations.start == "dealt":
            yield Text(f"first rank: {position.first_rank}")
    elif position.completed:
        yield Text(f"finished runs: {' '.join(position.completed)}")


def _row(name: str, cards: Iterable[str | None]) -> Text:
    return Text(f"{name}: ") + Text(" ").join(map(_face, cards))


def _face(card: str | None) -> Text:
    """A card's name in its suit's colour, or dashes for an empty place."""
    return Text(card, _SUIT_STYLES[card[1]]) if card else Text("--", "dim")


def _heading(deal: Deal) -> Text:
    level = deal.difficulty or "ungraded"
    rating = "" if deal.rating is None else f" (rating {deal.rating})"
    parts = [Text(deal.id, "bold"), Text(deal.game), Text(level + rating, level_style(level))]
    if deal.win_rate is not None:
        is_simulated = deal.elo == deal.simulated_elo or not deal.plays
        parts.append(Text(f"win rate {deal.win_rate}%{' (simulated)' * is_simulated}"))
    if deal.par is not None:
        parts.append(Text(f"par {deal.par}"))
    if deal.shuffle:
        parts.append(Text(f"{deal.shuffle} #{deal.number}" if deal.number else deal.shuffle))
    if deal.retired:
        parts.append(Text("retired", "red"))
    if deal.tags:
        parts.append(Text("tags: " + ", ".join(deal.tags), "dim"))
    return Text(_GAP).join(parts)
