"""A game's *fit*: the weights that suit it, and the scale of its levels.

Those of the built-in games stand in data/fits.json, and a pool keeps those of its own games.
"""

import json
from functools import cache
from typing import Any, NamedTuple

from dealpool.bundled import bundled
from dealpool.families.general.attempts import Tuning
from dealpool.families.general.disorder import Weights
from dealpool.games import GAMES, Game
from dealpool.games.rules import Rules
from dealpool.grading.players import Scale
from dealpool.search.taking_turns import Costs

FILE = bundled("data") / "fits.json"

_LARGEST = 1_000  # of any number in a fit


class Fit(NamedTuple):
    """The two tunings that a game's attempts use in turn, and the scale of its levels."""

    first: Tuning
    second: Tuning
    scale: Scale

    def as_text(self) -> str:
        return json.dumps(self, separators=(",", ":"))

    @classmethod
    def of(cls, lists: Any) -> "Fit":
        """A fit from its JSON. A pool may be a stranger's, so each number is held within bounds."""

        def whole(numbers: Any) -> list[int]:
            return [max(0, min(int(number), _LARGEST)) for number in numbers]

        first, second = (
            Tuning(Weights(*whole(weights)), Costs(*whole(costs)), bool(jumps))
            for weights, costs, jumps in lists[:2]
        )
        return cls(first, second, Scale.of(lists[2]))


def known_fit(game: Game) -> Fit | None:
    """The fit that a game carries or is built in with. None if it has yet to be fitted."""
    try:
        return Fit.of(json.loads(game.fit))
    except (ValueError, TypeError, LookupError, OverflowError):  # It carries none, or a broken one.
        return built_in_fit(game.rules)


def built_in_fit(rules: Rules) -> Fit | None:
    """The fit of the built-in game that has these rules, if there is one."""
    fits = _built_in()
    return next((Fit.of(fits[name]) for name in fits if GAMES[name].rules == rules), None)


@cache
def _built_in() -> dict[str, Any]:
    """The JSON of each built-in game's fit, by the game's name."""
    fits: dict[str, Any] = json.loads(FILE.read_text("utf-8"))
    return fits


def tunings_of(fit: Fit | None) -> tuple[Tuning, Tuning]:
    """The fit's two tunings, or two that suit most games."""
    return (fit.first, fit.second) if fit else (Tuning(jumps=True), Tuning())
