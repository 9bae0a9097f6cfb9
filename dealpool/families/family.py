"""What a family of games declares to the rest of dealpool."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from dealpool.errors import UnsupportedError
from dealpool.games import Game
from dealpool.games.rules import Rules
from dealpool.games.shuffles import Numbering

if TYPE_CHECKING:
    from dealpool.blind.player import BlindPlayer
    from dealpool.grading.ladder import Ladder
    from dealpool.search.solver import Solver


class Others(NamedTuple):
    """How the kit tells a family's drivers of rules that no built-in game has."""

    example: Game
    """Such a game, which hides cards. The kit replaces the first numbers of its drivers."""
    keys: Mapping[str, Sequence[object]]
    """The keys that those numbers stand for, each with its words if it takes words."""


class Family(ABC):
    """The games that one solver decides. Its methods import what is heavy only when called."""

    name: str
    grader_version: int
    """Raise this with any change that alters a grade; `tag` then regrades the older ones."""
    advisor_version: int = 1
    """Raise this with any change that alters a blind hint, and so which deals are fair."""
    has_blind_player: bool = True
    """A family that hides no card, and leaves next to nothing undecided, needs none."""
    limit_of_budget: str | None = None
    """Where a budget above the usual one is of little or no use, a sentence that says so."""

    @abstractmethod
    def declares(self, rules: Rules) -> bool:
        """Whether the solver's proofs are known to hold under exactly these rules."""

    @abstractmethod
    def solver(self, game: Game) -> "Solver":
        """The search that decides this game."""

    @abstractmethod
    def ladder(self, game: Game) -> "Ladder":
        """The simulated players who grade it."""

    def fit(self, game: Game) -> str:
        """Work out what the solver and the ladder need for these rules, unless that is known."""
        return ""

    def others(self) -> Others | None:
        """None for a family that declares only the rules of built-in games."""
        return None

    def blind_player(self, game: Game) -> "BlindPlayer":
        """The player behind blind hints, and behind the suggestion of an undecided hint."""
        raise UnsupportedError(f"There is no blind player of {game.name}.")

    def engines(self, game: Game) -> Mapping[str, str]:
        """The game's engines besides the search: each one's name in options, and in messages."""
        return {}

    def shuffles(self, game: Game) -> Sequence[Numbering]:
        """The numberings, such as Microsoft's, by which a game number gives a shuffle."""
        return ()

    def labels(self, game: Game) -> Mapping[str, Game]:
        """The game's built-in labels, each with a stricter game.

        A deal earns the label if it is proven lost in that game.
        """
        return {}
