"""Which games there are, and the rules of each."""

from dataclasses import dataclass
from typing import Any

from dealpool.games import BASE_GAMES, GAMES, AnyGame, parse_game
from dealpool.games.built_in import house_rules_of


@dataclass(frozen=True)
class ListedGame:
    """A game, as `dealpool games` lists it."""

    game: str
    title: str
    house_rules: list[str]
    """The endings that its name may take, as `stay` in `scorpion-stay`."""


def list_games() -> list[ListedGame]:
    """The built-in games. `Pool.games` adds a pool's own."""
    return [ListedGame(base, GAMES[base].title, [*house_rules_of(base)]) for base in BASE_GAMES]


def rules_of(game: AnyGame) -> dict[str, Any]:
    """A game's rules whole, as a record that every call takes in the place of a name."""
    return parse_game(game).record()
