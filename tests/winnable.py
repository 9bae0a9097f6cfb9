"""A won deal of any game, so that a test over all games covers a new one from the start."""

from functools import cache

from dealpool import solve
from dealpool.games import GAMES
from dealpool.games.cards import format_cards
from dealpool.games.moves import parse_line
from dealpool.games.shuffles import uniform_decks
from tests.labelled import labelled

_MOST_SHUFFLES = 200


@cache
def won_deal(name):
    """Its cards and line: the game's shortest sample, or else the first shuffle that is won."""
    game = GAMES[name]
    wins = [row for row in labelled("samples.tsv") if (row.game, row.verdict) == (game, "win")]
    if wins:
        return min(((row.cards, row.line) for row in wins), key=lambda win: len(win[1]))
    for cards in uniform_decks(game, "winnable", 0, _MOST_SHUFFLES).tolist():
        if solution := solve(format_cards(cards), name).solution:
            return tuple(cards), parse_line(solution)
    raise AssertionError(f"no shuffle of {name} was won")
