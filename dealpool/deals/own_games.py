"""A user's own game as it travels with its deals: its rules as JSON, and its fit.

No table by name serves the whole process, since two pools may give one name different rules.
"""

import json
from dataclasses import replace
from functools import lru_cache

from dealpool.errors import InputError, quote
from dealpool.games import Game, parse_game
from dealpool.limits import MAX_RULES_BYTES

_GAMES_CACHED = 256
_LONGEST_FIT = 600


def rules_text(game: Game) -> str:
    return json.dumps(game.record(), separators=(",", ":"))


@lru_cache(_GAMES_CACHED)
def read_own_game(name: str, rules: str, fit: str) -> Game:
    """The game that a pool or an export has under this name. It is checked, as a stranger's data.

    A fit that cannot be one is dropped, since it can be worked out again.
    """
    try:
        record = json.loads(rules) if len(rules) <= MAX_RULES_BYTES else None
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        limit = f"{MAX_RULES_BYTES // 1024} KiB"
        raise InputError(f"The rules of {quote(name)} are not a JSON object of at most {limit}.")
    if (game := parse_game(record)).name != name:
        raise InputError(f"The rules given for {quote(name)} are those of {game.name}.")
    return replace(game, fit=fit) if len(fit) <= _LONGEST_FIT and fit.isprintable() else game


def agreed(known: Game | None, game: Game, holder: str) -> Game:
    """The game that `holder`, such as "The pool", knows by this name, with any fit that it lacks.

    A name means one set of rules, so others are refused.
    """
    if known is None or known is game:
        return game
    if known.rules != game.rules:
        keys = ", ".join(known.rules.differences(game.rules))
        raise InputError(
            f"{holder} has other rules under the name {game.name}: they differ in {keys}. "
            "Give the new rules a name of their own."
        )
    return replace(known, fit=game.fit) if game.fit and not known.fit else known
