"""One batch of `generate`: a pure function of its shuffles, which needs no database."""

from dataclasses import dataclass, field, replace

from dealpool.deals.deal import Deal, refereed
from dealpool.deals.filters import Filter
from dealpool.families import solver_for
from dealpool.games.shuffles import Shuffles
from dealpool.jobs.fairness import judge, with_fairness
from dealpool.jobs.grades import grade, with_grade
from dealpool.play.proving import report_refused_line
from dealpool.search.outcome import UNDECIDED, WON, Effort


@dataclass(frozen=True)
class Settings:
    shuffles: Shuffles
    effort: Effort
    graded: bool = True
    wanted: Filter = field(default_factory=Filter)
    """The level, rating and fairness of the deals to keep."""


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
        if kept := _if_wanted(deal, settings.wanted):
            deals[batch[row]] = kept
    return Solved(batch, bytes(verdicts), deals)


def _if_wanted(deal: Deal, wanted: Filter) -> Deal | None:
    if wanted.difficulty not in (None, deal.difficulty):
        return None
    if wanted.rating and deal.rating not in range(wanted.rating[0], wanted.rating[1] + 1):
        return None
    if wanted.fair:  # Last, since it costs the most.
        return with_fairness(deal, True) if judge(deal) else None
    return deal
