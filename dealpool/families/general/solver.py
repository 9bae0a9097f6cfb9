"""The solver of any game of columns."""

from dealpool.families.general.attempts import Tuning
from dealpool.families.general.driver import WORKSPACE, GeneralDriver
from dealpool.families.general.form import form_of
from dealpool.games import Game
from dealpool.games.shuffles import Decks
from dealpool.games.table import Table
from dealpool.search.call import DECIDE, words_of
from dealpool.search.decide import decide
from dealpool.search.door import Door
from dealpool.search.outcome import VERDICTS, Effort, Outcome, Screening
from dealpool.search.solver import Solver

_POSITIONS, _FIRST_POSITIONS = 1_200_000, 1_000
_POSITIONS_FOR_PAR = 30_000
_MOVE_COSTS_FOR_PAR = (8, 16, 24, 36, 54)


class GeneralSolver(Solver):
    def __init__(self, game: Game, tunings: tuple[Tuning, Tuning]) -> None:
        driver = GeneralDriver(form_of(game.rules), *tunings, _POSITIONS, _FIRST_POSITIONS)
        super().__init__(game, driver, WORKSPACE)

    def screen(self, decks: Decks, effort: Effort) -> Screening:
        """One deal at a time, as the layout may depend on the cards, and a deal is never quick."""
        outcomes = [self.decide(self.game.lay_out(cards), effort) for cards in decks.tolist()]
        verdicts = bytes(VERDICTS.index(outcome.verdict) for outcome in outcomes)
        return Screening(verdicts, lambda index: outcomes[index].line or ())

    def shorten(self, table: Table, effort: Effort) -> Outcome:
        """Search again with ever dearer moves, and keep the shortest win."""
        outcomes, driver = [self.decide(table, effort)], self.door.driver
        for cost in _MOVE_COSTS_FOR_PAR if outcomes[0].line else ():
            first, second = (
                tuning._replace(costs=tuning.costs._replace(move=cost))
                for tuning in (driver.first, driver.second)
            )
            dearer = GeneralDriver(
                driver.form, first, second, _POSITIONS_FOR_PAR, _POSITIONS_FOR_PAR // 3
            )
            outcome = self._answer(
                Door(decide, dearer, WORKSPACE), words_of(table), DECIDE, effort.budget
            )
            outcomes += [outcome] * bool(outcome.line)
        return min(outcomes, key=lambda outcome: len(outcome.line or ()))
