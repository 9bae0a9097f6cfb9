"""What a family of games declares to the rest of dealpool."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import fields
from types import MappingProxyType
from typing import TYPE_CHECKING, Generic, TypeVar

from dealpool.errors import UnsupportedError
from dealpool.games import Game
from dealpool.games.shuffles import Numbering

if TYPE_CHECKING:
    from dealpool.blind.player import BlindPlayer
    from dealpool.grading.ladder import Ladder
    from dealpool.search.solver import Solver

Rules = TypeVar("Rules", bound=Game)

EITHER = (False, True)  # the values of a house rule that is on or off


class Family(ABC, Generic[Rules]):
    """The games that one solver decides. Its methods import what is heavy only when called."""

    name: str
    rules: type[Rules]
    """The referee's class."""
    house_rules: Mapping[str, Collection[object]] = MappingProxyType({})
    """Each field of that class, with the values for which the solver's proofs are known to hold."""
    grader_version: int
    """Raise this with any change that alters a grade; `tag` then regrades the older ones."""
    advisor_version: int = 1
    """Raise this with any change that alters a blind hint, and so which deals are fair."""
    limit_of_budget: str | None = None
    """Where a budget above the usual one is of little or no use, a sentence that says so."""

    def declares(self, game: Game) -> bool:
        """Whether the game is of the class `rules`, and `house_rules` lists all its settings."""
        rules = ((field.name, getattr(game, field.name)) for field in fields(game))  # type: ignore[arg-type]
        is_of_class = type(game) is self.rules
        return is_of_class and all(value in self.house_rules.get(name, ()) for name, value in rules)

    @abstractmethod
    def solver(self, game: Rules) -> "Solver":
        """The search that decides this game."""

    @abstractmethod
    def ladder(self, game: Rules) -> "Ladder":
        """The simulated players who grade it."""

    def blind_player(self, game: Rules) -> "BlindPlayer":
        """The player behind blind hints. A game that hides no card is never asked for one."""
        raise UnsupportedError(f"There is no blind player of {game.name}.")

    def engines(self, game: Rules) -> Mapping[str, str]:
        """The game's engines besides the search: each one's name in options, and in messages."""
        return {}

    def shuffles(self, game: Rules) -> Sequence[Numbering]:
        """The numberings, such as Microsoft's, by which a game number gives a shuffle."""
        return ()

    def labels(self, game: Rules) -> Mapping[str, Game]:
        """The game's built-in labels, each with a stricter game.

        A deal earns the label if it is proven lost in that game.
        """
        return {}
