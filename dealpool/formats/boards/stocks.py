"""A stock that is written with no label, and so does not say which end is dealt first."""

from collections.abc import Sequence

from dealpool.errors import InputError, quote
from dealpool.formats.boards.lines import BoardLine
from dealpool.games import Game
from dealpool.games.cards import Card

FIRST, LAST = ENDS = ("first", "last")


class AmbiguousStockError(InputError):
    """Either end of the stock could be dealt first."""


def parse_stock(text: str | None) -> str | None:
    if text is not None and text.strip().lower() not in ENDS:
        raise InputError(f"A stock has no end {quote(text)}; choose {' or '.join(ENDS)}.")
    return text and text.strip().lower()


def check_unlabelled(stock: Sequence[BoardLine], game: Game, piles: dict[str, BoardLine]) -> None:
    """Raise `InputError` if it is unsafe to read the lines `stock` as the stock.

    `piles` has the labelled lines, by name. It is unsafe if one of them is already the stock. It is
    also unsafe if the game starts with a card on the waste, no line is labelled Waste:, and `stock`
    is a line of the stock's full size and then a lone card, which may or may not be the waste.
    """
    opening, sizes = game.lay_out(game.deck), [line.size for line in stock]
    if stock and "stock" in piles:
        raise InputError(f"It has a Stock: line, and also {quote(stock[0].text.strip())}.")
    if stock and "waste" not in piles and opening.waste and sizes == [len(opening.stock), 1]:
        raise InputError("It is not clear which card is on the waste; put Waste: before that one.")


def in_dealing_order(
    stock: Sequence[BoardLine], game: Game, end: str | None, *, follows_rows: bool
) -> list[Card]:
    """The cards of the lines `stock`, given the `end` that is dealt first.

    It may be left unsaid only if the stock `follows_rows`, as the rest of a deal does. Anywhere
    else, programs write the top card first or last, and the wrong guess is simply another deal.
    """
    cards = [card for line in stock for card in line.cards()]
    if end is None and not follows_rows and cards != cards[::-1]:
        raise AmbiguousStockError(
            "Its stock has no label, so either end could be dealt first; "
            "say which with --stock first or --stock last."
        )
    opening = game.lay_out(game.deck)
    if end == LAST and [line.size for line in stock] == [len(opening.waste), len(opening.stock)]:
        return cards[:1] + cards[:0:-1]  # The lone card is the waste.
    return cards[::-1] if end == LAST else cards


def described(end: str | None) -> str:
    """The end of a note on how a board was read."""
    return f", and its unnamed stock with the {end or FIRST} card dealt first"
