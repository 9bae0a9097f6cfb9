"""Asking a solver, and believing its wins only once the referee has replayed them."""

import logging
from contextlib import suppress

from dealpool.deals.deal import Deal, dealt
from dealpool.errors import InputError, quote
from dealpool.families import check_request, every_engine, family_of, solver_for
from dealpool.games import Game
from dealpool.games.moves import Line, parse_line
from dealpool.games.refusals import RuleError
from dealpool.games.table import Table
from dealpool.limits import MAX_BUDGET
from dealpool.search.outcome import AUTO_ENGINE, SEARCH_ENGINE, Effort, Outcome, Verdict

log = logging.getLogger(__name__)


def parse_effort(engine: str = AUTO_ENGINE, budget: float = 1.0) -> Effort:
    if not 0 < budget <= MAX_BUDGET:
        raise InputError(
            f"The budget is a multiple of the usual effort, above 0 and at most {MAX_BUDGET:,}, "
            f"not {budget:g}."
        )
    name = engine.strip().lower()
    if name not in (AUTO_ENGINE, SEARCH_ENGINE) and name not in every_engine():
        engines = ", ".join(every_engine())
        raise InputError(f"There is no engine {quote(engine)}; choose from {engines}.")
    return Effort(name, float(budget))


def prove(game: Game, table: Table, effort: Effort, *, shortest: bool = False) -> Outcome:
    """The solver's outcome for a table. A win whose line the referee refuses becomes unknown."""
    solver = solver_for(game)
    check_request(game, effort)
    if game.is_won(table):
        return Outcome(Verdict.WIN, SEARCH_ENGINE, (), shortest=True)
    outcome = solver.shorten(table, effort) if shortest else solver.decide(table, effort)
    if outcome.verdict is Verdict.WIN and not _wins_from(game, table.copy(), outcome.line or ()):
        report_refused_line(game)
        return Outcome(Verdict.UNKNOWN, outcome.engine)
    return outcome


def par_line(effort: Effort, deal: Deal) -> Line | None:
    """The shortest line that can be found for a stored deal, which may be the deal's own."""
    game, cards = dealt(deal)
    lines = [prove(game, game.lay_out(cards), effort, shortest=True).line]
    with suppress(InputError):  # A stored line that is damaged is the audit's business.
        stored = parse_line(deal.solution)
        lines.append(stored if game.wins(cards, stored) else None)
    return min(filter(None, lines), key=len, default=None)


def earns_label(label: str, effort: Effort, deal: Deal) -> bool | None:
    """Whether the deal is lost under a built-in label's stricter rules; None if undecided."""
    game, cards = dealt(deal)
    stricter = family_of(game).labels(game).get(label)
    if stricter is None:
        return False
    verdict = prove(stricter, stricter.lay_out(cards), effort).verdict
    return None if verdict is Verdict.UNKNOWN else verdict is Verdict.LOSS


def advice_when_undecided(game: Game, budget: float) -> str:
    """What to tell a user whose budget has ended. It advises a larger one only if that can help."""
    if budget >= 1 and (limit := family_of(game).limit_of_budget):
        return f"Undecided within the budget. {limit}"
    if budget >= MAX_BUDGET:
        return "Undecided, even with the largest budget."
    return "Undecided within the budget; raise it with --budget."


def report_refused_line(game: Game) -> None:
    log.warning(
        "The referee refused a line from the %s solver, which is a bug in dealpool; "
        "that deal is counted as undecided.",
        game.name,
    )


def _wins_from(game: Game, table: Table, line: Line) -> bool:
    try:
        for move in line:
            game.play(table, move)
    except RuleError:
        return False
    return game.is_won(table)
