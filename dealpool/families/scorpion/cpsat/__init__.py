"""The CP-SAT engine for Scorpion and Wasp. It looks for an order of `events`, not for positions.

A card *parks* when it moves to an empty column, and a pile *slides* when it moves from one column
to an empty one. The relaxed game is in `deadlock`, and *phases* are in `spaces`.

In Scorpion only kings park, and no card can leave its face-up parent, so the model is exact. In
Wasp any card can do both. No model here parts a card from its parent, so there a model with no
solution proves nothing.

Parked piles have no column numbers. That loses nothing: while there is a space, slides can put them
in any order, and once the last space is filled, no pile changes column until another opens.
"""

from contextlib import suppress

from dealpool.families.scorpion.cpsat.columns import ColumnModel
from dealpool.families.scorpion.cpsat.deadlock import parks_needed
from dealpool.families.scorpion.cpsat.events import Events
from dealpool.families.scorpion.cpsat.formula import Budget, BudgetSpentError
from dealpool.families.scorpion.cpsat.model import exact_model, restricted_model
from dealpool.families.scorpion.rules import CPSAT_ENGINE, has_cpsat_model, is_wasp
from dealpool.games import Game
from dealpool.games.cards import DECK
from dealpool.games.moves import DEAL, Line
from dealpool.games.table import Table
from dealpool.search.outcome import Outcome, Verdict

__all__ = ["decide", "shortest"]

# Usual efforts, in CP-SAT's deterministic time. Scorpion's is only a backstop.
_SCORPION_EFFORT = 30.0
_FEW_PARKS_EFFORT = 0.05
_EFFORT_BY_PHASES = {5: 0.1, 7: 1.0, 10: 0.5}  # for each of Wasp's restricted models in turn
_WASP_SHORTENING_EFFORT = 0.3

_WASP_SHORTENING_PHASES = 6
_RELAXED_GAME_STATES = 5_000

_LOSS = Outcome(Verdict.LOSS, CPSAT_ENGINE)
_UNKNOWN = Outcome(Verdict.UNKNOWN, CPSAT_ENGINE)


def decide(game: Game, table: Table, budget: float = 1.0) -> Outcome:
    """Decide any position that play can reach. `budget` is a multiple of the usual effort."""
    if not has_cpsat_model(game):
        raise ValueError(f"there is no CP-SAT model of {game.name}")
    if is_wasp(game):
        return _decide_wasp(game, table, budget)
    try:
        return _decide_scorpion(game, table, Budget(budget * _SCORPION_EFFORT))
    except BudgetSpentError:
        return _UNKNOWN


def shortest(game: Game, table: Table, budget: float = 1.0) -> Outcome:
    """Decide with the shortest line that can be found. Only Scorpion's can be proven shortest."""
    outcome = decide(game, table, budget)
    if outcome.line is None:
        return outcome
    if is_wasp(game):
        model = restricted_model(Events(game, table, DECK), _WASP_SHORTENING_PHASES)
        line, _ = model.improve(outcome.line, Budget(budget * _WASP_SHORTENING_EFFORT))
        return _win(line)
    return _shorten_scorpion(Events(game, table), outcome.line, Budget(budget * _SCORPION_EFFORT))


def _decide_scorpion(game: Game, table: Table, budget: Budget) -> Outcome:
    """Decide exactly, by the cheapest test that can. Raises `BudgetSpentError` if none does."""
    events = Events(game, table)
    if events.has_cycle:
        return _LOSS
    if table.stock:
        # Dealing at once wins about half of the winnable deals, with a far smaller model.
        line = _decide_scorpion(game, _dealt(game, table), budget).line
        if line is not None:
            return _win((DEAL, *line))
    line = exact_model(events).find_line(budget)
    return _LOSS if line is None else _win(line)


def _shorten_scorpion(events: Events, line: Line, budget: Budget) -> Outcome:
    """Improve a winning line, and prove it shortest if the budget allows."""
    line, least = exact_model(events).improve(line, budget)
    # `least` does not count the slides of parked kings, so a line with n slides has at least
    # `least` + n moves. Each round allows one slide more.
    slides = 0
    while least + slides < len(line):
        line, bound = ColumnModel(events, slides).improve(line, budget)
        if bound < len(line):  # Even with so few slides, the line is not proven shortest.
            return _win(line)
        slides += 1
    return Outcome(Verdict.WIN, CPSAT_ENGINE, line, shortest=True)


def _decide_wasp(game: Game, table: Table, budget: float) -> Outcome:
    """Try ever larger models. Each allows only some wins, so its failure proves nothing.

    Only the relaxed game can prove a loss.
    """
    with suppress(BudgetSpentError):
        outcome = _decide_with_few_parks(game, table, budget)
        if outcome.verdict is not Verdict.UNKNOWN:
            return outcome
    events = Events(game, table, DECK)  # Any card may park.
    for phases, effort in _EFFORT_BY_PHASES.items():
        with suppress(BudgetSpentError):
            line = restricted_model(events, phases).find_line(Budget(budget * effort))
            if line is not None:
                return _win(line)
    return _UNKNOWN


def _decide_with_few_parks(game: Game, table: Table, budget: float) -> Outcome:
    """Win the relaxed game, then try the real one with only its parked cards and kings parking.

    The parks that win the relaxed game nearly always win the real one.
    """
    parkers = parks_needed(game, table, budget * _RELAXED_GAME_STATES)
    if parkers is None:
        return _LOSS
    if table.stock:
        with suppress(BudgetSpentError):
            line = _decide_with_few_parks(game, _dealt(game, table), budget).line
            if line is not None:
                return _win((DEAL, *line))
    line = exact_model(Events(game, table, parkers)).find_line(Budget(budget * _FEW_PARKS_EFFORT))
    return _UNKNOWN if line is None else _win(line)


def _dealt(game: Game, table: Table) -> Table:
    """A copy of the table, after the stock is dealt."""
    dealt = table.copy()
    game.play(dealt, DEAL)
    return dealt


def _win(line: Line) -> Outcome:
    return Outcome(Verdict.WIN, CPSAT_ENGINE, line)
