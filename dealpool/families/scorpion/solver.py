"""Deciding Scorpion and Wasp: the compiled search, with CP-SAT for what it finds hard."""

from dataclasses import replace

from dealpool.families.scorpion import cpsat
from dealpool.families.scorpion.engines import CPSAT_ENGINE, has_cpsat_model
from dealpool.families.scorpion.reasons import reason_for_loss
from dealpool.games.moves import Line
from dealpool.games.scorpion import Scorpion
from dealpool.games.shuffles import Decks
from dealpool.games.table import Table
from dealpool.search.outcome import (
    AUTO_ENGINE,
    UNDECIDED,
    VERDICTS,
    Effort,
    Outcome,
    Screening,
    Verdict,
)
from dealpool.search.solver import Solver


class ScorpionSolver(Solver):
    """Its methods import the search themselves, because that loads Numba."""

    game: Scorpion

    def decide(self, table: Table, effort: Effort) -> Outcome:
        outcome = self._decide(table, effort)
        return replace(outcome, line=self.natural(table, outcome.line)) if outcome.line else outcome

    def natural(self, table: Table, line: Line) -> Line:
        from dealpool.families.scorpion.driver import searching
        from dealpool.families.scorpion.lines import MOST_MOVES

        if len(line) > MOST_MOVES:  # Only an imported line can be.
            return line
        with searching(self.game, table, Effort()) as search:
            return search.natural(line)

    def _decide(self, table: Table, effort: Effort) -> Outcome:
        from dealpool.families.scorpion.driver import searching

        with searching(self.game, table, effort) as search:
            if effort.engine == CPSAT_ENGINE:
                return search.tidy(cpsat.decide(self.game, table, effort.budget))
            outcome = search.try_briefly()
            if outcome.verdict is Verdict.UNKNOWN and self._may_ask_cpsat(effort):
                outcome = search.tidy(cpsat.decide(self.game, table, effort.budget))
            return search.finish() if outcome.verdict is Verdict.UNKNOWN else outcome

    def screen(self, decks: Decks, effort: Effort) -> Screening:
        from dealpool.families.scorpion.driver import screen_briefly

        if effort.engine == CPSAT_ENGINE:
            return super().screen(decks, effort)
        brief = screen_briefly(self.game, decks, effort)
        verdicts, hard_lines = bytearray(brief.verdicts), {}
        index = -1
        while (index := brief.verdicts.find(UNDECIDED, index + 1)) >= 0:
            outcome = self.decide(self.game.lay_out(decks[index].tolist()), effort)
            verdicts[index], hard_lines[index] = VERDICTS.index(outcome.verdict), outcome.line
        return Screening(bytes(verdicts), lambda index: hard_lines.get(index) or brief.line(index))

    def shorten(self, table: Table, effort: Effort) -> Outcome:
        from dealpool.families.scorpion.driver import searching

        if effort.engine == CPSAT_ENGINE:
            with searching(self.game, table, effort) as search:
                return search.tidy(cpsat.shortest(self.game, table, effort.budget))
        outcome = self._decide(table, effort)
        if outcome.line is None:
            return outcome
        with searching(self.game, table, effort) as search:
            outcome = search.shorten(outcome.line)
        if outcome.shortest or self.game.any_card_to_space or not self._may_ask_cpsat(effort):
            return outcome
        proof = self.shorten(table, replace(effort, engine=CPSAT_ENGINE))
        return proof if proof.shortest else outcome

    def explain(self, table: Table, loss: Outcome) -> str:
        return reason_for_loss(self.game, table, loss.engine)

    def _may_ask_cpsat(self, effort: Effort) -> bool:
        return effort.engine == AUTO_ENGINE and has_cpsat_model(self.game)
