"""The referee: cards, notation, and each game's rules in plain Python."""

import re
from collections.abc import Collection
from itertools import combinations
from string import digits

from dealpool.errors import InputError, quote
from dealpool.games import freecell, golf, klondike, pyramid, scorpion, spider, yukon
from dealpool.games.game import Game

__all__ = ["BASE_GAMES", "DEFAULT_GAME", "GAMES", "Game", "parse_game"]

GAMES: dict[str, Game] = {
    game.name: game
    for game in (
        *scorpion.VARIANTS,
        *yukon.VARIANTS,
        *spider.VARIANTS,
        *klondike.VARIANTS,
        *freecell.VARIANTS,
        *golf.VARIANTS,
        *pyramid.VARIANTS,
    )
}
"""Every game, by its name as it is spelled on output."""

BASE_GAMES = tuple({game.base: None for game in GAMES.values()})
DEFAULT_GAME = BASE_GAMES[0]


def parse_game(name: str) -> Game:
    """Find a game by its name, in any letter case and with its house rules in any order."""
    if name in GAMES:
        return GAMES[name]
    base, *rules = re.split(r"[-_\s]+", name.strip().lower())
    variants = {
        frozenset(game.name.split("-")[1:]): game for game in GAMES.values() if game.base == base
    }
    if frozenset(rules) in variants:
        return variants[frozenset(rules)]
    known_rules = sorted(frozenset().union(*variants))
    if not variants:
        numbered = [name for name in BASE_GAMES if name.rstrip(digits) == base]
        cure = "choose from " + ", ".join(numbered or BASE_GAMES)
    elif not known_rules:
        cure = f"{base} has no house rules"
    elif set(rules) <= set(known_rules):
        cure = " and ".join(f"-{rule}" for rule in _clash(rules, variants)) + " do not combine"
    else:
        cure = f"the house rules of {base} are " + ", ".join(f"-{rule}" for rule in known_rules)
    raise InputError(f"There is no game {quote(name)}; {cure}.")


def _clash(rules: list[str], variants: Collection[frozenset[str]]) -> Collection[str]:
    """Two house rules that no variant has together, for an error to name; else all of `rules`."""
    pairs = combinations(sorted(set(rules)), 2)
    return next((pair for pair in pairs if not any(v.issuperset(pair) for v in variants)), rules)
