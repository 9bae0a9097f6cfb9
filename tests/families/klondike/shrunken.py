"""Klondike with a short deck and few columns, which a literal search can finish."""

from dataclasses import dataclass

from dealpool.games import Game
from dealpool.games.cards import DECK, KING, rank_of
from dealpool.games.table import Table
from tests.small_games import wander


@dataclass(frozen=True, repr=False)
class Shrunken(Game):
    """The cards below one rank are out of the game. They lie at home, and never come back."""

    lowest: int = 0

    def legal_moves(self, table):
        moves = super().legal_moves(table)
        return [move for move in moves if move.card < 0 or rank_of(move.card) >= self.lowest]


def shrunken(game, ranks):
    return Shrunken(game.name, game.title, game.rules, lowest=KING + 1 - ranks)


def small_table(game, chance):
    """A deal of a few columns, and then a few random moves."""
    cards = [card for card in DECK if rank_of(card) >= game.lowest]
    chance.shuffle(cards)
    heights = [chance.randint(1, 4) for _ in range(chance.randint(2, 4))]
    table = Table.dealt(cards, heights, [height - 1 for height in heights])
    table.home = [card for card in DECK if card not in cards]
    table.passes = game.rules.stock.passes and chance.randrange(game.rules.stock.passes)
    return wander(game, table, chance.randrange(12), chance)
