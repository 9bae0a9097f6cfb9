"""The rules of Spider and Spiderette for which this family's proofs hold."""

from collections.abc import Iterator

from dealpool.games import Game
from dealpool.games.cards import SUITS
from dealpool.games.rules import Columns, Foundations, Rules, Stock

COLUMNS = 10
"""How many columns the games of two decks have."""
HEIGHTS_APART = (6, 5, 5, 6, 5, 5, 6, 5, 5, 6)
"""The long columns spread out, as in PySolFC."""
SPIDERETTE_HEIGHTS = (1, 2, 3, 4, 5, 6, 7)
HEIGHTS = (6, 6, 6, 6, 5, 5, 5, 5, 5, 5)

ONE_SUIT, TWO_SUITS, FOUR_SUITS, SPIDERETTE = "S" * 8, "HS" * 4, SUITS * 2, SUITS
"""Each game's `Rules.suits`, which is all that tells their weights and scales apart."""


def rule_sets(suits: str) -> Iterator[Rules]:
    """Each layout of these cards, with and without dealing into spaces."""
    for heights in [SPIDERETTE_HEIGHTS] if suits == SPIDERETTE else [HEIGHTS, HEIGHTS_APART]:
        face_down = tuple(height - 1 for height in heights)
        columns = Columns(heights, face_down, build="any", carry="suited-run", spaces="any")
        for when in ("no-spaces", "always"):
            stock = Stock("columns", len(heights), when=when)
            yield Rules(suits, columns, foundations=Foundations("runs"), stock=stock)


def deals_into_spaces(game: Game) -> bool:
    """Whether the stock may be dealt while a column is empty, as with `-gaps`."""
    return game.rules.stock.when == "always"
