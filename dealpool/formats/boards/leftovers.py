"""The cards that a deal leaves over from its columns, when no label says which pile they are in.

They go to the cells, the reserve, the foundation and then the stock, as they are dealt.
"""

from collections.abc import Collection, Sequence

from dealpool.errors import InputError, quote
from dealpool.formats.boards.board import Board
from dealpool.formats.boards.dealing import places_of
from dealpool.formats.boards.lines import BoardLine
from dealpool.games import Game
from dealpool.games.cards import Card

_LABELS = {"cells": "Freecells:", "reserve": "Reserve:", "home": "Foundations:", "stock": "Stock:"}


def sizes(game: Game, named: Collection[str]) -> dict[str, int]:
    """How many cards are dealt to each pile that is not `named`, by its `Board` field, in order.

    A card that starts on the waste counts as the stock's.
    """
    places = places_of(game)
    counts = {pile: len(getattr(places, pile)) for pile in _LABELS}
    counts["stock"] += len(places.waste) * ("waste" not in named)
    return {pile: count for pile, count in counts.items() if count and pile not in named}


def share_out(game: Game, board: Board, cards: Sequence[Card], named: Collection[str]) -> bool:
    """Add the cards to the board. Returns whether any of them went to another pile than the stock.

    They do only if the board's columns and these cards are just as many as a deal has.
    """
    counts, heights = sizes(game, named), [*map(len, board.columns)]
    dealt = [*map(len, places_of(game).columns)]
    fills_spaces = game.rules.reserve.fills_spaces and "reserve" in counts
    if fills_spaces and heights == [*map(len, game.lay_out(game.deck).columns)]:
        counts["reserve"] -= sum(heights) - sum(dealt)
        dealt = heights
    if heights != dealt or len(cards) != sum(counts.values()) or counts.keys() <= {"stock"}:
        board.stock += cards
        return False
    for pile, count in counts.items():
        setattr(board, pile, [*cards[:count]])
        cards = cards[count:]
    for column in board.columns:
        if fills_spaces and board.reserve and not column:
            column.append(board.reserve.pop())
    return True


def needs_labels(game: Game, line: BoardLine, named: Collection[str]) -> InputError:
    """The error for leftover cards, from `line` on, that are not clearly in dealing order."""
    labels = " or ".join(_LABELS[pile] for pile in sizes(game, named))
    return InputError(
        f"It is not clear which pile {quote(line.text.strip())} is; put {labels} before it, "
        "or write the whole deal on one line."
    )
