"""One batch of `generate`: a pure function of its shuffles, which needs no database."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from dealpool.deals.deal import Deal, refereed
from dealpool.deals.filters import Filter
from dealpool.families import solver_for
from dealpool.games.cards import Card
from dealpool.games.shuffles import CRAFTED, Shuffles
from dealpool.jobs.crafting import Candidate, candidates
from dealpool.jobs.fairness import judge, with_fairness
from dealpool.jobs.grades import grade, with_grade
from dealpool.play.proving import prove, report_refused_line
from dealpool.search.outcome import UNDECIDED, WON, Effort

_MOST_PROOFS = 40  # how many deals in the band one shuffle may offer the solver


@dataclass(frozen=True)
class Settings:
    shuffles: Shuffles
    effort: Effort
    graded: bool = True
    wanted: Filter = field(default_factory=Filter)
    """The grade and fairness of the deals to keep."""
    crafts: bool = False
    """Whether to change each shuffle until it is such a deal."""


@dataclass(frozen=True)
class Solved:
    """What a worker found in one batch, which is a range of shuffles' indexes."""

    batch: range
    verdicts: bytes
    """One for each shuffle of the batch."""
    deals: dict[int, Deal]
    """The wins to keep, by the index of their shuffle."""
    nearest: dict[int, Candidate] = field(default_factory=dict)
    """Likewise, the nearest miss of each shuffle that could not be crafted."""


def solve_batch(settings: Settings, batch: range) -> Solved:
    """Decide, referee and grade. Each step takes the whole batch, to stay in the CPU's caches."""
    shuffles, game = settings.shuffles, settings.shuffles.game
    decks = shuffles.decks(batch.start, batch.stop)
    if settings.crafts:
        return _craft_batch(settings, batch, decks.tolist())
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


def _craft_batch(settings: Settings, batch: range, decks: Sequence[Sequence[Card]]) -> Solved:
    """A shuffle counts as won if it became a deal, and else as undecided."""
    game, seed = settings.shuffles.game, settings.shuffles.seed
    deals, nearest = {}, {}
    for index, cards in zip(batch, decks, strict=True):
        tries = _MOST_PROOFS
        for candidate in candidates(game, cards, settings.wanted, f"{seed}:{index}"):
            nearest[index] = candidate
            if not candidate.miss and (deal := _proven(settings, candidate)):
                deals[index] = deal
                del nearest[index]
                break
            if not (tries := tries - (not candidate.miss)):
                break
    verdicts = bytes(WON if index in deals else UNDECIDED for index in batch)
    return Solved(batch, verdicts, deals, nearest)


def _proven(settings: Settings, candidate: Candidate) -> Deal | None:
    game = settings.shuffles.game
    outcome = prove(game, game.lay_out(candidate.cards), settings.effort)
    deal = refereed(game, candidate.cards, outcome.line or ())
    return deal and _if_wanted(
        replace(with_grade(deal, candidate.grade), shuffle=CRAFTED), settings.wanted
    )


def _numbered(deal: Deal, shuffles: Shuffles, index: int) -> Deal:
    """The deal with its game number, if the shuffles are numbered."""
    number = shuffles.number(index)
    return deal if number is None else replace(deal, shuffle=shuffles.name, number=number)


def _if_wanted(deal: Deal, wanted: Filter) -> Deal | None:
    """The deal, or None if the filter refuses it. One that was judged fair is marked so."""
    if wanted.difficulty not in (None, deal.difficulty):
        return None
    for value, span in ((deal.rating, wanted.rating), (deal.elo, wanted.elos)):
        if span and value not in range(span[0], span[1] + 1):
            return None
    if wanted.fair:  # Last, since it costs the most.
        return with_fairness(deal, True) if judge(deal) else None
    return deal
