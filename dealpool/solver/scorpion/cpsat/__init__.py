"""The CP-SAT engine for Scorpion and Wasp. docs/cpsat.md describes the model."""

from dealpool.games.cards import DECK
from dealpool.games.moves import Line
from dealpool.games.scorpion import Scorpion
from dealpool.games.table import Table
from dealpool.solver.outcome import Engine, Outcome, Verdict
from dealpool.solver.scorpion.cpsat.columns import ColumnModel
from dealpool.solver.scorpion.cpsat.events import KINGS, Events
from dealpool.solver.scorpion.cpsat.formula import Budget, BudgetSpentError
from dealpool.solver.scorpion.cpsat.model import Model

__all__ = ["covers", "decide", "shortest"]

_SCORPION_BUDGET = 10.0
_WASP_BUDGET = 0.5
_WASP_PHASES = 6

_LOSS = Outcome(Verdict.LOSS, Engine.CPSAT)
_UNKNOWN = Outcome(Verdict.UNKNOWN, Engine.CPSAT)


def covers(game: Scorpion) -> bool:
    return not game.deal_only_when_stuck


def decide(game: Scorpion, table: Table, budget: float = 1.0) -> Outcome:
    """Decide any position that play can reach. `budget` is a multiple of the usual effort."""
    try:
        if game.any_card_to_space:
            model = Model(Events(game, table, DECK), _WASP_PHASES)
            line = model.find_line(Budget(budget * _WASP_BUDGET))
            return _UNKNOWN if line is None else _win(line)
        events = Events(game, table, sorted(KINGS))
        if events.has_cycle:
            return _LOSS
        line = Model(events).find_line(Budget(budget * _SCORPION_BUDGET))
    except BudgetSpentError:
        return _UNKNOWN
    return _LOSS if line is None else _win(line)


def shortest(game: Scorpion, table: Table, budget: float = 1.0) -> Outcome:
    """Decide with the shortest line that can be found. Only Scorpion's can be proven shortest."""
    outcome = decide(game, table, budget)
    if outcome.line is None:
        return outcome
    if game.any_card_to_space:
        model = Model(Events(game, table, DECK), _WASP_PHASES)
        return _win(model.improve(outcome.line, Budget(budget * _WASP_BUDGET))[0])
    events, allowance = Events(game, table, sorted(KINGS)), Budget(budget * _SCORPION_BUDGET)
    line, least = Model(events).improve(outcome.line, allowance)
    # `least` leaves out the slides of parked kings, so a line with n of them has least + n moves
    # or more. Each pass settles the lines with one slide more.
    slides = 0
    while least + slides < len(line):
        line, bound = ColumnModel(events, slides).improve(line, allowance)
        if bound < len(line):
            return _win(line)
        slides += 1
    return Outcome(Verdict.WIN, Engine.CPSAT, line, shortest=True)


def _win(line: Line) -> Outcome:
    return Outcome(Verdict.WIN, Engine.CPSAT, line)
