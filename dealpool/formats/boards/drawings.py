"""Reading a layout of overlapping rows, drawn as on screen with its other piles below.

A card that is gone is written as `--`, or left out. If it is left out, the other cards' places
follow from what can overlap what, and where that leaves a choice, from their indentation.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations
from statistics import StatisticsError, linear_regression

from dealpool.errors import InputError
from dealpool.formats.boards import stocks
from dealpool.formats.boards.board import GONE, Board, read_card
from dealpool.formats.boards.lines import BoardLine, add_piles, named_piles
from dealpool.formats.boards.spacing import centres, is_wrapped
from dealpool.games import Game
from dealpool.games.shape import Shape

_FORM = "rows as on screen"
_MOST_LISTED = 12  # lines in one message
_SLIP = 0.6  # half cards; how far from its place a card may be drawn
_MARGINS = (-1, 3.5)  # half cards; the least and the most that a whole drawing is indented

_Lines = Sequence[BoardLine]


def read_drawing(lines: _Lines, game: Game, shape: Shape, end: str | None) -> Board | list[str]:
    """The board that the lines draw; or their words, if those are just cards in dealing order.

    `end` is the end of an unlabelled stock that is dealt first.
    """
    piles, unnamed = _piles_and_rest([line for line in lines if not line.is_blank])
    sizes, widths = [len(line.words) for line in unnamed], [*map(len, shape.rows)]
    words = [word for line in unnamed for word in line.words]
    height, follows_rows = len(widths), True
    if sizes[:height] in (widths, widths[::-1]):
        rows, stock = unnamed[:height], unnamed[height:]
    elif sizes[-height:] in (widths, widths[::-1]):
        rows, stock, follows_rows = unnamed[-height:], unnamed[:-height], False
    elif _is_in_dealing_order(unnamed, game, shape):
        if not piles and end != stocks.LAST and not any(word[0] in "<?-" for word in words):
            return words
        cut = len(shape.places)
        rows = [BoardLine("", None, row) for row in shape.in_rows(words)]
        stock = [BoardLine("", None, words[cut:])] if words[cut:] else []
    else:
        rows, stock = _with_gone_cards(unnamed, game, shape), []
    if [len(row.words) for row in rows] != widths:  # They are upside down.
        rows = rows[::-1]
    stocks.check_unlabelled(stock, game, piles)
    columns = [[] if w == GONE else [read_card(w.strip("<>"))] for row in rows for w in row.words]
    board = Board(columns, rows=widths, form=_FORM if len(lines) > 1 else "")
    add_piles(board, piles)
    board.stock += stocks.in_dealing_order(stock, game, end, follows_rows=follows_rows)
    if stock and board.form:
        board.form += stocks.described(end)
    return board


def _piles_and_rest(lines: _Lines) -> tuple[dict[str, BoardLine], list[BoardLine]]:
    """Split lines into named piles and the rest. Below the rows, a pile may take several lines."""
    piles = named_piles(lines)
    unnamed: list[BoardLine] = []
    current = None
    for line in lines:
        if line.names_a_pile:
            current = line.label if unnamed and (line.label == "stock" or not line.words) else None
        elif current:
            piles[current] = piles[current]._replace(words=piles[current].words + line.words)
        else:
            unnamed.append(line)
    return piles, unnamed


def _is_in_dealing_order(lines: _Lines, game: Game, shape: Shape) -> bool:
    """Whether the lines are one list of cards that starts with the whole layout."""
    totals = [*accumulate(len(line.words) for line in lines)]
    if not lines or totals[-1] < len(shape.places):
        return False
    is_all = totals[-1] >= len(game.deck) - 1
    return totals[0] == len(shape.places) or (is_wrapped(lines) and (is_all or totals[0] > 1))


def _with_gone_cards(lines: _Lines, game: Game, shape: Shape) -> list[BoardLine]:
    """The full rows, with `GONE` in each place that the lines leave out."""
    for line in lines:  # Report a word that is no card before any fault of shape.
        for word in line.words:
            _ = word == GONE or read_card(word.strip("<>"))
    sizes = [len(line.words) for line in lines]
    choices = [*_placings(shape, sizes, ())] if len(lines) <= len(shape.rows) else []
    if not choices:
        counts = ", ".join(map(str, sizes[:_MOST_LISTED])) + ", ..." * (len(sizes) > _MOST_LISTED)
        raise InputError(
            f"Its lines of {counts} cards are not the rows of {game.base}, "
            f"which have {', '.join(str(len(row)) for row in shape.rows)}; write {GONE} for a card "
            "that is gone, and put Stock: and Waste: before those piles."
        )
    if len(choices) > 1:
        drawn = [centre for line in lines for centre in centres(line)]
        margins = {places: _margin(shape, places, drawn) for places in choices}
        fitting = {places: margin for places, margin in margins.items() if margin is not None}
        choices = [*fitting]
        if len(choices) > 1:  # The same cards fit under several peaks.
            choices = [p for p, margin in fitting.items() if _MARGINS[0] <= margin <= _MARGINS[1]]
    if len(choices) != 1:
        raise InputError(
            f"Its spacing does not show which cards are gone; write {GONE} in each empty place."
        )
    words = dict(zip(choices[0], (word for line in lines for word in line.words), strict=True))
    marked = [words.get(place, GONE) for place in range(len(shape.places))]
    return [BoardLine("", None, row) for row in shape.in_rows(marked)]


def _placings(
    shape: Shape, sizes: Sequence[int], taken: tuple[int, ...], row: int = 0
) -> Iterator[tuple[int, ...]]:
    """Each set of places with `sizes[i]` cards in row i, and no card lying on an empty place."""
    if row == len(sizes):
        yield taken
        return
    places = shape.in_rows(range(len(shape.places)))[row]
    possible = [place for place in places if {*shape.under[place]} <= {*taken}]
    for chosen in combinations(possible, sizes[row]):
        yield from _placings(shape, sizes, taken + chosen, row + 1)


def _margin(shape: Shape, places: Sequence[int], drawn: Sequence[float]) -> float | None:
    """The drawing's indent in half cards, if cards centred at `drawn` fit `places`; else None."""
    offsets = [shape.places[place][1] for place in places]
    try:
        half_card, start = linear_regression(offsets, drawn)
    except StatisticsError:  # One card gives no scale.
        return None
    slips = (abs(start + half_card * o - centre) for o, centre in zip(offsets, drawn, strict=True))
    return start / half_card if half_card > 0 and max(slips) <= _SLIP * half_card else None
