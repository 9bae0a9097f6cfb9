"""Every game of columns that no other family declares. The README here describes it."""

from typing import TYPE_CHECKING

from dealpool.families.family import Family, Others
from dealpool.games import GAMES, Game
from dealpool.games.rules import Rules

if TYPE_CHECKING:
    from dealpool.blind.player import BlindPlayer
    from dealpool.grading.ladder import Ladder
    from dealpool.search.solver import Solver


class GeneralFamily(Family):
    name = "general"
    grader_version = 1

    def declares(self, rules: Rules) -> bool:
        """Whether it is a game of columns, and not one in which cards are cleared away."""
        return rules.clear.by is None

    def fit(self, game: Game) -> str:
        """Fit a game, and give the fit as JSON. Empty if the game has a fit already."""
        from dealpool.families.general.calibrating import fit
        from dealpool.families.general.fits import known_fit

        return "" if known_fit(game) else fit(game).as_text()

    def others(self) -> Others:
        """What the kit needs for a user's own rules: a sample game, and the keys of a `Form`."""
        from dealpool.families.general.form import KEYS

        return Others(GAMES["klondike1"].but(stock={"draw": 2}), {"suits": (), **KEYS})

    def solver(self, game: Game) -> "Solver":
        from dealpool.families.general.fits import known_fit, tunings_of
        from dealpool.families.general.solver import GeneralSolver

        return GeneralSolver(game, tunings_of(known_fit(game)))

    def ladder(self, game: Game) -> "Ladder":
        from dealpool.families.general.calibrating import fit, ladder
        from dealpool.families.general.fits import known_fit

        return ladder(game, known_fit(game) or fit(game))

    def blind_player(self, game: Game) -> "BlindPlayer":
        from dealpool.families.general.advisor import blind_player
        from dealpool.families.general.fits import built_in_fit

        # A pool's fit is not used, so that its fair deals are won by the same hints everywhere.
        return blind_player(game, built_in_fit(game.rules))
