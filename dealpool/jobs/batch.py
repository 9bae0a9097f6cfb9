"""One batch of `generate`: a pure function of its shuffles, which needs no database."""

from dataclasses import dataclass, replace

from dealpool.deal import Deal, refereed
from dealpool.families import solver_for
from dealpool.games.shuffles import Shuffles
from dealpool.jobs.grades import grade, with_grade
from dealpool.jobs.proving import report_refused_line
from dealpool.search.outcome import UNDECIDED, WON, Effort


@dataclass(frozen=True)
class Settings:
    shuffles: Shuffles
    effort: Effort
    graded: bool = True
    difficulty: str | None = None
    """The only level to keep."""


@dataclass(frozen=True)
class Solved:
    batch: range
    verdicts: bytes
    """One for each shuffle of the batch."""
    deals: dict[int, Deal]
    """The wins to keep, by the index of their shuffle."""


def solve_batch(settings: Settings, batch: range) -> Solved:
    shuffles, game = settings.shuffles, settings.shuffles.game
    decks = shuffles.decks(batch.start, batch.stop)
    screening = solver_for(game).screen(decks, settings.effort)
    verdicts = bytearray(screening.verdicts)
    deals = {}
    for row in (row for row, verdict in enumerate(screening.verdicts) if verdict == WON):
        cards = decks[row].tolist()
        deal = refereed(game, cards, screening.line(row))
        if deal is None:
            report_refused_line(game)
            verdicts[row] = UNDECIDED
            continue
        if settings.graded:
            deal = with_grade(deal, grade(game, cards))
        if (number := shuffles.number(batch[row])) is not None:
            deal = replace(deal, shuffle=shuffles.name, number=number)
        if settings.difficulty in (None, deal.difficulty):
            deals[batch[row]] = deal
    return Solved(batch, bytes(verdicts), deals)
