"""One batch of `generate`: a pure function of its shuffles, which needs no database."""

from dataclasses import dataclass, replace

from dealpool.deal import Deal, refereed, with_grade
from dealpool.grading import grade
from dealpool.jobs.proving import report_refused_line
from dealpool.shuffles import Shuffles
from dealpool.solver import solver_for
from dealpool.solver.outcome import UNDECIDED, WON, Effort


@dataclass(frozen=True)
class Recipe:
    shuffles: Shuffles
    effort: Effort
    graded: bool = True
    difficulty: str | None = None
    """The only level to keep."""


@dataclass(frozen=True)
class Harvest:
    batch: range
    verdicts: bytes
    """One for each shuffle of the batch."""
    deals: dict[int, Deal]
    """The wins to keep, by the index of their shuffle."""


def harvest(recipe: Recipe, batch: range) -> Harvest:
    shuffles, game = recipe.shuffles, recipe.shuffles.game
    decks = shuffles.decks(batch.start, batch.stop)
    screening = solver_for(game).screen(decks, recipe.effort)
    verdicts = bytearray(screening.verdicts)
    deals = {}
    for row in (row for row, verdict in enumerate(screening.verdicts) if verdict == WON):
        cards = decks[row].tolist()
        deal = refereed(game, cards, screening.line(row))
        if deal is None:
            report_refused_line(game)
            verdicts[row] = UNDECIDED
            continue
        if recipe.graded:
            deal = with_grade(deal, grade(game, cards))
        if (number := shuffles.number(batch[row])) is not None:
            deal = replace(deal, shuffle=shuffles.name, number=str(number))
        if recipe.difficulty in (None, deal.difficulty):
            deals[batch[row]] = deal
    return Harvest(batch, bytes(verdicts), deals)
