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
    """What a worker found in one batch, which is a range of shuffles' indexes."""

    batch: range
    verdicts: bytes
    """One for each shuffle of the batch."""
    deals: dict[int, Deal]
    """The wins to keep, by the index of their shuffle."""


def solve_batch(settings: Settings, batch: range) -> Solved:
    """Decide, referee and grade. Each step takes the whole batch, to stay in the CPU's caches."""
    shuffles, game = settings.shuffles, settings.shuffles.game
    decks = shuffles.decks(batch.start, batch.stop)
    screening = solver_for(game).screen(decks, settings.effort)
    verdicts = bytearray(screening.verdicts)
    wins = {row: decks[row].tolist() for row, verdict in enumerate(verdicts) if verdict == WON}
    lines = {row: screening.line(row) for row in wins}
    deals = {}
    for row, cards in wins.items():
        if deal := refereed(game, cards, lines[row]):
            deals[row] = deal
        else:
            report_refused_line(game)
            verdicts[row] = UNDECIDED
    if settings.graded:
        grades = {row: grade(game, wins[row]) for row in deals}
        deals = {row: with_grade(deal, grades[row]) for row, deal in deals.items()}
    kept = {
        batch[row]: _if_wanted(_numbered(deal, shuffles, batch[row]), settings.wanted)
        for row, deal in deals.items()
    }
    return Solved(batch, bytes(verdicts), {index: deal for index, deal in kept.items() if deal})


def _numbered(deal: Deal, shuffles: Shuffles, index: int) -> Deal:
    """The deal with its game number, if the shuffles are numbered."""
    number = shuffles.number(index)
    return deal if number is None else replace(deal, shuffle=shuffles.name, number=number)


def _if_wanted(deal: Deal, wanted: Filter) -> Deal | None:
    """The deal, or None if the filter refuses it. One that was judged fair is marked so."""
    if wanted.difficulty not in (None, deal.difficulty):
        return None
    if wanted.rating and deal.rating not in range(wanted.rating[0], wanted.rating[1] + 1):
        return None
    if wanted.fair:  # Last, since it costs the most.
        return with_fairness(deal, True) if judge(deal) else None
    return deal
