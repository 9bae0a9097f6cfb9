"""The referee: cards, notation, and the interpreter of rules files, in plain Python."""

import os
from collections.abc import Iterable, Mapping
from typing import cast

from dealpool.games.built_in import BASE_GAMES, GAMES, is_own, parse_built_in, variants_of
from dealpool.games.game import Game
from dealpool.games.rules import Tables

__all__ = [
    "BASE_GAMES",
    "DEFAULT_GAME",
    "GAMES",
    "AnyGame",
    "Game",
    "is_own",
    "one_or_many",
    "parse_game",
    "parse_games",
    "variants_of",
]

DEFAULT_GAME = "scorpion"

AnyGame = str | os.PathLike[str] | Tables | Game
"""A built-in game's name, a rules file, or a record of rules. Text is never a file's name."""


def parse_game(game: AnyGame) -> Game:
    if isinstance(game, str):
        return parse_built_in(game)
    if isinstance(game, Game):
        return game
    from dealpool.games import checking, rules_files  # The built-in games need no checking.

    return checking.checked_game(game) if isinstance(game, Mapping) else rules_files.read_game(game)


def one_or_many(games: AnyGame | Iterable[AnyGame]) -> list[AnyGame]:
    is_one = isinstance(games, str | os.PathLike | Mapping | Game)
    return [*cast(Iterable[AnyGame], [games] if is_one else games)]


def parse_games(games: AnyGame | Iterable[AnyGame]) -> list[Game]:
    return [*map(parse_game, one_or_many(games))]
