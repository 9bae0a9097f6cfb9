"""Deciding Scorpion and Wasp: the compiled search, with CP-SAT for what it finds hard."""

from dataclasses import replace

from dealpool.families.scorpion import cpsat
from dealpool.families.scorpion.driver import USUAL_STEPS, ScorpionDriver, ShorteningDriver
from dealpool.families.scorpion.position import house_rules
from dealpool.families.scorpion.reasons import reason_for_loss
from dealpool.families.scorpion.rules import CPSAT_ENGINE, has_cpsat_model, is_wasp
from dealpool.families.scorpion.search import Search
from dealpool.games import Game
from dealpool.games.shuffles import Decks
from dealpool.games.table import Table
from dealpool.kernels.codes import encode_line
from dealpool.kernels.records import dtype_of
from dealpool.search.call import FINISH, words_of
from dealpool.search.decide import decide
from dealpool.search.door import Door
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

_BUDGET_BEFORE_CPSAT = 10_000_000 / USUAL_STEPS
_WORKSPACE = dtype_of(Search)


class ScorpionSolver(Solver):
    shortening_door: Door
    reworks_lines = True

    def __init__(self, game: Game) -> None:
        shortening_door = Door(decide, ShorteningDriver(house_rules(game)), _WORKSPACE)
        super().__init__(game, ScorpionDriver(house_rules(game)), _WORKSPACE, shortening_door)

    def decide(self, table: Table, effort: Effort) -> Outcome:
        """By default: a brief search, then CP-SAT, and then the search with its whole budget."""
        if effort.engine == CPSAT_ENGINE:
            return self._ask_cpsat(table, effort)
        brief = self._before_cpsat(effort)
        outcome = super().decide(table, brief)
        if outcome.verdict is not Verdict.UNKNOWN or outcome.is_out_of_memory:
            return outcome
        if self._may_ask_cpsat(effort):
            second = self._ask_cpsat(table, effort)
            if second.verdict is not Verdict.UNKNOWN:
                return second
        return outcome if brief == effort else super().decide(table, effort)

    def screen(self, decks: Decks, effort: Effort) -> Screening:
        """Screen with the brief search, and give each deal that it leaves undecided to `decide`."""
        if effort.engine == CPSAT_ENGINE:
            brief = Screening(bytes([UNDECIDED] * len(decks)), lambda _: ())
        else:
            brief = super().screen(decks, self._before_cpsat(effort))
        if effort.engine != CPSAT_ENGINE and not self._may_ask_cpsat(effort):
            return brief
        verdicts, hard_lines = bytearray(brief.verdicts), {}
        index = -1
        while (index := brief.verdicts.find(UNDECIDED, index + 1)) >= 0:
            outcome = self.decide(self.game.lay_out(decks[index].tolist()), effort)
            verdicts[index], hard_lines[index] = VERDICTS.index(outcome.verdict), outcome.line
        return Screening(bytes(verdicts), lambda index: hard_lines.get(index) or brief.line(index))

    def shorten(self, table: Table, effort: Effort) -> Outcome:
        """By default: the search, and then CP-SAT if a Scorpion line is not proven shortest."""
        door = self.shortening_door
        if effort.engine == CPSAT_ENGINE:
            found = cpsat.shortest(self.game, table, effort.budget)
            if found.line is None:
                return found
            tidied = self._answer(
                door, words_of(table), FINISH, effort.budget, encode_line(found.line)
            )
            return replace(found, line=tidied.line)
        best = super().shorten(table, effort)
        is_final = best.line is None or best.shortest or is_wasp(self.game)
        if is_final or not self._may_ask_cpsat(effort):
            return best
        proof = self.shorten(table, replace(effort, engine=CPSAT_ENGINE))
        return proof if proof.shortest else best

    def explain(self, table: Table, loss: Outcome) -> str:
        return reason_for_loss(self.game, table, loss.engine)

    def _ask_cpsat(self, table: Table, effort: Effort) -> Outcome:
        """CP-SAT's outcome, with any line reordered as a good player would play it."""
        outcome = cpsat.decide(self.game, table, effort.budget)
        return replace(outcome, line=self.natural(table, outcome.line)) if outcome.line else outcome

    def _may_ask_cpsat(self, effort: Effort) -> bool:
        return effort.engine == AUTO_ENGINE and has_cpsat_model(self.game)

    def _before_cpsat(self, effort: Effort) -> Effort:
        """The effort of the first search: a brief one if CP-SAT may follow, and else all of it."""
        is_brief = self._may_ask_cpsat(effort) and effort.budget > _BUDGET_BEFORE_CPSAT
        return replace(effort, budget=_BUDGET_BEFORE_CPSAT) if is_brief else effort
