"""The referee: cards, notation, and each game's rules in plain Python."""

import re
from itertools import product

from dealpool.errors import InputError, quote
from dealpool.games.game import Game
from dealpool.games.scorpion import USUAL_LAYOUT, Scorpion
from dealpool.games.spider import Spider
from dealpool.games.yukon import Yukon

__all__ = ["DEFAULT_GAME", "GAMES", "Game", "parse_game"]

DEFAULT_GAME = "scorpion"

_EITHER = (False, True)
_LAYOUTS = (USUAL_LAYOUT, (3, 3), (4, 4))

GAMES: dict[str, Game] = {
    game.name: game
    for game in (
        *(Scorpion(*rules) for rules in product(_EITHER, _EITHER, _EITHER, _LAYOUTS)),
        Yukon(),
        Spider(),
    )
}
"""Every game, by its name as it is spelled on output."""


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
        cure = "choose from " + ", ".join(dict.fromkeys(game.base for game in GAMES.values()))
    elif not known_rules:
        cure = f"{base} has no house rules"
    elif set(rules) <= set(known_rules):
        cure = "its two layouts do not combine"
    else:
        cure = f"the house rules of {base} are " + ", ".join(f"-{rule}" for rule in known_rules)
    raise InputError(f"There is no game {quote(name)}; {cure}.")
