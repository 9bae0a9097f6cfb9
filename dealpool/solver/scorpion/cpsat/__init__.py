"""The CP-SAT engine for Scorpion and Wasp. docs/cpsat.md describes the model."""

from contextlib import suppress

from dealpool.games.moves import DEAL, Line
from dealpool.games.scorpion import Scorpion
from dealpool.games.table import Table
from dealpool.solver.outcome import Engine, Outcome, Verdict
from dealpool.solver.scorpion.cpsat.columns import ColumnModel
from dealpool.solver.scorpion.cpsat.deadlock import is_deadlocked
from dealpool.solver.scorpion.cpsat.events import Events
from dealpool.solver.scorpion.cpsat.formula import Budget, BudgetSpentError
from dealpool.solver.scorpion.cpsat.model import exact_model, restricted_model

__all__ = ["covers", "decide", "shortest"]

# Usual efforts, in CP-SAT's deterministic time. Scorpion's is only a backstop.
_SCORPION_EFFORT = 30.0
_WASP_EFFORT_BY_PHASES = {5: 0.1, 8: 0.4, 12: 0.5}
_WASP_SHORTENING_PHASES = 6
_WASP_SHORTENING_EFFORT = 0.5
_DEADLOCK_STATES = 5_000

_LOSS = Outcome(Verdict.LOSS, Engine.CPSAT)
_UNKNOWN = Outcome(Verdict.UNKNOWN, Engine.CPSAT)


def covers(game: Scorpion) -> bool:
    """Whether there is a model of these rules. The other functions take no other game."""
    return not game.deal_only_when_stuck


def decide(game: Scorpion, table: Table, budget: float = 1.0) -> Outcome:
    """Decide any position that play can reach. `budget` is a multiple of the usual effort."""
    if not covers(game):
        raise ValueError(f"there is no CP-SAT model of {game.name}")
    events = Events(game, table)
    if game.any_card_to_space:
        return _decide_wasp(events, budget)
    try:
        line = _win_scorpion(events, Budget(budget * _SCORPION_EFFORT))
    except BudgetSpentError:
        return _UNKNOWN
    return _LOSS if line is None else _win(line)


def shortest(game: Scorpion, table: Table, budget: float = 1.0) -> Outcome:
    """Decide with the shortest line that can be found. Only Scorpion's can be proven shortest."""
    outcome = decide(game, table, budget)
    if outcome.line is None:
        return outcome
    events = Events(game, table)
    if not game.any_card_to_space:
        return _shorten_scorpion(events, outcome.line, Budget(budget * _SCORPION_EFFORT))
    model = restricted_model(events, _WASP_SHORTENING_PHASES)
    line, _ = model.improve(outcome.line, Budget(budget * _WASP_SHORTENING_EFFORT))
    return _win(line)


def _win_scorpion(events: Events, budget: Budget) -> Line | None:
    """None proves a loss."""
    if events.has_cycle:
        return None
    if events.table.stock:
        # Dealing at once wins about half of the winnable deals, with a far smaller model.
        dealt = events.table.copy()
        events.game.play(dealt, DEAL)
        if (line := _win_scorpion(Events(events.game, dealt), budget)) is not None:
            return (DEAL, *line)
    return exact_model(events).find_line(budget)


def _shorten_scorpion(events: Events, line: Line, budget: Budget) -> Outcome:
    line, least = exact_model(events).improve(line, budget)
    # `least` leaves out the slides of parked kings, so a line with n of them has least + n moves
    # or more. Each pass settles the lines with one slide more.
    slides = 0
    while least + slides < len(line):
        line, bound = ColumnModel(events, slides).improve(line, budget)
        if bound < len(line):
            return _win(line)
        slides += 1
    return Outcome(Verdict.WIN, Engine.CPSAT, line, shortest=True)


def _decide_wasp(events: Events, budget: float) -> Outcome:
    if is_deadlocked(events, budget * _DEADLOCK_STATES):
        return _LOSS
    for phases, effort in _WASP_EFFORT_BY_PHASES.items():
        with suppress(BudgetSpentError):
            line = restricted_model(events, phases).find_line(Budget(budget * effort))
            if line is not None:
                return _win(line)
    return _UNKNOWN


def _win(line: Line) -> Outcome:
    return Outcome(Verdict.WIN, Engine.CPSAT, line)
