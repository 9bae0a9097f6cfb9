"""Why a move is refused. The sentences stand in data/refusals.toml, which the kit shares."""

import tomllib
from functools import cache

from dealpool.bundled import bundled
from dealpool.errors import IllegalMoveError


class RuleError(Exception):
    """A move breaks a rule. `sentence` is a key of refusals.toml, and `details` fill its gaps."""

    def __init__(self, sentence: str, **details: object) -> None:
        self.sentence, self.details = sentence, details

    @property
    def code(self) -> str:
        return self.sentence.partition(".")[0]

    def __str__(self) -> str:
        code, _, key = self.sentence.partition(".")
        return sentences()[code][key].format(**self.details)

    def at(self, position: int, move: str) -> IllegalMoveError:
        """The error for the user, which says which move of a line it was."""
        return IllegalMoveError(position, move, str(self), self.code)


@cache
def sentences() -> dict[str, dict[str, str]]:
    """Each code, with its sentences by their keys."""
    return tomllib.loads((bundled("data") / "refusals.toml").read_text("utf-8"))
