"""What a family of games declares to the rest of dealpool."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from dealpool.errors import UnsupportedError
from dealpool.games import Game
from dealpool.games.shuffles import Numbering

if TYPE_CHECKING:
    from dealpool.blind.advisor import Advisor
    from dealpool.grading.ladder import Ladder
    from dealpool.search.solver import Solver

Rules = TypeVar("Rules", bound=Game)


class Family(ABC, Generic[Rules]):
    """The games of one class of rules. Its methods import what is heavy only when called."""

    rules: type[Rules]
    grader_version: int
    """Raise this with any change that alters a grade; `tag` then regrades the older ones."""
    advisor_version: int = 1
    """Raise this with any change that alters a blind hint, and so which deals are fair."""
    finds_shortest: bool = False
    """Whether its solver has a `shorten` of its own."""

    @abstractmethod
    def solver(self, game: Rules) -> "Solver":
        """The search that decides this game."""

    @abstractmethod
    def ladder(self, game: Rules) -> "Ladder":
        """The simulated players who grade it."""

    def advisor(self, game: Rules) -> "Advisor":
        """Its blind player. A game that hides no card is never asked for one."""
        raise UnsupportedError(f"There is no blind player of {game.name}.")

    def engines(self, game: Rules) -> Mapping[str, str]:
        """Its engines besides the search, by name, each with what a message calls it."""
        return {}

    def shuffles(self, game: Rules) -> Sequence[Numbering]:
        """Its numbered shuffles."""
        return ()

    def labels(self, game: Rules) -> Mapping[str, Game]:
        """Its built-in labels. A deal earns one if it is proven lost under those stricter rules."""
        return {}
